/* What moving time on needs of the parts. */
#ifndef CAROM_PINBALL_PART_H
#define CAROM_PINBALL_PART_H

#include "state/state.h"

/* Attends to each part that is due. */
void crm_drive_parts(carom_world *world);

/* Hands a ball to the kicker, gate or spinner that it has reached. False, with nothing done, if memory ran out. */
bool crm_meet_part(carom_world *world, uint32_t slot, wall *subject);

#endif
