/* Any impact at all: with walls, in piles, and several at one instant. */
#ifndef CAROM_IMPACT_IMPACT_H
#define CAROM_IMPACT_IMPACT_H

#include "state/state.h"

/* Carries out the predicted hit of a ball and a partner, with all that it sets off at this instant, and predicts anew.
 * A partner of 0 is the anchor of a rope.
 * With `unless_alone` it does nothing, and returns false, if nothing else touches the two. If memory runs out it does
 * nothing but note that. */
bool crm_impact(carom_world *world, uint32_t slot, uint32_t partner, bool unless_alone);

void crm_free_cluster(carom_world *world);

#endif
