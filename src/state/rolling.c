#include "state/rolling.h"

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
    if (!world->surface.present) {
        return NO_TURN;
    }
    const ball_roll *roll = &world->rolls[slot];
    spin_course course = {roll->tumble, roll->course.tumble_rate, world->details[slot].spin,
                          spin_decay_of(world, slot)};
    return crm_turn_over(&course, world->clock.now - world->balls[slot].time);
}

void crm_bring_spin_up_to_date(carom_world *world, uint32_t slot)
{
    ball_roll *roll = &world->rolls[slot];
    if (!world->is_unseen) {
        roll->orientation = crm_chain_turns(roll->orientation, crm_turn_since_event(world, slot));
        world->details[slot].phase -= crm_angle_lost(world, slot);
    }
    roll->tumble = tumble_of(world, slot);
    set_spin(world, slot, spin_of(world, slot));
}

void crm_start_phase(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    ball_roll *roll = &world->rolls[slot];
    bool puck = (subject->flags & BALL_PUCK) != 0;
    roll->tumble = puck && world->surface.present ? (vec2){0, 0} : tumble_to_store(world, roll->tumble);
    if (!world->surface.present || !ball_is_free(subject)) {
        roll->course = NO_PHASE;
        return;
    }
    /* What rounding leaves of a motion is none: on a pool cloth, less than 1e-12 m/s. */
    double least = 0x1p-76 * world->surface.slide * subject->radius;
    if (vec2_dot(subject->velocity, subject->velocity) < least) {
        vec2 rolling = rolling_velocity(roll->tumble, subject->radius);
        subject->velocity = (vec2){0, 0};
        roll->tumble = vec2_dot(rolling, rolling) < least ? (vec2){0, 0} : roll->tumble;
    }
    roller motion = {subject->velocity, roll->tumble, details->spin, subject->radius, details->inertia, puck};
    surface_law law = surface_under(world, slot);
    roll->course = crm_plan_phase(&law, world->gravity, &motion);
    double now = world->clock.now;
    /* A step that the clock cannot show would be taken again and again. */
    roll->course.end = now + (roll->course.closes ? roll->course.end : greater(roll->course.end, fabs(now) * 0x1p-50));
    roll->course.end = roll->course.end < 1e100 ? roll->course.end : INFINITY;
}

void crm_end_phase(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_roll *roll = &world->rolls[slot];
    double speed_before = vec2_taxicab(subject->velocity);
    bring_up_to_date(world, subject);
    if (roll->course.closes && roll->course.kind == PHASE_STANDING) {
        set_spin(world, slot, 0);
    } else if (roll->course.closes) {
        bool stops = roll->course.kind != PHASE_SLIDING || vec2_taxicab(subject->velocity) < 0x1p-44 * speed_before;
        subject->velocity = stops ? (vec2){0, 0} : subject->velocity;
        roll->tumble = stops ? (vec2){0, 0} : tumble_to_roll_at(subject->velocity, subject->radius);
    }
    crm_start_phase(world, slot);
    world->halt |= world->watch_rest && roll->course.kind == PHASE_STANDING && roll->course.end == INFINITY;
}
