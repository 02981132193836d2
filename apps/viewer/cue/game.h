/* How the viewer plays the games that use a cue. */
#ifndef CAROM_VIEWER_CUE_GAME_H
#define CAROM_VIEWER_CUE_GAME_H

#include "viewer/game.h"

extern const game CUE_GAME;

#endif
