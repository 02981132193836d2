/* Plans a segment of a ride: which frictions hold, and for how long nothing about that changes. */
#include "motion/ride.h"

/* ---- Which frictions hold ---- */

static double force_scale(const ride_forces *forces)
{
    return fabs(forces->pressure) + fabs(forces->push) + forces->limits[RIDE_TRAVEL] + forces->limits[RIDE_SLIP] +
           forces->limits[RIDE_RIM];
}

static double speed_scale(const rider *on, const ride_forces *forces)
{
    const ride_track *track = &on->ride.track;
    return fabs(on->start.speed) + fabs(on->start.rim) + vec2_taxicab(track->velocity) + fabs(track->belt) +
           fabs(track->spin) * (vec2_taxicab(track->arm) + on->radius) + sqrt(fabs(forces->pressure) * on->radius);
}

/* Makes exactly zero the speeds that are so but for rounding, the clock's included. Returns a bit for each. */
static unsigned settle_speeds(const carom_world *world, rider *on, const ride_forces *forces)
{
    double least = SLIP_ROUNDING * speed_scale(on, forces) +
                   2 * shortest_wait(world) * force_scale(forces) * (1 + 1 / on->inertia);
    if (on->world != NULL && fabs(forces->push) <= 2 * conditions_of(world, on->slot)->drag * fabs(on->start.speed)) {
        least += SEGMENT_ERROR * on->radius * conditions_of(world, on->slot)->drag; /* drag would never quite stop it */
    }
    unsigned zeros = 0;
    for (int i = 0; i < RIDE_FRICTIONS; i++) {
        zeros |= (unsigned)(fabs(opposed_speed(on->start, on->belt, i)) <= least) << i;
    }
    if ((zeros & 1 << RIDE_TRAVEL) != 0) {
        on->start.speed = 0;
    }
    if ((zeros & 1 << RIDE_RIM) != 0) {
        on->start.rim = 0;
        on->start.speed = (zeros & 1 << RIDE_SLIP) != 0 ? on->belt : on->start.speed;
    } else if ((zeros & 1 << RIDE_SLIP) != 0) {
        on->start.rim = on->start.speed - on->belt;
    }
    for (int i = 0; i < RIDE_FRICTIONS; i++) { /* two of them make the third */
        zeros |= (unsigned)(opposed_speed(on->start, on->belt, i) == 0) << i;
    }
    return zeros;
}

/* A choice of signs is right if each friction that holds can, and each speed that leaves zero does so by its sign.
 * Returns by how much, which is negative if it is wrong. */
static double margin_of_signs(const rider *on, const ride_forces *forces, unsigned open)
{
    const int8_t *signs = on->ride.signs;
    int held = (signs[RIDE_TRAVEL] == 0) + (signs[RIDE_SLIP] == 0) + (signs[RIDE_RIM] == 0);
    bool has_all = has_friction(on, RIDE_TRAVEL) && has_friction(on, RIDE_SLIP) && has_friction(on, RIDE_RIM);
    if (held == 2 && has_all) { /* any two of them hold the third */
        return -INFINITY;
    }
    double margin = INFINITY;
    for (int i = 0; i < RIDE_FRICTIONS; i++) {
        if ((open & 1U << i) != 0) {
            margin = lesser(margin, signs[i] == 0 ? forces->spare[i] : signs[i] * opposed_speed(forces->rate, 0, i));
        }
    }
    return margin;
}

