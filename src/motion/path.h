/* Where a ball is, and how it moves and spins, at any time between its last event and its next. */
#ifndef CAROM_MOTION_PATH_H
#define CAROM_MOTION_PATH_H

#include "motion/orientation.h"
#include "state/state.h"

/* Whether each ball follows segments of its own, as its law of motion plans them. If not, all fly under gravity. */
static inline bool has_segments(const carom_world *world)
{
    return world->motion.law != NULL;
}

/* Whether balls lie on a bed, so that their spin about x and y matters. */
static inline bool has_bed(const carom_world *world)
{
    return world->motion.bed.gravity > 0;
}

static inline vec2 gravity_of(const carom_world *world)
{
    return world->motion.accelerations[CAROM_BALL_FREE];
}

/* How a ball moves at some time between its last event and its next. */
static inline path ball_path(const carom_world *world, const ball *subject, double time)
{
    /* A table, since a branch on the state would often be mispredicted in a pile. */
    vec2 acceleration = world->motion.accelerations[subject->flags & BALL_STATE];
    if (UNLIKELY(has_segments(world))) {
        acceleration = world->courses[subject - world->balls].segment.acceleration;
    }
    return path_after((path){subject->position, subject->velocity, acceleration}, time - subject->time);
}

static inline vec2 ball_position(const carom_world *world, uint32_t slot)
{
    return ball_path(world, &world->balls[slot], world->clock.now).position;
}

/* A ball's true velocity now. The path of a supported ball has only its mean velocity over the tick. */
static inline vec2 ball_velocity(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    if (!ball_is_supported(subject)) {
        return ball_path(world, subject, world->clock.now).velocity;
    }
    const ball_support *support = &world->supports[slot];
    double share_left = (world->clock.tick_end - world->clock.now) * world->derived.tick_rate;
    vec2 last = vec2_add(subject->velocity, support->surplus);
    vec2 first = vec2_sub(last, support->gain);
    vec2 between = vec2_add_scaled(last, support->gain, -share_left);
    if (vec2_taxicab(support->gain) <= TURNING_GAIN * world->derived.tick_fall || vec2_dot(first, last) <= 0) {
        return between;
    }
    /* A curved wall turns the velocity, and the chord of that turn is shorter than either end. */
    double speed = vec2_length(last) + share_left * (vec2_length(first) - vec2_length(last));
    return vec2_scale(between, speed / vec2_length(between));
}

/* The solver itself slows the spin of the balls that it has, so that a bed can hold one still by it. */
static inline double spin_decay_of(const carom_world *world, uint32_t slot)
{
    return ball_is_free(&world->balls[slot]) ? world->motion.bed.spin_decay : 0;
}

/* The spin about z, now. */
static inline double spin_of(const carom_world *world, uint32_t slot)
{
    double spin = world->details[slot].spin;
    double decay = spin_decay_of(world, slot);
    return decay > 0 ? decayed_spin(spin, decay, world->clock.now - world->balls[slot].time) : spin;
}

/* In flight a zero tumble is stored without its sign, since a copy of the world may have no array of courses. */
static inline vec2 tumble_to_store(const carom_world *world, vec2 tumble)
{
    return has_segments(world) ? tumble : vec2_add(tumble, (vec2){0, 0});
}

/* The spin about x and y, now. */
static inline vec2 tumble_of(const carom_world *world, uint32_t slot)
{
    if (world->courses == NULL) {
        return (vec2){0, 0};
    }
    const ball *subject = &world->balls[slot];
    const ball_course *course = &world->courses[slot];
    double elapsed = world->clock.now - subject->time;
    if (course->segment.kind == SEGMENT_ROLLING && elapsed != 0) { /* so that rounding never makes it slip */
        return tumble_to_roll_at(ball_path(world, subject, world->clock.now).velocity, subject->radius);
    }
    return vec2_add_scaled(course->tumble, course->segment.tumble_rate, elapsed);
}

/* The time up to which a ball's stored path holds. */
static inline double path_end(const carom_world *world, uint32_t slot)
{
    if (ball_is_supported(&world->balls[slot])) {
        return world->clock.tick_end;
    }
    return has_segments(world) ? world->courses[slot].segment.end : INFINITY;
}

/* Whether a ball that follows segments stays where it is. */
static inline bool ball_stands(const carom_world *world, uint32_t slot)
{
    return world->courses[slot].segment.kind == SEGMENT_STANDING || ball_is_asleep(&world->balls[slot]);
}

/* The angle about z by which a ball is behind one whose spin had not decayed since its last event. */
double crm_angle_lost(const carom_world *world, uint32_t slot);

/* The turn that a ball has made since its last event. */
carom_quat crm_turn_since_event(const carom_world *world, uint32_t slot);

/* What bring_up_to_date() also does for a ball that follows segments. */
void crm_bring_spin_up_to_date(carom_world *world, uint32_t slot);

/* Changes nothing but the ball itself. */
static inline void store_present_motion(carom_world *world, ball *subject)
{
    if (subject->time != world->clock.now) {
        if (UNLIKELY(has_segments(world))) {
            crm_bring_spin_up_to_date(world, (uint32_t)(subject - world->balls));
        }
        path motion = ball_path(world, subject, world->clock.now);
        subject->position = wrap_position(world, motion.position);
        subject->velocity = motion.velocity;
        subject->time = world->clock.now;
    }
}

/* Stores a ball's motion as of now. That rounds, so it may be done only at the ball's own events. */
static inline void bring_up_to_date(carom_world *world, ball *subject)
{
    store_present_motion(world, subject);
    restamp(world, subject);
}

static inline void set_spin(carom_world *world, uint32_t slot, double spin)
{
    ball_details *details = &world->details[slot];
    details->angle_offset += (details->spin - spin) * world->clock.now;
    details->spin = spin;
}

/* A velocity, capped by the world's speed limit. Capping it again changes no bit. */
vec2 crm_limit_speed(const carom_world *world, vec2 velocity);

#endif
