/* When a parabola reaches a circle. The quartic side * (|p(t)|^2 - radius^2) is cut at its points of inflection. On
 * each section Newton's method runs one way only, so it needs no safeguard, and no step depends on the horizon. */
#include "math/roots.h"

#include <float.h>

typedef struct quartic {
    path start;
    double radius, side, growth, slack;
} quartic;

typedef struct sample {
    double value, slope, curvature;
} sample;

/* Evaluated from the path, since the expanded coefficients cancel when it starts far away. */
static inline sample sample_at(const quartic *gap, double time)
{
    path at = path_after(gap->start, time);
    double radius = gap->radius + gap->growth * time;
    return (sample){
        gap->side * (vec2_dot(at.position, at.position) - radius * radius),
        2 * gap->side * (vec2_dot(at.position, at.velocity) - radius * gap->growth),
        2 * gap->side *
            (vec2_dot(at.velocity, at.velocity) + vec2_dot(at.position, at.acceleration) - gap->growth * gap->growth)};
}

/* At the start of a section, where a closed gap that closes within the slack counts as standing still. */
static sample first_sample(const quartic *gap, double time)
{
    sample first = sample_at(gap, time);
    if (first.value <= 0 && first.slope < 0 && first.slope >= -2 * gap->radius * gap->slack) {
        first.slope = 0;
    }
    return first;
}

static double reach_convex(const quartic *gap, double from, double to)
{
    double time = from;
    sample at = first_sample(gap, time);
    for (int step = 0; step < ROOT_MOST_STEPS; step++) {
        if (at.slope >= 0) {
            return INFINITY;
        }
        double next = time - at.value / at.slope;
        if (at.value <= 0 || next - time <= DBL_EPSILON * time) {
            return time;
        }
        if (next > to) {
            return INFINITY;
        }
        time = next;
        at = sample_at(gap, time);
    }
    return time;
}

/* Where a concave section that rises at `from` and falls at `to` turns. */
static double find_peak(const quartic *gap, double from, double to)
{
    for (int step = 0; step < ROOT_PEAK_HALVINGS; step++) {
        double middle = 0.5 * (from + to);
        if (sample_at(gap, middle).slope < 0) {
            to = middle;
        } else {
            from = middle;
        }
    }
    return to;
}

static double reach_concave(const quartic *gap, double from, double to)
{
    sample first = first_sample(gap, from);
    if (first.value <= 0 && first.slope <= 0) {
        return from;
    }
    sample at = sample_at(gap, to);
    if (at.value > 0 || at.slope >= 0) {
        return INFINITY;
    }
    /* Any tangent on the falling side lands at or past the root, so a guess from the Taylor series is a safe start. */
    double time = to;
    double guess = from + time_to_line(first.value, first.slope, first.curvature, 0);
    if (guess < to) {
        sample guessed = sample_at(gap, guess);
        double landing = guessed.value > 0 ? guess - guessed.value / guessed.slope : guess;
        if (guessed.slope < 0 && landing < to) {
            time = landing;
            at = sample_at(gap, time);
        }
    }
    for (int step = 0; step < ROOT_MOST_STEPS; step++) {
        double next = time - at.value / at.slope;
        if (at.value >= 0 || time - next <= DBL_EPSILON * time) {
            break;
        }
        sample landed = sample_at(gap, greater(next, from));
        if (next <= from || landed.slope >= 0) {
            return first.slope < 0 ? from : find_peak(gap, from, time); /* the gap never opens */
        }
        time = next;
        at = landed;
    }
    return time;
}

/* Time until a point that moves in a straight line inside a circle reaches it. */
static double time_to_leave(vec2 offset, vec2 velocity, double radius, double slack)
{
    double outward = vec2_dot(offset, velocity);
    double excess = vec2_dot(offset, offset) - radius * radius;
    double speed_squared = vec2_dot(velocity, velocity);
    if (speed_squared <= slack * slack) {
        return INFINITY;
    }
    double miss = vec2_cross(offset, velocity);
    double root = sqrt(greater(speed_squared * (radius * radius) - miss * miss, 0));
    if (outward <= 0) {
        return (root - outward) / speed_squared;
    }
    /* On a tangent all three terms are only rounding, and their quotient could be anything. No path that heads outwards
     * stays inside for longer than the one that starts along the circle. */
    double inside = greater(-excess, 0);
    return lesser(inside / (root + outward), 2 * sqrt(inside / speed_squared));
}

int crm_times_to_circle(path start, circle rim, double slack, double horizon, double times[MOST_CIRCLE_TIMES])
{
    double radius = rim.radius;
    double side = rim.side;
    quartic gap = {start, radius, side, rim.growth, slack};
    double pull_squared = vec2_dot(start.acceleration, start.acceleration);
    if (pull_squared < ROOT_LEAST_PULL && rim.growth != 0) {
        sample first = sample_at(&gap, 0);
        times[0] = time_to_line(first.value, first.slope, first.curvature, 2 * radius * slack);
        return times[0] < INFINITY;
    }
    if (pull_squared < ROOT_LEAST_PULL) {
        times[0] = side > 0 ? time_to_touch(start.position, start.velocity, radius, slack)
                            : time_to_leave(start.position, start.velocity, radius, slack);
        return times[0] < INFINITY;
    }

    /* By `end` the path has left the circle for good. */
    double pull = sqrt(pull_squared);
    double end = 2 * (2 * (vec2_taxicab(start.velocity) + fabs(rim.growth)) / pull +
                      sqrt(2 * (vec2_taxicab(start.position) + radius) / pull));
    double cuts[4] = {0, 0, 0, end};
    double half_linear = 1.5 * vec2_dot(start.velocity, start.acceleration);
    double constant = vec2_dot(start.velocity, start.velocity) + vec2_dot(start.position, start.acceleration) -
                      rim.growth * rim.growth;
    double discriminant = half_linear * half_linear - 1.5 * pull_squared * constant;
    if (discriminant > 0) {
        double sum = -(half_linear + copysign(sqrt(discriminant), half_linear));
        double one = sum / (1.5 * pull_squared);
        double other = constant / sum;
        cuts[1] = clamp(lesser(one, other), 0, end);
        cuts[2] = clamp(greater(one, other), 0, end);
    }

    int count = 0;
    for (int section = 0; section < 3 && cuts[section] <= horizon; section++) {
        double from = cuts[section];
        double to = cuts[section + 1];
        if (from < to) {
            bool convex = (section == 1) == (side < 0);
            times[count] = convex ? reach_convex(&gap, from, lesser(to, horizon)) : reach_concave(&gap, from, to);
            count += times[count] < INFINITY;
        }
    }
    return count;
}
