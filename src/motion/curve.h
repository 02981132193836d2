/* Steps along curves. A step is integrated once, and kept as a polynomial of the fifth degree that gives the true
 * motion at any time within it. Predictions follow a parabola that starts and ends on that. */
#ifndef CAROM_MOTION_CURVE_H
#define CAROM_MOTION_CURVE_H

#include "motion/forces.h"

enum {
    CURVE_STAGES = 7
};

/* Balls that move together. Each stage has a path for each ball, whose position is the way that it has come. */
typedef struct curve_system {
    size_t count;
    path *stages; /* CURVE_STAGES of them. The caller fills in the first, and the last gets the end of the step */
    void (*accelerate)(void *context, path *stage);
    void *context;
    double radius; /* the least */
} curve_system;

/* Takes a step, which is halved for as long as its error shows. Returns its duration. */
double crm_integrate(const curve_system *system, double duration);

/* The curve between the two ends of a step. */
static inline ball_curve join_ends(path start, path end, double span)
{
    vec2 second = vec2_scale(start.acceleration, 0.5 * span * span);
    vec2 off = vec2_sub(vec2_add_scaled(end.position, start.velocity, -span), second);
    vec2 slope = vec2_add_scaled(vec2_scale(vec2_sub(end.velocity, start.velocity), span), second, -2);
    vec2 bend = vec2_scale(vec2_sub(end.acceleration, start.acceleration), 0.5 * span * span);
    return (ball_curve){{second, vec2_add_scaled(vec2_add_scaled(bend, off, 10), slope, -4),
                         vec2_add_scaled(vec2_add_scaled(vec2_scale(bend, -2), off, -15), slope, 7),
                         vec2_add_scaled(vec2_add_scaled(bend, off, 6), slope, -3)},
                        .span = span};
}

vec2 crm_curve_acceleration(const ball_curve *curve, double elapsed);

/* That of a ball's curve if it has one, and else of its segment. */
static inline vec2 true_acceleration(const carom_world *world, uint32_t slot, double time)
{
    const motion_segment *segment = &world->courses[slot].segment;
    if (segment->drag > 0) {
        return vec2_scale(crm_curve_at(world, slot, time).velocity, -segment->drag);
    }
    return segment->is_curved ? crm_curve_acceleration(&world->traits[slot].curve, time - world->balls[slot].time)
                              : segment->acceleration;
}

/* The greatest share s, to a sixth, for which error s^3 is within the tolerance; at most 1. */
double crm_share_within(double error, double tolerance);

/* Times the cube of its share, this bounds how far a parabola strays from a curve with these terms of the third degree
 * and up. Each weight is the peak of s^2 - s^n. */
static inline double straying_of(const vec2 terms[3])
{
    return 0.149 * vec2_length(terms[0]) + 0.25 * vec2_taxicab(terms[1]) + 0.326 * vec2_taxicab(terms[2]);
}

/* The share of its curve that a ball's next segment may cover. */
double crm_share_of_curve(const carom_world *world, uint32_t slot, bool is_coarse);

/* The segment that covers so much, with its duration as its `end`. */
motion_segment crm_segment_of_curve(const carom_world *world, uint32_t slot, double share);

/* Whether a ball may take a coarse step. */
static inline bool is_calm_on_curve(const carom_world *world, uint32_t slot)
{
    const ball_traits *traits = &world->traits[slot];
    return traits->calm_steps >= CALM_STEPS_TO_COARSEN && traits->conditions.pocket_speed == 0;
}

/* Gives an up-to-date ball that moves alone its curve, and returns its segment. */
motion_segment crm_plan_curve(carom_world *world, uint32_t slot, vec2 acceleration);

/* The curve of a pendulum under a steady pull, whose ball is at `arm` from its anchor. */
ball_curve crm_swing_curve(vec2 arm, vec2 velocity, vec2 pull, double radius);

/* Puts such a ball back on its circle, with the energy that it started with. The path's position is its way. */
path crm_true_swing(vec2 arm, vec2 start_velocity, vec2 pull, path near);

#endif
