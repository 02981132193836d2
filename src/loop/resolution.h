/* Refusing to advance a world that doubles cannot follow. */
#ifndef CAROM_LOOP_RESOLUTION_H
#define CAROM_LOOP_RESOLUTION_H

#include "state/state.h"

/* For an advance by `duration`. It takes constant time unless the balls were given extreme values. */
carom_status crm_check_resolution(carom_world *world, double duration);

/* The same by the balls as they are now, which takes a pass over them. On an open plane only this one minds their
 * speeds, since a ball that leaves at once is followed exactly at any speed. */
carom_status crm_check_present_resolution(carom_world *world, double duration);

/* The failure for the hit that was not carried out. */
carom_status crm_refuse_hit(carom_world *world);

#endif
