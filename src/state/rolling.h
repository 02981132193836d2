/* A ball's spin and phase as time passes. */
#ifndef CAROM_STATE_ROLLING_H
#define CAROM_STATE_ROLLING_H

#include "state/state.h"

/* The surface as one ball feels it. A rolling resistance of its own takes the place of the surface's rolling friction,
 * and is a torque, as on a wall. */
static inline surface_law surface_under(const carom_world *world, uint32_t slot)
{
    const ball_details *details = &world->details[slot];
    surface_law law = world->surface;
    if (UNLIKELY(details->surface.rolling_resistance >= 0)) {
        law.roll = details->surface.rolling_resistance * law.gravity / (1 + details->inertia);
    }
    return law;
}

/* The solver itself slows the spin of the balls that it has, so that the surface can hold one still by it. */
static inline double spin_decay_of(const carom_world *world, uint32_t slot)
{
    return world->surface.present && ball_is_free(&world->balls[slot]) ? world->surface.spin_decay : 0;
}

/* The spin about z, now. */
static inline double spin_of(const carom_world *world, uint32_t slot)
{
    double spin = world->details[slot].spin;
    double decay = spin_decay_of(world, slot);
    return decay > 0 ? decayed_spin(spin, decay, world->clock.now - world->balls[slot].time) : spin;
}

/* The spin about x and y, now. */
/* Without a surface a world may have no array of rolls, which could not keep the sign of a zero. So none does. */
static inline vec2 tumble_to_store(const carom_world *world, vec2 tumble)
{
    return world->surface.present ? tumble : vec2_add(tumble, (vec2){0, 0});
}

static inline vec2 tumble_of(const carom_world *world, uint32_t slot)
{
    if (world->rolls == NULL) {
        return (vec2){0, 0};
    }
    const ball *subject = &world->balls[slot];
    const ball_roll *roll = &world->rolls[slot];
    double elapsed = world->clock.now - subject->time;
    if (roll->course.kind == PHASE_ROLLING && elapsed != 0) { /* so that rounding never makes it slip */
        return tumble_to_roll_at(ball_path(world, subject, world->clock.now).velocity, subject->radius);
    }
    return vec2_add_scaled(roll->tumble, roll->course.tumble_rate, elapsed);
}

/* The time up to which a ball's stored path holds. */
static inline double path_end(const carom_world *world, uint32_t slot)
{
    if (ball_is_supported(&world->balls[slot])) {
        return world->clock.tick_end;
    }
    return world->surface.present ? world->rolls[slot].course.end : INFINITY;
}

/* Whether a ball on a surface stays where it is. */
static inline bool ball_stands(const carom_world *world, uint32_t slot)
{
    return world->rolls[slot].course.kind == PHASE_STANDING || ball_is_asleep(&world->balls[slot]);
}

/* The angle about z by which a ball is behind one whose spin had not decayed since its last event. */
double crm_angle_lost(const carom_world *world, uint32_t slot);

/* The turn that a ball has made since its last event. */
carom_quat crm_turn_since_event(const carom_world *world, uint32_t slot);

/* Starts the phase that suits an up-to-date ball. This must follow every change of its velocity, spin or state. The
 * world must have its rolls. */
void crm_start_phase(carom_world *world, uint32_t slot);

static inline void renew_phase(carom_world *world, uint32_t slot)
{
    if (UNLIKELY(world->surface.present)) {
        crm_start_phase(world, slot);
    }
}

/* Ends a ball's phase, which must be due, and starts the next. */
void crm_end_phase(carom_world *world, uint32_t slot);

#endif
