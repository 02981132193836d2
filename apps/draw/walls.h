/* Walls of every kind, each with a look of its own. */
#ifndef CAROM_DRAW_WALLS_H
#define CAROM_DRAW_WALLS_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/wall.h>

/* The box round the wall as it is posed, and round all that it sweeps if it turns. */
rect wall_extent(const carom_wall_def *wall);

/* `light` is from 0 to 1: how brightly a recent hit makes it shine. */
void draw_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double light);

/* The wall in one colour, `margin` points larger on every side. */
void fill_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double margin, color paint);

/* Writes points along a segment, an arc or a short chain, as it is posed, and returns their number: 0 for other walls.
 */
#define MOST_TRACE_POINTS 13
size_t trace_wall(const carom_wall_def *wall, point trace[MOST_TRACE_POINTS]);

#endif
