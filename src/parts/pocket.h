/* Pockets, which remove a ball whose centre reaches them. A drain is a straight one. */
#ifndef CAROM_PARTS_POCKET_H
#define CAROM_PARTS_POCKET_H

#include "state/state.h"

/* Whether a pocket will take a ball as soon as time passes, though nothing moves. */
bool crm_pocket_is_due(const carom_world *world);

#endif
