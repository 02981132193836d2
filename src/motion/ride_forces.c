/* The equations of a ride, and their integration over one step. */
#include "motion/ride.h"

/* sin(angle) / angle and (cos(angle) - 1) / angle, to rounding for the angle of any step. */
static vec2 chord_ratios(double angle)
{
    double a = angle * angle;
    return (vec2){1 - a * (1.0 / 6 - a * (1.0 / 120 - a * (1.0 / 5040 - a * (1.0 / 362880)))),
                  -angle * (0.5 - a * (1.0 / 24 - a * (1.0 / 720 - a * (1.0 / 40320 - a * (1.0 / 3628800)))))};
}

static vec2 small_turn(double angle)
{
    vec2 ratios = chord_ratios(angle);
    return (vec2){1 + angle * ratios.y, angle * ratios.x};
}

/* How far the ball has come from the start, and the normal there, as if the wall stood still. */
static inline vec2 follow_track(const ride_track *track, double way, vec2 *normal)
{
    vec2 ratios = chord_ratios(track->curvature * way);
    vec2 moved = vec2_scale(vec2_rotate(track->normal, (vec2){ratios.y, ratios.x}), way);
    *normal = vec2_add_scaled(track->normal, moved, track->curvature);
    return moved;
}

rider crm_rider_of(const carom_world *world, const mover *subject, const ball_ride *ride)
{
    const ride_track *track = &ride->track;
    const bed_friction *bed = &world->motion.bed;
    const ball_conditions *under = conditions_of(world, subject->slot);
    double turning = track->turns ? track->spin : 0;
    double mass = ride->footing == FOOTING_ROLLING ? 1 + subject->inertia : 1;
    double carried = vec2_dot(track->arm, track->normal);
    double speed = vec2_cross(track->normal, vec2_sub(subject->velocity, track->velocity)) - turning * carried;
    rolling_law rolling = ride->footing == FOOTING_ROLLING ? rolling_law_of(world, subject->slot) : (rolling_law){0, 0};
    return (rider){.ride = *ride,
                   .start = {0, speed, (track->spin - subject->spin) * subject->radius,
                             rolling_velocity(subject->tumble, subject->radius)},
                   .gravity = vec2_sub(under->pull, track->acceleration),
                   .world = conditions_vary(under) ? world : NULL,
                   .slot = subject->slot,
                   .position = subject->position,
                   .radius = subject->radius,
                   .inertia = subject->inertia,
                   .turning = turning,
                   .belt = (track->spin - turning) * carried + track->belt,
                   .mass = mass,
                   .slide = under->slide,
                   .rolling = rolling,
                   .brake = ride->footing == FOOTING_PUCK ? under->slide : mass * rolling_drag(rolling, fabs(speed)),
                   .spin_brake = bed->spin_decay * subject->inertia * subject->radius,
                   .speed_limit = world->settings.speed_limit};
}

/* The friction of a bed on a ball that slides. `steering` is the sum of the other forces. */
static vec2 bed_force(const rider *on, ride_state state, vec2 normal, vec2 steering)
{
    vec2 slip = on->ride.footing == FOOTING_BREAKING ? steering
                                                     : vec2_sub(vec2_scale(vec2_perp(normal), state.speed), state.roll);
    double size = vec2_length(slip);
    return size > 0 ? vec2_scale(slip, -on->slide / size) : slip;
}

