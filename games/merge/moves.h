/* The edits of the merge game: dropping a ball, and making one of two. */
#ifndef CAROM_GAMES_MERGE_MOVES_H
#define CAROM_GAMES_MERGE_MOVES_H

#include "games/edit.h"
#include "games/merge/rules.h"

#define MERGE_BEAT 20       /* milliseconds; balls are dropped on these */
#define RELOAD_SECONDS 0.45 /* from one drop to the next */

/* Where the held ball hangs, when it is aimed at `x`. */
point drop_place(const merge_tally *tally, double x);

/* Where it would first touch something. */
point landing_place(const merge_tally *tally, const carom_world *world, double x);

/* False while the game is over, the last ball has only just gone, or the pile is in the way. */
bool can_drop(const merge_tally *tally, const carom_world *world, double x);

/* Drops the held ball, if it can and this is a beat. Returns whether it did. */
bool drop_ball(const game_editor *editor, double x);

/* Merges all the pairs that have touched. Call it at each touch and on each beat. */
void merge_pairs(const game_editor *editor);

#endif
