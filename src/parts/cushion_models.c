#include "parts/cushion_models.h"

/* All impulses are per unit of mass. A slip or a friction at the nose has x along the cushion and y up the ball's
 * face; one on the cloth has the cushion's axes. */

typedef struct geometry {
    double sine, cosine;
    double spin_gain; /* 1 / inertia */
} geometry;

/* The frictions, for each unit of the nose's normal impulse. */
typedef struct frictions {
    vec2 nose, cloth;
} frictions;

static geometry geometry_of(const cushion *nose)
{
    return (geometry){nose->sine, sqrt(1 - nose->sine * nose->sine), 1 / nose->inertia};
}

static inline vec2 nose_slip(const geometry *at, contact_motion motion)
{
    return (vec2){motion.velocity.y + motion.rim.z * at->cosine - motion.rim.x * at->sine,
                  -motion.velocity.x * at->sine - motion.rim.y};
}

static inline vec2 cloth_slip(contact_motion motion)
{
    return (vec2){motion.velocity.x - motion.rim.y, motion.velocity.y + motion.rim.x};
}

/* What a unit of normal impulse does. The slate takes the vertical impulse. */
static inline contact_motion response(const geometry *at, frictions rub)
{
    return (contact_motion){{rub.cloth.x - at->cosine - rub.nose.y * at->sine, rub.nose.x + rub.cloth.y},
                            {at->spin_gain * (rub.cloth.y - rub.nose.x * at->sine),
                             -at->spin_gain * (rub.nose.y + rub.cloth.x), at->spin_gain * rub.nose.x * at->cosine}};
}

static inline contact_motion add_scaled(contact_motion a, contact_motion b, double factor)
{
    return (contact_motion){vec2_add_scaled(a.velocity, b.velocity, factor),
                            {a.rim.x + b.rim.x * factor, a.rim.y + b.rim.y * factor, a.rim.z + b.rim.z * factor}};
}

contact_motion crm_bounce_han(const cushion *nose, contact_motion before)
{
    geometry at = geometry_of(nose);
    vec2 slip = nose_slip(&at, before);
    double speed = vec2_length(slip);
    double normal = (1 + nose->restitution) * before.velocity.x * at.cosine;
    double friction = lesser(nose->friction, speed / ((1 + at.spin_gain) * normal));
    frictions rub = {.nose = vec2_scale(slip, speed > 0 ? -friction / speed : 0)};
    return add_scaled(NO_MOTION, response(&at, rub), normal);
}

/* The mean friction at one contact over a step. `drift` is the rate of its slip without that friction, and `mobility`
 * what a unit of friction adds to the rate. It sticks if that can end the slip, and otherwise opposes the slip at the
 * middle of the step. */
static inline vec2 rub_over(vec2 slip, vec2 drift, vec2 mobility, double most, double step, bool *sticks)
{
    vec2 end = vec2_add_scaled(slip, drift, step);
    vec2 scaled = {end.x * mobility.y, end.y * mobility.x};
    double divisor = step * mobility.x * mobility.y;
    *sticks = vec2_dot(scaled, scaled) <= (most * divisor) * (most * divisor);
    if (*sticks) {
        return vec2_scale(scaled, -1 / divisor);
    }
    vec2 middle = vec2_add_scaled(slip, drift, 0.5 * step);
    double size = vec2_length(middle);
    if (mobility.x != mobility.y &&
        size > 0) { /* the friction turns the slip towards the axis along which it does less */
        double half = 0.5 * step * most;
        double mean_mobility = (middle.x * middle.x * mobility.x + middle.y * middle.y * mobility.y) / (size * size);
        double left = greater(size - half * mean_mobility, 0);
        middle = (vec2){middle.x * (left + half * mobility.y), middle.y * (left + half * mobility.x)};
        size = vec2_length(middle);
    }
    return vec2_scale(middle, size > 0 ? -most / size : 0);
}

typedef struct compression {
    const cushion *nose;
    geometry at;
    contact_motion motion;
    frictions rub; /* of the last step */
    bool nose_sticks, cloth_sticks;
} compression;

