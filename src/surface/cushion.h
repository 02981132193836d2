/* A ball against a cushion, whose nose meets it above its middle. docs/billiards.md has the two models. */
#ifndef CAROM_SURFACE_CUSHION_H
#define CAROM_SURFACE_CUSHION_H

#include "math/vec2.h"

/* In the cushion's axes: x into it, y along it, z up. */
typedef struct cushion_motion {
    vec2 velocity;
    carom_vec3 rim; /* the spin times the radius */
} cushion_motion;

#define NO_MOTION ((cushion_motion){{0, 0}, {0, 0, 0}})

typedef struct cushion {
    double sine; /* of the angle by which the nose is above the ball's middle */
    double restitution, friction;
    double cloth_friction;
    double inertia; /* the ball's I / (m r^2) */
} cushion;

/* The changes that an impact makes. The ball must be moving into the cushion. */
cushion_motion crm_bounce_han(const cushion *nose, cushion_motion before);
cushion_motion crm_bounce_mathavan(const cushion *nose, cushion_motion before);

#endif
