/* The merge game in the viewer. */
#ifndef CAROM_VIEWER_MERGE_GAME_H
#define CAROM_VIEWER_MERGE_GAME_H

#include "viewer/game.h"

extern const game MERGE_GAME;

#endif
