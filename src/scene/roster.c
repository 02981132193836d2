#include "scene/roster.h"

#include "scene/failure.h"

#include <stdlib.h>
#include <string.h>

/* It stands only while its holder's entry in `changes` is this very pointer. */
typedef struct given_name {
    const char *name;
    thing holder;
} given_name;

/* Marks in `changes`, known by their addresses. */
static const char REMOVED[] = "removed";
static const char UNNAMED[] = "unnamed";

carom_status crs_begin_roster(roster *cast, const carom_world *world, size_t action_count)
{
    *cast = (roster){.world = world,
                     .next_ids = {carom_next_ball_id(world), carom_next_wall_id(world)},
                     .capacity = 2 * action_count + 1};
    cast->entries = calloc(cast->capacity, sizeof *cast->entries);
    for (size_t kind = 0; kind < 2; kind++) {
        cast->changes[kind] = calloc((size_t)cast->next_ids[kind] + action_count + 1, sizeof *cast->changes[kind]);
    }
    return cast->entries && cast->changes[0] && cast->changes[1] ? CAROM_OK : OUT_OF_MEMORY();
}

void crs_end_roster(roster *cast)
{
    free(cast->entries);
    free(cast->changes[0]);
    free(cast->changes[1]);
}

static const char **change_of(const roster *cast, thing target)
{
    return &cast->changes[target.is_wall][target.id];
}

/* The entry of a name, or the empty one where it belongs. */
static given_name *entry_of(const roster *cast, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) {
        hash = (hash + (unsigned char)*at) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    size_t slot = (size_t)(hash % cast->capacity);
    while (cast->entries[slot].name && strcmp(cast->entries[slot].name, name) != 0) {
        slot = (slot + 1) % cast->capacity;
    }
    return &cast->entries[slot];
}

thing crs_roster_find(const roster *cast, const char *name)
{
    const given_name *entry = entry_of(cast, name);
    if (entry->name && *change_of(cast, entry->holder) == entry->name) {
        return entry->holder;
    }
    thing original = {false, carom_find_ball(cast->world, name)};
    if (original.id == CAROM_NO_ID) {
        original = (thing){true, carom_find_wall(cast->world, name)};
    }
    return original.id != CAROM_NO_ID && !*change_of(cast, original) ? original : (thing){false, CAROM_NO_ID};
}

static bool exists(const roster *cast, thing target)
{
    if (target.id < 0 || target.id >= cast->next_ids[target.is_wall]) {
        return false;
    }
    if (*change_of(cast, target)) {
        return *change_of(cast, target) != REMOVED;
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
        if (holder.id != CAROM_NO_ID && (holder.id != target.id || holder.is_wall != target.is_wall)) {
            return CAROM_INVALID;
        }
        *entry_of(cast, name) = (given_name){name, target};
    }
    *change_of(cast, target) = name ? name : UNNAMED;
    return CAROM_OK;
}

carom_status crs_roster_apply(roster *cast, const carom_action *action, int64_t *id)
{
    *id = CAROM_NO_ID;
    if (action->type == CAROM_ACTION_SET_GRAVITY) {
        return CAROM_OK;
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
    if (action->type == CAROM_ACTION_REMOVE_BALL || action->type == CAROM_ACTION_REMOVE_WALL) {
        *change_of(cast, target) = REMOVED;
    } else if (action->fields & (is_wall ? CAROM_WALL_NAME : CAROM_BALL_NAME)) {
        CHECK(give_name(cast, target, is_wall ? action->wall->name : action->ball->name));
    }
    *id = target.id;
    return CAROM_OK;
}