/* Coulomb's law for all three frictions. Sets the rates of the speed and the rim, and returns the wall's friction. */
static inline double apply_frictions(const rider *on, ride_forces *forces)
{
    const int8_t *signs = on->ride.signs;
    const double *limits = forces->limits;
    double drive = forces->push - signs[RIDE_TRAVEL] * limits[RIDE_TRAVEL];
    double torque = signs[RIDE_RIM] * limits[RIDE_RIM];
    double friction = -signs[RIDE_SLIP] * limits[RIDE_SLIP];
    if (signs[RIDE_SLIP] == 0 && signs[RIDE_RIM] == 0) { /* it moves as one with the wall */
        forces->spare[RIDE_SLIP] =
            limits[RIDE_TRAVEL] + lesser(limits[RIDE_SLIP], limits[RIDE_RIM]) - fabs(forces->push);
        return -forces->push;
    }
    if (signs[RIDE_SLIP] == 0 && signs[RIDE_TRAVEL] == 0) { /* it is free to spin, so the bed alone holds it */
        forces->spare[RIDE_TRAVEL] = limits[RIDE_TRAVEL] - fabs(forces->push);
        return 0;
    }
    if (signs[RIDE_SLIP] == 0) { /* it rolls */
        forces->rate.speed = forces->rate.rim = (drive - torque) / (on->mass + on->inertia);
        friction = on->mass * forces->rate.speed - drive;
        forces->spare[RIDE_SLIP] = limits[RIDE_SLIP] - fabs(friction);
        return friction;
    }
    if (signs[RIDE_RIM] == 0) {
        forces->spare[RIDE_RIM] = limits[RIDE_RIM] - fabs(friction);
    } else {
        forces->rate.rim = -(friction + torque) / on->inertia;
    }
    if (signs[RIDE_TRAVEL] == 0) {
        forces->spare[RIDE_TRAVEL] = limits[RIDE_TRAVEL] - fabs(drive + friction);
        return -drive;
    }
    forces->rate.speed = (drive + friction) / on->mass;
    return friction;
}

ride_forces crm_ride_forces(const rider *on, ride_state state, double time)
{
    const ride_track *track = &on->ride.track;
    ride_forces forces = {.rate.way = state.speed};
    vec2 moved = follow_track(track, state.way, &forces.normal);
    vec2 pull = on->gravity;
    if (UNLIKELY(on->world != NULL)) {
        ride_motion at = crm_ride_in_world(on, state, time);
        pull = vec2_sub(free_acceleration(on->world, on->slot, vec2_add(on->position, at.moved), at.velocity),
                        track->acceleration);
    }
    if (on->turning != 0) { /* with the centrifugal and the Coriolis force */
        pull = vec2_add_scaled(vec2_unrotate(pull, small_turn(on->turning * time)), vec2_add(track->arm, moved),
                               on->turning * on->turning);
        pull = vec2_add_scaled(pull, forces.normal, 2 * on->turning * state.speed);
    }
    double swerve = on->mass * track->curvature * state.speed * state.speed;
    double along = vec2_cross(forces.normal, pull);
    along = fabs(along) > DIRECTION_ROUNDING * vec2_taxicab(pull) ? along : 0;
    forces.pressure = vec2_dot(pull, forces.normal) + swerve;
    forces.push = along;
    if (on->ride.footing >= FOOTING_SLIDING) {
        vec2 rubbing = bed_force(on, state, forces.normal, vec2_rotate((vec2){-swerve, along}, forces.normal));
        forces.pressure += vec2_dot(rubbing, forces.normal);
        forces.push += vec2_cross(forces.normal, rubbing);
        forces.rate.roll = vec2_scale(rubbing, -1 / on->inertia);
    }
    double load = greater(forces.pressure, 0);
    forces.limits[RIDE_TRAVEL] = on->brake;
    forces.limits[RIDE_SLIP] = track->friction * load;
    forces.limits[RIDE_RIM] = track->rolling_resistance * load + on->spin_brake;
    double friction = apply_frictions(on, &forces);
    if (on->ride.footing == FOOTING_ROLLING) {
        forces.spare_grip = (1 + 1 / on->inertia) * on->slide - vec2_length((vec2){along + friction, swerve});
    }
    return forces;
}

static ride_state add_rate(ride_state state, ride_state rate, double time)
{
    return (ride_state){state.way + rate.way * time, state.speed + rate.speed * time, state.rim + rate.rim * time,
                        vec2_add_scaled(state.roll, rate.roll, time)};
}

/* The mass whose speed comes from the height alone, or 0 if friction does work or the track turns. */
static double conserving_mass(const rider *on)
{
    if (on->turning != 0 || on->world != NULL || on->brake > 0 || on->ride.footing >= FOOTING_SLIDING) {
        return 0;
    }
    if (!has_friction(on, RIDE_SLIP)) {
        return on->mass;
    }
    return on->ride.signs[RIDE_SLIP] == 0 && !has_friction(on, RIDE_RIM) ? on->mass + on->inertia : 0;
}

