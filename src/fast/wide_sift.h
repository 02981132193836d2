/* Sifting a ball's neighbours, several at a time, where the wide prediction does not cover them. */
#ifndef CAROM_FAST_WIDE_SIFT_H
#define CAROM_FAST_WIDE_SIFT_H

#include "detect/event_speed.h"
#include "fast/wide_predict.h"

/* The word of a ball that holds its flags, with these set. */
ALWAYS_INLINE int64_t flag_word(uint8_t flags)
{
    ball pattern = {.flags = flags};
    int64_t word = 0;
    memcpy(&word, &pattern.column, sizeof word);
    return word;
}

/* For any ball that does not ride: keeps in `slots` only the balls that the subject touches or may meet before `until`,
 * by bounds with room for rounding, and returns their number. */
static __attribute__((noinline)) size_t wide_sift(const carom_world *world, uint32_t slot, path motion, uint32_t *slots,
                                                  size_t count, double until, world_kind kind)
{
    const ball *subject = &world->balls[slot];
    memset(slots + count, 0, DOUBLE_LANES * sizeof *slots);
    double now = world->clock.now;
    vec2 gravity = gravity_of(world);
    bool is_free = ball_is_free(subject);
    bool is_dull = !is_free && is_deadened(world, slot, slot, material_between(world, slot, slot).restitution);
    wide_double zero = wide_broadcast(0);
    wide_double long_time =
        wide_broadcast(lesser((until - now) * (1 + BOUND_SLACK) + fabs(until) * CLOCK_ROUNDING, ENDLESS));
    double tick_left = (world->clock.tick_end - now) * (1 + BOUND_SLACK) + fabs(now) * (2 * CLOCK_ROUNDING);
    wide_double tick_time = wide_min(long_time, wide_broadcast(tick_left));
    size_t kept = 0;
    uint64_t chosen = 0; /* a mask for up to 64 of them, so that no load waits for a store */
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        const char *others[DOUBLE_LANES];
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            uint32_t other = slots[first + (size_t)lane];
            others[lane] = (const char *)&world->balls[other & (0U - (other != slot))];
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
            offset.x = wide_shortest(offset.x, offset.x, world->derived.period.x, world->derived.inverse_period.x);
            offset.y = wide_shortest(offset.y, offset.y, world->derived.period.y, world->derived.inverse_period.y);
        }
        wide_double horizon =
            wide_select((wide_long)(((wide_long)flags & flag_word(BALL_SUPPORTED)) == 0), long_time, tick_time);
        wide_double reach =
            (radius + subject->radius) * (1 + BOUND_SLACK) + ROUNDINGS(256) * vec2_taxicab(motion.position);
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
        if (!is_free) { /* supported balls meet only fast, or deep */
            wide_double smaller = wide_min(radius, wide_broadcast(subject->radius));
            wide_double least =
                SIFT_CAUTION * wide_min(smaller * margin_speed(world, 1), wide_broadcast(world->derived.rest_fall));
            wide_long inherits = (wide_long)(((wide_long)flags & flag_word(BALL_OWN_MATERIAL)) == 0);
            if (is_dull) {
                least =
                    wide_select(inherits, smaller * (SIFT_CAUTION * DEADENED_MARGINS * margin_speed(world, 1)), least);
            }
            wide_double core = reach - (SIFT_CAUTION * UNSOLVED_OVERLAP) * smaller;
            keeps &= flies | (wide_long)(distance_squared + 2 * tick_left * wide_min(retreat, zero) <= core * core) |
                     (wide_long)(retreat * wide_min(retreat, zero) >= least * least * distance_squared);
        }
        keeps |= (wide_long)(((wide_long)flags & flag_word(BALL_RIDING)) != 0);
        chosen |= (uint64_t)wide_bits(keeps) << (first % 64);
        if (first % 64 == 64 - DOUBLE_LANES || first + DOUBLE_LANES >= count) {
            for (; chosen != 0; chosen &= chosen - 1) {
                slots[kept++] = slots[first / 64 * 64 + (size_t)__builtin_ctzll(chosen)];
            }
        }
    }
    return kept;
}

#endif
