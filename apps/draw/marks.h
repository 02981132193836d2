/* Small figures that many pictures share. Places are on the screen. */
#ifndef CAROM_DRAW_MARKS_H
#define CAROM_DRAW_MARKS_H

#include "draw/list.h"

#define DASH_PERIOD 11.0

void draw_dashes(draw_list *list, point from, point to, double width, color paint);

/* An arrow that is too short for its head shrinks, and then vanishes. */
void draw_arrow(draw_list *list, point from, point to, double width, color paint);

void draw_ring(draw_list *list, point center, double radius, double width, color paint);

void draw_dashed_ring(draw_list *list, point center, double radius, double width, color paint);

/* A card with a thin edge, to write on. */
void draw_card(draw_list *list, rect area, color edge);

#endif
