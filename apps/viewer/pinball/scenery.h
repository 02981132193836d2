/* The table as the game shows it: the cabinet, the walls as rails, posts and plastics, the parts and the balls. */
#ifndef CAROM_VIEWER_PINBALL_SCENERY_H
#define CAROM_VIEWER_PINBALL_SCENERY_H

#include "games/pinball/layout.h"
#include "viewer/game.h"

rect cabinet_of(const pinball_layout *table);

void draw_playfield(draw_list *list, const game_view *shown);

/* The balls, and the ramps, floors and parts that they pass over and under. */
void draw_steel_balls(draw_list *list, const game_view *shown);

/* Dims a machine that has tilted. */
void draw_overhead(draw_list *list, const game_view *shown);

#endif
