/* How the viewer plays pinball. */
#ifndef CAROM_VIEWER_PINBALL_GAME_H
#define CAROM_VIEWER_PINBALL_GAME_H

#include "viewer/game.h"

extern const game PINBALL_GAME;

#endif
