/* Keeping the local clock small. The error in a contact grows with speed times local time. */
#ifndef CAROM_FLIGHT_REBASE_H
#define CAROM_FLIGHT_REBASE_H

#include "state/state.h"

/* Stores the motion of every ball and wall as of now. It is an event of them all. */
void crm_bring_all_up_to_date(carom_world *world);

/* Does that, and moves the epoch up to now. */
void crm_rebase(carom_world *world);

/* Does so if the clock has grown too coarse for something that moves this many of its sizes in a unit of time, or for
 * the tick. */
void crm_rebase_for(carom_world *world, double rate);

#endif
