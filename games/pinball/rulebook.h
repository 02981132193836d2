/* Pinball, on any table whose scene says "game": "pinball". */
#ifndef CAROM_GAMES_PINBALL_RULEBOOK_H
#define CAROM_GAMES_PINBALL_RULEBOOK_H

#include "games/rulebook.h"

/* Its tally is a pinball_tally, and its player an auto_player. */
extern const rulebook PINBALL_RULEBOOK;

#endif
