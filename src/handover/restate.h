/* Restating every ball as of now: to change the laws of motion, or to keep the local clock small, since the error in a
 * contact grows with speed times local time. */
#ifndef CAROM_HANDOVER_RESTATE_H
#define CAROM_HANDOVER_RESTATE_H

#include "state/state.h"

/* Stores the motion of every ball and wall as of now. It is an event of them all. */
void crm_bring_all_up_to_date(carom_world *world);

/* Does that, and moves the epoch up to now. */
void crm_rebase(carom_world *world);

/* Does so if the clock has grown too coarse for something that moves this many of its sizes in a unit of time, or for
 * the tick. */
void crm_rebase_for(carom_world *world, double rate);

/* A change to the laws of motion goes between these two. The first wakes every ball and brings it up to date, and is
 * false, with nothing done, if memory ran out. */
bool crm_begin_law_change(carom_world *world);

void crm_end_law_change(carom_world *world);

#endif
