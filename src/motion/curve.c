#include "motion/curve.h"
#include "motion/coast.h"

/* Dormand and Prince's rule of the fifth order. The last row gives the estimate of its error. */
static const double WEIGHTS[CURVE_STAGES][CURVE_STAGES] = {
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
    {71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40},
};

/* A ball's changes of position and velocity by the stages up to `last`. */
static path weigh_stages(const curve_system *system, size_t index, size_t last, double duration)
{
    path sum = {{0, 0}, {0, 0}, {0, 0}};
    for (size_t stage = 0; stage <= last; stage++) {
        const path *known = &system->stages[stage * system->count + index];
        sum.position = vec2_add_scaled(sum.position, known->velocity, WEIGHTS[last][stage] * duration);
        sum.velocity = vec2_add_scaled(sum.velocity, known->acceleration, WEIGHTS[last][stage] * duration);
    }
    return sum;
}

/* Returns the estimate of its error, as a distance. */
static double try_step(const curve_system *system, double duration)
{
    for (size_t stage = 1; stage < CURVE_STAGES; stage++) {
        path *paths = system->stages + stage * system->count;
        for (size_t i = 0; i < system->count; i++) {
            paths[i] = weigh_stages(system, i, stage - 1, duration);
            paths[i].velocity = vec2_add(paths[i].velocity, system->stages[i].velocity);
        }
        system->accelerate(system->context, paths);
    }
    double error = 0;
    for (size_t i = 0; i < system->count; i++) {
        path off = weigh_stages(system, i, CURVE_STAGES - 1, duration);
        error += vec2_taxicab(off.velocity) * duration;
    }
    return error / (double)system->count;
}

double crm_integrate(const curve_system *system, double duration)
{
    for (int halvings = 0;; halvings++) {
        double tolerance = halvings < MOST_CURVE_HALVINGS ? MOST_CURVE_ERROR : SEGMENT_ERROR;
        if (try_step(system, duration) <= tolerance * system->radius || duration < NEGLIGIBLE) {
            return duration;
        }
        duration *= 0.5;
    }
}

/* The curve's terms at a share of its span, over the square of that share. */
static vec2 bend_at(const ball_curve *curve, double share)
{
    vec2 high = vec2_add_scaled(curve->terms[2], curve->terms[3], share);
    return vec2_add_scaled(curve->terms[0], vec2_add_scaled(curve->terms[1], high, share), share);
}

path crm_curve_at(const carom_world *world, uint32_t slot, double time)
{
    const ball *subject = &world->balls[slot];
    if (world->courses[slot].segment.drag > 0) {
        return coasting_path(subject, &world->courses[slot].segment, time);
    }
    const ball_curve *curve = &world->traits[slot].curve;
    double elapsed = time - subject->time;
    double share = lesser(elapsed / curve->span, 1); /* it is more only where the clock cannot show so short a step */
    vec2 slope = vec2_add_scaled(vec2_scale(curve->terms[2], 4), curve->terms[3], 5 * share);
    slope = vec2_add_scaled(vec2_scale(curve->terms[1], 3), slope, share);
    slope = vec2_add_scaled(vec2_scale(curve->terms[0], 2), slope, share);
    path motion = {vec2_add_scaled(vec2_scale(subject->velocity, elapsed), bend_at(curve, share), share * share),
                   vec2_add_scaled(subject->velocity, slope, share / curve->span),
                   world->courses[slot].segment.acceleration};
    if (!vec2_is_zero(curve->arm)) {
        motion = crm_true_swing(curve->arm, subject->velocity, conditions_of(world, slot)->pull, motion);
    }
    motion.position = vec2_add(subject->position, motion.position);
    return motion;
}

vec2 crm_curve_acceleration(const ball_curve *curve, double elapsed)
{
    double share = lesser(elapsed / curve->span, 1);
    vec2 sum = {0, 0};
    for (int i = 3; i >= 0; i--) {
        sum = vec2_add_scaled(vec2_scale(sum, share), curve->terms[i], (i + 2) * (i + 1));
    }
    return vec2_scale(sum, 1 / (curve->span * curve->span));
}

double crm_share_within(double error, double tolerance)
{
    double share = 1;
    while (error * share * share * share > 8 * tolerance && share > NEGLIGIBLE) {
        share *= 0.5;
    }
    for (int i = 0; i < 5 && error * share * share * share > tolerance; i++) {
        share *= RIDE_SHORTENING;
    }
    return share;
}

