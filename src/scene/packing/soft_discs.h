/* Discs that push on each other as springs, while a steady pressure swells them all.
 *
 * A state is x and y of each disc, from the box's lower corner and unwrapped, and last their swelling. */
#ifndef CAROM_SCENE_SOFT_DISCS_H
#define CAROM_SCENE_SOFT_DISCS_H

#include <carom/packing.h>

/* Two discs that are near, or a disc and a side of a closed box. */
typedef struct spring {
    uint32_t a, b;    /* for a side, both are the disc */
    carom_vec2 shift; /* the periods to add to b - a; for a side, its unit normal into the box */
    double reach;     /* the sum of the radii, at a scale of 1 */
} spring;

/* Start with the first six fields set. */
typedef struct soft_discs {
    size_t count;
    const double *radii; /* at a scale of 1, where their mean is 1 */
    carom_vec2 box;
    bool periodic;
    double swelling_per_scale;
    double overlap; /* that a typical spring needs to hold the pressure */

    spring *springs;
    size_t spring_count;
    double *listed_at; /* the state in which the springs were found */
} soft_discs;

static inline double scale_of(const soft_discs *discs, const double *state)
{
    return state[2 * discs->count] / discs->swelling_per_scale;
}

/* From the centre of a spring's first disc to that of its second, or to the side. */
carom_vec2 crs_spring_offset(const soft_discs *discs, const spring *link, const double *state);

/* The gradient of the springs' energy less the pressure's work, for a `slope` whose context is the discs. It keeps
 * their list of springs fresh. */
carom_status crs_soft_gradient(void *context, const double *state, double *gradient);

void crs_free_soft_discs(soft_discs *discs);

#endif
