/* The tick: one step of the solver for the balls in lasting contact. */
#ifndef CAROM_RESTING_TICK_H
#define CAROM_RESTING_TICK_H

#include "state/state.h"

/* Gives a world that has no tick one that suits gravity and its balls. Each tick then fits it anew. */
void crm_choose_tick(carom_world *world);

/* Ends the tick under way, which must be due, and plans the next. After a failure it may be tried again. */
carom_status crm_tick(carom_world *world);

/* Whether a tick failed just now. It has brought its balls up to date, so no hit may come before it. */
bool crm_tick_is_owed(const carom_world *world);

/* Makes the next tick due now, with a length that is yet to be chosen. Every ball must be up to date. */
void crm_forget_tick(carom_world *world);

void crm_free_tick_space(carom_world *world);

#endif
