/* Upper playfields, which are tinted glass, and the holes in them. */
#ifndef CAROM_DRAW_FLOORS_H
#define CAROM_DRAW_FLOORS_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/wall.h>

/* On the playfield. */
void draw_floor_shadow(draw_list *list, const camera *view, const carom_wall_def *floor);

/* Draws the floors among some walls of one elevation, and cuts the holes among them out of those. */
void draw_floors(draw_list *list, const camera *view, const carom_world *world, const carom_wall_id *ids, size_t count,
                 double ball_radius);

#endif
