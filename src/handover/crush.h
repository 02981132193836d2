/* Whether moving walls leave the balls that they push no way out. It is a question of geometry alone: masses and
 * friction play no part. */
#ifndef CAROM_HANDOVER_CRUSH_H
#define CAROM_HANDOVER_CRUSH_H

#include "state/state.h"

/* A contact that may not close. The balls are numbered from 1, and 0 stands for a wall. */
typedef struct strut {
    uint32_t a, b;
    vec2 normal;        /* from `a` */
    vec2 wall_velocity; /* at the contact */
    uint32_t partner;   /* this and the next are for the caller */
    double gap;
    double load, last_load;
} strut;

typedef enum crush_verdict {
    CRUSH_NONE, /* the balls can all get out of the way */
    CRUSH_SURE,
    CRUSH_UNKNOWN, /* within the work that it is worth */
} crush_verdict;

/* `velocities` is room for the balls and the wall, all zero. If they are crushed, the struts' loads show by what. Adds
 * to `sweeps`. */
crush_verdict crm_judge_crush(strut *struts, size_t count, vec2 *velocities, size_t ball_count, uint32_t *sweeps);

/* The speed at which a strut's wall comes at its ball. */
static inline double strut_closing(const strut *contact)
{
    return -vec2_dot(contact->wall_velocity, contact->normal);
}

#endif
