#include "scene/json/roster.h"

#include "scene/common/failure.h"
#include "scene/common/id_list.h"

#include <carom/pinball.h>

#include <stdlib.h>
#include <string.h>

/* An entry of either hash table; it is empty if its name is NULL. Entries are never deleted, so one in `by_name` is out
 * of date unless its holder's entry in `by_holder` has the same `name` pointer. */
typedef struct naming {
    const char *name;
    entity holder;
} naming;

/* These stand in `by_holder` in place of a name, and are compared by address. */
static const char REMOVED[] = "removed";
static const char UNNAMED[] = "unnamed";

#define PART_FIELDS \
    (CAROM_WALL_RESTITUTION | CAROM_WALL_FRICTION | CAROM_WALL_COLOR | CAROM_WALL_USER_DATA | CAROM_WALL_NAME)

static carom_status note_pockets(roster *names)
{
    id_list walls = {0};
    carom_status status = crs_list_walls(names->world, &walls);
    for (size_t i = 0; status == CAROM_OK && i < walls.count && !names->loses_balls; i++) {
        carom_wall_def wall;
        status = carom_get_wall(names->world, walls.ids[i], &wall);
        names->loses_balls = status == CAROM_OK && wall.pocket;
    }
    free(walls.ids);
    return status;
}

carom_status crs_begin_roster(roster *names, const carom_world *world, size_t action_count)
{
    *names = (roster){.world = world,
                      .next_ids = {carom_next_ball_id(world), carom_next_wall_id(world)},
                      .capacity = 2 * action_count + 1};
    names->by_name = calloc(names->capacity, sizeof(naming));
    names->by_holder = calloc(names->capacity, sizeof(naming));
    return names->by_name && names->by_holder ? note_pockets(names) : OUT_OF_MEMORY();
}

void crs_end_roster(roster *names)
{
    free(names->by_name);
    free(names->by_holder);
}

static uint64_t mix_hash(uint64_t hash, uint64_t more)
{
    hash = (hash + more) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static bool is_same(entity a, entity b)
{
    return a.id == b.id && a.is_wall == b.is_wall;
}

/* Each of these gives the entry, or the empty one where it belongs. */
static naming *entry_for_holder(const roster *names, entity holder)
{
    size_t slot = (size_t)(mix_hash(mix_hash(0, (uint64_t)holder.id), holder.is_wall) % names->capacity);
    while (names->by_holder[slot].name && !is_same(names->by_holder[slot].holder, holder)) {
        slot = (slot + 1) % names->capacity;
    }
    return &names->by_holder[slot];
}

static naming *entry_for_name(const roster *names, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) {
        hash = mix_hash(hash, (unsigned char)*at);
    }
    size_t slot = (size_t)(hash % names->capacity);
    while (names->by_name[slot].name && strcmp(names->by_name[slot].name, name) != 0) {
        slot = (slot + 1) % names->capacity;
    }
    return &names->by_name[slot];
}

entity crs_roster_find(const roster *names, const char *name)
{
    const naming *entry = entry_for_name(names, name);
    if (entry->name && entry_for_holder(names, entry->holder)->name == entry->name) {
        return entry->holder;
    }
    entity original = {false, carom_find_ball(names->world, name)};
    if (original.id == CAROM_NO_ID) {
        original = (entity){true, carom_find_wall(names->world, name)};
    }
    bool is_unchanged = original.id != CAROM_NO_ID && !entry_for_holder(names, original)->name;
    return is_unchanged ? original : (entity){false, CAROM_NO_ID};
}

static bool exists(const roster *names, entity target)
{
    const char *change = entry_for_holder(names, target)->name;
    if (change) {
        return change != REMOVED;
    }
    carom_ball_def ball;
    carom_wall_def wall;
    return (target.is_wall ? carom_get_wall(names->world, target.id, &wall)
                           : carom_get_ball(names->world, target.id, &ball)) == CAROM_OK;
}

static carom_status give_name(roster *names, entity target, const char *name)
{
    if (name) {
        entity holder = crs_roster_find(names, name);
        bool may_be_gone = names->loses_balls && !holder.is_wall;
        if (holder.id != CAROM_NO_ID && !is_same(holder, target) && !may_be_gone) {
            return CAROM_INVALID;
        }
        *entry_for_name(names, name) = (naming){name, target};
    }
    *entry_for_holder(names, target) = (naming){name ? name : UNNAMED, target};
    return CAROM_OK;
}

static carom_status check_target(const carom_world *world, const carom_action *action, entity target)
{
    if (action->type == CAROM_ACTION_STRIKE) {
        return carom_check_strike(world, action->strike) == CAROM_OK ? CAROM_OK : CAROM_BAD_DATA;
    }
    carom_wall_def wall;
    carom_part_type part =
        target.is_wall && carom_get_wall(world, target.id, &wall) == CAROM_OK ? wall.part : CAROM_PART_NONE;
    bool has_button = carom_part_field_use(part, "pressed") != CAROM_FIELD_UNUSED;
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

carom_status crs_roster_apply(roster *names, const carom_action *action, int64_t *id)
{
    *id = CAROM_NO_ID;
    if (action->type == CAROM_ACTION_SET_GRAVITY) {
        return CAROM_OK;
    }
    if (action->type == CAROM_ACTION_NUDGE || action->type == CAROM_ACTION_CLEAR_TILT) {
        carom_playfield_def playfield;
        return carom_get_playfield(names->world, &playfield) == CAROM_OK
                   ? CAROM_OK
                   : FAIL(CAROM_BAD_DATA, "it needs a playfield, and the scene has none");
    }
    if (action->type == CAROM_ACTION_ADD_WALL ||
        (action->type == CAROM_ACTION_SET_WALL && action->fields & CAROM_WALL_POCKET)) {
        names->loses_balls = names->loses_balls || action->wall->pocket;
    }
    bool is_wall = crs_acts_on_wall(action->type);
    if (action->type == CAROM_ACTION_ADD_BALL || action->type == CAROM_ACTION_ADD_WALL) {
        CHECK(give_name(names, (entity){is_wall, names->next_ids[is_wall]},
                        is_wall ? action->wall->name : action->ball->name));
        *id = names->next_ids[is_wall]++;
        return CAROM_OK;
    }
    entity target = action->name ? crs_roster_find(names, action->name) : (entity){is_wall, action->id};
    if (target.is_wall != is_wall || !exists(names, target)) {
        return CAROM_NOT_FOUND;
    }
    CHECK(check_target(names->world, action, target));
    bool is_set = action->type == CAROM_ACTION_SET_BALL || action->type == CAROM_ACTION_SET_WALL;
    if (action->type == CAROM_ACTION_REMOVE_BALL || action->type == CAROM_ACTION_REMOVE_WALL) {
        *entry_for_holder(names, target) = (naming){REMOVED, target};
    } else if (is_set && action->fields & (is_wall ? CAROM_WALL_NAME : CAROM_BALL_NAME)) {
        CHECK(give_name(names, target, is_wall ? action->wall->name : action->ball->name));
    }
    *id = target.id;
    return CAROM_OK;
}
