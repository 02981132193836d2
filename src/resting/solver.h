/* What the solver is given: one group of islands at a time, with its contacts sorted into colours. */
#ifndef CAROM_RESTING_SOLVER_H
#define CAROM_RESTING_SOLVER_H

#include "resting/workspace.h"

/* Contacts of one colour have no body in common, so they can be solved in any order, or at once. The last colour takes
 * what is left over, one at a time. */
enum {
    COLOR_COUNT = 32,
    LAST_COLOR = COLOR_COUNT - 1
};

/* The contacts of one colour. */
typedef struct color_list {
    uint32_t first, end; /* in `colored` */
    uint32_t first_batch;
} color_list;

/* The colours in use, which are the lowest. */
typedef struct color_lists {
    color_list of[COLOR_COUNT];
    int count;
} color_lists;

/* How many of the bodies and contacts of a group come before some slice. */
typedef struct slice_mark {
    uint32_t bodies;
    uint32_t pair_ends[COLOR_COUNT]; /* in `colored` */
} slice_mark;

/* Islands that take the same substeps. The lists of their bodies and contacts are in the working space. */
typedef struct solver_group {
    int substeps;
    float softening; /* of each substep's spring, where the group takes more substeps than its number says */
    bool may_bob;
    bool rolls, always_relaxes; /* see NEEDS_ROLLING and NEEDS_RELAXING */
    color_lists pairs, walls;
    slice_mark marks[MOST_SLICES + 1]; /* at the start of each slice, and at the end */
} solver_group;

/* Gives the group's bodies one substep of the law of motion. */
void crm_resist_bodies(tick_space *space, int substeps);

/* Measures the group's wall contacts anew, where the bodies are after `step` substeps. */
void crm_follow_walls(tick_space *space, int step, int substeps);

/* What is compiled once for each instruction set. `solve_group` is false if memory ran out. */
typedef struct wide_stages {
    team_job find_ball_contacts;
    bool (*solve_group)(tick_space *space, solver_group *group);
} wide_stages;

extern const wide_stages crm_wide_stages_portable, crm_wide_stages_avx2;

static inline const wide_stages *wide_stages_of(const carom_world *world)
{
#ifdef CAROM_HAVE_AVX2
    if (world->settings.simd && processor_has_avx2()) {
        return &crm_wide_stages_avx2;
    }
#endif
    (void)world;
    return &crm_wide_stages_portable;
}

#endif
