/* The games that are played with a cue. They differ only in their tally's kind. */
#ifndef CAROM_VIEWER_CUE_GAMES_H
#define CAROM_VIEWER_CUE_GAMES_H

#include "viewer/cue/tally.h"
#include "viewer/game.h"

extern const game CUE_GAMES[CUE_KIND_COUNT];

#endif
