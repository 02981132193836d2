/* What the solver is given: one group of islands at a time, with its links sorted into colours. */
#ifndef CAROM_RESTING_SOLVER_H
#define CAROM_RESTING_SOLVER_H

#include "resting/space.h"

/* Links of one colour share no body, so they can be solved in any order, or at once. The last takes what is left over,
 * one at a time. */
enum {
    COLOR_COUNT = 32,
    LAST_COLOR = COLOR_COUNT - 1
};

/* The links of one colour. */
typedef struct color_list {
    uint32_t first, end; /* in `colored` */
    uint32_t first_batch;
} color_list;

/* The colours in use, which are the lowest. */
typedef struct color_lists {
    color_list of[COLOR_COUNT];
    int count;
} color_lists;

/* How much of a group lies before some body. */
typedef struct group_mark {
    uint32_t bodies;
    uint32_t pair_ends[COLOR_COUNT]; /* in `colored` */
} group_mark;

/* The bodies, the wall links and the coloured links are in the space's lists. */
typedef struct solver_group {
    int substeps;
    unsigned needs;
    color_lists pairs, walls;
    group_mark marks[MOST_SHARES + 1]; /* at the start of each share, and at the end */
} solver_group;

static inline bool group_rolls(const solver_group *group)
{
    return (group->needs & NEEDS_ROLLING) != 0;
}

/* Fills the footings. */
void crm_start_footings(tick_space *space);

/* Gives the group's bodies one substep of the surface's friction. */
void crm_resist_bodies(tick_space *space, int substeps);

/* Where a wall link's numbers stand in its batch. */
typedef struct wall_lane {
    float *normal_x, *normal_y, *gap, *bend;
    float *impulses[3];
} wall_lane;

typedef wall_lane (*lane_finder)(const void *solving, const wall_link *extra);

/* Brings the wall links of the group to where the bodies are after `step` substeps. */
void crm_follow_walls(tick_space *space, int step, int substeps, lane_finder lane_of, const void *solving);

#endif
