/* The table as the game shows it: the cabinet, the walls as rails, posts and plastics, the parts and the balls. */
#ifndef CAROM_VIEWER_PINBALL_SCENERY_H
#define CAROM_VIEWER_PINBALL_SCENERY_H

#include "viewer/game.h"
#include "viewer/pinball/layout.h"

/* 1 and 0 by turns, for all that flashes. */
static inline double blink(double time)
{
    return time * 2.5 - floor(time * 2.5) < 0.6;
}

rect cabinet_of(const table_layout *table);

void draw_playfield(draw_list *list, const game_view *shown);
void draw_steel_balls(draw_list *list, const game_view *shown);

/* What balls pass under. */
void draw_overhead(draw_list *list, const game_view *shown);

#endif
