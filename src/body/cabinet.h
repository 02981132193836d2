/* The cabinet of a pinball machine, which rings after a nudge. It moves in steps of constant acceleration. */
#ifndef CAROM_BODY_CABINET_H
#define CAROM_BODY_CABINET_H

#include "math/vec2.h"

/* All zero is a still one. */
typedef struct cabinet {
    bool rings;
    double time, step_end;
    vec2 offset, velocity, acceleration; /* as of `time` */
    vec2 shove;
    uint32_t steps;   /* since the shove began */
    double sway_time; /* as of which the playfield's sway is stored */
} cabinet;

#endif
