/* A ball's passages between free flight, support and sleep. None of these predicts. */
#ifndef CAROM_HANDOVER_SUPPORT_H
#define CAROM_HANDOVER_SUPPORT_H

#include "motion/planner.h"

/* Hands an up-to-date ball that is not asleep to the solver. The world must have its supports. */
void crm_support_ball(carom_world *world, uint32_t slot);

/* Sends an up-to-date supported ball back into flight. */
void crm_release_ball(carom_world *world, uint32_t slot);

/* Holds an up-to-date supported ball still until the tick ends. It keeps its momentum. */
void crm_stall_ball(carom_world *world, uint32_t slot);

/* Wakes a ball, if it sleeps, and all the sleepers that it is joined to. They are added to the end of `listed`. */
void crm_wake_island(carom_world *world, uint32_t slot);

#endif
