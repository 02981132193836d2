/* Coasting: under linear drag alone a ball goes along a straight line, as far as its velocity times its *way*,
 * (1 - exp(-drag t)) / drag. Two that share a drag share that function too, so they meet as if there were none. */
#ifndef CAROM_MOTION_COAST_H
#define CAROM_MOTION_COAST_H

#include "motion/path.h"

/* Both series are exact to rounding for a step of COAST_TURN_PER_STEP. */
static inline double coasting_way(double drag, double time)
{
    double x = drag * time;
    double square = x * x;
    double even = 1; /* of the terms (-x)^n / (n + 1)!, which are summed side by side */
    double odd = 1;
#pragma GCC unroll 6
    for (int n = 12; n > 0; n -= 2) {
        even = 1 + square * (1.0 / (n * (n + 1))) * even;
        odd = 1 + square * (1.0 / ((n + 1) * (n + 2))) * odd;
    }
    return time * (even - 0.5 * x * odd);
}

static inline double coasting_time(double drag, double way)
{
    double half = way / (2 - drag * way);
    double square = drag * half * drag * half;
    double sum = 0;
#pragma GCC unroll 11
    for (int n = 21; n > 0; n -= 2) {
        sum = 1.0 / n + square * sum;
    }
    return 2 * half * sum;
}

static inline path coasting_path(const ball *subject, const motion_segment *segment, double time)
{
    double way = coasting_way(segment->drag, lesser(time - subject->time, COAST_TURN_PER_STEP / segment->drag));
    return (path){vec2_add_scaled(subject->position, subject->velocity, way),
                  vec2_scale(subject->velocity, 1 - segment->drag * way), segment->acceleration};
}

/* The drag of two balls of which each either coasts with it or stands, and else 0. */
static inline double shared_drag(const carom_world *world, uint32_t a, uint32_t b)
{
    double of_a = world->courses[a].segment.drag;
    double of_b = world->courses[b].segment.drag;
    return of_a == of_b || (of_b == 0 && ball_stands(world, b)) ? of_a : of_a == 0 && ball_stands(world, a) ? of_b : 0;
}

#endif
