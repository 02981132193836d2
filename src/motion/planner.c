#include "motion/air.h"
#include "motion/curve.h"

/* The laws of motion. The first that takes a world over governs it; with none, balls fly. */
static const motion_law *const LAWS[] = {&crm_forces_law, &crm_cloth_law};

void crm_choose_law(carom_world *world)
{
    for (size_t i = 0; i < sizeof LAWS / sizeof LAWS[0] && world->motion.law == NULL; i++) {
        world->motion.law = LAWS[i]->takes_over(world) ? LAWS[i] : NULL;
    }
}

/* A ball in space gets a segment that ends at once, since planning it may take a bounce. One that a part or the solver
 * has keeps its height. */
static bool stays_in_space(carom_world *world, uint32_t slot)
{
    ball_course *course = &world->courses[slot];
    course->is_in_space = ball_is_free(&world->balls[slot]) && (course->is_in_space || course->vertical_speed != 0);
    if (!course->is_in_space) {
        course->vertical_speed = 0;
        return false;
    }
    course->segment = (motion_segment){.end = world->clock.now, .kind = SEGMENT_GLIDING};
    world->rides[slot].spin_rate = world->rides[slot].climb = 0;
    return true;
}

void crm_start_segment(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    end_ride(world, slot);
    bool is_puck = (subject->flags & BALL_PUCK) != 0;
    course->tumble = is_puck && has_bed(world) ? (vec2){0, 0} : tumble_to_store(world, course->tumble);
    if (UNLIKELY(world->has_forces)) {
        crm_renew_traits(world, slot);
    }
    if (UNLIKELY(world->has_levels)) {
        if (stays_in_space(world, slot)) {
            return;
        }
    } else if (UNLIKELY(course->height != 0 || course->vertical_speed != 0)) {
        crm_drop_low_hop(world, slot);
    }
    if (!has_segments(world) || !ball_is_free(subject)) {
        course->segment = NO_SEGMENT;
        course->segment.is_unplanned = is_tethered(world, slot);
    } else if (UNLIKELY(is_tethered(world, slot))) {
        course->segment = unplanned_segment(conditions_of(world, slot)->pull, world->clock.now);
    } else {
        crm_plan_alone(world, slot);
    }
}

/* It `closes` if it ends with the flight. */
static motion_segment plan_flight(const carom_world *world, mover *subject)
{
    subject->flight = greater(crm_time_aloft(world, subject->slot, NULL), NEGLIGIBLE);
    motion_segment next = world->motion.law->plan(world, subject);
    double time = crm_time_aloft(world, subject->slot, &next.acceleration);
    next.closes = time <= next.end;
    next.end = lesser(next.end, time);
    return next;
}

void crm_plan_alone(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    if (UNLIKELY(world->has_forces)) {
        crm_stop_if_dragged_down(world, slot);
    }
    double least = STANDING_SPEED_SQUARED * world->motion.resistance * subject->radius;
    if (vec2_dot(subject->velocity, subject->velocity) < least) {
        vec2 rolling = rolling_velocity(course->tumble, subject->radius);
        subject->velocity = (vec2){0, 0};
        course->tumble = vec2_dot(rolling, rolling) < least ? (vec2){0, 0} : course->tumble;
    }
    mover motion = stored_mover(world, slot);
    motion_segment next = is_aloft(world, slot) ? plan_flight(world, &motion) : world->motion.law->plan(world, &motion);
    if (UNLIKELY(world->has_forces)) {
        next = crm_fit_to_forces(world, slot, next);
    }
    /* A step that the clock cannot show would be taken again and again. */
    next.end = next.closes ? world->clock.now + next.end : time_after(world, next.end);
    next.end = next.end < ENDLESS ? next.end : INFINITY;
    course->segment = next;
}

void crm_end_segment(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    double speed_before = vec2_taxicab(subject->velocity);
    bring_up_to_date(world, subject);
    if (course->segment.closes) {
        mover motion = stored_mover(world, slot);
        world->motion.law->close(course->segment.kind, speed_before, &motion);
        subject->velocity = motion.velocity;
        course->tumble = motion.tumble;
        set_spin(world, slot, motion.spin);
    }
    crm_start_segment(world, slot);
    world->call.halt |=
        world->call.watch_rest && course->segment.kind == SEGMENT_STANDING && course->segment.end == INFINITY;
}
