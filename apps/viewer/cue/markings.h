/* What carrom and minigolf add to a plain table. */
#ifndef CAROM_VIEWER_CUE_MARKINGS_H
#define CAROM_VIEWER_CUE_MARKINGS_H

#include "viewer/game.h"

/* `board` is the play area, in the world. */
void draw_carrom_lines(draw_list *list, const camera *view, rect board);

/* One in each round pocket. */
void draw_flags(draw_list *list, const game_view *shown);

#endif
