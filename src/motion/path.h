/* Where a ball is, and how it moves and spins, at any time between its last event and its next. */
#ifndef CAROM_MOTION_PATH_H
#define CAROM_MOTION_PATH_H

#include "motion/journey.h"
#include "motion/orientation.h"
#include "state/state.h"

/* Whether each ball follows segments of its own, as its law of motion plans them. If not, all fly under gravity. */
static inline bool has_segments(const carom_world *world)
{
    return world->motion.law != NULL;
}

/* Whether a ball's acceleration is that of its own segment. */
static inline bool follows_segment(const carom_world *world, const ball *subject)
{
    return has_segments(world) || ball_rides(subject);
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

static inline const ball_conditions *conditions_of(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->has_forces) ? &world->traits[slot].conditions : &world->motion.usual;
}

/* The rate at which a ball's radius grows. */
static inline double swelling_of(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->has_growth) ? world->traits[slot].swelling : 0;
}

/* The stored radius is that of the ball's last event, and may be GROWTH_PER_STEP less. */
static inline double radius_at(const carom_world *world, uint32_t slot, double time)
{
    const ball *subject = &world->balls[slot];
    if (swelling_of(world, slot) == 0) {
        return subject->radius;
    }
    const ball_traits *traits = &world->traits[slot];
    return lesser(subject->radius + traits->swelling * (time - subject->time), traits->next_radius);
}

static inline double ball_radius(const carom_world *world, uint32_t slot)
{
    return radius_at(world, slot, world->clock.now);
}

static inline double ball_mass(const carom_world *world, uint32_t slot)
{
    bool gains = swelling_of(world, slot) != 0 && world->traits[slot].density > 0;
    return gains ? mass_of_disc(world->traits[slot].density, ball_radius(world, slot)) : world->balls[slot].mass;
}

/* When a growing ball reaches its `next_radius`. */
static inline double growth_due(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    double rate = swelling_of(world, slot);
    return rate != 0 ? subject->time + (world->traits[slot].next_radius - subject->radius) / rate : INFINITY;
}

/* The distance by which a ball may be off its parabola, if it is on a coarse step. */
static inline double blur_of(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->has_forces) ? world->courses[slot].segment.blur * world->balls[slot].radius : 0;
}

/* Whether a ball is off a table's cloth, or about to leave it or to bounce on it. */
static inline bool is_jumping(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->motion.air.jumps) &&
           (world->courses[slot].height != 0 || world->courses[slot].vertical_speed != 0);
}

/* Whether a ball of a playfield is followed in space: see handover/space_step.h. */
static inline bool is_in_space(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->has_levels) && world->courses[slot].is_in_space;
}

static inline bool is_aloft(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->motion.air.has_heights) && (is_jumping(world, slot) || is_in_space(world, slot));
}

/* The true motion of a riding ball. */
typedef struct ride_motion {
    vec2 moved, velocity; /* the first is since its last event */
    vec2 normal, arm;     /* as in its track */
    vec2 roll;
    double spin;
} ride_motion;

ride_motion crm_ride_now(const carom_world *world, uint32_t slot);

/* Whether a ball is partway through a step of a ride, where its parabola is only near its true motion. */
static inline bool is_in_mid_step(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    return UNLIKELY(ball_rides(subject)) && world->rides[slot].is_stepped && subject->time != world->clock.now;
}

/* The same for a step along a curve. */
static inline bool is_on_curve(const carom_world *world, uint32_t slot)
{
    return UNLIKELY(world->has_forces) && world->courses[slot].segment.is_curved &&
           world->balls[slot].time != world->clock.now;
}

/* The true motion of a ball whose segment is curved. */
path crm_curve_at(const carom_world *world, uint32_t slot, double time);

/* The parabola that predictions follow, at some time between a ball's last event and its next. */
static inline path ball_path(const carom_world *world, const ball *subject, double time)
{
    /* A table, since a branch on the state would often be mispredicted in a pile. */
    vec2 acceleration = world->motion.accelerations[subject->flags & BALL_STATE];
    if (UNLIKELY(follows_segment(world, subject))) {
        acceleration = world->courses[subject - world->balls].segment.acceleration;
    }
    return path_after((path){subject->position, subject->velocity, acceleration}, time - subject->time);
}

