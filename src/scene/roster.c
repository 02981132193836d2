#include "scene/roster.h"

#include "scene/failure.h"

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

carom_status crs_begin_roster(roster *cast, const carom_world *world, size_t action_count)
{
    *cast = (roster){.world = world,
                     .next_ids = {carom_next_ball_id(world), carom_next_wall_id(world)},
                     .capacity = 2 * action_count + 1};
    cast->by_name = calloc(cast->capacity, sizeof(naming));
    cast->by_holder = calloc(cast->capacity, sizeof(naming));
    return cast->by_name && cast->by_holder ? CAROM_OK : OUT_OF_MEMORY();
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
        if (holder.id != CAROM_NO_ID && !is_same(holder, target)) {
            return CAROM_INVALID;
        }
        *entry_for_name(cast, name) = (naming){name, target};
    }
    *entry_for_holder(cast, target) = (naming){name ? name : UNNAMED, target};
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
        *entry_for_holder(cast, target) = (naming){REMOVED, target};
    } else if (action->fields & (is_wall ? CAROM_WALL_NAME : CAROM_BALL_NAME)) {
        CHECK(give_name(cast, target, is_wall ? action->wall->name : action->ball->name));
    }
    *id = target.id;
    return CAROM_OK;
}
