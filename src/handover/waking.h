/* Waking the balls that an edit or a part disturbs. Each of these predicts for those that it changes. */
#ifndef CAROM_HANDOVER_WAKING_H
#define CAROM_HANDOVER_WAKING_H

#include "state/state.h"

/* Wakes a ball's island, if it sleeps, and predicts for those that woke. */
void crm_disturb(carom_world *world, uint32_t slot);

/* Wakes the balls that touch a wall. */
void crm_wake_along_wall(carom_world *world, const wall *subject);

/* The same, and the solver's plan for those near it no longer holds, so that they meet it by events. */
void crm_unsettle_along_wall(carom_world *world, const wall *subject);

/* After a wall has changed its motion: the balls that it carried past the speed limit fall back to it. */
void crm_limit_carried_speeds(carom_world *world);

#endif
