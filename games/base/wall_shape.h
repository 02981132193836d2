/* Where a wall is in the world, whatever its shape and however it has been moved and turned. */
#ifndef CAROM_GAMES_BASE_WALL_SHAPE_H
#define CAROM_GAMES_BASE_WALL_SHAPE_H

#include "games/base/geometry.h"

#include <carom/wall.h>

#define MOST_TRACE_POINTS 13

/* True for a circle, an arc or a ring. */
bool wall_is_round(const carom_wall_def *wall);

bool wall_is_moving(const carom_wall_def *wall);

bool wall_is_attractor(const carom_wall_def *wall);

/* The points that place a wall: a round one's centre, a chain's corners, or else its two ends. */
size_t wall_point_count(const carom_wall_def *wall);
point wall_point(const carom_wall_def *wall, size_t index);

/* The mean of those points. */
point wall_middle(const carom_wall_def *wall);

/* The radius of a round wall, or of one end of a capsule; else 0. */
double wall_radius_at(const carom_wall_def *wall, size_t index);

/* The angle that a round wall spans. */
double wall_sweep(const carom_wall_def *wall);

/* The box round the wall, and round all that it sweeps if it turns. */
rect wall_extent(const carom_wall_def *wall);

/* The same, wherever its route takes it. */
rect wall_range(const carom_wall_def *wall);

/* The offsets that a route joins with straight lines, and 0 of them if the wall has none. */
size_t route_stop_count(const carom_wall_def *wall);
point route_stop(const carom_wall_def *wall, size_t index);

/* How far a place is inside the edge of a polygon; negative outside it. */
double depth_in_polygon(const point *corners, size_t count, point place);

/* Writes points along a segment, an arc or a short chain, and returns their number: 0 for other walls. */
size_t trace_wall(const carom_wall_def *wall, point trace[MOST_TRACE_POINTS]);

/* The same for a zone, or for a wall that is a closed chain. */
double depth_in_zone(const carom_wall_def *zone, point place);

#endif
