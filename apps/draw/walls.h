/* Walls of every kind, each with a look of its own. */
#ifndef CAROM_DRAW_WALLS_H
#define CAROM_DRAW_WALLS_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/wall.h>

/* `light` is from 0 to 1: how brightly a recent hit makes it shine. */
void draw_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double light);

/* The wall in one colour, `margin` points larger on every side. */
void fill_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double margin, color paint);

#endif
