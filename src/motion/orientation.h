/* How a ball's spin turns it. Only drawing depends on this. */
#ifndef CAROM_MOTION_ORIENTATION_H
#define CAROM_MOTION_ORIENTATION_H

#include "body/segment.h"

/* The spin through one segment. */
typedef struct spin_path {
    vec2 tumble, tumble_rate;
    double spin, spin_decay;
} spin_path;

/* The turn that a ball makes in so long. It is continuous in `elapsed`. */
carom_quat crm_turn_over(const spin_path *turning, double elapsed);

/* `first`, and then `second`. */
carom_quat crm_chain_turns(carom_quat first, carom_quat second);

/* Scaled to length 1. One that has that length but for rounding comes back unchanged. */
carom_quat crm_unit_quat(carom_quat turn);

static inline carom_quat reverse_turn(carom_quat turn)
{
    return (carom_quat){turn.w, -turn.x, -turn.y, -turn.z};
}

static inline bool is_no_turn(carom_quat turn)
{
    return turn.w == 1 && turn.x == 0 && turn.y == 0 && turn.z == 0;
}

#endif
