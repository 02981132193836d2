/* Balls that pockets take. */
#ifndef CAROM_WORLD_POCKET_H
#define CAROM_WORLD_POCKET_H

#include "state/state.h"

/* Removes a ball that has reached a piece of a pocket, and reports it. False, with nothing done, if memory ran out. */
bool crm_pocket_ball(carom_world *world, uint32_t slot, uint32_t piece_index);

/* Whether a pocket will take a ball as soon as time passes, though nothing moves. */
bool crm_pocket_is_due(const carom_world *world);

#endif
