/* Sifting a ball's neighbours, several at a time, where each has a segment of its own. */
#ifndef CAROM_FAST_WIDE_SEGMENTS_H
#define CAROM_FAST_WIDE_SEGMENTS_H

#include "fast/wide_predict.h"

ALWAYS_INLINE wide_double wide_dot(wide_vec2 a, wide_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

ALWAYS_INLINE wide_double wide_taxicab(wide_vec2 a)
{
    return wide_max(a.x, -a.x) + wide_max(a.y, -a.y);
}

ALWAYS_INLINE wide_vec2 wide_add_scaled(wide_vec2 a, wide_vec2 b, wide_double factor)
{
    return (wide_vec2){a.x + b.x * factor, a.y + b.y * factor};
}

ALWAYS_INLINE wide_vec2 wide_less(wide_vec2 a, vec2 b)
{
    return (wide_vec2){a.x - b.x, a.y - b.y};
}

/* See `sift_segments` in detect/kernels.h. Its margins cover growth, coarse steps and any rounding. */
static size_t wide_sift_segments(const carom_world *world, uint32_t slot, path motion, uint32_t *slots, size_t count,
                                 double duration)
{
    memset(slots + count, 0, DOUBLE_LANES * sizeof *slots);
    double now = world->clock.now;
    double radius = world->balls[slot].radius;
    bool minds_parting =
        duration == 0 || world->motion.air.has_heights || world->has_growth || world->courses[slot].segment.blur > 0;
    wide_double zero = wide_broadcast(0);
    size_t kept = 0;
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        uint32_t others[DOUBLE_LANES];
        const char *balls[DOUBLE_LANES];
        const char *segments[DOUBLE_LANES];
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            others[lane] = slots[first + (size_t)lane] != slot ? slots[first + (size_t)lane] : 0;
            balls[lane] = (const char *)&world->balls[others[lane]];
            segments[lane] = (const char *)&world->courses[others[lane]].segment;
        }
        wide_vec2 offset;
        wide_vec2 velocity;
        wide_vec2 pull;
        wide_double stored;
        wide_double reach;
        wide_double end;
        wide_double unused;
        wide_load_pairs(balls, offsetof(ball, position), &offset.x, &offset.y);
        wide_load_pairs(balls, offsetof(ball, velocity), &velocity.x, &velocity.y);
        wide_load_pairs(balls, offsetof(ball, time), &stored, &reach);
        wide_load_pairs(segments, offsetof(motion_segment, acceleration), &pull.x, &pull.y);
        wide_load_pairs(segments, offsetof(motion_segment, end), &end, &unused);
        wide_double elapsed = now - stored;
        offset = wide_add_scaled(offset, wide_add_scaled(velocity, pull, 0.5 * elapsed), elapsed);
        offset = wide_offset(world, (wide_vec2){zero + motion.position.x, zero + motion.position.y}, offset);
        velocity = wide_less(wide_add_scaled(velocity, pull, elapsed), motion.velocity);
        pull = wide_less(pull, motion.acceleration);
        wide_double time = wide_min(end - now, wide_broadcast(lesser(duration, FARTHEST_DURATION)));

        /* The path stays within a quarter of `swerve` of the straight one that has the same ends. */
        wide_vec2 chord = wide_add_scaled((wide_vec2){zero, zero}, wide_add_scaled(velocity, pull, 0.5 * time), time);
        wide_double swerve = 0.5 * wide_taxicab(pull) * time * time;
        wide_double share = -wide_dot(offset, chord) / (wide_dot(chord, chord) + NEGLIGIBLE * NEGLIGIBLE);
        wide_vec2 closest = wide_add_scaled(offset, chord, wide_min(wide_max(share, zero), wide_broadcast(1)));
        wide_double distance = wide_taxicab(offset);
        reach = (reach + radius) * (1 + FORCES_SIFT_SLACK) + 0.25 * swerve + POSITION_ROUNDING * distance;
        unsigned near = wide_bits((wide_long)(wide_dot(closest, closest) <= reach * reach));
        unsigned parts =
            wide_bits((wide_long)(wide_dot(offset, velocity) * time >
                                  swerve * (3 * distance + swerve) + BOUND_SLACK * distance * wide_taxicab(chord)));
        for (near |= duration > FARTHEST_DURATION ? wide_bits((wide_long)(end - now > FARTHEST_DURATION)) : 0;
             near != 0; near &= near - 1) {
            int lane = __builtin_ctz(near);
            slots[kept] = others[lane];
            kept += others[lane] != 0 &&
                    (minds_parting || (parts >> lane & 1) == 0 || world->courses[others[lane]].segment.blur > 0);
        }
    }
    return kept;
}

#endif
