/* What a table or a playfield adds to the plane. Each kind has a file in src/parts. */
#ifndef CAROM_BODY_PLANE_H
#define CAROM_BODY_PLANE_H

#include "math/vec2.h"

struct cluster;
struct cluster_contact;

/* Any function but the first may be NULL. */
typedef struct plane_kind {
    /* Sets the bed's friction, what it adds to gravity, and the materials that balls and walls inherit. */
    void (*derive)(carom_world *world);
    /* In each round of an impact: for each contact that is closing, and then once their normal impulses are known. The
     * second returns its work. */
    void (*before_impact)(struct cluster *group, struct cluster_contact *contact);
    size_t (*after_normals)(struct cluster *group);
    /* At the end of each step while it shakes. False, with nothing done, if memory ran out. */
    bool (*when_due)(carom_world *world);
    /* For a ball in the air that has come down to the height of the walls, or outside the open cloth. It returns as the
     * last does. */
    bool (*on_descent)(carom_world *world, uint32_t slot);
} plane_kind;

/* What carries the plane. It rings after a nudge, in steps of constant acceleration. All zero is a still one. */
typedef struct cabinet {
    bool rings;
    double time, step_end;
    vec2 offset, velocity, acceleration; /* as of `time` */
    vec2 shove;
    uint32_t steps;   /* since the shove began */
    double sway_time; /* as of which the playfield's sway is stored */
} cabinet;

#endif
