/* The look of air hockey. */
#ifndef CAROM_VIEWER_HOCKEY_SCENERY_H
#define CAROM_VIEWER_HOCKEY_SCENERY_H

#include "viewer/game.h"

/* The functions of the game, in their order. */
void draw_rink(draw_list *list, const game_view *shown);
void draw_puck_and_mallets(draw_list *list, const game_view *shown);
void draw_hockey_banner(draw_list *list, const game_view *shown);
void draw_hockey_board(draw_list *list, const game_view *shown);

#endif
