/* Moving a mallet, which stays in its own half. */
#ifndef CAROM_GAMES_HOCKEY_MALLET_H
#define CAROM_GAMES_HOCKEY_MALLET_H

#include "games/edit.h"
#include "games/hockey/rules.h"

#define HOCKEY_BEAT 30 /* milliseconds; all edits of the game are made on these */

/* How a mallet is moved: it is to arrive after so many seconds, at no more than so many table lengths a second. */
typedef struct grip {
    double duration, top_speed;
} grip;

point mallet_place(const hockey_table *table, const carom_world *world, hockey_side side);

/* Where it was last sent. */
point mallet_goal(const hockey_table *table, const carom_world *world, hockey_side side);

/* The place nearest to `place` at which the mallet is in its half, and clear of the rails. */
point within_reach(const hockey_table *table, hockey_side side, point place);

/* Sends it as near to `place` as it may go, and makes no edit if it is on its way there already. */
void send_mallet(const game_editor *editor, hockey_side side, point place, grip held);

#endif
