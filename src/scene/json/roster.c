#include "scene/json/roster.h"

#include "scene/common/failure.h"
#include "scene/common/id_list.h"

#include <carom/pinball.h>

#include <stdlib.h>
#include <string.h>

/* An entry is empty if its name is NULL. One in `by_name` stands only while its holder's has this very pointer. */
typedef struct naming {
    const char *name;
    thing holder;
} naming;

/* Marks in `by_holder`, known by their addresses. */
static const char REMOVED[] = "removed";
static const char UNNAMED[] = "unnamed";

#define PART_FIELDS \
    (CAROM_WALL_RESTITUTION | CAROM_WALL_FRICTION | CAROM_WALL_COLOR | CAROM_WALL_USER_DATA | CAROM_WALL_NAME)

static carom_status look_for_pockets(roster *cast)
{
    id_list walls = {0};
    carom_status status = crs_list_walls(cast->world, &walls);
    for (size_t i = 0; status == CAROM_OK && i < walls.count && !cast->loses_balls; i++) {
        carom_wall_def wall;
        status = carom_get_wall(cast->world, walls.ids[i], &wall);
        cast->loses_balls = status == CAROM_OK && (wall.pocket || wall.part == CAROM_PART_DRAIN);
    }
    free(walls.ids);
    return status;
}

carom_status crs_begin_roster(roster *cast, const carom_world *world, size_t action_count)
{
    *cast = (roster){.world = world,
                     .next_ids = {carom_next_ball_id(world), carom_next_wall_id(world)},
                     .capacity = 2 * action_count + 1};
    cast->by_name = calloc(cast->capacity, sizeof(naming));
    cast->by_holder = calloc(cast->capacity, sizeof(naming));
    return cast->by_name && cast->by_holder ? look_for_pockets(cast) : OUT_OF_MEMORY();
}

void crs_end_roster(roster *cast)
{
    free(cast->by_name);
    free(cast->by_holder);
}

static uint64_t stir(uint64_t hash, uint64_t more)
{
    hash = (hash + more) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static bool is_same(thing a, thing b)
{
    return a.id == b.id && a.is_wall == b.is_wall;
}

/* Each of these gives the entry, or the empty one where it belongs. */
static naming *entry_for_holder(const roster *cast, thing holder)
{
    size_t slot = (size_t)(stir(stir(0, (uint64_t)holder.id), holder.is_wall) % cast->capacity);
    while (cast->by_holder[slot].name && !is_same(cast->by_holder[slot].holder, holder)) {
        slot = (slot + 1) % cast->capacity;
    }
    return &cast->by_holder[slot];
}

static naming *entry_for_name(const roster *cast, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) {
        hash = stir(hash, (unsigned char)*at);
    }
    size_t slot = (size_t)(hash % cast->capacity);
    while (cast->by_name[slot].name && strcmp(cast->by_name[slot].name, name) != 0) {
        slot = (slot + 1) % cast->capacity;
    }
    return &cast->by_name[slot];
}

thing crs_roster_find(const roster *cast, const char *name)
{
    const naming *entry = entry_for_name(cast, name);
    if (entry->name && entry_for_holder(cast, entry->holder)->name == entry->name) {
        return entry->holder;
    }
    thing original = {false, carom_find_ball(cast->world, name)};
    if (original.id == CAROM_NO_ID) {
        original = (thing){true, carom_find_wall(cast->world, name)};
    }
    bool stands = original.id != CAROM_NO_ID && !entry_for_holder(cast, original)->name;
    return stands ? original : (thing){false, CAROM_NO_ID};
}

static bool exists(const roster *cast, thing target)
{
    const char *change = entry_for_holder(cast, target)->name;
    if (change) {
        return change != REMOVED;
    }
    carom_ball_def ball;
    carom_wall_def wall;
    return (target.is_wall ? carom_get_wall(cast->world, target.id, &wall)
                           : carom_get_ball(cast->world, target.id, &ball)) == CAROM_OK;
}

