/* Air hockey against the computer. */
#ifndef CAROM_GAMES_HOCKEY_RULEBOOK_H
#define CAROM_GAMES_HOCKEY_RULEBOOK_H

#include "games/rulebook.h"

extern const rulebook HOCKEY_RULEBOOK;

/* Does all that is not the player's to do: serves, takes off a puck that has stayed too long, and moves the opponent.
 * Returns the time at which to call it again. A second call at one time does nothing. */
double run_hockey(const game_editor *editor);

#endif
