/* A ball that a part holds, as a kicker or a lock does. It sleeps there and meets only sensors and moving walls, and
 * the part is solid in its stead. */
#ifndef CAROM_PARTS_HOLD_H
#define CAROM_PARTS_HOLD_H

#include "state/state.h"

/* The middle of one of a part's seats. They touch each other, in a row from its centre along its direction. */
vec2 crm_seat_center(const carom_part_def *def, uint32_t seat);

/* Makes a piece a peg in place of the ball in a seat. */
void crm_stand_in_for_ball(wall_piece *piece, const part_seat *seat);

/* Moves an up-to-date ball to the middle of a seat, unless another ball is in the way. */
void crm_center_ball(carom_world *world, uint32_t slot, const wall *holder, uint32_t seat);

/* Makes room for a ball to be held in a seat. False if memory ran out. */
bool crm_reserve_hold(carom_world *world, uint32_t slot, const wall *holder, uint32_t seat);

/* After that: stops the ball in the seat, which is empty, and centres it if it can. */
void crm_hold_ball(carom_world *world, uint32_t slot, wall *holder, uint32_t seat, bool is_reported);

/* Sends off a ball that a part has let go, at the part's speed and in its direction, and reports the kick. */
void crm_eject_ball(carom_world *world, uint32_t slot, const wall *holder);

/* The part that holds a ball, or NULL. */
wall *crm_holder_of(const carom_world *world, uint32_t slot);

/* Leaves a ball free and at rest, if a part holds it. It is yet to be predicted. */
void crm_let_go(carom_world *world, uint32_t slot);

#endif
