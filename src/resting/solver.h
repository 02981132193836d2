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
    int number;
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

typedef enum pass {
    WARM,   /* applies the impulses of the last substep again */
    SPRING, /* solves with the spring, which pushes overlaps out */
    RELAX   /* solves without it, which takes back the speed that it gave */
} pass;

/* The spring and its damper, as the coefficients of an implicit substep. */
typedef struct softness {
    float parting_rate, mass_scale, compliance, substeps;
} softness;

/* The change of one normal impulse, as the lanes of impulses.h work it out. `inverse_mass` is in that of the contact.
 */
static inline double normal_change(softness soft, pass stage, double approach, double gap, double impulse,
                                   double most_parting, double inverse_mass)
{
    if (stage != SPRING || gap > 0) {
        return (approach - greater(gap, 0) * soft.substeps) / inverse_mass;
    }
    return (approach + lesser(-gap * soft.parting_rate - impulse * soft.compliance, most_parting)) /
           (inverse_mass + soft.compliance);
}

/* For the tethers and the hinged walls of a group: one pass, measuring them anew, and storing the results. */
void crm_solve_tethers(tick_space *space, const solver_group *group, softness soft, pass stage);
void crm_solve_hinges(tick_space *space, const solver_group *group, softness soft, pass stage);
void crm_follow_tethers(tick_space *space, const solver_group *group, int step);
void crm_follow_hinges(tick_space *space, const solver_group *group, int step);
void crm_finish_hinges(tick_space *space, const solver_group *group);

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
