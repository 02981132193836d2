/* Prediction for free balls, several neighbours at a time. It gives the bits that predict.c gives, and hands over to it
 * whatever is out of the ordinary. */
#ifndef CAROM_FLIGHT_WIDE_PREDICT_H
#define CAROM_FLIGHT_WIDE_PREDICT_H

#include "flight/predict.h"
#include "flight/thresholds.h"
#include "state/nearby.h"

/* Constant in each copy of the loop, so that a world pays only for what it has. */
typedef struct flight_kind {
    bool periodic, falling, on_surface;
} flight_kind;

typedef struct wide_vec2 {
    wide_double x, y;
} wide_vec2;

/* As path_after(). Adding zero times gravity would change no bit. */
ALWAYS_INLINE void wide_advance(wide_vec2 *position, wide_vec2 *velocity, wide_double time, vec2 gravity,
                                flight_kind kind)
{
    if (kind.falling) {
        wide_double half = 0.5 * time;
        position->x += (velocity->x + gravity.x * half) * time;
        position->y += (velocity->y + gravity.y * half) * time;
        velocity->x += gravity.x * time;
        velocity->y += gravity.y * time;
    } else {
        position->x += velocity->x * time;
        position->y += velocity->y * time;
    }
}

ALWAYS_INLINE wide_double wide_shortest(wide_double offset, wide_double offset_now, double period,
                                        double inverse_period)
{
    return offset - ((offset_now * inverse_period + ROUNDING_SHIFT) - ROUNDING_SHIFT) * period;
}

/* As time_to_touch(), for the balls in `slots`. Adds the number that touch to `touching`. */
ALWAYS_INLINE wide_double wide_meeting_times(const carom_world *world, const ball *subject, const uint32_t *slots,
                                             flight_kind kind, int *touching)
{
    const char *others[DOUBLE_LANES];
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        others[lane] = (const char *)&world->balls[slots[lane]];
    }
    wide_vec2 position;
    wide_vec2 velocity;
    wide_double time;
    wide_double radius;
    wide_load_pairs(others, offsetof(ball, position), &position.x, &position.y);
    wide_load_pairs(others, offsetof(ball, velocity), &velocity.x, &velocity.y);
    wide_load_pairs(others, offsetof(ball, time), &time, &radius);
    wide_vec2 own_position = {wide_broadcast(subject->position.x), wide_broadcast(subject->position.y)};
    wide_vec2 own_velocity = {wide_broadcast(subject->velocity.x), wide_broadcast(subject->velocity.y)};
    wide_double start = wide_max(time, wide_broadcast(subject->time));
    wide_advance(&position, &velocity, start - time, world->settings.gravity, kind);
    wide_advance(&own_position, &own_velocity, start - subject->time, world->settings.gravity, kind);

    wide_vec2 offset = {position.x - own_position.x, position.y - own_position.y};
    velocity = (wide_vec2){velocity.x - own_velocity.x, velocity.y - own_velocity.y};
    if (kind.periodic) {
        wide_double elapsed = world->clock.now - start;
        offset.x = wide_shortest(offset.x, offset.x + velocity.x * elapsed, world->period.x, world->inverse_period.x);
        offset.y = wide_shortest(offset.y, offset.y + velocity.y * elapsed, world->period.y, world->inverse_period.y);
    }
    wide_double zero = wide_broadcast(0);
    wide_double reach = radius + subject->radius;
    wide_double reach_squared = reach * reach;
    wide_double retreat = offset.x * velocity.x + offset.y * velocity.y;
    wide_double excess = (offset.x * offset.x + offset.y * offset.y) - reach_squared;
    wide_double miss = offset.x * velocity.y - offset.y * velocity.x;
    wide_double discriminant = (velocity.x * velocity.x + velocity.y * velocity.y) * reach_squared - miss * miss;
    *touching += __builtin_popcount(wide_bits((wide_long)(excess < TOUCH_EXCESS * reach_squared)));
    wide_double meeting = start + wide_max(excess, zero) / (wide_sqrt(wide_max(discriminant, zero)) - retreat);
    return wide_select((wide_long)((retreat < zero) & (discriminant > zero)), meeting, wide_broadcast(INFINITY));
}

