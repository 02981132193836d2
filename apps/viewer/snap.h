/* Snapping to round numbers, and to the ends of walls. */
#ifndef CAROM_VIEWER_SNAP_H
#define CAROM_VIEWER_SNAP_H

#include "viewer/state.h"

/* The spacing of the grid at this zoom. */
double snap_step(const viewer *self);

/* These leave their value as it is if snapping is off. */
double snapped_length(const viewer *self, double length);
point snapped_to_grid(const viewer *self, point place);
point snapped_velocity(const viewer *self, point velocity, double seconds_drawn);

/* To the end of a wall other than `except` if one is near, and else to the grid. */
point snapped_to_walls(const viewer *self, point place, carom_wall_id except);

#endif
