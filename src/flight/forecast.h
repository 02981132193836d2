/* A ball's next event, by the quickest way that suits it. */
#ifndef CAROM_FLIGHT_FORECAST_H
#define CAROM_FLIGHT_FORECAST_H

#include "flight/wide_sift.h"
#include "state/nearby.h"

ALWAYS_INLINE bool all_are_regular(const carom_world *world, const ball *subject, const uint32_t *others, size_t count)
{
    if ((world->supported_count | world->asleep_count | world->layered_count) == 0) {
        return true;
    }
    if ((subject->flags & BALL_IRREGULAR) != 0) {
        return false;
    }
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++) {
        flags |= world->balls[others[i]].flags;
    }
    return (flags & BALL_IRREGULAR) == 0;
}

/* The first half of a prediction, which changes nothing but `room`. */
ALWAYS_INLINE partial_forecast forecast_among_balls(const carom_world *world, uint32_t slot, uint32_t expected,
                                                    uint32_t *room)
{
    flight_kind kind = {world->periodic, world->falling, false};
    const ball *subject = &world->balls[slot];
    path motion = ball_path(world, subject, world->clock.now);
    vec2 center = cell_center(world, subject, motion.position);
    size_t count = gather_balls_into(world, subject, center, room);
    forecast next = {INFINITY, PARTNER_NONE, false};
    if (!world->flat) {
        next = forecast_path_crossing(world, subject, motion, center);
    }
    if (ball_is_supported(subject) && next.time > world->clock.tick_end) {
        next = (forecast){world->clock.tick_end, PARTNER_NONE, false};
    }
    if (!all_are_regular(world, subject, room, count) || period_is_short(world) ||
        !wide_forecast_balls(world, subject, room, count, expected, kind, &next)) {
        size_t left = period_is_short(world) ? count : wide_sift(world, slot, motion, room, count, next.time, kind);
        if (left > 0) {
            crm_forecast_balls(world, slot, room, left, expected, &next);
        }
    }
    return (partial_forecast){next, center, slot, (uint32_t)count, may_be_near_walls(world, subject, center)};
}

/* Posts the next event of a ball that is on no surface. Returns whether it touches anything but the `expected` ball,
 * which is right only if it is up to date. */
static __attribute__((noinline)) bool predict_any(carom_world *world, uint32_t slot, uint32_t expected)
{
    return finish_prediction(world, forecast_among_balls(world, slot, expected, world->nearby));
}

/* The same for a free ball among free balls and far from walls, which is nearly every ball of a gas. It leaves all else
 * to predict_any(), from the start, and so keeps what it has in registers. */
ALWAYS_INLINE bool predict_in_the_open(carom_world *world, uint32_t slot, uint32_t expected, flight_kind kind)
{
    const ball *subject = &world->balls[slot];
    if (UNLIKELY(world->flat || (subject->flags & BALL_IRREGULAR) != 0 || (kind.periodic && period_is_short(world)))) {
        return predict_any(world, slot, expected);
    }
    const grid_level *level = level_of(&world->grid, subject);
    free_motion motion = free_motion_now(world, subject, kind);
    double2 center = grid_cell_center(&world->grid, level, subject, motion.position);
    if (UNLIKELY(cell_may_be_near_walls(world, level, subject->radius, center))) {
        return predict_any(world, slot, expected);
    }
    forecast next = forecast_crossing(world, level, motion.position - center, motion.velocity,
                                      kind.falling ? world->gravity : (vec2){0, 0});
    size_t count = grid_gather_quickly(&world->grid, level, subject, world->nearby);
    if (UNLIKELY(count == SIZE_MAX || !all_are_regular(world, subject, world->nearby, count) ||
                 !wide_forecast_balls(world, subject, world->nearby, count, expected, kind, &next))) {
        return predict_any(world, slot, expected);
    }
    count_search(world, count);
    world->work += 1 + count / 32;
    if (!UNLIKELY(next.time == INFINITY)) {
        uint32_t partner_stamp = world->balls[partner_ball(next.partner)].stamp;
        calendar_push(&world->calendar, (entry){next.time, slot, next.partner, partner_stamp, subject->stamp});
    }
    return next.crowded;
}

/* One copy for each kind of flight, which all its callers share. */
#define DEFINE_PREDICT(name, periodic, falling)                                                      \
    static __attribute__((noinline)) bool name(carom_world *world, uint32_t slot, uint32_t expected) \
    {                                                                                                \
        return predict_in_the_open(world, slot, expected, (flight_kind){periodic, falling, false});  \
    }

#ifndef __wasm__ /* where size counts for more */
DEFINE_PREDICT(predict_straight, false, false)
DEFINE_PREDICT(predict_falling, false, true)
DEFINE_PREDICT(predict_periodic, true, false)
#endif

/* As predict_any(). */
ALWAYS_INLINE bool predict_flight(carom_world *world, uint32_t slot, uint32_t expected, flight_kind kind)
{
#ifndef __wasm__
    if (!kind.periodic) {
        return kind.falling ? predict_falling(world, slot, expected) : predict_straight(world, slot, expected);
    }
    if (!kind.falling) {
        return predict_periodic(world, slot, expected);
    }
#endif
    (void)kind;
    return predict_any(world, slot, expected);
}

/* Posts the next event of any ball. */
ALWAYS_INLINE void predict_ball(carom_world *world, uint32_t slot, flight_kind kind)
{
    if (kind.on_surface) {
        post_forecast(world, slot, crm_forecast_on_surface(world, slot));
    } else {
        predict_flight(world, slot, 0, kind);
    }
}

#endif
