/* A ball's next event, by the quickest way that suits it. The plain twin is detect/predict.c. */
#ifndef CAROM_FAST_FORECAST_H
#define CAROM_FAST_FORECAST_H

#include "detect/nearby.h"
#include "fast/wide_sift.h"

ALWAYS_INLINE bool all_are_regular(const carom_world *world, const ball *subject, const uint32_t *others, size_t count)
{
    if ((world->census.supported | world->census.asleep | world->census.layered | world->census.riding) == 0) {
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
    world_kind kind = {.periodic = world->derived.periodic, .falling = world->motion.falling};
    const ball *subject = &world->balls[slot];
    path motion = ball_path(world, subject, world->clock.now);
    vec2 center = cell_center(world, subject, motion.position);
    size_t count = gather_balls_into(world, subject, center, room);
    forecast next = {INFINITY, PARTNER_NONE, false};
    if (!world->index.flat) {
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

/* Posts the next event of a ball in flight. Returns whether it touches anything but the `expected` ball,
 * which is right only if it is up to date. */
static __attribute__((noinline)) bool predict_any(carom_world *world, uint32_t slot, uint32_t expected)
{
    if (UNLIKELY(ball_rides(&world->balls[slot]))) {
        post_forecast(world, slot, crm_forecast_on_segment(world, slot));
        return true;
    }
    return finish_prediction(world, forecast_among_balls(world, slot, expected, world->scratch.nearby));
}

/* The search of a free ball among free balls and far from walls, which is nearly every ball of a gas. */
typedef struct open_search {
    forecast next;
    size_t count;
} open_search;

/* For the slots of nine cells, and of the few on each other level. */
enum {
    OPEN_ROOM = CELL_SLOTS * (9 + GRID_LEVELS) + GRID_PADDING
};

/* Forecasts the crossing, and gathers the neighbours. False if the ball is not in the open. */
ALWAYS_INLINE bool begin_in_the_open(const carom_world *world, const ball *subject, world_kind kind, uint32_t *room,
                                     open_search *search)
{
    if (UNLIKELY(world->index.flat || (subject->flags & BALL_IRREGULAR) != 0 ||
                 (kind.periodic && period_is_short(world)))) {
        return false;
    }
    const grid_level *level = level_of(&world->index.grid, subject);
    free_motion motion = free_motion_now(world, subject, kind);
    double2 center = grid_cell_center(&world->index.grid, level, subject, motion.position);
    if (UNLIKELY(cell_may_be_near_walls(world, level, subject->radius, center))) {
        return false;
    }
    search->next = forecast_crossing(world, level, motion.position - center, motion.velocity,
                                     kind.falling ? gravity_of(world) : (vec2){0, 0});
    search->count = grid_gather_quickly(&world->index.grid, level, subject, room);
    return !UNLIKELY(search->count == SIZE_MAX || !all_are_regular(world, subject, room, search->count));
}

ALWAYS_INLINE void post_in_the_open(carom_world *world, uint32_t slot, open_search search)
{
    forecast next = search.next;
    count_search(world, search.count);
    world->call.work += 1 + search.count / 32;
    if (!UNLIKELY(next.time == INFINITY)) {
        uint32_t partner_stamp = world->balls[partner_ball(next.partner)].stamp;
        calendar_push(&world->index.calendar,
                      (entry){next.time, slot, next.partner, partner_stamp, world->balls[slot].stamp});
    }
}

/* As predict_any(). In any unusual case it starts again there, so that the usual one stays in registers. */
ALWAYS_INLINE bool predict_in_the_open(carom_world *world, uint32_t slot, uint32_t expected, world_kind kind)
{
    const ball *subject = &world->balls[slot];
    uint32_t room[OPEN_ROOM];
    open_search search;
    if (UNLIKELY(!begin_in_the_open(world, subject, kind, room, &search) ||
                 !wide_forecast_balls(world, subject, room, search.count, expected, kind, &search.next))) {
        return predict_any(world, slot, expected);
    }
    post_in_the_open(world, slot, search);
    return search.next.crowded;
}

/* One copy for each kind of flight, which all its callers share. */
#define DEFINE_PREDICT(name, wraps, falls)                                                                        \
    static __attribute__((noinline)) bool name(carom_world *world, uint32_t slot, uint32_t expected)              \
    {                                                                                                             \
        return predict_in_the_open(world, slot, expected, (world_kind){.periodic = (wraps), .falling = (falls)}); \
    }

#ifndef __wasm__ /* where size counts for more */
DEFINE_PREDICT(predict_straight, false, false)
DEFINE_PREDICT(predict_falling, false, true)
DEFINE_PREDICT(predict_periodic, true, false)
#else
/* As predict_in_the_open() with no gravity and no period. In an unusual case it does nothing, and returns -1. */
int crm_predict_straight(carom_world *world, uint32_t slot, uint32_t expected);
#endif

/* As predict_any(). */
ALWAYS_INLINE bool predict_flight(carom_world *world, uint32_t slot, uint32_t expected, world_kind kind)
{
#ifndef __wasm__
    if (!kind.periodic) {
        return kind.falling ? predict_falling(world, slot, expected) : predict_straight(world, slot, expected);
    }
    if (!kind.falling) {
        return predict_periodic(world, slot, expected);
    }
#else
    int crowded = kind.periodic || kind.falling ? -1 : crm_predict_straight(world, slot, expected);
    if (crowded >= 0) {
        return crowded;
    }
#endif
    return predict_any(world, slot, expected);
}

/* The same for two balls that have just hit each other. Each search mostly waits for its own divisions and square
 * roots, so the processor runs two side by side in little more time than one. */
ALWAYS_INLINE bool predict_pair(carom_world *world, uint32_t first, uint32_t second, world_kind kind)
{
#ifndef __wasm__
    const ball *a = &world->balls[first];
    const ball *b = &world->balls[second];
    open_search of_a;
    open_search of_b;
    uint32_t near_a[OPEN_ROOM];
    uint32_t near_b[OPEN_ROOM];
    kind.just_hit = true;
    if (!UNLIKELY(!begin_in_the_open(world, a, kind, near_a, &of_a) ||
                  !begin_in_the_open(world, b, kind, near_b, &of_b) ||
                  !wide_forecast_balls(world, a, near_a, of_a.count, second, kind, &of_a.next) ||
                  !wide_forecast_balls(world, b, near_b, of_b.count, first, kind, &of_b.next))) {
        post_in_the_open(world, first, of_a);
        post_in_the_open(world, second, of_b);
        return of_a.next.crowded | of_b.next.crowded;
    }
#endif
    bool crowded = predict_flight(world, first, second, kind);
    crowded |= predict_flight(world, second, first, kind);
    return crowded;
}

/* Posts the next event of any ball. */
ALWAYS_INLINE void predict_ball(carom_world *world, uint32_t slot, world_kind kind)
{
    if (kind.segmented) {
        post_forecast(world, slot, crm_forecast_on_segment(world, slot));
    } else {
        predict_flight(world, slot, 0, kind);
    }
}

#endif
