/* What a game with a cue adds to the picture of its table. */
#ifndef CAROM_VIEWER_CUE_OVERLAY_H
#define CAROM_VIEWER_CUE_OVERLAY_H

#include "viewer/game.h"

/* The table, with a carrom board's lines; the balls that are falling; the preview of the shot. */
void draw_under_balls(draw_list *list, const game_view *shown);

/* Minigolf's flag, and the cue or the ball in hand. */
void draw_over_balls(draw_list *list, const game_view *shown);

#endif
