/* The grounds of a minigolf course: the part of them that is in view, and the rough between the holes. */
#ifndef CAROM_VIEWER_CUE_GROUNDS_H
#define CAROM_VIEWER_CUE_GROUNDS_H

#include "viewer/game.h"

/* For the table of the game's functions. */
rect hole_in_view(const void *tally, const carom_world *world, rect whole);

/* Covers all that lies outside the fences, if each hole has one that is a closed chain. */
void draw_rough(draw_list *list, const camera *view, const carom_world *world);

#endif
