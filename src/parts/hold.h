/* A ball that a part holds, as a kicker does. It sleeps there and meets only sensors and moving walls, and the part is
 * solid in its stead. */
#ifndef CAROM_PARTS_HOLD_H
#define CAROM_PARTS_HOLD_H

#include "state/state.h"

/* Moves an up-to-date ball to the middle of a part, unless another ball is in the way. */
void crm_center_ball(carom_world *world, uint32_t slot, const wall *holder);

/* Stops a ball that is awake in an empty part, and centres it if it can. The world must have its supports. */
void crm_hold_ball(carom_world *world, uint32_t slot, wall *holder);

/* The part that holds a ball, or NULL. */
wall *crm_holder_of(const carom_world *world, uint32_t slot);

/* Leaves a ball free and at rest, if a part holds it. It is yet to be predicted. */
void crm_let_go(carom_world *world, uint32_t slot);

#endif
