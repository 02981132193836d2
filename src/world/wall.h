/* What the rest of the library needs of wall.c. */
#ifndef CAROM_WORLD_WALL_H
#define CAROM_WORLD_WALL_H

#include "state/state.h"

/* Refuses a wall that reaches over too many periods of periodic bounds. */
carom_status crm_check_wall_span(const carom_world_def *settings, const wall *subject, const wall_piece *parts);

carom_status crm_find_wall(const carom_world *world, carom_wall_id id, wall **found);

/* Adds all of these walls or none. The defs must be valid and fit for crm_plan_room_for_walls(), with names that
 * differ, and are used up. On success the first owns `part`, which may be NULL. */
carom_status crm_add_walls(carom_world *world, carom_wall_def *defs, size_t count, mechanism *part, wall **first);

/* Makes room for so many more walls, of so many pieces in all. */
carom_status crm_reserve_walls(carom_world *world, size_t count, size_t piece_count);

/* Stores a wall in that room, with the def that it now owns. It is yet to be shaped. */
wall *crm_append_wall(carom_world *world, const carom_wall_def *owned, carom_wall_id id);

#endif
