/* The solver for one group of islands, which is compiled once for each instruction set from solver_template.h. */
#ifndef CAROM_CONTACT_SOLVER_H
#define CAROM_CONTACT_SOLVER_H

#include "contact/space.h"

/* Links of one colour share no body, so they can be solved in any order, or at once. The last takes what is left over,
 * one at a time. */
enum {
    COLOR_COUNT = 32,
    LAST_COLOR = COLOR_COUNT - 1
};

/* How much of a group lies before some body. */
typedef struct group_mark {
    uint32_t bodies, links;
    uint32_t pair_colors[COLOR_COUNT]; /* how many links have each */
} group_mark;

/* The bodies, and the coloured links and wall links, are in the space's group lists. */
typedef struct solver_group {
    int substeps;
    bool rolls; /* some link has rolling resistance */
    bool has_deep_link;
    uint32_t wall_colors[COLOR_COUNT];
    group_mark marks[MOST_SHARES + 1]; /* at the start of each share, and at the end */
} solver_group;

void crm_solve_group_portable(tick_space *space, const solver_group *group);
void crm_solve_group_avx2(tick_space *space, const solver_group *group);

/* Fills the footings. */
void crm_lay_on_surface(tick_space *space);

/* Gives the group's bodies one substep of the surface's friction. */
void crm_rub_surface(tick_space *space, int substeps);

/* Where a wall link's numbers stand in its batch. */
typedef struct wall_lane {
    float *normal_x, *normal_y, *gap, *bend;
    float *impulses[3];
} wall_lane;

/* Brings the wall links of the group to where the bodies are after `step` substeps. */
void crm_follow_walls(tick_space *space, int step, int substeps,
                      wall_lane (*lane_of)(tick_space *, const contact_link *));

#endif
