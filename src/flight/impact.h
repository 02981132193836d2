/* Any impact at all: with walls, in piles, and several at one instant. */
#ifndef CAROM_FLIGHT_IMPACT_H
#define CAROM_FLIGHT_IMPACT_H

#include "state/state.h"

/* Carries out the predicted hit of a ball and a partner, with all that it sets off at this instant, and predicts anew.
 * With `unless_alone` it does nothing, and returns false, if nothing else touches the two. If memory runs out it does
 * nothing but mark the calendar as broken. */
bool crm_impact(carom_world *world, uint32_t slot, uint32_t partner, bool unless_alone);

void crm_free_cluster(carom_world *world);

/* A velocity, capped by the world's speed limit. Capping it again changes no bit. */
vec2 crm_limit_speed(const carom_world *world, vec2 velocity);

#endif
