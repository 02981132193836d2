/* The edits that keep a round going: taking the ball off the course, and putting it back. */
#ifndef CAROM_GAMES_GOLF_CADDIE_H
#define CAROM_GAMES_GOLF_CADDIE_H

#include "games/edit.h"
#include "games/golf/round.h"

/* Takes the ball off if it is out of bounds, lies still with no strokes left, or has moved for too long. `rolled` is
 * the seconds since it last lay still. */
void pick_up_if_due(const game_editor *editor, const golf_round *card, carom_ball_id ball, bool is_still,
                    double rolled);

/* For a ball that is off the course: puts one of this name on the next tee, or back where it was struck. */
void put_ball_down(const game_editor *editor, const golf_round *card, const char *name);

#endif
