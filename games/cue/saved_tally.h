/* What a saved game keeps of a cue_tally, for its rulebook. */
#ifndef CAROM_GAMES_CUE_SAVED_TALLY_H
#define CAROM_GAMES_CUE_SAVED_TALLY_H

#include "games/base/fields.h"

extern const saved_field CUE_TALLY_FIELDS[];

bool cue_tally_is_sound(const void *data, const carom_world *world);

#endif
