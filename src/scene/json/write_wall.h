/* A wall as JSON. */
#ifndef CAROM_SCENE_WRITE_WALL_H
#define CAROM_SCENE_WRITE_WALL_H

#include "scene/common/writer.h"

#include <carom/wall.h>

/* Writes an object. With `apply_pose`, the shape is written where its pose puts it, and the pose is left out,
 * unless the wall has a route or a hinge. */
void crs_write_wall(writer *out, const carom_wall_def *wall, bool apply_pose);

/* The chosen fields, as members of the open object. */
void crs_write_wall_changes(writer *out, const carom_wall_def *wall, uint32_t fields);

#endif
