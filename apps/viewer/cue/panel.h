/* The panel beside the table: the score, the potted balls, and the controls of the cue. */
#ifndef CAROM_VIEWER_CUE_PANEL_H
#define CAROM_VIEWER_CUE_PANEL_H

#include "viewer/game.h"

void draw_cue_panel(draw_list *list, const game_view *shown);

#endif
