/* What a saved game keeps of a match. */
#ifndef CAROM_GAMES_CUE_SAVED_CONTEST_H
#define CAROM_GAMES_CUE_SAVED_CONTEST_H

#include "games/base/fields.h"
#include "games/cue/contest.h"

extern const saved_field CONTEST_FIELDS[], CALL_FIELDS[], SHOT_RESULT_FIELDS[];

/* False for values from a damaged one that would do harm. */
bool contest_is_sound(const contest *duel, carom_table_preset preset);

#endif
