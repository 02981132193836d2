#include "motion/path.h"

double crm_angle_lost(const carom_world *world, uint32_t slot)
{
    double spin = world->details[slot].spin;
    double decay = spin_decay_of(world, slot);
    if (decay == 0 || spin == 0) {
        return 0;
    }
    double elapsed = world->clock.now - world->balls[slot].time;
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
    return crm_turn_over(&turning, world->clock.now - world->balls[slot].time);
}

void crm_bring_spin_up_to_date(carom_world *world, uint32_t slot)
{
    ball_course *course = &world->courses[slot];
    if (!world->call.is_unseen) {
        course->orientation = crm_chain_turns(course->orientation, crm_turn_since_event(world, slot));
        world->details[slot].angle_offset -= crm_angle_lost(world, slot);
    }
    course->tumble = tumble_of(world, slot);
    set_spin(world, slot, spin_of(world, slot));
}

vec2 crm_limit_speed(const carom_world *world, vec2 velocity)
{
    double limit = world->settings.speed_limit;
    double speed = vec2_length(velocity);
    return limit > 0 && speed > limit * (1 + ROUNDINGS(8)) ? vec2_scale(velocity, limit / speed) : velocity;
}