/* A speed that is zero may stay so, or go either way. Tries all the choices, those that hold first. */
static void choose_signs(const carom_world *world, ride_opening *opening)
{
    rider *on = &opening->on;
    memset(on->ride.signs, 1, sizeof on->ride.signs);
    opening->forces = crm_ride_forces(on, on->start, 0);
    unsigned open = settle_speeds(world, on, &opening->forces);
    int choices = 1;
    for (int i = 0; i < RIDE_FRICTIONS; i++) {
        open &= has_friction(on, i) ? ~0U : ~(1U << i);
        on->ride.signs[i] = opposed_speed(on->start, on->belt, i) < 0 ? -1 : 1;
        choices *= (open & 1U << i) != 0 ? 3 : 1;
    }
    rider tried = *on;
    double best = -INFINITY;
    for (int choice = 0; choice < choices && best < 0; choice++) {
        for (int i = 0, digits = choice; i < RIDE_FRICTIONS; i++) {
            if ((open & 1U << i) != 0) {
                tried.ride.signs[i] = (int8_t)((digits + 1) % 3 - 1);
                digits /= 3;
            }
        }
        ride_forces forces = crm_ride_forces(&tried, tried.start, 0);
        double margin = margin_of_signs(&tried, &forces, open);
        if (margin > best) {
            best = margin;
            on->ride = tried.ride;
            opening->forces = forces;
        }
    }
}

/* A slip on the bed that is slower than this would be over before it had moved the ball by the error of a segment. */
static double least_bed_slip(const rider *on)
{
    return sqrt(SEGMENT_ERROR * on->radius * on->slide);
}

static vec2 bed_slip(const rider *on)
{
    return vec2_sub(vec2_scale(vec2_perp(on->ride.track.normal), on->start.speed), on->start.roll);
}

/* Opens a ride with a ball that rolls on the bed, if it nearly does and the bed can bear that. */
static void choose_bed_footing(const carom_world *world, const mover *subject, ride_opening *opening)
{
    rider sliding = opening->on;
    if (vec2_length(bed_slip(&sliding)) <= least_bed_slip(&sliding)) {
        sliding.ride.footing = FOOTING_ROLLING;
        opening->on = crm_rider_of(world, subject, &sliding.ride);
        double slip = vec2_cross(sliding.ride.track.normal, bed_slip(&sliding));
        ride_state *start = &opening->on.start;
        bool grips_wall =
            has_friction(&sliding, RIDE_SLIP) && fabs(start->speed - start->rim) <= SLIP_ROUNDING * fabs(start->speed);
        start->speed -= slip * subject->inertia / (1 + (grips_wall ? 2 : 1) * subject->inertia);
        start->rim = grips_wall ? start->speed : start->rim;
        opening->on.brake = opening->on.mass * rolling_drag(opening->on.rolling, fabs(start->speed));
        choose_signs(world, opening);
        if (opening->forces.spare_grip >= 0) {
            return;
        }
        sliding.ride.footing = FOOTING_BREAKING;
        opening->on = sliding;
    }
    choose_signs(world, opening);
}

vec2 crm_opening_acceleration(const ride_opening *opening)
{
    const rider *on = &opening->on;
    double speed = on->start.speed;
    vec2 own = {-speed * (on->ride.track.curvature * speed + 2 * on->turning), opening->forces.rate.speed};
    vec2 carried = vec2_add_scaled(on->ride.track.acceleration, on->ride.track.arm, -on->turning * on->turning);
    return vec2_add(vec2_rotate(own, on->ride.track.normal), carried);
}

bool crm_open_ride(const carom_world *world, const mover *subject, const ride_track *track, ride_opening *opening)
{
    ride_footing footing = conditions_of(world, subject->slot)->slide == 0 ? FOOTING_NONE
                           : subject->puck                                 ? FOOTING_PUCK
                                                                           : FOOTING_SLIDING;
    opening->on = crm_rider_of(world, subject, &(ball_ride){.track = *track, .footing = (uint8_t)footing});
    if (footing == FOOTING_SLIDING) {
        choose_bed_footing(world, subject, opening);
    } else {
        choose_signs(world, opening);
    }
    const ride_forces *forces = &opening->forces;
    double limit = world->settings.speed_limit;
    if (limit > 0 && vec2_length(subject->velocity) > limit * (1 - SLIP_ROUNDING)) {
        double gain = vec2_dot(subject->velocity, crm_opening_acceleration(opening));
        if (vec2_length(subject->velocity) > limit * (1 + SLIP_ROUNDING) ||
            gain > DIRECTION_ROUNDING * limit * force_scale(forces)) {
            return false;
        }
    }
    return forces->pressure > DIRECTION_ROUNDING * fabs(forces->push) && force_scale(forces) < ENDLESS;
}

