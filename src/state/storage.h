/* The stored parts of a world: making room in them, finding by id, closing up holes, copying and freeing. */
#ifndef CAROM_STATE_STORAGE_H
#define CAROM_STATE_STORAGE_H

#include "state/state.h"

/* An empty world with these settings, which must be valid and are yet to be derived; NULL if memory ran out. */
carom_world *crm_new_world(const carom_world_def *settings);

/* Frees the stored state and the indexes, and leaves the world itself. */
void crm_free_storage(carom_world *world);

bool crm_reserve_balls(carom_world *world, size_t extra);
/* Whether the allocator has room for so many more balls and their indexes, without keeping it. Finding places for
 * millions takes long, so this is asked first. */
bool crm_could_hold_balls(carom_world *world, size_t extra);

bool crm_need_labels(carom_world *world);
bool crm_need_courses(carom_world *world);
bool crm_need_traits(carom_world *world);
bool crm_need_journeys(carom_world *world);
bool crm_need_supports(carom_world *world);
/* With the courses and the supports, since any ride may end in the solver. */
bool crm_need_rides(carom_world *world);

/* Sets a ball's flags from its details, and counts it. `sign` is 1, or -1 to take it out of the counts again. */
void crm_count_ball(carom_world *world, uint32_t slot, int sign);

/* Puts all of a ball into another slot. */
void crm_move_ball(carom_world *world, uint32_t from, uint32_t to);

/* For a clone, whose table of names has room. After a failure it can still be destroyed. */
bool crm_copy_balls(carom_world *copy, const carom_world *world);
bool crm_copy_walls(carom_world *copy, const carom_world *world);
bool crm_copy_actions(carom_world *copy, const carom_world *world);

bool crm_copy_tethers(carom_world *copy, const carom_world *world);

void crm_free_balls(carom_world *world);
void crm_free_tethers(carom_world *world);

/* The tether with an id, or NULL. */
tether *crm_tether_by_id(const carom_world *world, carom_tether_id id);

/* Stores a valid tether, with a copy of its name, between balls that are there. The world must have its traits. NULL if
 * memory ran out. */
tether *crm_append_tether(carom_world *world, const carom_tether_def *def, carom_tether_id id);

/* Takes a tether off its balls and frees its name. The places of tethers may change. */
void crm_drop_tether(carom_world *world, tether *tie);

/* Counts a rod at its balls. `sign` is 1, or -1 to take it out of the counts again. */
void crm_count_rod(carom_world *world, const tether *tie, int sign);

/* Puts the latest wall on the lists of zones and attractors, if it is one; or makes those lists afresh. */
void crm_list_zone(carom_world *world, wall *latest);
void crm_list_zones(carom_world *world);

/* The slot of a ball, or 0. */
uint32_t crm_slot_of(const carom_world *world, carom_ball_id id);

/* The wall with an id, or NULL. */
wall *crm_wall_by_id(const carom_world *world, carom_wall_id id);

/* Closes up the holes that removed balls left, once they are the greater part. Slots change. */
void crm_tidy_balls(carom_world *world);

/* Closes up the holes that removed walls left, and gives `resized` (unless NULL) so many pieces, whose shapes are yet
 * to be set. The places of walls and pieces change.
 * `first`, unless NULL, is called on that wall once nothing can fail, before anything has changed. */
bool crm_repack_walls(carom_world *world, wall *resized, size_t piece_count,
                      void (*first)(carom_world *, const wall *));

/* Lists the walls that are busy, and finds the first end of a leg. There must be room for them all. */
void crm_list_moving_walls(carom_world *world);

/* Follows a change of the time at which a wall is due. `walls.moving` must have room for it. */
void crm_retime_wall(carom_world *world, wall *subject);

/* Frees the balls' labels, and all names but those of zones. */
void crm_drop_labels(carom_world *world);

void crm_forget_pocketed(carom_world *world);

void crm_forget_actions(carom_world *world);

void crm_free_action(memory *heap, carom_action *action);

/* Makes `copy` own copies of all that it points to, or on failure nothing. */
bool crm_copy_wall_def(memory *heap, const carom_wall_def *def, carom_wall_def *copy);
void crm_free_wall_def(memory *heap, carom_wall_def *def);

/* A copy that owns all it points to, or NULL.  */
carom_action *crm_copy_action(memory *heap, const carom_action *action);

/* Makes room for so many more. */
bool crm_reserve_sensings(carom_world *world, size_t extra);
void crm_add_sensing(carom_world *world, sensing pair);
void crm_remove_sensing(carom_world *world, sensing pair);

/* Whether a ball touches any of a run of pieces. */
bool crm_senses_any(const carom_world *world, uint32_t slot, uint32_t first_piece, uint32_t count);

/* The next zone that a ball is in, in the order of their ids: after `last`, or with NULL the first. */
wall *crm_next_zone_of(const carom_world *world, uint32_t slot, const wall *last);

static inline bool is_sensed(const carom_world *world, uint32_t slot, uint32_t piece_index)
{
    return crm_senses_any(world, slot, piece_index, 1);
}

#endif
