/* What a game with a cue adds to the picture of its table. */
#ifndef CAROM_VIEWER_CUE_OVERLAY_H
#define CAROM_VIEWER_CUE_OVERLAY_H

#include "viewer/cue/turn.h"

#define FULL_PULL 150.0 /* points by which the stick is drawn back for full power */

/* True if a place on the screen is on the stick, or near it. */
bool is_on_stick(const camera *view, const cue_turn *turn, point place);

/* The table, with a carrom board's lines; the balls that are falling; the preview of the shot. */
void draw_under_balls(draw_list *list, const game_view *shown);

/* Minigolf's flag, and the cue or the ball in hand. */
void draw_over_balls(draw_list *list, const game_view *shown);

#endif
