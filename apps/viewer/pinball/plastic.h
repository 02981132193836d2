/* A closed chain with a colour is a sheet of plastic, lit from below. */
#ifndef CAROM_VIEWER_PINBALL_PLASTIC_H
#define CAROM_VIEWER_PINBALL_PLASTIC_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/wall.h>

bool is_plastic(const carom_wall_def *wall);

/* Its trim is in proportion to the ball. `light` is from 0 to 1: how brightly a flasher shines through it. */
void draw_plastic(draw_list *list, const camera *view, const carom_wall_def *wall, double ball_radius, double light);

#endif
