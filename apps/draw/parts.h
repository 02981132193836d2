/* Pinball parts, as they stand now. */
#ifndef CAROM_DRAW_PARTS_H
#define CAROM_DRAW_PARTS_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/pinball.h>

#define COLOR_STEEL 0xffb9c4d8U
#define COLOR_DARK_STEEL 0xff4a5470U
#define COLOR_RUBBER 0xfff3efe6U
#define COLOR_HOLE 0xff05060cU
#define MAGNET_CORE 0.3 /* the share of its radius that is drawn solid */

/* `outline` is the wall with this id, which must be a part. `light` is from 0 to 1: how lately it was set off. */
void draw_part(draw_list *list, const camera *view, const carom_world *world, carom_wall_id id,
               const carom_wall_def *outline, double light);

/* A post with a rubber ring. The place is on the screen. */
void draw_post(draw_list *list, point center, double radius);

/* A polished ball, with a tint or 0. The place is on the screen. */
void draw_steel(draw_list *list, point center, double radius, color tint);

#endif
