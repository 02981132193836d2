/* Height over a cloth or a playfield, in a view from above: a ball is larger and parts from its shadow, and a hop is an
 * arch. */
#ifndef CAROM_DRAW_HEIGHT_H
#define CAROM_DRAW_HEIGHT_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/predict.h>

#define LOWEST_HOP_SHOWN 0.15 /* radii */

/* How many times its size on the cloth a ball looks. It is always less than twice. */
double swell_at(double height, double radius);

/* The same over a playfield, where it is less, since a ball must still fit its ramp. */
double raised_swell(double height, double radius);

/* Where something that is so many points over a playfield casts its shadow. All on the screen. */
point shadow_of(point place, double height);

/* All on the screen. */
void draw_ball_shadow(draw_list *list, point center, double radius, double height);

/* Draws each hop of a path as it looks from the side, laid flat beside the path and to its scale, and a ring where it
 * comes down. */
void draw_hops(draw_list *list, const camera *view, const carom_path_point *path, size_t count, double radius,
               color paint);

/* Crosses out the end of a path that leaves the table, or the last of it that is in sight. */
void draw_way_out(draw_list *list, const camera *view, const carom_path_point *path, size_t count, double radius);

#endif