/* The same now, but with the true position and velocity of a ride or a curve. */
static inline path present_path(const carom_world *world, uint32_t slot)
{
    if (is_on_curve(world, slot)) {
        return crm_curve_at(world, slot, world->clock.now);
    }
    const ball *subject = &world->balls[slot];
    path motion = ball_path(world, subject, world->clock.now);
    if (is_in_mid_step(world, slot)) {
        ride_motion truth = crm_ride_now(world, slot);
        return (path){vec2_add(subject->position, truth.moved), truth.velocity, motion.acceleration};
    }
    return motion;
}

/* The true motion at any time in a segment that may be curved. */
static inline path true_path(const carom_world *world, uint32_t slot, double time)
{
    return world->courses[slot].segment.is_curved ? crm_curve_at(world, slot, time)
                                                  : ball_path(world, &world->balls[slot], time);
}

static inline vec2 ball_position(const carom_world *world, uint32_t slot)
{
    return present_path(world, slot).position;
}

/* A ball's true velocity now. The path of a supported ball has only its mean velocity over the tick. */
static inline vec2 ball_velocity(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    if (!ball_is_supported(subject)) {
        return present_path(world, slot).velocity;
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

/* The solver and a ride slow the spin themselves, so that a bed can hold a ball still by it. */
static inline double spin_decay_of(const carom_world *world, uint32_t slot)
{
    return (world->balls[slot].flags & (BALL_STATE | BALL_RIDING)) == 0 && !is_aloft(world, slot)
               ? world->motion.bed.spin_decay
               : 0;
}

/* The spin about z, now. */
static inline double spin_of(const carom_world *world, uint32_t slot)
{
    double spin = world->details[slot].spin;
    if (UNLIKELY(ball_rides(&world->balls[slot])) || is_in_space(world, slot)) {
        return is_in_mid_step(world, slot)
                   ? crm_ride_now(world, slot).spin
                   : spin + world->rides[slot].spin_rate * (world->clock.now - world->balls[slot].time);
    }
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
    if (is_in_mid_step(world, slot) && world->rides[slot].footing >= FOOTING_ROLLING) {
        return tumble_to_roll_at(crm_ride_now(world, slot).roll, subject->radius);
    }
    if (course->segment.kind == SEGMENT_ROLLING && elapsed != 0) { /* so that rounding never makes it slip */
        return tumble_to_roll_at(ball_path(world, subject, world->clock.now).velocity, subject->radius);
    }
    return vec2_add_scaled(course->tumble, course->segment.tumble_rate, elapsed);
}

/* The time up to which a ball's stored path holds. */
static inline double path_end(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    double end = ball_is_supported(subject)        ? world->clock.tick_end
                 : follows_segment(world, subject) ? world->courses[slot].segment.end
                                                   : INFINITY;
    return UNLIKELY(world->has_growth) ? lesser(end, growth_due(world, slot)) : end;
}

/* Whether a ball that follows segments stays where and as it is. */
static inline bool ball_stands(const carom_world *world, uint32_t slot)
{
    return (world->courses[slot].segment.kind == SEGMENT_STANDING && swelling_of(world, slot) == 0) ||
           ball_is_asleep(&world->balls[slot]);
}

/* The angle about z by which a ball is behind one whose spin had not changed since its last event. */
double crm_angle_lost(const carom_world *world, uint32_t slot);

/* The turn that a ball has made since its last event. */
carom_quat crm_turn_since_event(const carom_world *world, uint32_t slot);

/* store_present_motion() for a ball that follows segments. That of a ride or a curve ends here, and is due to be
 * planned anew. */
void crm_store_segment_motion(carom_world *world, uint32_t slot);

/* Changes nothing but the ball itself. */
static inline void store_present_motion(carom_world *world, ball *subject)
{
    if (UNLIKELY(follows_segment(world, subject))) {
        crm_store_segment_motion(world, (uint32_t)(subject - world->balls));
    } else if (subject->time != world->clock.now) {
        store_path(world, subject, ball_path(world, subject, world->clock.now));
    }
}

/* Stores a ball's motion as of now. That rounds, so it may be done only at the ball's own events. */
static inline void bring_up_to_date(carom_world *world, ball *subject)
{
    store_present_motion(world, subject);
    restamp(world, subject);
}

/* The same for a ball whose step has come too near something to go on. The next ones are fine. */
void crm_end_step_early(carom_world *world, uint32_t slot);

static inline void set_spin(carom_world *world, uint32_t slot, double spin)
{
    ball_details *details = &world->details[slot];
    details->angle_offset += (details->spin - spin) * world->clock.now;
    details->spin = spin;
}

/* A velocity, capped by the world's speed limit. Capping it again changes no bit. */
vec2 crm_limit_speed(const carom_world *world, vec2 velocity);

#endif
