/* What a world that is measuring adds up as its balls move and meet: their wraps, and the flux of momentum that makes
 * the stress. No trajectory depends on any of it. */
#ifndef CAROM_MOTION_JOURNEY_H
#define CAROM_MOTION_JOURNEY_H

#include "state/state.h"

static inline bool is_measuring(const carom_world *world)
{
    return UNLIKELY(world->journeys != NULL);
}

/* Adds to a journey the way from a ball's stored motion to `end`, which is its motion now, before it is wrapped. */
void crm_extend_journey(const carom_world *world, const ball *subject, const path *end, ball_journey *journey);

/* The journey of a ball up to now. Its shift is from the wrapped position. */
ball_journey crm_journey_now(const carom_world *world, uint32_t slot);

/* Adds a ball's flux up to now to the three sums. */
void crm_add_ball_flux(const carom_world *world, uint32_t slot, double *sums);

/* Counts an impulse on the ball that lies at `offset` from another. Its parts are along the offset and a quarter turn
 * anticlockwise of it, each over the offset's length. */
void crm_add_contact_flux(carom_world *world, vec2 offset, double along, double across);

/* Puts an up-to-date ball at a place within the period. It counts as having gone there by the shortest way. */
void crm_store_place(const carom_world *world, ball *subject, vec2 place);

/* Stores a ball's motion now. */
static inline void store_path(const carom_world *world, ball *subject, path motion)
{
    if (is_measuring(world)) {
        path end = motion; /* a copy, so that no other world keeps `motion` in memory for this */
        crm_extend_journey(world, subject, &end, &world->journeys[subject - world->balls]);
    }
    subject->position = wrap_position(world, motion.position);
    subject->velocity = motion.velocity;
    subject->time = world->clock.now;
}

#endif
