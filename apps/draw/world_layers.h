/* Turns a world, as a painter has seen it, into a draw list. */
#ifndef CAROM_DRAW_WORLD_LAYERS_H
#define CAROM_DRAW_WORLD_LAYERS_H

#include "draw/painter.h"

/* Draws the world as painter_watch() last saw it, inside the camera's viewport. */
void draw_world(draw_list *list, const camera *view, const painter *artist, const carom_world *world);

/* The three layers of draw_world(), for a game that draws between them: the floor, trails and walls; the balls and
 * flashes; the labels and arrows. The first leaves the list clipped to the stage. */
void draw_ground(draw_list *list, const camera *view, const painter *artist, const carom_world *world);
void draw_balls(draw_list *list, const camera *view, const painter *artist, const carom_world *world);
void draw_annotations(draw_list *list, const camera *view, const painter *artist, const carom_world *world);

#endif
