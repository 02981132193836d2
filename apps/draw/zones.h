/* Zones and attractors, which lie under the walls and the balls. Each looks like what it does. */
#ifndef CAROM_DRAW_ZONES_H
#define CAROM_DRAW_ZONES_H

#include "draw/painter.h"

#define ATTRACTOR_SIZE 7.0 /* points: the radius of its core */

/* Draws all of a world's, in the order of their ids. */
void draw_zones(draw_list *list, const camera *view, const painter *artist, const carom_world *world);

/* Draws one that need not be in the world, and so without a portal's other end. `light` is as for draw_wall(). */
void draw_zone(draw_list *list, const camera *view, const carom_world *world, const carom_wall_def *wall, double light);

#endif