/* ---- How long a segment lasts ---- */

/* The rate at which a sliding ball's slip on the bed changes. */
static vec2 bed_slip_rate(const ride_opening *opening)
{
    return vec2_sub(crm_opening_acceleration(opening), opening->forces.rate.roll);
}

/* Whether the acceleration is constant, so that the segment is exact. */
static bool is_steady(const ride_opening *opening)
{
    const rider *on = &opening->on;
    const ride_track *track = &on->ride.track;
    bool moves = on->start.speed != 0 || opening->forces.rate.speed != 0;
    bool is_carried = !vec2_is_zero(track->velocity) || !vec2_is_zero(track->acceleration);
    if (on->turning != 0 || on->ride.footing == FOOTING_BREAKING || (track->curvature != 0 && moves) ||
        (on->world != NULL && (moves || is_carried))) {
        return false;
    }
    vec2 slip = bed_slip(on);
    vec2 rate = bed_slip_rate(opening);
    return on->ride.footing != FOOTING_SLIDING ||
           fabs(vec2_cross(slip, rate)) <= PARALLEL_ANGLE * vec2_taxicab(slip) * vec2_taxicab(rate);
}

/* Until the bed's rolling friction changes with the speed. */
static double time_on_same_brake(const ride_opening *opening)
{
    double speed = opening->on.start.speed;
    double gain = opening->forces.rate.speed;
    return time_on_rolling_step(opening->on.rolling, fabs(speed), speed * gain < 0 ? -fabs(gain) : fabs(gain));
}

/* Until a speed that a friction opposes is zero, the track ends, or the ball reaches the speed limit. */
static double steady_duration(const ride_opening *opening, double behind, double ahead)
{
    const rider *on = &opening->on;
    const ride_state *rate = &opening->forces.rate;
    double duration = lesser(ahead < INFINITY ? time_to_line(ahead, -rate->way, -rate->speed, 0) : INFINITY,
                             behind < INFINITY ? time_to_line(behind, rate->way, rate->speed, 0) : INFINITY);
    for (int i = 0; i < RIDE_FRICTIONS; i++) {
        double left = opposed_speed(on->start, on->belt, i);
        double change = opposed_speed(*rate, 0, i);
        duration = has_friction(on, i) && left * change < 0 ? lesser(duration, -left / change) : duration;
    }
    double easing = on->ride.footing == FOOTING_SLIDING ? -vec2_dot(bed_slip(on), bed_slip_rate(opening)) : 0;
    if (easing > 0) {
        duration = lesser(duration, vec2_dot(bed_slip(on), bed_slip(on)) / easing);
    }
    if (on->speed_limit > 0 && rate->speed != 0) {
        vec2 carried = vec2_unrotate(on->ride.track.velocity, on->ride.track.normal);
        double most = sqrt(greater(on->speed_limit * on->speed_limit - carried.x * carried.x, 0));
        duration = lesser(duration, (copysign(most, rate->speed) - carried.y - on->start.speed) / rate->speed);
    }
    return duration;
}

