/* The keys of a wall's route and of its hinge, both read and saved. */
#ifndef CAROM_SCENE_WALL_MOTION_H
#define CAROM_SCENE_WALL_MOTION_H

#include "scene/common/writer.h"
#include "scene/json/read.h"

/* Each of these two comes after the wall's `offset` and `velocity` have been read, and the hinge after the route. */
carom_status crs_read_route(members *keys, wall_reading *wall);
carom_status crs_read_hinge(members *keys, wall_reading *wall);

/* The fields that the wall's route stands for, which are not written beside it. */
uint32_t crs_fields_of_route(const carom_wall_def *wall);

/* Each writes members of the open object; for NULL, the one that takes a route or a hinge away. */
void crs_write_route(writer *out, const carom_route *route);
void crs_write_hinge(writer *out, const carom_hinge *hinge);

#endif