/* Takes out the step's error of energy: from the speed, or from the way near a turning point. */
static ride_state restore_energy(const rider *on, ride_state state, double mass, double time)
{
    vec2 normal;
    double fall = vec2_dot(on->gravity, follow_track(&on->ride.track, state.way, &normal)) / mass;
    double excess = 0.5 * (state.speed - on->start.speed) * (state.speed + on->start.speed) - fall;
    double gain = vec2_cross(normal, on->gravity) / mass * time;
    double slope_squared = state.speed * state.speed + gain * gain;
    if (fabs(excess) < MOST_RIDE_ENERGY_ERROR * slope_squared) {
        state.way += excess / slope_squared * gain * time;
        state.speed -= excess / slope_squared * state.speed;
    }
    return state;
}

/* By Runge and Kutta's rule, which is exact for a steady circling. */
ride_state crm_ride_after(const rider *on, double time)
{
    static const double NODES[] = {0, 0.5, 0.5, 1};
    static const double WEIGHTS[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
    ride_state state = on->start;
    ride_state rate = {0};
    for (int stage = 0; stage < 4; stage++) {
        rate = crm_ride_forces(on, add_rate(on->start, rate, NODES[stage] * time), NODES[stage] * time).rate;
        state = add_rate(state, rate, WEIGHTS[stage] * time);
    }
    double mass = conserving_mass(on);
    state = mass > 0 ? restore_energy(on, state, mass, time) : state;
    state.rim = on->ride.signs[RIDE_SLIP] == 0 && on->ride.signs[RIDE_RIM] != 0 ? state.speed - on->belt : state.rim;
    return state;
}

ride_motion crm_ride_in_world(const rider *on, ride_state state, double time)
{
    const ride_track *track = &on->ride.track;
    ride_motion motion = {.spin = track->spin - state.rim / on->radius};
    motion.moved = follow_track(track, state.way, &motion.normal);
    motion.velocity = vec2_scale(vec2_perp(motion.normal), state.speed);
    motion.arm = vec2_add(track->arm, motion.moved);
    if (on->turning != 0) {
        vec2 turn = small_turn(on->turning * time);
        motion.velocity = vec2_rotate(vec2_add_scaled(motion.velocity, vec2_perp(motion.arm), on->turning), turn);
        motion.normal = vec2_rotate(motion.normal, turn);
        motion.arm = vec2_rotate(motion.arm, turn);
        motion.moved = vec2_sub(motion.arm, track->arm);
    }
    path hub = path_after((path){{0, 0}, track->velocity, track->acceleration}, time);
    motion.moved = vec2_add(motion.moved, hub.position);
    motion.velocity = vec2_add(motion.velocity, hub.velocity);
    motion.roll = on->ride.footing == FOOTING_ROLLING ? motion.velocity : state.roll;
    return motion;
}

ride_motion crm_ride_now(const carom_world *world, uint32_t slot)
{
    mover stored = stored_mover(world, slot);
    rider on = crm_rider_of(world, &stored, &world->rides[slot]);
    double elapsed = world->clock.now - world->balls[slot].time;
    return crm_ride_in_world(&on, crm_ride_after(&on, elapsed), elapsed);
}

bool crm_ride_is_sound(const carom_world *world, uint32_t slot)
{
    mover stored = stored_mover(world, slot);
    rider on = crm_rider_of(world, &stored, &world->rides[slot]);
    const ride_track *track = &on.ride.track;
    double duration = on.ride.is_stepped ? world->courses[slot].segment.end - world->balls[slot].time : 0;
    ride_state end = crm_ride_after(&on, duration);
    double way = duration * (fabs(on.start.speed) + fabs(end.speed));
    return fabs(vec2_length(track->normal) - 1) < BOUND_SLACK &&
           way * fabs(track->curvature) + fabs(on.turning * duration) < 1 &&
           way + fabs(end.way) + fabs(end.rim) + vec2_taxicab(end.roll) + fabs(on.ride.spin_rate) < FARTHEST_VALUE;
}
