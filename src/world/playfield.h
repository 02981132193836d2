/* What the rest of the library needs of playfield.c. */
#ifndef CAROM_WORLD_PLAYFIELD_H
#define CAROM_WORLD_PLAYFIELD_H

#include "state/state.h"

carom_status crm_check_playfield_def(const carom_playfield_def *def);

#endif
