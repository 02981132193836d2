/* A plain pendulum: one ball on one taut tether to an anchor, under a steady pull. */
#include "motion/curve.h"

enum {
    SWING_ORDER = 8
};

static double eighth_power(double value)
{
    value *= value;
    value *= value;
    return value * value;
}

/* By Taylor's series of its arm z and its rate of turning w: z' = w perp(z), and w' = z x pull / |z|^2. */
ball_curve crm_swing_curve(vec2 arm, vec2 velocity, vec2 pull, double radius)
{
    double per_square = 1 / vec2_dot(arm, arm);
    double turning = vec2_cross(arm, velocity) * per_square;
    double span = SWING_TURN_PER_STEP / (fabs(turning) + sqrt(vec2_length(pull) * sqrt(per_square)));
    span = lesser(span, CAROM_MAX_MAGNITUDE);
    vec2 lean = vec2_scale(pull, per_square * span * span);
    vec2 arms[SWING_ORDER + 1] = {arm};
    double turns[SWING_ORDER + 1] = {turning * span};

#pragma GCC unroll 8
    for (int order = 1; order <= SWING_ORDER; order++) {
        vec2 sum = {0, 0};
#pragma GCC unroll 8
        for (int i = 0; i < order; i++) {
            sum = vec2_add_scaled(sum, arms[i], turns[order - 1 - i]);
        }
        arms[order] = vec2_scale(vec2_perp(sum), 1.0 / order);
        turns[order] = vec2_cross(arms[order - 1], lean) * (1.0 / order);
    }

    /* The curve is fitted to no more than a coarse step will cover, since it is truest at its ends. */
    double share = crm_share_within(straying_of(arms + 3), SWING_STRAYING * COARSE_STEP_ERROR * radius);
    for (double tail = vec2_taxicab(arms[SWING_ORDER]); tail * eighth_power(share) > SWING_TAIL * radius;) {
        share *= RIDE_SHORTENING;
    }
    path end = {{0, 0}, {0, 0}, {0, 0}};
    double power = 1;
    for (int order = 1; order <= SWING_ORDER; order++) {
        power *= share;
        arms[order] = vec2_scale(arms[order], power);
        end = (path){vec2_add(end.position, arms[order]), vec2_add_scaled(end.velocity, arms[order], order),
                     vec2_add_scaled(end.acceleration, arms[order], order * (order - 1))};
    }
    ball_curve curve = join_ends((path){{0, 0}, arms[1], vec2_scale(arms[2], 2)}, end, 1);
    curve.span = share * span;
    curve.arm = arm;
    return curve;
}

/* The error of energy comes out of the speed, or out of the place near a turning point. */
path crm_true_swing(vec2 arm, vec2 start_velocity, vec2 pull, path near)
{
    double square = vec2_dot(arm, arm);

    /* The way outwards that puts it on the circle, in a form that does not cancel. It is far too short to need a root.
     */
    double excess = vec2_dot(near.position, vec2_add_scaled(near.position, arm, 2)) / square;
    vec2 moved = vec2_add_scaled(near.position, vec2_add(arm, near.position), -excess * (0.5 - 0.375 * excess));
    double per_length = 1 / sqrt(square);
    vec2 along = vec2_scale(vec2_perp(vec2_add(arm, moved)), per_length);
    double speed = vec2_dot(near.velocity, along);
    double gain = vec2_dot(pull, along);
    double time_squared = 1 / (per_length * vec2_taxicab(pull) + NEGLIGIBLE);
    double error = 0.5 * (speed * speed - vec2_dot(start_velocity, start_velocity)) - vec2_dot(pull, moved);
    double slope_squared = speed * speed + gain * gain * time_squared;
    if (fabs(error) < MOST_RIDE_ENERGY_ERROR * slope_squared) {
        double share = error / slope_squared;
        moved = vec2_add_scaled(moved, along, share * gain * time_squared);
        along = vec2_scale(vec2_perp(vec2_add(arm, moved)), per_length);
        speed -= share * speed;
    }
    return (path){moved, vec2_scale(along, speed), near.acceleration};
}
