/* Bounds on the work: what is counted against a ball and against the world in each window of a tick's length. */
#ifndef CAROM_HANDOVER_BUDGET_H
#define CAROM_HANDOVER_BUDGET_H

#include "detect/event_speed.h"

/* Past this many hits in a window, every hit stalls its balls. */
static inline uint64_t hit_budget(const carom_world *world)
{
    return ((uint64_t)1 << 22) + ((uint64_t)world->census.balls << 14);
}

/* The strain of a hit at `speed` on a ball whose last event was `interval` ago. Hits that lose no energy cannot
 * collapse, so they count only when there is next to no room. */
static inline uint32_t strain_of(const carom_world *world, double radius, double interval, double speed,
                                 double restitution, bool lossless)
{
    double progress = speed * interval;
    if (lossless) {
        return progress < 2e-6 * radius ? STRAIN_FAST : 0;
    }
    if (progress < 0.25 * radius && restitution * speed < rest_speed(world, radius)) {
        return STRAIN_SLOW;
    }
    return progress < 0.01 * radius ? STRAIN_FAST : 0;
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

/* Counts a hit, and asks for the clock to be rebased once its rounding begins to show in the contact. A rebase costs a
 * pass over the balls, so it waits for as many hits. */
static inline void count_hit(carom_world *world, double speed, double radius)
{
    world_clock *clock = &world->clock;
    clock->window_hits++;
    if (UNLIKELY(speed * clock->now > 0x1p16 * radius) && clock->hits_since_rebase >= 4 * world->census.balls) {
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

static inline void keep_window(carom_world *world)
{
    if (UNLIKELY(world->clock.now > world->clock.window_end)) {
        start_window(world);
    }
}

#endif