enum {
    WIDE_GROUP = 8
};

/* False, with `next` as it was, for a tie or a meeting that is due already. The ball itself is among the `count`
 * neighbours, and so is the `expected` one unless that is 0. */
ALWAYS_INLINE bool wide_forecast_balls(const carom_world *world, const ball *subject, size_t count, uint32_t expected,
                                       flight_kind kind, forecast *next)
{
    uint32_t *slots = world->nearby;
    memset(slots + count, 0, WIDE_GROUP * sizeof *slots);
    int touching = 0;
    wide_double times[WIDE_GROUP / DOUBLE_LANES];
    wide_double least = wide_broadcast(INFINITY);
#pragma GCC unroll 4
    for (int i = 0; i < WIDE_GROUP / DOUBLE_LANES; i++) {
        times[i] = wide_meeting_times(world, subject, slots + i * DOUBLE_LANES, kind, &touching);
        least = wide_min(least, times[i]);
    }
    least = wide_least(least);
    unsigned firsts = 0;
#pragma GCC unroll 4
    for (int i = 0; i < WIDE_GROUP / DOUBLE_LANES; i++) {
        firsts |= wide_bits((wide_long)(times[i] == least)) << (i * DOUBLE_LANES);
    }
    uint32_t partner = slots[__builtin_ctz(firsts)];
    unsigned tied = firsts & (firsts - 1);
    for (size_t first = WIDE_GROUP; first < count; first += DOUBLE_LANES) {
        wide_double more = wide_meeting_times(world, subject, slots + first, kind, &touching);
        wide_double rival = wide_least(more);
        firsts = wide_bits((wide_long)(more == rival));
        uint32_t wins = 0U - (rival[0] < least[0]);
        partner = (slots[first + (size_t)__builtin_ctz(firsts)] & wins) | (partner & ~wins);
        tied = (firsts & (firsts - 1) & wins) | ((tied | (rival[0] == least[0])) & ~wins);
        least = wide_min(least, rival);
    }
    uint32_t sooner = 0U - (least[0] < next->time);
    if (UNLIKELY((tied & sooner) | (least[0] <= world->clock.now))) {
        return false;
    }
    next->partner = (partner & sooner) | (next->partner & ~sooner);
    next->time = lesser(least[0], next->time);
    next->crowded = touching > 1 + (expected != 0);
    return true;
}

/* The word of a ball that holds its flags, with these set. */
ALWAYS_INLINE int64_t flag_word(uint8_t flags)
{
    ball pattern = {.flags = flags};
    int64_t word = 0;
    memcpy(&word, &pattern.column, sizeof word);
    return word;
}

/* For any mix of states: keeps in `nearby` only the balls that the subject touches or may meet before `until`, by
 * bounds with room for rounding, and returns their number. */