/* Each friction changes the other's slip, so they are found in turn, starting from the last step's. */
static contact_motion solve_step(compression *state, double step)
{
    const geometry *at = &state->at;
    vec2 nose_mobility = {1 + at->spin_gain, at->sine * at->sine + at->spin_gain};
    vec2 cloth_mobility = {nose_mobility.x, nose_mobility.x};
    vec2 on_nose = nose_slip(at, state->motion);
    vec2 on_cloth = cloth_slip(state->motion);
    for (int sweep = 0; sweep < CUSHION_MOST_SWEEPS; sweep++) {
        vec2 drift = nose_slip(at, response(at, (frictions){.cloth = state->rub.cloth}));
        state->rub.nose = rub_over(on_nose, drift, nose_mobility, state->nose->friction, step, &state->nose_sticks);
        double most = state->nose->cloth_friction * greater(at->sine - state->rub.nose.y * at->cosine, 0);
        drift = cloth_slip(response(at, (frictions){.nose = state->rub.nose}));
        vec2 supposed = state->rub.cloth;
        state->rub.cloth = rub_over(on_cloth, drift, cloth_mobility, most, step, &state->cloth_sticks);
        double error = step * vec2_taxicab(vec2_sub(state->rub.cloth, supposed));
        if (error < CUSHION_SLIP_ERROR + (state->nose_sticks ? 0 : CUSHION_SLIP_ERROR_SHARE * vec2_taxicab(on_nose))) {
            break;
        }
    }
    return response(at, state->rub);
}

/* The step over which a slip turns little, and does not pass through zero. */
static inline double safe_step(vec2 slip, vec2 rate)
{
    double turning = fabs(vec2_cross(slip, rate));
    double shrinking = greater(-vec2_dot(slip, rate), 0);
    double square = vec2_dot(slip, slip);
    if (turning * (1 / CUSHION_TURN_PER_STEP) + shrinking <= square * (1 / CUSHION_LONGEST_STEP)) {
        return CUSHION_LONGEST_STEP;
    }
    return greater(square / (turning * (1 / CUSHION_TURN_PER_STEP) + shrinking),
                   lesser(square / (turning * (1 / CUSHION_TURN_PER_SHORT_STEP) + shrinking), CUSHION_SHORT_STEP));
}

/* The impulse that ends the compression, or else that does the `work` which the cushion has yet to give back. */
static double impulse_to_end(double approach, double rate, bool rebounds, double work)
{
    if (!(rate < 0)) {
        return INFINITY;
    }
    return rebounds ? 2 * work / (sqrt(approach * approach - 2 * rate * work) - approach) : approach / -rate;
}

contact_motion crm_bounce_mathavan(const cushion *nose, contact_motion before)
{
    /* In units of the approach speed, so that no scale overflows. */
    double unit = before.velocity.x;
    compression state = {.nose = nose, .at = geometry_of(nose), .motion = add_scaled(NO_MOTION, before, 1 / unit)};
    contact_motion rate = solve_step(&state, CUSHION_SHORTEST_STEP);
    contact_motion change = NO_MOTION;
    double work = 0;
    bool rebounds = false;
    for (int count = 0; count < CUSHION_MOST_STEPS && !(rebounds && work <= 0); count++) {
        double approach = state.motion.velocity.x;
        double step = CUSHION_LONGEST_STEP;
        if (!state.nose_sticks) {
            step = lesser(step, safe_step(nose_slip(&state.at, state.motion), nose_slip(&state.at, rate)));
        }
        if (!state.cloth_sticks) {
            step = lesser(step, safe_step(cloth_slip(state.motion), cloth_slip(rate)));
        }
        step = greater(step, CUSHION_SHORTEST_STEP);
        double estimate = impulse_to_end(approach, rate.velocity.x, rebounds, work);
        step = lesser(step, CUSHION_LAST_STEP_FACTOR * estimate + CUSHION_LAST_STEP_EXTRA);
        rate = solve_step(&state, step);
        double last = impulse_to_end(approach, rate.velocity.x, rebounds, work);
        bool ends = last <= step;
        step = ends ? last : step;
        work += step * (approach + 0.5 * step * rate.velocity.x);
        state.motion = add_scaled(state.motion, rate, step);
        change = add_scaled(change, rate, step * unit);
        if (ends) {
            work = rebounds ? 0 : work * nose->restitution * nose->restitution;
            rebounds = true;
        }
    }
    return change;
}
