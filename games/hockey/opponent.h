/* The computer's player. It has no memory, looks only now and then, and is slower than a hand. */
#ifndef CAROM_GAMES_HOCKEY_OPPONENT_H
#define CAROM_GAMES_HOCKEY_OPPONENT_H

#include "games/hockey/mallet.h"

/* Where the mallet of this side should go now. */
point choose_place(const hockey_tally *tally, const carom_world *world, hockey_side side);

/* Moves that mallet, if this is one of the beats on which it looks. */
void play_side(const game_editor *editor, hockey_side side);

#endif
