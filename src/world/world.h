/* What the public calls on a world share, with each other and with the folders above. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "base/tuning.h"
#include "detect/predict.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "motion/air.h"
#include "parts/planes.h"
#include "state/check.h"
#include "state/storage.h"
#include <carom/ramp.h>

struct disc;

/* Assigns if `field` is among the `fields` of the calling function. */
#define TAKE_IF(field, target, value) ((fields & (field)) != 0 ? (void)((target) = (value)) : (void)0)

/* Steps `*slot`, which starts at 0, to the next ball that has not been removed. False after the last. */
static inline bool next_live_ball(const carom_world *world, uint32_t *slot)
{
    do {
        ++*slot;
    } while (*slot < world->census.slots && ball_is_removed(&world->balls[*slot]));
    return *slot < world->census.slots;
}

/* Likewise for the walls, without the bounds. */
static inline bool next_live_wall(const carom_world *world, size_t *index)
{
    do {
        ++*index;
    } while (*index < world->walls.count && world->walls.items[*index].removed);
    return *index < world->walls.count;
}

static inline bool has_piles(const carom_world *world)
{
    return world->census.supported + world->census.asleep > 0;
}

static inline bool is_held(const carom_world *world, uint32_t slot)
{
    return (world->balls[slot].flags & BALL_HELD) != 0;
}

/* A ball's position as callers see it: within the period. */
static inline vec2 ball_place(const carom_world *world, uint32_t slot)
{
    return wrap_position(world, ball_position(world, slot));
}

static inline carom_vec3 ball_spin(const carom_world *world, uint32_t slot)
{
    vec2 tumble = tumble_of(world, slot);
    return (carom_vec3){tumble.x, tumble.y, spin_of(world, slot)};
}

/* The owner of a name is a ball's id, or -1 minus a wall's, or this. */
#define NO_NAME_OWNER INT64_MIN

/* Copies a name that nothing but `owner` may have, and makes room for it in the table of names. */
carom_status crm_copy_new_name(carom_world *world, const char *name, int64_t owner, char **copy);

/* Changes an owner's entry in that table, which must have room. Either name may be NULL. */
void crm_rename(carom_world *world, const char *old, const char *name, int64_t owner);

/* Gives the world a table or a playfield, which must be valid, in place of what it has. With neither it has none. */
carom_status crm_set_plane(carom_world *world, const carom_table_def *table, const carom_playfield_def *playfield);

carom_status crm_check_playfield_def(const carom_playfield_def *def);

/* A call that needs the law of forces first makes room for it, which is false if memory ran out. Once nothing else can
 * fail it brings the law in, which is an event of every ball. */
bool crm_reserve_forces(carom_world *world);
void crm_start_forces(carom_world *world);

/* The same for the levels of a playfield, which `what` calls for. The second does nothing for a wall that is not
 * raised.
 */
carom_status crm_check_levels_fit(const carom_world *world, const char *what);
carom_status crm_reserve_levels(carom_world *world, const char *what);
carom_status crm_reserve_levels_for(carom_world *world, const carom_wall_def *def);
void crm_start_levels(carom_world *world);

/* Refuses a place on the playfield that is under something too low. */
carom_status crm_check_headroom(const carom_world *world, const struct disc *shape);

/* These make way for `what`, which cannot go with levels. The first fails if anything uses them, and changes nothing.
 * The second cannot fail after it. */
carom_status crm_check_levels_may_end(carom_world *world, const char *what);
void crm_end_levels(carom_world *world);

/* Whether these fields of a def lift a ball off a playfield. */
static inline bool ball_needs_levels(const carom_world *world, const carom_ball_def *def, uint32_t fields)
{
    return has_playfield(world) && (((fields & CAROM_BALL_HEIGHT) != 0 && def->height != 0) ||
                                    ((fields & CAROM_BALL_VERTICAL_SPEED) != 0 && def->vertical_speed != 0));
}

/* Checks all but the material, the labels and the way that the points lie. */
carom_status crm_check_ramp_def(const carom_ramp_def *def);

/* Refuses a height or a vertical speed among the chosen fields, where balls do not jump. */
carom_status crm_check_may_fly(const carom_world *world, const carom_ball_def *def, uint32_t fields);

/* Whether the chosen fields of a def call for that law. */
bool crm_ball_needs_forces(const carom_ball_def *def, uint32_t fields);

/* Stores those of the chosen fields that are traits, in an up-to-date ball that is not counted. */
void crm_store_traits(carom_world *world, uint32_t slot, const carom_ball_def *def, uint32_t fields);
void crm_read_traits(const carom_world *world, uint32_t slot, carom_ball_def *def);

/* Cuts a ball's tethers. */
void crm_cut_tethers(carom_world *world, uint32_t slot);

/* Checks a whole def against a world, and fills in its length. Its name may be that of `owner`. */
carom_status crm_check_tether_in(const carom_world *world, carom_tether_def *def, carom_tether_id owner);

/* Refuses new bounds in which a tether would reach round. */
carom_status crm_check_tether_lengths(const carom_world *world, const carom_world_def *settings);

/* Gives a whole def the pose and the velocity that its route has now, and checks that it holds together. `aimed` is
 * room for a copy of a new route to a target, or NULL if the route is not new. `subject` is NULL for a new wall. */
carom_status crm_prepare_wall(const carom_world *world, const wall *subject, carom_wall_def *def, carom_route *aimed);

/* Adding, changing or removing a zone goes between these two. The grid must be ready, and there must be room for the
 * law of forces if it is needed. */
void crm_begin_zone_change(carom_world *world, const carom_wall_def *before, const carom_wall_def *after);
void crm_end_zone_change(carom_world *world, const wall *zone, bool did_attract);

/* Allocates the optional arrays that the chosen fields of a def call for. False if memory ran out. */
bool crm_need_arrays_for(carom_world *world, const carom_ball_def *def, uint32_t fields);

/* Refuses a world that is not measuring. */
carom_status crm_check_measuring(const carom_world *world);

/* Refuses more balls than a world may have. */
carom_status crm_check_ball_count(const carom_world *world, size_t extra);

/* Stores a valid free ball, but for its name, in room that is reserved. Returns its slot. */
uint32_t crm_append_ball(carom_world *world, const carom_ball_def *def);

/* Enters the balls from `first` on in the indexes and in the sensors, and predicts for them. */
void crm_announce_balls(carom_world *world, uint32_t first);

carom_status crm_find_wall(const carom_world *world, carom_wall_id id, wall **found);

/* Refuses a wall that reaches over too many periods of periodic bounds. */
carom_status crm_check_wall_span(const carom_world_def *settings, const wall *subject, const wall_piece *pieces);

/* Adds all of these walls or none. The defs must be valid and fit for
 * crm_plan_room_for_walls(), with names that differ, and are used up. On success the first owns `part`, if any. */
carom_status crm_add_walls(carom_world *world, carom_wall_def *defs, size_t count, mechanism *part, wall **first);

/* Makes room for so many more walls, of so many pieces in all. */
carom_status crm_reserve_walls(carom_world *world, size_t count, size_t piece_count);

/* Stores a wall in that room, with the def that it now owns. It is yet to be shaped. */
wall *crm_append_wall(carom_world *world, const carom_wall_def *owned, carom_wall_id id);

#endif
