/* The stages of a tick that are compiled once for each instruction set, from the two templates. */
#ifndef CAROM_RESTING_WIDE_H
#define CAROM_RESTING_WIDE_H

#include "resting/solver.h"

typedef struct wide_stages {
    team_job link_share;
    void (*solve_group)(tick_space *space, solver_group *group);
} wide_stages;

extern const wide_stages crm_wide_stages_portable;
extern const wide_stages crm_wide_stages_avx2;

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
