/* A ball's passages between free flight, support and sleep. None of these predicts. */
#ifndef CAROM_FLIGHT_SUPPORT_H
#define CAROM_FLIGHT_SUPPORT_H

#include "state/state.h"

/* Balls this many radii apart sleep and wake together. */
#define ISLAND_GAP 0.01

/* Hands an up-to-date ball that is not asleep to the solver. The world must have its supports. */
void crm_support_ball(carom_world *world, uint32_t slot);

/* Sends an up-to-date supported ball back into flight. */
void crm_release_ball(carom_world *world, uint32_t slot);

/* Holds an up-to-date supported ball still until the tick ends. It keeps its momentum. */
void crm_stall_ball(carom_world *world, uint32_t slot);

/* Wakes a ball, if it sleeps, and all the sleepers that it is joined to. They are added to the end of `listed`. */
void crm_wake_island(carom_world *world, uint32_t slot);

/* The velocity that a ball has by its momentum. A supported ball's path is the mean over a tick. */
static inline vec2 ball_velocity(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    if (!ball_is_supported(subject)) {
        return ball_path(world, subject, world->clock.now).velocity;
    }
    const ball_support *support = &world->supports[slot];
    double share_left = (world->clock.tick_end - world->clock.now) * world->tick_rate;
    vec2 last = vec2_add(subject->velocity, support->surplus);
    vec2 first = vec2_sub(last, support->gain);
    vec2 between = vec2_add_scaled(last, support->gain, -share_left);
    if (vec2_taxicab(support->gain) <= 4 * world->tick_fall || vec2_dot(first, last) <= 0) {
        return between;
    }
    /* A curved wall turns the velocity, and the chord of that turn is shorter than either end. */
    double speed = vec2_length(last) + share_left * (vec2_length(first) - vec2_length(last));
    return vec2_scale(between, speed / vec2_length(between));
}

/* Whether the solver is looking after a ball's contact with a higher slot or a piece in this tick. */
bool crm_is_solved(const carom_world *world, uint32_t slot, uint32_t partner);

#endif