/* The longest step that follows the forces closely, and whose parabola stays near the true path. */
static double longest_step(const ride_opening *opening)
{
    const rider *on = &opening->on;
    const ride_track *track = &on->ride.track;
    double curvature = fabs(track->curvature);
    double turning = fabs(on->turning);
    double force = force_scale(&opening->forces);
    double varying = 0; /* the pace at which the forces change */
    vec2 pull = on->gravity;
    if (UNLIKELY(on->world != NULL)) {
        vec2 velocity = crm_ride_in_world(on, on->start, 0).velocity;
        varying = crm_pace_of_forces(on->world, on->slot, on->position, velocity);
        pull = vec2_sub(free_acceleration(on->world, on->slot, on->position, velocity), track->acceleration);
    }
    double gravity = vec2_length(pull) + turning * turning * vec2_length(track->arm);
    double speed = fabs(on->start.speed);
    double gain = fabs(opening->forces.rate.speed);
    double rubbing = 1 + (on->ride.signs[RIDE_SLIP] != 0 ? track->friction : track->rolling_resistance);
    double pace = (curvature * speed + turning) * rubbing + sqrt(curvature * (gravity + gain) * rubbing) + 3 * varying;
    double step = pace > 0 ? RIDE_TURN_PER_STEP / pace : ENDLESS;
    double veering = 0; /* the jerk as a slip on the bed turns */
    if (on->ride.footing == FOOTING_BREAKING) {
        step = lesser(step, 2 * least_bed_slip(on) / ((1 + 1 / on->inertia) * on->slide));
    } else if (on->ride.footing == FOOTING_SLIDING) {
        double slip = vec2_length(bed_slip(on));
        double change = vec2_length(bed_slip_rate(opening));
        step = lesser(step, slip / greater(change / RIDE_SLIP_PER_STEP, (1 + 1 / on->inertia) * on->slide));
        veering = on->slide * change / slip;
    }
    for (int i = 0; i < MOST_RIDE_SHORTENINGS; i++) {
        double fastest = speed + gain * step;
        double swerving = curvature * fastest + turning;
        double jerk =
            swerving * ((swerving + 2 * turning) * fastest + 3 * gain + gravity) * rubbing + veering +
            varying * rubbing * (gain + vec2_taxicab(track->acceleration) + vec2_taxicab(vec2_sub(pull, on->gravity)));
        if (PARABOLA_ERROR * lesser(jerk * step, 8 * (force + gravity + swerving * fastest)) * step * step <=
            SEGMENT_ERROR * on->radius) {
            break;
        }
        step *= RIDE_SHORTENING;
    }
    return step;
}

/* What must not be negative in a step, each as a share of its scale. */
enum {
    GUARD_PRESSURE = RIDE_FRICTIONS,
    GUARD_AHEAD,
    GUARD_BEHIND,
    GUARD_GRIP,
    GUARD_LIMIT,
    GUARD_COUNT
};

typedef struct step_search {
    const rider *on;
    double behind, ahead;
    double per_force, per_speed;
    ride_state end;
    double guards[GUARD_COUNT];
} step_search;

static void set_guards(step_search *search, ride_state state, double time)
{
    const rider *on = search->on;
    ride_forces forces = crm_ride_forces(on, state, time);
    double *guards = search->guards;
    for (int i = 0; i < RIDE_FRICTIONS; i++) {
        guards[i] = !has_friction(on, i) ? 1
                    : on->ride.signs[i] == 0
                        ? forces.spare[i] * search->per_force
                        : on->ride.signs[i] * opposed_speed(state, on->belt, i) * search->per_speed;
    }
    guards[GUARD_PRESSURE] = forces.pressure * search->per_force + RIDE_LIFT_OFF;
    guards[GUARD_AHEAD] = (search->ahead - state.way) / on->radius;
    guards[GUARD_BEHIND] = (search->behind + state.way) / on->radius;
    guards[GUARD_GRIP] = forces.spare_grip * search->per_force;
    guards[GUARD_LIMIT] =
        on->speed_limit > 0 ? 1 - vec2_length(crm_ride_in_world(on, state, time).velocity) / on->speed_limit : 1;
    for (int i = 0; i < GUARD_COUNT; i++) {
        guards[i] += RIDE_GUARD_SLACK;
    }
    search->end = state;
}

static void try_step(step_search *search, double time)
{
    set_guards(search, crm_ride_after(search->on, time), time);
}

