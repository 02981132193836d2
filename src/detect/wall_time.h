/* When a ball next meets one piece of a wall. */
#ifndef CAROM_DETECT_WALL_TIME_H
#define CAROM_DETECT_WALL_TIME_H

#include "detect/features.h"

typedef struct wall_search {
    const wall *owner;
    const wall_piece *piece;
    path motion;        /* of the ball at `start` */
    double start;       /* the later of the ball's and the wall's stored times */
    double horizon;     /* from `start`; later meetings may be missed, and no result depends on it */
    double reach;       /* the distance from the ball's centre that counts as meeting a face */
    double end_reach;   /* and an end */
    double growth;      /* of those two */
    double least_speed; /* of approach, or 0 */
    bool leaving;       /* find when they part instead */
    unsigned cleared;   /* a bit for each feature that is not to be searched */
    vec2 period;        /* of space, or zero */
} wall_search;

/* The time from `start`, or INFINITY. If `unsure` comes back true, they are only known not to meet sooner. */
double crm_time_to_piece(const wall_search *search, bool *unsure);

#endif
