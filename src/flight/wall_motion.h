/* Moving walls: their legs, and stopping them. */
#ifndef CAROM_FLIGHT_WALL_MOTION_H
#define CAROM_FLIGHT_WALL_MOTION_H

#include "state/storage.h"

/* A wall's def with its pose as of now. */
carom_wall_def crm_wall_now(const carom_world *world, const wall *subject);

/* A change to a wall goes between these two. The first stores its pose as of now and takes it out of the index. The
 * second shapes it, starts a leg, and tells the balls near its way. `moving_walls` must have room for it. */
void crm_begin_wall_change(carom_world *world, wall *subject);
void crm_end_wall_change(carom_world *world, wall *subject);

/* Goes through the walls that are due now, the last first, and returns NULL after them. `cursor` starts as
 * FIRST_DUE_WALL. They may be changed meanwhile. */
wall *crm_next_due_wall(const carom_world *world, set_key *cursor);
#define FIRST_DUE_WALL ((set_key){-INFINITY, 0})

/* Makes a part, or every flipper, due now. */
void crm_prompt_part(carom_world *world, wall *subject);
void crm_prompt_flippers(carom_world *world);

/* Starts the next leg of each wall whose leg ends now. */
void crm_end_legs(carom_world *world);

/* Stops the wall of a piece that would crush a ball (or 0), unless it stands still already. */
void crm_jam_wall(carom_world *world, uint32_t piece_index, uint32_t slot);

#endif