static carom_status give_name(roster *cast, thing target, const char *name)
{
    if (name) {
        thing holder = crs_roster_find(cast, name);
        bool may_be_gone = cast->loses_balls && !holder.is_wall;
        if (holder.id != CAROM_NO_ID && !is_same(holder, target) && !may_be_gone) {
            return CAROM_INVALID;
        }
        *entry_for_name(cast, name) = (naming){name, target};
    }
    *entry_for_holder(cast, target) = (naming){name ? name : UNNAMED, target};
    return CAROM_OK;
}

static carom_status check_target(const carom_world *world, const carom_action *action, thing target)
{
    if (action->type == CAROM_ACTION_STRIKE) {
        return carom_check_strike(world, action->strike) == CAROM_OK ? CAROM_OK : CAROM_BAD_DATA;
    }
    carom_wall_def wall;
    carom_part_type part =
        target.is_wall && carom_get_wall(world, target.id, &wall) == CAROM_OK ? wall.part : CAROM_PART_NONE;
    bool has_button = part == CAROM_PART_FLIPPER || part == CAROM_PART_PLUNGER || part == CAROM_PART_KICKER ||
                      part == CAROM_PART_DROP_TARGET;
    if ((action->type == CAROM_ACTION_PRESS || action->type == CAROM_ACTION_RELEASE) && !has_button) {
        return FAIL(CAROM_BAD_DATA,
                    "its target is a %s, but only a flipper, a plunger, a kicker or a drop target can "
                    "be pressed or released",
                    part == CAROM_PART_NONE ? "plain wall" : carom_part_type_name(part));
    }
    if (action->type == CAROM_ACTION_SET_WALL && part != CAROM_PART_NONE && action->fields & ~(uint32_t)PART_FIELDS) {
        return FAIL(CAROM_BAD_DATA,
                    "its target is a %s, of which only the name, color, user_data, restitution and "
                    "friction can be set",
                    carom_part_type_name(part));
    }
    return CAROM_OK;
}

carom_status crs_roster_apply(roster *cast, const carom_action *action, int64_t *id)
{
    *id = CAROM_NO_ID;
    if (action->type == CAROM_ACTION_SET_GRAVITY) {
        return CAROM_OK;
    }
    if (action->type == CAROM_ACTION_NUDGE || action->type == CAROM_ACTION_CLEAR_TILT) {
        carom_playfield_def playfield;
        return carom_get_playfield(cast->world, &playfield) == CAROM_OK
                   ? CAROM_OK
                   : FAIL(CAROM_BAD_DATA, "it needs a playfield, and the scene has none");
    }
    if (action->type == CAROM_ACTION_ADD_WALL ||
        (action->type == CAROM_ACTION_SET_WALL && action->fields & CAROM_WALL_POCKET)) {
        cast->loses_balls = cast->loses_balls || action->wall->pocket;
    }
    bool is_wall = crs_acts_on_wall(action->type);
    if (action->type == CAROM_ACTION_ADD_BALL || action->type == CAROM_ACTION_ADD_WALL) {
        CHECK(give_name(cast, (thing){is_wall, cast->next_ids[is_wall]},
                        is_wall ? action->wall->name : action->ball->name));
        *id = cast->next_ids[is_wall]++;
        return CAROM_OK;
    }
    thing target = action->name ? crs_roster_find(cast, action->name) : (thing){is_wall, action->id};
    if (target.is_wall != is_wall || !exists(cast, target)) {
        return CAROM_NOT_FOUND;
    }
    CHECK(check_target(cast->world, action, target));
    bool is_set = action->type == CAROM_ACTION_SET_BALL || action->type == CAROM_ACTION_SET_WALL;
    if (action->type == CAROM_ACTION_REMOVE_BALL || action->type == CAROM_ACTION_REMOVE_WALL) {
        *entry_for_holder(cast, target) = (naming){REMOVED, target};
    } else if (is_set && action->fields & (is_wall ? CAROM_WALL_NAME : CAROM_BALL_NAME)) {
        CHECK(give_name(cast, target, is_wall ? action->wall->name : action->ball->name));
    }
    *id = target.id;
    return CAROM_OK;
}
