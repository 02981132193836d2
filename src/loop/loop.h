/* What the other files of this folder do for advance.c. */
#ifndef CAROM_LOOP_LOOP_H
#define CAROM_LOOP_LOOP_H

#include "state/state.h"

/* Lets each part that is due act, and then starts the next leg of each wall whose leg ends now. */
void crm_attend_walls(carom_world *world);

/* Refuses an advance by `duration` that doubles cannot follow. It takes constant time unless the balls were given
 * extreme values. */
carom_status crm_check_resolution(carom_world *world, double duration);

/* The same by the balls as they are now, which takes a pass over them. On an open plane only this one minds their
 * speeds, since a ball that leaves at once is followed exactly at any speed. */
carom_status crm_check_present_resolution(carom_world *world, double duration);

/* The failure for the hit that was not carried out. */
carom_status crm_refuse_hit(carom_world *world);

#endif
