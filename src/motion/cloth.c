/* How a ball slides, rolls and spins on a bed: a cloth or a playfield. docs/billiards.md has the derivations. */
#include "motion/planner.h"

/* The slip of a sliding ball, and the velocity of a rolling one or a puck, each obey
 *
 *     dx/dt = pull - drag x / |x|.
 *
 * With no pull across x that is one parabola. Otherwise x turns, and it is followed in steps. */

typedef struct drag_step {
    vec2 rate; /* of x, on average */
    double duration;
    bool closes; /* x is zero at the end */
} drag_step;

static vec2 rate_at(vec2 x, vec2 pull, double drag)
{
    return vec2_add_scaled(pull, x, -drag / vec2_length(x));
}

/* By Runge and Kutta's rule. x must stay well away from zero. */
static vec2 mean_rate(vec2 x, vec2 pull, double drag, double duration)
{
    vec2 first = rate_at(x, pull, drag);
    vec2 second = rate_at(vec2_add_scaled(x, first, 0.5 * duration), pull, drag);
    vec2 third = rate_at(vec2_add_scaled(x, second, 0.5 * duration), pull, drag);
    vec2 fourth = rate_at(vec2_add_scaled(x, third, duration), pull, drag);
    return vec2_scale(vec2_add_scaled(vec2_add(first, fourth), vec2_add(second, third), 2), 1.0 / 6);
}

/* `tolerance` bounds the error of the integral of x over a step. */
static drag_step follow_drag(vec2 x, vec2 pull, double drag, double tolerance, double longest)
{
    double size = vec2_length(x);
    double strength = vec2_is_zero(pull) ? 0 : vec2_length(pull);
    if (size == 0) {
        return (drag_step){vec2_scale(pull, strength > drag ? 1 - drag / strength : 0), INFINITY, false};
    }
    vec2 heading = {x.x / size, x.y / size};
    double along = vec2_dot(pull, heading);
    double across = fabs(vec2_cross(heading, pull));
    if (drag == 0 || across <= PARALLEL_ANGLE * strength) {
        bool closes = drag > 0 && along < drag;
        return (drag_step){vec2_add_scaled(pull, heading, -drag), closes ? size / (drag - along) : INFINITY, closes};
    }
    if (drag > strength) {
        /* drag |x| + pull . x falls at a steady rate, which gives the exact time to the end. */
        double time_left = size * (drag + along) / ((drag - strength) * (drag + strength));
        if (drag * time_left * time_left * (across + greater(-along, 0)) <= 4 * tolerance * strength) {
            return (drag_step){vec2_scale(x, -1 / time_left), time_left, true};
        }
    }
    double duration = 0.5 * size / (drag + strength); /* in which x cannot lose more than half its length */
    double jerk = drag * across / size;
    for (int i = 0; i < MOST_HALVINGS && jerk * duration * duration * duration > 12 * tolerance; i++) {
        duration *= 0.5;
    }
    duration = lesser(duration, longest);
    return (drag_step){mean_rate(x, pull, drag, duration), duration, false};
}

static motion_segment plan_travel(const bed_friction *bed, vec2 pull, double drag, const mover *subject,
                                  segment_kind kind, double longest)
{
    drag_step step = follow_drag(subject->velocity, pull, drag, SEGMENT_ERROR * subject->radius, longest);
    if (vec2_is_zero(subject->velocity) && vec2_is_zero(step.rate)) {
        bool runs_down = subject->spin != 0 && bed->spin_decay > 0;
        return (motion_segment){.end = runs_down ? fabs(subject->spin) / bed->spin_decay : INFINITY,
                                .kind = SEGMENT_STANDING,
                                .closes = runs_down};
    }
    vec2 tumble_rate = kind == SEGMENT_ROLLING ? tumble_to_roll_at(step.rate, subject->radius) : (vec2){0, 0};
    return (motion_segment){step.rate, step.duration, tumble_rate, .kind = (uint8_t)kind, .closes = step.closes};
}

/* Ends where the friction changes. */
static motion_segment plan_rolling_in_steps(const bed_friction *bed, vec2 pull, rolling_law law, const mover *subject,
                                            double longest)
{
    double speed = vec2_length(subject->velocity);
    double drag = rolling_drag(law, speed);
    double push = speed > 0 ? vec2_dot(pull, subject->velocity) / speed : greater(vec2_length(pull), drag);
    double left = time_on_rolling_step(law, speed, push - drag);
    motion_segment segment = plan_travel(bed, pull, drag, subject, SEGMENT_ROLLING, lesser(longest, left));
    segment.closes &= segment.end <= left;
    segment.end = lesser(segment.end, left);
    return segment;
}

