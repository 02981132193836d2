/* When a point on a parabola first reaches a line or a circle. docs/physics.md has the derivations.
 *
 * A gap is "reached" at the first time when it is both closed and closing. A closed gap whose closing speed is within
 * `slack`, the rounding of the velocities, counts as standing still. */
#ifndef CAROM_MATH_ROOTS_H
#define CAROM_MATH_ROOTS_H

#include "base/tuning.h"
#include "math/vec2.h"

typedef struct path {
    vec2 position, velocity, acceleration;
} path;

static inline path path_after(path start, double time)
{
    vec2 mean_velocity = vec2_add_scaled(start.velocity, start.acceleration, 0.5 * time);
    return (path){vec2_add_scaled(start.position, mean_velocity, time),
                  vec2_add_scaled(start.velocity, start.acceleration, time), start.acceleration};
}

static inline path path_relative(path of, path to)
{
    return (path){vec2_sub(of.position, to.position), vec2_sub(of.velocity, to.velocity),
                  vec2_sub(of.acceleration, to.acceleration)};
}

/* The nearest whole number, for values under 2^51, in a form that vectors can share. */
#define ROUNDING_SHIFT 0x1.8p52
static inline double nearest_whole(double value)
{
    return (value + ROUNDING_SHIFT) - ROUNDING_SHIFT;
}

/* Time until gap + rate t + acceleration t^2 / 2 is reached, or INFINITY. */
static inline double time_to_line(double gap, double rate, double acceleration, double slack)
{
    if (rate < 0 && gap <= 0) {
        if (rate < -slack) {
            return 0;
        }
        rate = 0;
    }
    double discriminant = rate * rate - 2 * acceleration * gap;
    if (rate < 0) {
        return discriminant > 0 ? 2 * gap / (sqrt(discriminant) - rate) : INFINITY;
    }
    return acceleration < 0 ? (rate + sqrt(greater(discriminant, 0))) / -acceleration : INFINITY;
}

/* Time until a point that moves in a straight line comes within `reach` of the origin, or INFINITY. The discriminant
 * is taken from the cross product and the root in the form that does not cancel, so grazes from afar stay exact. */
static inline double time_to_touch(vec2 offset, vec2 velocity, double reach, double slack)
{
    double approach = -vec2_dot(offset, velocity);
    double excess = vec2_dot(offset, offset) - reach * reach;
    double miss = vec2_cross(offset, velocity);
    double discriminant = vec2_dot(velocity, velocity) * (reach * reach) - miss * miss;
    if (approach <= 0 || discriminant <= 0 || (excess <= 0 && approach <= slack * reach)) {
        return INFINITY;
    }
    return greater(excess, 0) / (sqrt(discriminant) + approach);
}

/* False only if the path cannot come within `reach` of the origin in the given time: a cheap test, with room for
 * rounding. The path never gets nearer than its projection on the present line to the origin, nor further from its
 * tangent than it falls. */
static inline bool may_touch_within(path relative, double reach, double time)
{
    double excess = vec2_dot(relative.position, relative.position) - reach * reach * (1 + PATH_SIFT_ROUNDING);
    double bend = lesser(vec2_dot(relative.position, relative.acceleration), 0);
    double rate = 2 * vec2_dot(relative.position, relative.velocity);
    double miss = vec2_cross(relative.position, relative.velocity);
    double wide_reach = reach * (1 + PATH_SIFT_ROUNDING) + 0.5 * vec2_taxicab(relative.acceleration) * time * time;
    bool stays_back = excess + time * (rate + bend * time) * (1 + PATH_SIFT_ROUNDING) > 0;
    bool passes_by = miss * miss > vec2_dot(relative.velocity, relative.velocity) * (wide_reach * wide_reach);
    return !((excess > 0) & (stays_back | passes_by));
}

enum {
    MOST_CIRCLE_TIMES = 3
};

/* A circle round the origin, which is met from outside if `side` is 1, and from inside if it is -1. */
typedef struct circle {
    double radius, side;
    double growth; /* of the radius */
} circle;

/* The times, in order, at which a path reaches a circle. Times past `horizon` may be left out; the others do not depend
 * on it. Returns their number. */
int crm_times_to_circle(path start, circle rim, double slack, double horizon, double times[MOST_CIRCLE_TIMES]);

#endif
