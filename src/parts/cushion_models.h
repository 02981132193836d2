/* A ball against a cushion, whose nose meets it above its middle. docs/billiards.md has the two models. */
#ifndef CAROM_PARTS_CUSHION_MODELS_H
#define CAROM_PARTS_CUSHION_MODELS_H

#include "impact/cluster.h"

typedef struct cushion {
    double sine; /* of the angle by which the nose is above the ball's middle */
    double restitution, friction;
    double cloth_friction;
    double inertia; /* the ball's I / (m r^2) */
} cushion;

/* The changes that an impact makes. The ball must be moving into the cushion. */
contact_motion crm_bounce_han(const cushion *nose, contact_motion before);
contact_motion crm_bounce_mathavan(const cushion *nose, contact_motion before);

#endif