/* Shortens a step to end just past the time at which a guard fails, by the Illinois rule. */
static double find_failure(step_search *search, int guard, double high)
{
    double low = 0;
    double at_high = search->guards[guard];
    set_guards(search, search->on->start, 0);
    double at_low = search->guards[guard];
    int last_side = 0;
    for (int i = 0; i < MOST_RIDE_TRIALS && high - low > CLOCK_ROUNDING * high; i++) {
        /* A guard that starts at zero rises first, and says nothing of where it comes down. */
        bool is_blind = low == 0 && at_low < 4 * RIDE_GUARD_SLACK;
        double aim = -0.5 * RIDE_GUARD_SLACK;
        double time = low + (high - low) * (is_blind ? 0.5 : (at_low - aim) / (at_low - at_high));
        try_step(search, time);
        double value = search->guards[guard];
        if (value <= 0 && value >= -RIDE_GUARD_SLACK) {
            return time;
        }
        if (value > 0) {
            at_high = last_side > 0 ? aim + 0.5 * (at_high - aim) : at_high;
            low = time;
            at_low = value;
        } else {
            at_low = last_side < 0 ? aim + 0.5 * (at_low - aim) : at_low;
            high = time;
            at_high = value;
        }
        last_side = value > 0 ? 1 : -1;
    }
    try_step(search, high);
    return high;
}

/* Returns the duration of a step, and gives the state at its end. */
static double plan_step(const ride_opening *opening, double behind, double ahead, double least, ride_state *end)
{
    const rider *on = &opening->on;
    step_search search = {on, behind, ahead, 1 / force_scale(&opening->forces), .per_speed = 0};
    search.per_speed = 1 / speed_scale(on, &opening->forces);
    double step = lesser(longest_step(opening), time_on_same_brake(opening));
    try_step(&search, step);
    for (int guard = 0; guard < GUARD_COUNT; guard++) {
        step = search.guards[guard] < -RIDE_GUARD_SLACK ? find_failure(&search, guard, step) : step;
    }
    *end = search.end;
    return greater(step, least);
}

void crm_start_ride(carom_world *world, uint32_t slot, const ride_opening *opening, double behind, double ahead)
{
    const rider *on = &opening->on;
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    ball_ride ride = on->ride;
    ride_motion start = crm_ride_in_world(on, on->start, 0);
    motion_segment segment = {crm_opening_acceleration(opening), .kind = SEGMENT_SLIDING};
    vec2 roll_rate = opening->forces.rate.roll;
    ride.spin_rate = -opening->forces.rate.rim / on->radius;
    ride.is_stepped = !is_steady(opening);
    if (ride.is_stepped) {
        ride_state state;
        double step = plan_step(opening, behind, ahead, shortest_wait(world), &state);
        ride_motion end = crm_ride_in_world(on, state, step);
        if (step * step * force_scale(&opening->forces) > POSITION_ROUNDING * vec2_taxicab(end.moved)) {
            segment.acceleration = vec2_scale(vec2_add_scaled(end.moved, start.velocity, -step), 2 / (step * step));
            ride.spin_rate = (end.spin - start.spin) / step;
        }
        segment.end = step;
    } else {
        segment.end = lesser(steady_duration(opening, behind, ahead), time_on_same_brake(opening));
    }
    segment.end = segment.end < ENDLESS ? time_after(world, segment.end) : INFINITY;
    bool stands = !ride.is_stepped && vec2_is_zero(start.velocity) && vec2_is_zero(segment.acceleration);
    if (ride.footing == FOOTING_ROLLING) {
        segment.kind = SEGMENT_ROLLING;
        roll_rate = segment.acceleration;
    }
    segment.kind = stands ? SEGMENT_STANDING : segment.kind;
    segment.tumble_rate = tumble_to_roll_at(roll_rate, on->radius);
    ride.rests = stands && segment.end == INFINITY && start.spin == 0 && ride.spin_rate == 0 && ride.track.spin == 0;

    end_ride(world, slot);
    subject->velocity = start.velocity;
    set_spin(world, slot, start.spin);
    course->tumble = ride.footing >= FOOTING_ROLLING ? tumble_to_roll_at(start.roll, on->radius) : course->tumble;
    course->segment = segment;
    world->rides[slot] = ride;
    subject->flags |= BALL_RIDING;
    count_ride(world, slot, 1);
}