double crm_share_of_curve(const carom_world *world, uint32_t slot, bool is_coarse)
{
    double tolerance = (is_coarse ? COARSE_STEP_ERROR : SEGMENT_ERROR) * world->balls[slot].radius;
    return crm_share_within(straying_of(world->traits[slot].curve.terms + 1), tolerance);
}

/* For a parabola that is so many radii off. */
static float blur_for(double error)
{
    return error > SEGMENT_ERROR ? (float)lesser(error + SEGMENT_ERROR, 2 * COARSE_STEP_ERROR) : 0;
}

motion_segment crm_segment_of_curve(const carom_world *world, uint32_t slot, double share)
{
    const ball_curve *curve = &world->traits[slot].curve;
    double radius = world->balls[slot].radius;
    double error = straying_of(curve->terms + 1) * share * share * share;
    return (motion_segment){vec2_scale(bend_at(curve, share), 2 / (curve->span * curve->span)), share * curve->span,
                            .kind = SEGMENT_GLIDING, .is_curved = true, .blur = blur_for(error / radius)};
}

typedef struct lone_ball {
    const carom_world *world;
    uint32_t slot;
} lone_ball;

static void accelerate_alone(void *context, path *stage)
{
    const lone_ball *lone = context;
    vec2 position = vec2_add(lone->world->balls[lone->slot].position, stage->position);
    stage->acceleration = free_acceleration(lone->world, lone->slot, position, stage->velocity);
}

/* Under linear drag alone the acceleration decays exponentially, so every step is the same curve, scaled. */
static ball_curve decaying_curve(vec2 acceleration, double drag)
{
    const double x = CURVE_TURN_PER_STEP;
    const double tail = 1 - x / 6 * (1 - x / 7 * (1 - x / 8 * (1 - x / 9 * (1 - x / 10))));
    const double way = 0.5 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * tail))); /* (x - 1 + exp(-x)) / x^2 */
    const double speed = 1 - x * way;
    ball_curve curve = join_ends((path){.acceleration = {1, 0}}, (path){{way, 0}, {speed, 0}, {1 - x * speed, 0}}, 1);
    curve.span = x / drag;
    for (int i = 0; i < 4; i++) {
        curve.terms[i] = vec2_scale(acceleration, curve.terms[i].x * curve.span * curve.span);
    }
    return curve;
}

/* The parabola ends on the true path, and strays from it by its third term. */
static motion_segment plan_coasting(const ball *subject, double drag, bool is_coarse)
{
    const double most = COAST_TURN_PER_STEP;
    double straying =
        straying_of((vec2[3]){vec2_scale(subject->velocity, most * most * most / (6 * drag * subject->radius))});
    double share = crm_share_within(straying, is_coarse ? COARSE_STEP_ERROR : SEGMENT_ERROR);
    double x = most * share;
    double bend = x > SMALL_COAST_TURN ? (1 - coasting_way(x, 1)) / x : 0.5 - x / 6;
    return (motion_segment){vec2_scale(subject->velocity, -2 * drag * bend),
                            x / drag,
                            .drag = drag,
                            .kind = SEGMENT_GLIDING,
                            .is_curved = true,
                            .blur = blur_for(straying * share * share * share)};
}

motion_segment crm_plan_curve(carom_world *world, uint32_t slot, vec2 acceleration)
{
    const ball *subject = &world->balls[slot];
    ball_traits *traits = &world->traits[slot];
    if (traits->conditions.air_drag == 0 && !traits->conditions.is_attracted) {
        if (vec2_is_zero(traits->conditions.pull) && traits->swelling == 0) {
            return plan_coasting(subject, traits->conditions.drag, is_calm_on_curve(world, slot));
        }
        traits->curve = decaying_curve(acceleration, traits->conditions.drag);
    } else {
        path stages[CURVE_STAGES] = {{{0, 0}, subject->velocity, acceleration}};
        curve_system system = {1, stages, accelerate_alone, &(lone_ball){world, slot}, subject->radius};
        double pace = crm_pace_of_forces(world, slot, subject->position, subject->velocity);
        double span = crm_integrate(&system, lesser(CURVE_TURN_PER_STEP / pace, CAROM_MAX_MAGNITUDE));
        traits->curve = join_ends(stages[0], stages[CURVE_STAGES - 1], span);
    }
    return crm_segment_of_curve(world, slot, crm_share_of_curve(world, slot, is_calm_on_curve(world, slot)));
}
