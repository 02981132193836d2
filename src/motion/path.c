#include "motion/air.h"
#include "motion/forces.h"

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

static void store_growth(carom_world *world, uint32_t slot)
{
    if (swelling_of(world, slot) != 0) {
        world->balls[slot].mass = ball_mass(world, slot);
        world->balls[slot].radius = ball_radius(world, slot);
        crm_find_conditions(world, slot);
    }
}

/* The part of crm_store_segment_motion() that only forces call for. Returns whether it has done it all. */
static bool store_under_forces(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    motion_segment *segment = &world->courses[slot].segment;
    ball_traits *traits = &world->traits[slot];
    if (!segment->is_curved) {
        return false;
    }
    path motion = present_path(world, slot);
    bool is_calm = world->clock.now >= segment->end;
    if (is_calm || segment->drag == 0) { /* hits need no fine steps of a ball that coasts */
        traits->calm_steps = is_calm ? (uint8_t)(traits->calm_steps + (traits->calm_steps < UINT8_MAX)) : 0;
    }
    *segment = unplanned_segment(segment->acceleration, world->clock.now);
    store_growth(world, slot);
    store_path(world, subject, motion);
    return true;
}

void crm_store_segment_motion(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    course->segment.end = ball_rides(subject) || is_in_space(world, slot) ? world->clock.now : course->segment.end;
    if ((UNLIKELY(world->has_forces) && store_under_forces(world, slot)) || subject->time == world->clock.now) {
        return;
    }
    if (!world->call.is_unseen && (has_bed(world) || ball_rides(subject))) {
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
        if (is_aloft(world, slot)) {
            rise now = rise_at(world, slot, world->clock.now);
            course->height = now.height;
            course->vertical_speed = now.speed;
        }
    }
    if (ball_rides(subject)) {
        ride_track *track = &world->rides[slot].track;
        track->velocity = vec2_add_scaled(track->velocity, track->acceleration, world->clock.now - subject->time);
    }
    store_growth(world, slot);
    store_path(world, subject, motion);
}

void crm_end_step_early(carom_world *world, uint32_t slot)
{
    bool was_coarse = blur_of(world, slot) > 0;
    bring_up_to_date(world, &world->balls[slot]);
    if (was_coarse) {
        world->traits[slot].calm_steps = 0;
    }
}

vec2 crm_limit_speed(const carom_world *world, vec2 velocity)
{
    double limit = world->settings.speed_limit;
    double speed = vec2_length(velocity);
    return limit > 0 && speed > limit * (1 + ROUNDINGS(8)) ? vec2_scale(velocity, limit / speed) : velocity;
}
