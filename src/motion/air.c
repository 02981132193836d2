#include "motion/air.h"

#include "state/storage.h"

rise crm_rise_between(const carom_world *world, uint32_t a, uint32_t b, double time)
{
    if (world->has_levels && !is_in_space(world, a) && !is_in_space(world, b)) {
        return (rise){0, 0, 0};
    }
    rise first = rise_at(world, a, time);
    rise second = rise_at(world, b, time);
    bool is_flat = (world->balls[a].flags & world->balls[b].flags & BALL_PUCK) != 0;
    double taller = is_flat ? 0 : world->balls[b].radius - world->balls[a].radius;
    return (rise){second.height - first.height + taller, second.speed - first.speed,
                  second.acceleration - first.acceleration};
}

double crm_bounce_on_slate(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    double fall = greater(-course->vertical_speed, 0);
    double impulse = (1 + world->motion.air.restitution) * fall;
    double most = impulse * conditions_of(world, slot)->slide / world->motion.bed.gravity;
    double inertia = world->details[slot].inertia;
    vec2 roll = rolling_velocity(course->tumble, subject->radius);
    vec2 grip = vec2_scale(vec2_sub(roll, subject->velocity), inertia / (1 + inertia)); /* what ends the slip */
    bool slips = vec2_dot(grip, grip) > most * most;
    vec2 change = slips ? vec2_scale(grip, most / vec2_length(grip)) : grip;
    subject->velocity = vec2_add(subject->velocity, change);
    course->tumble =
        tumble_to_roll_at(slips ? vec2_add_scaled(roll, change, -1 / inertia) : subject->velocity, subject->radius);
    course->vertical_speed = world->motion.air.restitution * fall;
    return impulse;
}

void crm_drop_low_hop(carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    if (world->motion.air.jumps && ball_is_free(subject) && (subject->flags & BALL_PUCK) == 0 &&
        !is_tethered(world, slot)) {
        double speed = course->vertical_speed * (course->vertical_speed < 0 ? world->motion.air.restitution : 1);
        if (course->height > 0 || fabs(speed) >= least_jump(world, subject->radius)) {
            return;
        }
        if (course->vertical_speed < 0) {
            crm_bounce_on_slate(world, slot);
        }
    }
    course->height = course->vertical_speed = 0;
    course->props = 0;
}

double crm_time_aloft(const carom_world *world, uint32_t slot, const vec2 *acceleration)
{
    const ball *subject = &world->balls[slot];
    const ball_course *course = &world->courses[slot];
    bool is_high = clears_walls(world, slot);
    double drop = course->height - (is_high ? top_of_walls(world, slot) : 0);
    double time = time_to_line(drop, course->vertical_speed, -world->motion.bed.gravity, 0);
    for (int side = 0; acceleration != NULL && is_high && world->derived.boxed && side < SIDE_COUNT; side++) {
        nearest found = crm_nearest_on_piece(&world->pieces.items[side], subject->position);
        time = lesser(time, time_to_line(found.distance, -vec2_dot(subject->velocity, found.normal),
                                         -vec2_dot(*acceleration, found.normal), 0));
    }
    return course->props > MOST_PROPS ? 0 : time;
}
