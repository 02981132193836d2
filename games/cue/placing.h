/* Putting balls on the table by hand: the cue ball when it is in hand, and those that are to come back. */
#ifndef CAROM_GAMES_CUE_PLACING_H
#define CAROM_GAMES_CUE_PLACING_H

#include "games/cue/tally.h"
#include "games/edit.h"

/* A carrom board's baselines, in shares of its side: how far in they lie, and where they start. */
#define BASELINE_INSET 0.158
#define BASELINE_START 0.204

/* In these, `play` is the area in which balls may lie: the table's, if it has a frame. */

/* The free place that is nearest to `wanted` for a ball of this radius. `ball` is the one to be moved, which is not in
 * its own way, or CAROM_NO_ID. A carrom striker stays on its baseline. False if there is no place near. */
bool find_place(const game_editor *editor, rect play, carom_ball_id ball, double radius, point wanted, point *place);

/* Puts back the balls that are to return, each on or near its spot, and a carrom striker on its baseline. */
void return_balls(const game_editor *editor, rect play);

edit cue_ball_move(const cue_tally *tally, point place);

#endif
