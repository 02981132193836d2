/* A bed's friction on a ball that rolls. On a cloth it may rise with the speed. It does so in steps, within each of
 * which the path is still one parabola. */
#ifndef CAROM_MOTION_ROLLING_H
#define CAROM_MOTION_ROLLING_H

#include "motion/path.h"

typedef struct rolling_law {
    double drag;            /* the deceleration of a slow ball */
    double steps_per_speed; /* 0 if the friction is constant */
} rolling_law;

/* A ball's own rolling resistance takes the place of the bed's rolling friction, and is a torque, as on a wall. Neither
 * that nor a zone's friction rises with the speed. */
static inline rolling_law rolling_law_of(const carom_world *world, uint32_t slot)
{
    const ball_details *details = &world->details[slot];
    const bed_friction *bed = &world->motion.bed;
    const ball_conditions *under = conditions_of(world, slot);
    double own = details->material.rolling_resistance;
    if (under->zone_sets_roll) {
        return (rolling_law){under->roll, 0};
    }
    return own >= 0 ? (rolling_law){own * bed->gravity / (1 + details->inertia), 0}
                    : (rolling_law){under->roll, ROLL_STEPS * world->motion.roll_rise};
}

/* The step that a speed is on, from 0 to ROLL_STEPS. A speed on the edge of two is on the lower. */
static inline int rolling_step(rolling_law law, double speed)
{
    return (int)lesser(speed * law.steps_per_speed + (0.5 - ROLL_STEP_ROUNDING), ROLL_STEPS);
}

static inline double rolling_drag(rolling_law law, double speed)
{
    return law.drag * (1 + rolling_step(law, speed) * (1.0 / ROLL_STEPS));
}

static inline double most_rolling_drag(rolling_law law)
{
    return law.steps_per_speed > 0 ? 2 * law.drag : law.drag;
}

/* Until a speed that changes at the rate `gain` is on another step, or INFINITY. */
static inline double time_on_rolling_step(rolling_law law, double speed, double gain)
{
    int step = rolling_step(law, speed);
    double rate = gain * law.steps_per_speed;
    if (rate == 0 || step == (rate < 0 ? 0 : ROLL_STEPS)) {
        return INFINITY;
    }
    return (step + (rate < 0 ? -0.5 : 0.5 + ROLL_STEP_OVERSHOOT) - speed * law.steps_per_speed) / rate;
}

#endif
