/* Bounds on the work: the strain that is counted against a ball in each window of at most a natural tick. */
#ifndef CAROM_HANDOVER_BUDGET_H
#define CAROM_HANDOVER_BUDGET_H

#include "base/tuning.h"
#include "detect/event_speed.h"
#include "motion/path.h"
#include "report/journal.h"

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

/* Enough of a time to tell it from the next. */
static inline uint32_t mark_of(double time)
{
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return (uint32_t)(bits ^ bits >> 32);
}

/* Of a ball whose last event was at `last_time`. If that was a hit that led somewhere, some strain has leaked away. On
 * a bed it may only have been the end of a segment, so none does. */
static inline uint32_t strain_so_far(const carom_world *world, uint32_t slot, double last_time)
{
    const ball_details *details = &world->details[slot];
    uint32_t strain = details->window == (uint16_t)world->clock.window ? details->strain : 0;
    return details->strained_at == mark_of(last_time) || has_bed(world) ? strain : strain - strain / STRAIN_LEAK;
}

/* `has_grown`: this hit added to it. */
static inline void set_strain(carom_world *world, uint32_t slot, uint32_t strain, bool has_grown)
{
    ball_details *details = &world->details[slot];
    if (keeps_journal(world)) {
        hit_journal *journal = world->journal;
        int which = slot != journal->meeting[0];
        journal->strains[which] = 1 + strain - strain_so_far(world, slot, journal->before[which].time);
    }
    details->window = (uint16_t)world->clock.window;
    details->strain = (uint16_t)(strain < UINT16_MAX ? strain : UINT16_MAX);
    details->strained_at = mark_of(world->clock.now) + !has_grown;
}

/* Counts a hit, and asks for the clock to be rebased once its rounding begins to show in the place of the hit. */
static inline void count_hit(carom_world *world, double speed, double radius)
{
    world_clock *clock = &world->clock;
    if (UNLIKELY(speed * clock->now > REBASE_HIT_RADII * radius) &&
        clock->hits_since_rebase >= REBASE_HITS_PER_BALL * world->census.balls) {
        world->call.rebase_due = world->call.halt = true;
    }
    clock->hits_since_rebase++;
}

static inline void start_window(carom_world *world)
{
    world->clock.window_end = world->clock.now + natural_tick_of(world);
    world->clock.window++;
}

/* Starts a new window if the last has ended. */
static inline void keep_window(carom_world *world)
{
    if (UNLIKELY(world->clock.now > world->clock.window_end)) {
        start_window(world);
    }
}

#endif
