/* Prediction for free balls, several neighbours at a time. It gives the bits that predict.c gives, and hands over to it
 * whatever is out of the ordinary. */
#ifndef CAROM_FAST_WIDE_PREDICT_H
#define CAROM_FAST_WIDE_PREDICT_H

#include "detect/predict.h"
#include "detect/wide_space.h"

/* Constant in each copy of the loop, so that a world pays only for what it has. */
typedef struct world_kind {
    bool periodic, falling, segmented;
    bool just_hit; /* the ball's stored time is the present */
} world_kind;

typedef struct free_motion {
    double2 position, velocity;
} free_motion;

/* As ball_path(), for a free ball. */
ALWAYS_INLINE free_motion free_motion_now(const carom_world *world, const ball *subject, world_kind kind)
{
    double elapsed = world->clock.now - subject->time;
    double2 position = double2_load(&subject->position);
    double2 velocity = double2_load(&subject->velocity);
    if (kind.just_hit) {
        return (free_motion){position, velocity};
    }
    if (!kind.falling) {
        return (free_motion){position + velocity * elapsed, velocity};
    }
    double2 gravity = double2_load(&world->motion.accelerations[0]);
    return (free_motion){position + (velocity + gravity * (0.5 * elapsed)) * elapsed, velocity + gravity * elapsed};
}

/* As path_after(). Adding zero times gravity would change no bit. */
ALWAYS_INLINE void wide_advance(wide_vec2 *position, wide_vec2 *velocity, wide_double time, vec2 gravity,
                                world_kind kind)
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

/* As forecast_crossing() along one axis. `backwards` gets the lanes that leave by the lower end. */
ALWAYS_INLINE wide_double wide_time_to_leave(wide_double offset, wide_double velocity, double acceleration,
                                             wide_double half, wide_double now, wide_long *backwards)
{
    wide_long sign = (wide_long)velocity & INT64_MIN;
    wide_double zero = wide_broadcast(0);
    wide_double edge = (wide_double)((wide_long)half | sign);
    *backwards = (wide_long)(edge < zero);
    if (acceleration == 0) {
        return wide_select((wide_long)(velocity == zero), wide_broadcast(INFINITY), (edge - offset) / velocity);
    }
    wide_double speed = (wide_double)((wide_long)velocity ^ sign);
    wide_double along = (wide_double)((wide_long)offset ^ sign);
    wide_double pull = (wide_double)((wide_long)wide_broadcast(acceleration) ^ sign);
    wide_double ahead = wide_max(half - along, zero);
    wide_double arrival = speed * speed + 2 * pull * ahead;
    wide_double instant = wide_max(now, -now) * ROUNDINGS(2);
    wide_long arrives = (wide_long)((arrival > zero) & (speed + pull * instant >= zero));
    wide_long turns = ~(arrives | (wide_long)(pull > zero));
    wide_double sum =
        speed + wide_sqrt(wide_select(arrives, arrival, wide_max(speed * speed - 2 * pull * (half + along), zero)));
    *backwards ^= turns;
    return wide_select(arrives | turns, wide_select(arrives, 2 * ahead, sum) / wide_select(arrives, sum, -pull), zero);
}

/* The stored motions of some balls. */
typedef struct wide_ball {
    wide_vec2 position, velocity;
    wide_double time, radius;
} wide_ball;

/* Of the slots that stand `stride` apart. */
ALWAYS_INLINE wide_ball wide_load_balls(const carom_world *world, const uint32_t *slots, size_t stride)
{
    const char *records[DOUBLE_LANES];
    for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
        records[lane] = (const char *)&world->balls[slots[lane * stride]];
    }
    wide_ball loaded;
    wide_load_pairs(records, offsetof(ball, position), &loaded.position.x, &loaded.position.y);
    wide_load_pairs(records, offsetof(ball, velocity), &loaded.velocity.x, &loaded.velocity.y);
    wide_load_pairs(records, offsetof(ball, time), &loaded.time, &loaded.radius);
    return loaded;
}

typedef struct wide_meeting {
    wide_double time;
    wide_double reach_squared, excess; /* the square of their distance at the later of their stored times, less that */
} wide_meeting;