motion_segment crm_plan_on_bed(const carom_world *world, const mover *subject, vec2 pull, double longest)
{
    const bed_friction *bed = &world->motion.bed;
    if (subject->flight > 0) {
        return (motion_segment){pull, subject->flight, .kind = SEGMENT_GLIDING, .closes = true};
    }
    double slide = conditions_of(world, subject->slot)->slide;
    if (subject->puck) {
        return plan_travel(bed, pull, slide, subject, SEGMENT_GLIDING, longest);
    }
    double leverage = 1 + 1 / subject->inertia; /* how much faster friction changes the slip than the velocity */
    double drag = leverage * slide;
    vec2 slip = vec2_sub(subject->velocity, rolling_velocity(subject->tumble, subject->radius));
    if (vec2_taxicab(slip) <= SLIP_ROUNDING * vec2_taxicab(subject->velocity) + NEGLIGIBLE) {
        slip = (vec2){0, 0};
    }
    if (vec2_is_zero(slip) && vec2_dot(pull, pull) <= drag * drag) {
        rolling_law law = rolling_law_of(world, subject->slot);
        pull = vec2_scale(pull, 1 / (1 + subject->inertia));
        return law.steps_per_speed > 0 ? plan_rolling_in_steps(bed, pull, law, subject, longest)
                                       : plan_travel(bed, pull, law.drag, subject, SEGMENT_ROLLING, longest);
    }
    drag_step step = follow_drag(slip, pull, drag, leverage * SEGMENT_ERROR * subject->radius, longest);
    vec2 friction = vec2_scale(vec2_sub(step.rate, pull), 1 / leverage);
    return (motion_segment){vec2_add(pull, friction), step.duration,
                            tumble_to_roll_at(friction, -subject->inertia * subject->radius), .kind = SEGMENT_SLIDING,
                            .closes = step.closes};
}

static motion_segment plan(const carom_world *world, const mover *subject)
{
    return crm_plan_on_bed(world, subject, gravity_of(world), INFINITY);
}

static void close_segment(segment_kind kind, double speed_before, mover *subject)
{
    if (kind == SEGMENT_STANDING) {
        subject->spin = 0;
        return;
    }
    bool stops = kind != SEGMENT_SLIDING || vec2_taxicab(subject->velocity) < ROUNDINGS(256) * speed_before;
    subject->velocity = stops ? (vec2){0, 0} : subject->velocity;
    subject->tumble = stops ? (vec2){0, 0} : tumble_to_roll_at(subject->velocity, subject->radius);
}

static vec2 at_most(vec2 vector, double most)
{
    return vec2_dot(vector, vector) > most * most ? vec2_scale(vector, most / vec2_length(vector)) : vector;
}

/* The law above, as one impulse over a substep of the solver. */
static vec2 resist(const carom_world *world, uint32_t slot, vec2 position, vec2 velocity, vec2 *roll, double duration)
{
    (void)position;
    double most = conditions_of(world, slot)->slide * duration;
    if ((world->balls[slot].flags & BALL_PUCK) != 0) {
        return at_most(vec2_negate(velocity), most);
    }
    double inertia = world->details[slot].inertia;
    vec2 grip = vec2_scale(vec2_sub(*roll, velocity), inertia / (1 + inertia)); /* the change that ends the slip */
    vec2 change = at_most(grip, most);
    *roll = vec2_add_scaled(*roll, change, -1 / inertia);
    if (vec2_equal(change, grip)) {
        rolling_law law = rolling_law_of(world, slot);
        double drag = law.steps_per_speed > 0 ? rolling_drag(law, vec2_length(*roll)) : law.drag;
        vec2 braking = at_most(*roll, drag * duration);
        *roll = vec2_sub(*roll, braking);
        change = vec2_sub(change, braking);
    }
    return change;
}

static double strongest(const carom_world *world, uint32_t slot)
{
    return world->motion.bed.slide + most_rolling_drag(rolling_law_of(world, slot));
}

static bool takes_over(carom_world *world)
{
    world->motion.resistance = world->motion.bed.slide;
    return has_bed(world);
}

const motion_law crm_cloth_law = {takes_over, plan, close_segment, resist, strongest};
