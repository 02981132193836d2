/* Whether a world or a ball has come to rest, for the event loop. */
#ifndef CAROM_WORLD_MEASURE_H
#define CAROM_WORLD_MEASURE_H

#include "state/state.h"

/* As carom_at_rest(). The search for a moving ball starts at `*slot`, and leaves there the one that it found. */
bool crm_is_at_rest(const carom_world *world, uint32_t *slot);

/* The same for one ball, whatever else moves. One that is gone is at rest, and one that is to be ejected is not. */
bool crm_ball_is_at_rest(const carom_world *world, carom_ball_id id);

#endif
