/* Every ball of a world as arrays, in the order of their ids. */
#ifndef CAROM_SCENE_BALL_COLUMNS_H
#define CAROM_SCENE_BALL_COLUMNS_H

#include <carom/ball.h>

/* Reads the ids, positions, velocities, radii and masses, and the unwrapped positions if the world is measuring.
 * `capacity` is the number of balls. The caller frees the columns, whatever the status. */
carom_status crs_read_columns(const carom_world *world, carom_ball_arrays *balls);

void crs_free_columns(carom_ball_arrays *balls);

#endif