/* As time_to_touch(), lane by lane. */
ALWAYS_INLINE wide_meeting wide_meet(const carom_world *world, wide_ball own, wide_ball other, wide_double now,
                                     world_kind kind)
{
    wide_double start = own.time;
    if (!kind.just_hit) {
        start = wide_max(other.time, start);
        wide_advance(&own.position, &own.velocity, start - own.time, gravity_of(world), kind);
    }
    wide_advance(&other.position, &other.velocity, start - other.time, gravity_of(world), kind);

    wide_vec2 offset = {other.position.x - own.position.x, other.position.y - own.position.y};
    wide_vec2 closing = {own.velocity.x - other.velocity.x, own.velocity.y - other.velocity.y};
    if (kind.periodic) {
        wide_vec2 offset_now = offset;
        if (!kind.just_hit) {
            offset_now = (wide_vec2){offset.x - closing.x * (now - start), offset.y - closing.y * (now - start)};
        }
        offset.x = wide_shortest(offset.x, offset_now.x, world->derived.period.x, world->derived.inverse_period.x);
        offset.y = wide_shortest(offset.y, offset_now.y, world->derived.period.y, world->derived.inverse_period.y);
    }
    wide_double reach = other.radius + own.radius;
    wide_double reach_squared = reach * reach;
    wide_double approach = offset.x * closing.x + offset.y * closing.y;
    wide_double excess = (offset.x * offset.x + offset.y * offset.y) - reach_squared;
    wide_double miss = offset.x * closing.y - offset.y * closing.x;
    wide_double discriminant = (closing.x * closing.x + closing.y * closing.y) * reach_squared - miss * miss;
    wide_double zero = wide_broadcast(0);
    wide_double time = start + wide_max(excess, zero) / (wide_sqrt(discriminant) + approach);
    wide_long meets = (wide_long)(wide_min(discriminant, approach) > zero);
    return (wide_meeting){wide_select(meets, time, wide_broadcast(INFINITY)), reach_squared, excess};
}

/* Of one ball with those in `slots`. Adds the number that touch it to `touching`. */
ALWAYS_INLINE wide_double wide_meeting_times(const carom_world *world, const ball *subject, const uint32_t *slots,
                                             world_kind kind, int *touching)
{
    wide_ball own = {{wide_broadcast(subject->position.x), wide_broadcast(subject->position.y)},
                     {wide_broadcast(subject->velocity.x), wide_broadcast(subject->velocity.y)},
                     wide_broadcast(subject->time),
                     wide_broadcast(subject->radius)};
    wide_meeting found =
        wide_meet(world, own, wide_load_balls(world, slots, 1), wide_broadcast(world->clock.now), kind);
    *touching += __builtin_popcount(wide_bits((wide_long)(found.excess < TOUCH_EXCESS * found.reach_squared)));
    return found.time;
}

enum {
    WIDE_GROUP = 8
};

/* As wide_forecast_balls(), for two lanes, where the empty ones of a whole group would cost more than a loop does. */
ALWAYS_INLINE bool forecast_balls_by_twos(const carom_world *world, const ball *subject, uint32_t *slots, size_t count,
                                          uint32_t expected, world_kind kind, forecast *next)
{
    slots[count] = 0;
    int touching = 0;
    wide_double least = wide_broadcast(INFINITY);
    wide_double runner_up = least;
    wide_long place = {0};
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        wide_double times = wide_meeting_times(world, subject, slots + first, kind, &touching);
        place = (wide_long)wide_select((wide_long)(times < least), (wide_double)((wide_long){0} + (int64_t)first),
                                       (wide_double)place);
        runner_up = wide_min(runner_up, wide_max(least, times));
        least = wide_min(least, times);
    }
    double time = wide_least(least)[0];
    unsigned firsts = wide_bits((wide_long)(least == time));
    bool tied = (firsts == 3) | (wide_bits((wide_long)(runner_up == time)) != 0);
    bool sooner = time < next->time;
    if (UNLIKELY((tied & sooner) | (time <= world->clock.now))) {
        return false;
    }
    uint32_t partner = slots[firsts == 1 ? place[0] : place[1] + 1];
    *next = (forecast){lesser(time, next->time), sooner ? partner : next->partner, touching > 1 + (expected != 0)};
    return true;
}

/* False, with `next` as it was, for a tie or a meeting that is due already. The ball itself is among the `count`
 * neighbours, and so is the `expected` one unless that is 0. */
ALWAYS_INLINE bool wide_forecast_balls(const carom_world *world, const ball *subject, uint32_t *slots, size_t count,
                                       uint32_t expected, world_kind kind, forecast *next)
{
#ifdef __wasm__
    return forecast_balls_by_twos(world, subject, slots, count, expected, kind, next);
#endif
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

#endif
