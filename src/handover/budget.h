/* Bounds on the work: what is counted against a ball and against the world in each window of a tick's length. */
#ifndef CAROM_HANDOVER_BUDGET_H
#define CAROM_HANDOVER_BUDGET_H

#include "base/tuning.h"
#include "detect/event_speed.h"

/* Past this many hits in a window, every hit stalls its balls. */
static inline uint64_t hit_budget(const carom_world *world)
{
    return WINDOW_HIT_BUDGET + WINDOW_HIT_BUDGET_PER_BALL * (uint64_t)world->census.balls;
}

/* The strain of a hit at `speed` on a ball whose last event was `interval` ago. */
static inline uint32_t strain_of(const carom_world *world, double radius, double interval, double speed,
                                 double restitution, bool lossless)
{
    double way = speed * interval;
    if (lossless) {
        return way < FRUITLESS_WAY_LOSSLESS * radius ? STRAIN_FAST : 0;
    }
    if (way < FRUITLESS_WAY_SLOW * radius && restitution * speed < rest_speed(world, radius)) {
        return STRAIN_SLOW;
    }
    return way < FRUITLESS_WAY * radius ? STRAIN_FAST : 0;
}

static inline uint32_t strain_so_far(const carom_world *world, uint32_t slot)
{
    return world->details[slot].window == world->clock.window ? world->details[slot].strain : 0;
}

static inline void set_strain(carom_world *world, uint32_t slot, uint32_t strain)
{
    world->details[slot].window = world->clock.window;
    world->details[slot].strain = strain;
}

/* Counts a hit, and asks for the clock to be rebased once its rounding begins to show in the place of the hit. */
static inline void count_hit(carom_world *world, double speed, double radius)
{
    world_clock *clock = &world->clock;
    clock->window_hits++;
    if (UNLIKELY(speed * clock->now > REBASE_HIT_RADII * radius) &&
        clock->hits_since_rebase >= REBASE_HITS_PER_BALL * world->census.balls) {
        world->call.rebase_due = world->call.halt = true;
    }
    clock->hits_since_rebase++;
}

static inline void start_window(carom_world *world)
{
    world->clock.window_end = world->clock.now + tick_of(world);
    world->clock.window++;
    world->clock.window_hits = 0;
}

/* Starts a new window if the last has ended. */
static inline void keep_window(carom_world *world)
{
    if (UNLIKELY(world->clock.now > world->clock.window_end)) {
        start_window(world);
    }
}

#endif