static __attribute__((noinline)) size_t wide_sift(carom_world *world, uint32_t slot, path motion, size_t count,
                                                  double until, flight_kind kind)
{
    const ball *subject = &world->balls[slot];
    uint32_t *slots = world->nearby;
    memset(slots + count, 0, DOUBLE_LANES * sizeof *slots);
    double now = world->clock.now;
    vec2 gravity = world->settings.gravity;
    bool is_free = ball_is_free(subject);
    bool is_dull = !is_free && is_deadened(world, slot, slot, material_between(world, slot, slot).restitution);
    wide_double zero = wide_broadcast(0);
    wide_double long_time = wide_broadcast(lesser((until - now) * (1 + 1e-6) + fabs(until) * 0x1p-50, 1e100));
    wide_double tick_time =
        wide_min(long_time, wide_broadcast((world->clock.tick_end - now) * (1 + 1e-6) + fabs(now) * 0x1p-49));
    size_t kept = 0;
    uint64_t chosen = 0; /* a mask for up to 64 of them, so that no load waits for a store */
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        const char *others[DOUBLE_LANES];

        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            uint32_t other = slots[first + (size_t)lane];
            others[lane] = (const char *)&world->balls[other == slot ? 0 : other];
        }
        wide_vec2 offset;
        wide_vec2 velocity;
        wide_double time;
        wide_double radius;
        wide_double mass;
        wide_double flags;
        wide_load_pairs(others, offsetof(ball, position), &offset.x, &offset.y);
        wide_load_pairs(others, offsetof(ball, velocity), &velocity.x, &velocity.y);
        wide_load_pairs(others, offsetof(ball, time), &time, &radius);
        wide_load_pairs(others, offsetof(ball, mass), &mass, &flags);
        wide_long flies = (wide_long)(((wide_long)flags & flag_word(BALL_STATE)) == 0);
        wide_double elapsed = now - time;
        wide_double falling = wide_select(flies, elapsed, zero);
        offset.x += (velocity.x + gravity.x * (0.5 * falling)) * elapsed - motion.position.x;
        offset.y += (velocity.y + gravity.y * (0.5 * falling)) * elapsed - motion.position.y;
        velocity = (wide_vec2){velocity.x + gravity.x * falling - motion.velocity.x,
                               velocity.y + gravity.y * falling - motion.velocity.y};
        if (kind.periodic) {
            offset.x = wide_shortest(offset.x, offset.x, world->period.x, world->inverse_period.x);
            offset.y = wide_shortest(offset.y, offset.y, world->period.y, world->inverse_period.y);
        }
        wide_double horizon =
            wide_select((wide_long)(((wide_long)flags & flag_word(BALL_SUPPORTED)) == 0), long_time, tick_time);
        wide_double reach = (radius + subject->radius) * (1 + 1e-6) + 0x1p-44 * vec2_taxicab(motion.position);
        wide_double distance_squared = offset.x * offset.x + offset.y * offset.y;
        wide_double retreat = offset.x * velocity.x + offset.y * velocity.y;
        wide_long is_straight = is_free ? flies : ~flies;
        wide_double bend = wide_select(
            is_straight, zero, wide_min((offset.x * gravity.x + offset.y * gravity.y) * (is_free ? -1.0 : 1.0), zero));
        wide_double closest = distance_squared + wide_min(horizon * (2 * retreat + bend * horizon), zero);
        wide_double miss = offset.x * velocity.y - offset.y * velocity.x;
        wide_double swerving_reach =
            reach + wide_select(is_straight, zero, horizon * horizon * (0.5 * vec2_taxicab(gravity)));
        wide_long passes_by = (wide_long)(miss * miss > (velocity.x * velocity.x + velocity.y * velocity.y) *
                                                            (swerving_reach * swerving_reach));
        wide_long keeps = (wide_long)(closest <= reach * reach) & ~passes_by;
        if (!is_free) { /* supported balls meet only fast, or at the core */
            wide_double smaller = wide_min(radius, wide_broadcast(subject->radius));
            wide_double least = 0.99 * wide_min(smaller * margin_speed(world, 1), wide_broadcast(world->tick_fall));
            wide_long inherits = (wide_long)(((wide_long)flags & flag_word(BALL_OWN_MATERIAL)) == 0);
            if (is_dull) {
                least = wide_select(inherits, smaller * (0.99 * DEADENED_MARGINS * margin_speed(world, 1)), least);
            }
            wide_double core = reach - 0.99 * smaller;
            keeps &= flies | (wide_long)(closest <= core * core) |
                     (wide_long)(retreat * wide_min(retreat, zero) >= least * least * distance_squared);
        }
        chosen |= (uint64_t)wide_bits(keeps) << (first % 64);
        if (first % 64 == 64 - DOUBLE_LANES || first + DOUBLE_LANES >= count) {
            for (; chosen != 0; chosen &= chosen - 1) {
                slots[kept++] = slots[first / 64 * 64 + (size_t)__builtin_ctzll(chosen)];
            }
        }
    }
    return kept;
}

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

/* The next event of any ball. `crowded` is right only if the ball is up to date. */
ALWAYS_INLINE forecast make_forecast(carom_world *world, uint32_t slot, uint32_t expected, flight_kind kind)
{
    if (kind.on_surface) {
        return crm_forecast_on_surface(world, slot);
    }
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

#endif
