/* A ball's next event, by the quickest way that suits it. */
#ifndef CAROM_FLIGHT_FORECAST_H
#define CAROM_FLIGHT_FORECAST_H

#include "flight/wide_sift.h"
#include "state/nearby.h"

ALWAYS_INLINE bool all_are_regular(const carom_world *world, const ball *subject, size_t count)
{
    if (world->supported_count + world->asleep_count + world->layered_count == 0) {
        return true;
    }
    if ((subject->flags & BALL_IRREGULAR) != 0) {
        return false;
    }
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++) {
        flags |= world->balls[world->nearby[i]].flags;
    }
    return (flags & BALL_IRREGULAR) == 0;
}

ALWAYS_INLINE forecast forecast_flight(carom_world *world, uint32_t slot, uint32_t expected, flight_kind kind)
{
    const ball *subject = &world->balls[slot];
    double elapsed = world->clock.now - subject->time;
    path motion = {vec2_add_scaled(subject->position, subject->velocity, elapsed), subject->velocity, {0, 0}};
    if (kind.falling) {
        motion = ball_path(world, subject, world->clock.now);
    }
    vec2 center = cell_center(world, subject, motion.position);
    size_t count = gather_balls(world, subject, center);
    forecast next = {INFINITY, PARTNER_NONE, false};
    if (!world->flat) {
        next = forecast_crossing(world, subject, motion, center, kind.falling);
    }
    if (UNLIKELY(ball_is_supported(subject)) && next.time > world->clock.tick_end) {
        next = (forecast){world->clock.tick_end, PARTNER_NONE, false};
    }
    if (UNLIKELY(!all_are_regular(world, subject, count) || (kind.periodic && period_is_short(world)) ||
                 !wide_forecast_balls(world, subject, count, expected, kind, &next))) {
        forecast slow = next; /* a copy, so that `next` can stay in registers */
        bool sifts = !(kind.periodic && period_is_short(world));
        size_t left = sifts ? wide_sift(world, slot, motion, count, next.time, kind) : count;
        if (left > 0) {
            crm_forecast_balls(world, slot, left, expected, &slow);
        }
        next = slow;
    }
    if (UNLIKELY(may_be_near_walls(world, subject, center))) {
        forecast slow = next;
        crm_forecast_walls(world, slot, center, &slow);
        next = slow;
    }
    world->work += 1 + count / 32;
    return next;
}

/* One copy for each kind of flight, which all its callers share. */
#define DEFINE_FORECAST(name, periodic, falling)                                                         \
    static __attribute__((noinline)) forecast name(carom_world *world, uint32_t slot, uint32_t expected) \
    {                                                                                                    \
        return forecast_flight(world, slot, expected, (flight_kind){periodic, falling, false});          \
    }

#ifndef __wasm__
DEFINE_FORECAST(forecast_straight, false, false)
DEFINE_FORECAST(forecast_falling, false, true)
DEFINE_FORECAST(forecast_periodic, true, false)
#endif
DEFINE_FORECAST(forecast_any, world->periodic, world->falling)

/* The next event of any ball. `crowded` is right only if the ball is up to date. */
ALWAYS_INLINE forecast make_forecast(carom_world *world, uint32_t slot, uint32_t expected, flight_kind kind)
{
    if (kind.on_surface) {
        return crm_forecast_on_surface(world, slot);
    }
#ifndef __wasm__
    if (!kind.periodic) {
        return kind.falling ? forecast_falling(world, slot, expected) : forecast_straight(world, slot, expected);
    }
    if (!kind.falling) {
        return forecast_periodic(world, slot, expected);
    }
#endif
    return forecast_any(world, slot, expected);
}

#endif
