/* The law of forces, as the planner asks for it. */
#include "motion/curve.h"

/* The mean pull along a segment, by Simpson's rule. */
static vec2 mean_pull(const carom_world *world, const mover *subject, vec2 acceleration, double duration)
{
    vec2 sum = {0, 0};
    for (int i = 0; i < 3; i++) {
        path at = path_after((path){subject->position, subject->velocity, acceleration}, 0.5 * i * duration);
        sum = vec2_add_scaled(sum, free_acceleration(world, subject->slot, at.position, at.velocity), i == 1 ? 4 : 1);
    }
    return vec2_scale(sum, 1.0 / 6);
}

/* On a bed, forces that vary are taken as steady over short segments, each at its mean. */
static motion_segment plan_varying_on_bed(const carom_world *world, const mover *subject, vec2 pull)
{
    motion_segment segment = crm_plan_on_bed(world, subject, pull, INFINITY);
    if (vec2_is_zero(subject->velocity) && vec2_is_zero(segment.acceleration)) {
        return segment;
    }
    double pace = crm_pace_of_forces(world, subject->slot, subject->position, subject->velocity);
    double instant = 2 * (time_after(world, 0) - world->clock.now);
    if (pace * instant > 1 && subject->flight == 0 &&
        !conditions_of(world, subject->slot)->is_attracted) { /* drag stops it at once */
        bool stands = vec2_is_zero(subject->velocity);
        return (motion_segment){vec2_scale(subject->velocity, -1 / instant), stands ? INFINITY : instant,
                                .kind = stands ? SEGMENT_STANDING : SEGMENT_GLIDING, .closes = !stands};
    }
    double varying = vec2_length(vec2_sub(pull, conditions_of(world, subject->slot)->pull));
    double jerk = pace * (vec2_length(segment.acceleration) + 2 * varying);
    double longest = pace > 0 ? CURVE_TURN_PER_STEP / pace : sqrt(subject->radius / vec2_length(segment.acceleration));
    longest = lesser(longest, ENDLESS);
    longest *= crm_share_within(jerk * longest * longest * longest / 12, VARYING_PULL_ERROR * subject->radius);
    for (int i = 0; i < 2; i++) {
        pull = mean_pull(world, subject, segment.acceleration, lesser(segment.end, longest));
        segment = crm_plan_on_bed(world, subject, pull, longest);
    }
    segment.closes &= segment.end <= longest;
    segment.end = lesser(segment.end, longest);
    return segment;
}

static motion_segment plan(const carom_world *world, const mover *subject)
{
    const ball_conditions *under = conditions_of(world, subject->slot);
    vec2 acceleration = free_acceleration(world, subject->slot, subject->position, subject->velocity);
    if (has_bed(world)) {
        return conditions_vary(under) ? plan_varying_on_bed(world, subject, acceleration)
                                      : crm_plan_on_bed(world, subject, acceleration, INFINITY);
    }
    bool stands = vec2_is_zero(subject->velocity) && vec2_is_zero(acceleration);
    return (motion_segment){acceleration, INFINITY, .kind = stands ? SEGMENT_STANDING : SEGMENT_GLIDING};
}

void crm_stop_if_dragged_down(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    const ball_conditions *under = conditions_of(world, slot);
    double least = SEGMENT_ERROR * subject->radius * under->drag;
    if (vec2_taxicab(subject->velocity) >= least || !vec2_is_zero(under->pull) || under->is_attracted) {
        return;
    }
    vec2 *tumble = &world->courses[slot].tumble;
    if (!has_bed(world) || vec2_taxicab(*tumble) * subject->radius < least) {
        subject->velocity = (vec2){0, 0};
        *tumble = has_bed(world) ? (vec2){0, 0} : *tumble;
    }
}

/* Until a floating ball is just past an end of its stretch. */
static double time_afloat(const carom_world *world, const ball *subject, const ball_float *afloat, vec2 acceleration)
{
    vec2 edge = vec2_sub(afloat->to, afloat->from);
    double length = vec2_length(edge);
    vec2 along = vec2_scale(edge, 1 / length);
    double offset = vec2_dot(shortest_offset(world, vec2_midpoint(afloat->from, afloat->to), subject->position), along);
    double speed = vec2_dot(subject->velocity, along);
    double gain = vec2_dot(acceleration, along);
    double half = 0.5 * length + LOWEST_BOB * subject->radius;
    return lesser(time_to_line(half - offset, -speed, -gain, 0), time_to_line(half + offset, speed, gain, 0));
}

motion_segment crm_fit_to_forces(carom_world *world, uint32_t slot, motion_segment planned)
{
    const ball_traits *traits = &world->traits[slot];
    const ball_conditions *under = &traits->conditions;
    if (!has_bed(world) && conditions_vary(under) && planned.kind != SEGMENT_STANDING) {
        bool is_terminal =
            !under->is_attracted && vec2_taxicab(planned.acceleration) <= TERMINAL_ROUNDING * vec2_taxicab(under->pull);
        planned = is_terminal ? (motion_segment){.end = INFINITY, .kind = SEGMENT_GLIDING}
                              : crm_plan_curve(world, slot, planned.acceleration);
    }
    double left = traits->afloat.holds ? time_afloat(world, &world->balls[slot], &traits->afloat, planned.acceleration)
                                       : INFINITY;
    planned.closes &= planned.end <= left;
    planned.end = lesser(planned.end, left);
    return planned;
}

static void close_segment(segment_kind kind, double speed_before, mover *subject)
{
    crm_cloth_law.close(kind, speed_before, subject);
}

static vec2 resist(const carom_world *world, uint32_t slot, vec2 position, vec2 velocity, vec2 *roll, double duration)
{
    vec2 change = vec2_scale(vec2_sub(pull_at(world, slot, position), gravity_of(world)), duration);
    velocity = vec2_add(velocity, change);
    double slowing = drag_rate(conditions_of(world, slot), velocity) * duration;
    vec2 dragged = vec2_scale(velocity, -slowing / (1 + slowing));
    change = vec2_add(change, dragged);
    return has_bed(world) ? vec2_add(change, crm_cloth_law.resist(world, slot, position, vec2_add(velocity, dragged),
                                                                  roll, duration))
                          : change;
}

static double strongest(const carom_world *world, uint32_t slot)
{
    const ball_conditions *under = conditions_of(world, slot);
    if (slot == 0) {
        return 0;
    }
    if (under->is_attracted || under->air_drag > 0 || is_tethered(world, slot)) {
        return INFINITY;
    }
    double speed = vec2_taxicab(world->balls[slot].velocity);
    return vec2_taxicab(under->pull) + under->drag * speed + under->slide +
           most_rolling_drag(rolling_law_of(world, slot));
}

static bool takes_over(carom_world *world)
{
    world->motion.resistance = world->motion.bed.slide;
    return world->has_forces;
}

const motion_law crm_forces_law = {takes_over, plan, close_segment, resist, strongest};
