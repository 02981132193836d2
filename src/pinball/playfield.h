/* What the rest of the library needs of playfield.c. */
#ifndef CAROM_PINBALL_PLAYFIELD_H
#define CAROM_PINBALL_PLAYFIELD_H

#include "state/state.h"

carom_status crm_check_playfield_def(const carom_playfield_def *def);
carom_status crm_check_nudge(vec2 nudge);

/* Starts the next step of a cabinet that rings. False, with nothing done, if memory ran out. */
bool crm_shake_cabinet(carom_world *world);

#endif
