/* Going downhill on a function of many variables by its gradient alone: limited-memory BFGS. It takes no values of the
 * function, since their rounding would hide the last steps. */
#ifndef CAROM_SCENE_DESCENT_H
#define CAROM_SCENE_DESCENT_H

#include <carom/types.h>

typedef struct slope {
    carom_status (*gradient_at)(void *context, const double *point, double *gradient);
    void *context;
    size_t size;         /* the number of variables, whose curvatures should be near 1 */
    double longest_step; /* of any variable */
    double tolerance;    /* the bottom is where no part of the gradient is greater */
    uint64_t most_steps;
} slope;

/* Moves `point` to the bottom, where the last gradient is taken. CAROM_LIMIT if it is not reached. */
carom_status crs_descend(const slope *hill, double *point);

#endif
