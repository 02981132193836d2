/* The planner: the one source of a ball's acceleration. It gives each free ball its next segment, by the world's law of
 * motion. In flight there is nothing to plan, since all balls follow one parabola. */
#ifndef CAROM_MOTION_PLANNER_H
#define CAROM_MOTION_PLANNER_H

#include "motion/rolling.h"

/* What decides a ball's next segment. */
typedef struct mover {
    uint32_t slot;
    vec2 position, velocity;
    vec2 tumble; /* the spin about x and y */
    double spin; /* about z */
    double radius, inertia;
    bool puck;
    double flight; /* the time that it stays in the air, or 0 */
} mover;

/* A ball as of its last event. The world must have its courses. */
static inline mover stored_mover(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    return (mover){slot,
                   subject->position,
                   subject->velocity,
                   world->courses[slot].tumble,
                   details->spin,
                   subject->radius,
                   details->inertia,
                   (subject->flags & BALL_PUCK) != 0,
                   0};
}

/* A law of motion. Each has a file in this folder and a row in planner.c. */
typedef struct motion_law {
    /* Whether it governs a world. If so it sets the world's `motion.resistance`. */
    bool (*takes_over)(carom_world *world);
    /* The segment that starts now, with its duration as its `end`. */
    motion_segment (*plan)(const carom_world *world, const mover *subject);
    /* At the end of a segment that `closes`: makes exactly zero what it has brought to zero but for rounding. */
    void (*close)(segment_kind kind, double speed_before, mover *subject);
    /* The same law for a ball that the solver has: the change of velocity in a short time, besides gravity's. `roll` is
     * the velocity at which its tumble would roll it, and may be changed. */
    vec2 (*resist)(const carom_world *world, uint32_t slot, vec2 position, vec2 velocity, vec2 *roll, double duration);
    /* A bound on the acceleration that it adds to gravity's, or INFINITY. */
    double (*strongest)(const carom_world *world, uint32_t slot);
} motion_law;

extern const motion_law crm_cloth_law, crm_forces_law;

/* The cloth's plan under any steady pull. No step along a curve is longer than `longest`. */
motion_segment crm_plan_on_bed(const carom_world *world, const mover *subject, vec2 pull, double longest);

/* Brings all that follows from the settings and the plane in step with them, and chooses the law of motion. */
void crm_derive_settings(carom_world *world);

/* The last step of that. */
void crm_choose_law(carom_world *world);

/* Another segment must follow. */
static inline void end_ride(carom_world *world, uint32_t slot)
{
    if (ball_rides(&world->balls[slot])) {
        count_ride(world, slot, -1);
        world->balls[slot].flags &= (uint8_t)~BALL_RIDING;
    }
}

/* Starts the segment that suits an up-to-date ball, and so ends any ride. If it still leans on the wall it meets that
 * at once, and rides again. One with a tether is left unplanned, since the others must be planned with it. The world
 * must have its courses. */
void crm_start_segment(carom_world *world, uint32_t slot);

/* The last step of that, for a free ball that no tether holds. */
void crm_plan_alone(carom_world *world, uint32_t slot);

/* This must follow every change of a ball's velocity, spin or state. */
static inline void renew_segment(carom_world *world, uint32_t slot)
{
    if (UNLIKELY(follows_segment(world, &world->balls[slot]))) {
        crm_start_segment(world, slot);
    }
}

/* Ends a ball's segment, which must be due, and starts the next. */
void crm_end_segment(carom_world *world, uint32_t slot);

#endif
