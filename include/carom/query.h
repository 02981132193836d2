/* What is at a point or in a region now. Queries never change the world. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

/* The ball whose surface is nearest to the point, if the point is inside it or within `reach` of it; else
 * CAROM_NO_ID, which is also the answer to arguments that are not finite. */
CAROM_API carom_ball_id carom_ball_at(const carom_world *world, double x, double y, double reach);

/* The same for walls, sensors included. */
CAROM_API carom_wall_id carom_wall_at(const carom_world *world, double x, double y, double reach);

/* A box with rounded corners: the points within `radius` of the box from `min` to `max`. */
typedef struct carom_region {
    carom_vec2 min, max;
    double radius;
} carom_region;

CAROM_API carom_region carom_box_region(carom_vec2 min, carom_vec2 max);

CAROM_API carom_region carom_circle_region(carom_vec2 center, double radius);

/* Finds the balls that touch a region. `count` gets their number, and `ids` the lowest `capacity` of them, in order. */
CAROM_API carom_status carom_query_balls(const carom_world *world, const carom_region *region, carom_ball_id *ids,
                                         size_t capacity, size_t *count);

/* The same for walls, sensors included. */
CAROM_API carom_status carom_query_walls(const carom_world *world, const carom_region *region, carom_wall_id *ids,
                                         size_t capacity, size_t *count);

CAROM_END_DECLS

#endif
