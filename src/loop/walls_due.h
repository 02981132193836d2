/* Attending to the walls that are due. */
#ifndef CAROM_LOOP_WALLS_DUE_H
#define CAROM_LOOP_WALLS_DUE_H

#include "state/state.h"

/* Lets each part that is due act, and then starts the next leg of each wall whose leg ends now. */
void crm_attend_walls(carom_world *world);

#endif
