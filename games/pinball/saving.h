/* What a saved game keeps of the tally, and the check of one that is read back. */
#ifndef CAROM_GAMES_PINBALL_SAVING_H
#define CAROM_GAMES_PINBALL_SAVING_H

#include "games/base/fields.h"

extern const saved_field PINBALL_TALLY_FIELDS[];

bool pinball_tally_is_sound(const void *data, const carom_world *world);

#endif
