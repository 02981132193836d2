/* Pockets, which remove a ball whose centre reaches them. A drain is a straight one. */
#ifndef CAROM_PARTS_POCKET_H
#define CAROM_PARTS_POCKET_H

#include "state/state.h"

/* Removes a ball and reports it: as taken by the pocket of a piece, or with NO_PIECE as off the table. False, with
 * nothing done, if memory ran out. */
bool crm_take_ball(carom_world *world, uint32_t slot, uint32_t piece_index);

/* Whether a pocket will take a ball as soon as time passes, though nothing moves. */
bool crm_pocket_is_due(const carom_world *world);

#endif
