/* The look of the merge game. */
#ifndef CAROM_VIEWER_MERGE_SCENERY_H
#define CAROM_VIEWER_MERGE_SCENERY_H

#include "viewer/game.h"

/* The functions of the game, in their order. */
void draw_jar(draw_list *list, const game_view *shown);
void draw_ranked_balls(draw_list *list, const game_view *shown);
void draw_merge_overlay(draw_list *list, const game_view *shown);
void draw_merge_board(draw_list *list, const game_view *shown);

#endif
