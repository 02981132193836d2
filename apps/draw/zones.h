/* Zones and attractors, which lie under the walls and the balls. Each looks like what it does. */
#ifndef CAROM_DRAW_ZONES_H
#define CAROM_DRAW_ZONES_H

#include "draw/painter.h"

#define ATTRACTOR_SIZE 7.0 /* points: the radius of its core */

/* Draws all of a world's that are not raised, in the order of their ids. */
void draw_zones(draw_list *list, const camera *view, const painter *artist, const carom_world *world);

/* Draws those among some walls that are raised. */
void draw_raised_zones(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                       const carom_wall_id *ids, size_t count);

/* Marks one out, which need not be in a world. */
void draw_zone_outline(draw_list *list, const camera *view, const carom_wall_def *wall, color paint);

#endif
