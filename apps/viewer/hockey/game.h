/* Air hockey in the viewer. */
#ifndef CAROM_VIEWER_HOCKEY_GAME_H
#define CAROM_VIEWER_HOCKEY_GAME_H

#include "viewer/game.h"

extern const game HOCKEY_GAME;

#endif
