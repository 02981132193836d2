/* The merge game, and a player for it. */
#ifndef CAROM_GAMES_MERGE_RULEBOOK_H
#define CAROM_GAMES_MERGE_RULEBOOK_H

#include "games/merge/rules.h"
#include "games/rulebook.h"

extern const rulebook MERGE_RULEBOOK;

/* Where the automatic player would drop the held ball: onto one of its size, or else where it falls furthest. */
double choose_drop(const merge_tally *tally, const carom_world *world);

#endif
