/* Walls of every kind, each with a look of its own. */
#ifndef CAROM_DRAW_WALLS_H
#define CAROM_DRAW_WALLS_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/wall.h>

/* `light` is from 0 to 1: how brightly a recent hit makes it shine. */
void draw_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double light);

/* What is drawn over a wall: a conveyor's marks, where they are at this time, and a hinge's pin. */
void draw_workings(draw_list *list, const camera *view, const carom_wall_def *wall, double time);

/* The way that a wall or a zone follows, if it has one, as a faint line. */
void draw_route(draw_list *list, const camera *view, const carom_wall_def *wall);

/* The wall in one colour, `margin` points larger on every side. */
void fill_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double margin, color paint);

#endif
