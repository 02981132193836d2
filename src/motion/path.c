#include "motion/path.h"

double crm_angle_lost(const carom_world *world, uint32_t slot)
{
    double spin = world->details[slot].spin;
    double decay = spin_decay_of(world, slot);
    double elapsed = world->clock.now - world->balls[slot].time;
    if (ball_rides(&world->balls[slot])) {
        return -0.5 * world->rides[slot].spin_rate * elapsed * elapsed;
    }
    if (decay == 0 || spin == 0) {
        return 0;
    }
    double slowing = lesser(elapsed, fabs(spin) / decay);
    return copysign(decay * slowing * (elapsed - 0.5 * slowing), spin);
}

carom_quat crm_turn_since_event(const carom_world *world, uint32_t slot)
{
    if (!has_bed(world)) {
        return NO_TURN;
    }
    const ball_course *course = &world->courses[slot];
    spin_path turning = {course->tumble, course->segment.tumble_rate, world->details[slot].spin,
                         spin_decay_of(world, slot)};
    double elapsed = world->clock.now - world->balls[slot].time;
    turning.spin += ball_rides(&world->balls[slot]) ? 0.5 * world->rides[slot].spin_rate * elapsed : 0;
    return crm_turn_over(&turning, elapsed);
}

void crm_store_segment_motion(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    course->segment.end = ball_rides(subject) ? world->clock.now : course->segment.end;
    if (subject->time == world->clock.now) {
        return;
    }
    if (!world->call.is_unseen) {
        course->orientation = crm_chain_turns(course->orientation, crm_turn_since_event(world, slot));
        world->details[slot].angle_offset -= crm_angle_lost(world, slot);
    }
    path motion = ball_path(world, subject, world->clock.now);
    if (is_in_mid_step(world, slot)) {
        ride_motion truth = crm_ride_now(world, slot);
        ball_ride *ride = &world->rides[slot];
        motion = (path){vec2_add(subject->position, truth.moved), truth.velocity, motion.acceleration};
        course->tumble =
            ride->footing >= FOOTING_ROLLING ? tumble_to_roll_at(truth.roll, subject->radius) : course->tumble;
        set_spin(world, slot, truth.spin);
        ride->track.normal = truth.normal;
        ride->track.arm = truth.arm;
    } else {
        double spin = spin_of(world, slot);
        course->tumble = tumble_of(world, slot);
        set_spin(world, slot, spin);
    }
    subject->position = wrap_position(world, motion.position);
    subject->velocity = motion.velocity;
    subject->time = world->clock.now;
}

vec2 crm_limit_speed(const carom_world *world, vec2 velocity)
{
    double limit = world->settings.speed_limit;
    double speed = vec2_length(velocity);
    return limit > 0 && speed > limit * (1 + ROUNDINGS(8)) ? vec2_scale(velocity, limit / speed) : velocity;
}
