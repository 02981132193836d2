/* A rulebook for each of the games that are played with a cue. */
#ifndef CAROM_GAMES_CUE_RULEBOOKS_H
#define CAROM_GAMES_CUE_RULEBOOKS_H

#include "games/cue/variants.h"
#include "games/rulebook.h"

/* Their tally is a cue_tally. */
extern const rulebook CUE_RULEBOOKS[CUE_KIND_COUNT];

#endif
