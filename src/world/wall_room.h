/* What a wall that appears, jumps or goes does to the balls along it. */
#ifndef CAROM_WORLD_WALL_ROOM_H
#define CAROM_WORLD_WALL_ROOM_H

#include "world/room.h"

/* Plans room for the balls that valid defs, with their pivots filled in, would overlap. Several must stand still, and
 * agree in their layers and sidedness. They replace `old`, unless NULL. */
carom_status crm_plan_room_for_walls(carom_world *world, const carom_wall_def *defs, size_t count, const wall *old,
                                     room_plan *plan);

/* Once the wall is in its new place: carries out that plan, and brings what a sensor touches in step. */
void crm_land_wall(carom_world *world, const wall *subject, const room_plan *plan);

#endif
