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
    size_t detail; /* in `by_holder`: its place in `details`, from 1; 0 if it has none */
    bool had_zone; /* in `by_name` */
} naming;

typedef union detail {
    zone_state zone;
    carom_ball_id ends[2]; /* of a tether */
} detail;

/* These stand in `by_holder` in place of a name, and are compared by address. */
static const char REMOVED[] = "removed";
static const char UNNAMED[] = "unnamed";

#define PART_FIELDS \
    (CAROM_WALL_RESTITUTION | CAROM_WALL_FRICTION | CAROM_WALL_COLOR | CAROM_WALL_USER_DATA | CAROM_WALL_NAME)

entity_kind crs_kind_of_action(carom_action_type type)
{
    if (type == CAROM_ACTION_ADD_TETHER || type == CAROM_ACTION_REMOVE_TETHER || type == CAROM_ACTION_SET_TETHER) {
        return ENTITY_TETHER;
    }
    bool is_wall = type == CAROM_ACTION_ADD_WALL || type == CAROM_ACTION_REMOVE_WALL || type == CAROM_ACTION_SET_WALL ||
                   type == CAROM_ACTION_PRESS || type == CAROM_ACTION_RELEASE;
    return is_wall ? ENTITY_WALL : ENTITY_BALL;
}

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
                      .next_ids = {carom_next_ball_id(world), carom_next_wall_id(world), carom_next_tether_id(world)},
                      .capacity = 2 * action_count + 1};
    names->by_name = calloc(names->capacity, sizeof(naming));
    names->by_holder = calloc(names->capacity, sizeof(naming));
    return names->by_name && names->by_holder ? note_pockets(names) : OUT_OF_MEMORY();
}

void crs_end_roster(roster *names)
{
    free(names->by_name);
    free(names->by_holder);
    free(names->details.bytes);
}

static uint64_t mix_hash(uint64_t hash, uint64_t more)
{
    hash = (hash + more) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static bool is_same(entity a, entity b)
{
    return a.id == b.id && a.kind == b.kind;
}

/* Each of these gives the entry, or the empty one where it belongs. */
static naming *entry_for_holder(const roster *names, entity holder)
{
    size_t slot = (size_t)(mix_hash(mix_hash(0, (uint64_t)holder.id), holder.kind) % names->capacity);
    while (names->by_holder[slot].name && !is_same(names->by_holder[slot].holder, holder)) {
        slot = (slot + 1) % names->capacity;
    }
    return &names->by_holder[slot];
}

static naming *entry_for_name(const roster *names, entity_kind kind, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) {
        hash = mix_hash(hash, (unsigned char)*at);
    }
    size_t slot = (size_t)(hash % names->capacity);
    while (names->by_name[slot].name &&
           (strcmp(names->by_name[slot].name, name) != 0 ||
            (names->by_name[slot].holder.kind == ENTITY_TETHER) != (kind == ENTITY_TETHER))) {
        slot = (slot + 1) % names->capacity;
    }
    return &names->by_name[slot];
}

/* NULL if it has none. */
static const detail *detail_of(const roster *names, const naming *entry)
{
    return entry->detail > 0 ? (const detail *)(const void *)names->details.bytes + entry->detail - 1 : NULL;
}

static bool has_tether(const roster *names, const naming *entry, carom_tether_id id)
{
    const detail *added = detail_of(names, entry);
    carom_tether_def tether = carom_tether_defaults();
    if (added) {
        tether.ball = added->ends[0];
        tether.other = added->ends[1];
    } else if (carom_get_tether(names->world, id, &tether) != CAROM_OK) {
        return false;
    }
    return entry_for_holder(names, (entity){ENTITY_BALL, tether.ball})->name != REMOVED &&
           entry_for_holder(names, (entity){ENTITY_BALL, tether.other})->name != REMOVED;
}

bool crs_roster_has(const roster *names, entity subject)
{
    const naming *entry = entry_for_holder(names, subject);
    if (subject.kind == ENTITY_TETHER) {
        return entry->name != REMOVED && has_tether(names, entry, subject.id);
    }
    if (entry->name) {
        return entry->name != REMOVED;
    }
    carom_ball_def ball;
    carom_wall_def wall;
    return (subject.kind == ENTITY_WALL ? carom_get_wall(names->world, subject.id, &wall)
                                        : carom_get_ball(names->world, subject.id, &ball)) == CAROM_OK;
}

static entity find_at_start(const carom_world *world, entity_kind kind, const char *name)
{
    if (kind == ENTITY_TETHER) {
        return (entity){kind, carom_find_tether(world, name)};
    }
    carom_ball_id ball = carom_find_ball(world, name);
    return ball != CAROM_NO_ID ? (entity){ENTITY_BALL, ball} : (entity){ENTITY_WALL, carom_find_wall(world, name)};
}

entity crs_roster_find(const roster *names, entity_kind kind, const char *name)
{
    const naming *entry = entry_for_name(names, kind, name);
    entity found = entry->holder;
    if (!entry->name || entry_for_holder(names, found)->name != entry->name) {
        found = find_at_start(names->world, kind, name);
        found.id = entry_for_holder(names, found)->name ? CAROM_NO_ID : found.id;
    }
    return found.id != CAROM_NO_ID && crs_roster_has(names, found) ? found : (entity){kind, CAROM_NO_ID};
}

entity crs_roster_target(const roster *names, const carom_action *action)
{
    entity_kind kind = crs_kind_of_action(action->type);
    return action->name ? crs_roster_find(names, kind, action->name) : (entity){kind, action->id};
}

static void take_zone_fields(zone_state *state, const carom_wall_def *def, uint32_t fields)
{
    if (fields & CAROM_WALL_ZONE) {
        state->effects = *def->zone;
    }
    if (fields & CAROM_WALL_SHAPE) {
        *state = (zone_state){state->effects, def->shape == CAROM_WALL_CIRCLE, def->center, def->radius};
    }
}

bool crs_roster_get_zone(const roster *names, entity subject, zone_state *state)
{
    if (subject.kind != ENTITY_WALL) {
        return false;
    }
    const detail *changed = detail_of(names, entry_for_holder(names, subject));
    if (changed) {
        *state = changed->zone;
        return true;
    }
    carom_wall_def wall;
    bool is_zone = carom_get_wall(names->world, subject.id, &wall) == CAROM_OK && wall.zone;
    take_zone_fields(state, &wall, is_zone ? ALL_FIELDS : 0);
    return is_zone;
}

bool crs_roster_had_zone(const roster *names, const char *name)
{
    carom_wall_def wall;
    return entry_for_name(names, ENTITY_WALL, name)->had_zone ||
           (carom_get_wall(names->world, carom_find_wall(names->world, name), &wall) == CAROM_OK && wall.zone);
}

static carom_status give_name(roster *names, entity target, const char *name, bool is_zone)
{
    if (name) {
        entity holder = crs_roster_find(names, target.kind, name);
        bool may_be_gone = names->loses_balls && holder.kind != ENTITY_WALL;
        if (holder.id != CAROM_NO_ID && !is_same(holder, target) && !may_be_gone) {
            return CAROM_INVALID;
        }
        naming *entry = entry_for_name(names, target.kind, name);
        *entry = (naming){name, target, .had_zone = entry->had_zone || is_zone};
    }
    naming *entry = entry_for_holder(names, target);
    *entry = (naming){name ? name : UNNAMED, target, .detail = entry->detail};
    return CAROM_OK;
}

/* The target has its entry. */
static carom_status give_detail(roster *names, entity target, detail known)
{
    CHECK(crs_push(&names->details, &known, sizeof known));
    entry_for_holder(names, target)->detail = names->details.length / sizeof known;
    return CAROM_OK;
}

static carom_status add_wall(roster *names, entity added, const carom_wall_def *wall)
{
    CHECK(give_name(names, added, wall->name, wall->zone != NULL));
    if (!wall->zone) {
        return CAROM_OK;
    }
    detail known = {0};
    take_zone_fields(&known.zone, wall, ALL_FIELDS);
    return give_detail(names, added, known);
}

/* CAROM_NO_ID if the ball is not there. */
static carom_ball_id find_end(const roster *names, const char *name, carom_ball_id id)
{
    entity end = name ? crs_roster_find(names, ENTITY_BALL, name) : (entity){ENTITY_BALL, id};
    return end.kind == ENTITY_BALL && crs_roster_has(names, end) ? end.id : CAROM_NO_ID;
}

static carom_status add_tether(roster *names, entity added, const carom_action *action)
{
    const carom_ball_id ball = find_end(names, action->name, action->tether->ball);
    const carom_ball_id other = find_end(names, action->other_name, action->tether->other);
    if (ball == CAROM_NO_ID || (other == CAROM_NO_ID && (action->other_name || action->tether->other != CAROM_NO_ID))) {
        return CAROM_NOT_FOUND;
    }
    if (ball == other) {
        return FAIL(CAROM_BAD_DATA, "it ties a ball to itself");
    }
    CHECK(give_name(names, added, action->tether->name, false));
    return give_detail(names, added, (detail){.ends = {ball, other}});
}

static carom_status set_wall(roster *names, entity target, const carom_wall_def *wall, uint32_t fields)
{
    detail known = {0};
    bool is_zone = crs_roster_get_zone(names, target, &known.zone);
    bool is_area = wall->shape == CAROM_WALL_CIRCLE || (wall->shape == CAROM_WALL_CHAIN && wall->closed);
    if ((fields & CAROM_WALL_ZONE && is_zone != (wall->zone != NULL)) ||
        (fields & CAROM_WALL_SHAPE && is_zone && !is_area)) {
        return FAIL(CAROM_BAD_DATA, "a wall cannot become a zone, or cease to be one");
    }
    carom_wall_def at_start;
    if (fields & CAROM_WALL_NAME) {
        CHECK(give_name(names, target, wall->name, is_zone));
    } else if (is_zone && !entry_for_holder(names, target)->name) {
        CHECK(carom_get_wall(names->world, target.id, &at_start));
        CHECK(give_name(names, target, at_start.name, is_zone));
    }
    if (!is_zone) {
        return CAROM_OK;
    }
    take_zone_fields(&known.zone, wall, fields);
    return give_detail(names, target, known);
}

static carom_status check_target(const carom_world *world, const carom_action *action, entity target)
{
    if (action->type == CAROM_ACTION_STRIKE) {
        return carom_check_strike(world, action->strike) == CAROM_OK ? CAROM_OK : CAROM_BAD_DATA;
    }
    carom_wall_def wall;
    bool is_wall = target.kind == ENTITY_WALL && carom_get_wall(world, target.id, &wall) == CAROM_OK;
    carom_part_type part = is_wall ? wall.part : CAROM_PART_NONE;
    const char *kind = is_wall && wall.ramp ? "ramp" : carom_part_type_name(part);
    bool has_button = carom_part_field_use(part, "pressed") != CAROM_FIELD_UNUSED;
    if ((action->type == CAROM_ACTION_PRESS || action->type == CAROM_ACTION_RELEASE) && !has_button) {
        return FAIL(CAROM_BAD_DATA,
                    "its target is a %s, but only a flipper, a plunger, a kicker, a drop target, a diverter, a lock, "
                    "a kickback or a magnet can be pressed or released",
                    kind != NULL ? kind : "plain wall");
    }
    if (action->type == CAROM_ACTION_SET_WALL && kind != NULL && action->fields & ~(uint32_t)PART_FIELDS &&
        action->fields != CAROM_WALL_OFFSET) {
        return FAIL(CAROM_BAD_DATA,
                    "its target is a %s, of which only the name, color, user_data, restitution and "
                    "friction can be set, or else its offset alone",
                    kind);
    }
    return CAROM_OK;
}

static carom_status change(roster *names, const carom_action *action, entity target)
{
    switch (action->type) {
    case CAROM_ACTION_ADD_BALL:
        return give_name(names, target, action->ball->name, false);
    case CAROM_ACTION_ADD_WALL:
        return add_wall(names, target, action->wall);
    case CAROM_ACTION_ADD_TETHER:
        return add_tether(names, target, action);
    case CAROM_ACTION_SET_BALL:
        return action->fields & CAROM_BALL_NAME ? give_name(names, target, action->ball->name, false) : CAROM_OK;
    case CAROM_ACTION_SET_WALL:
        return set_wall(names, target, action->wall, action->fields);
    case CAROM_ACTION_SET_TETHER:
        return action->fields & CAROM_TETHER_NAME ? give_name(names, target, action->tether->name, false) : CAROM_OK;
    case CAROM_ACTION_REMOVE_BALL:
    case CAROM_ACTION_REMOVE_WALL:
    case CAROM_ACTION_REMOVE_TETHER:
        *entry_for_holder(names, target) = (naming){.name = REMOVED, .holder = target};
        return CAROM_OK;
    default:
        return CAROM_OK;
    }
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
    entity_kind kind = crs_kind_of_action(action->type);
    bool adds = action->type == CAROM_ACTION_ADD_BALL || action->type == CAROM_ACTION_ADD_WALL ||
                action->type == CAROM_ACTION_ADD_TETHER;
    entity target = adds ? (entity){kind, names->next_ids[kind]} : crs_roster_target(names, action);
    if (!adds && (target.kind != kind || !crs_roster_has(names, target))) {
        return CAROM_NOT_FOUND;
    }
    CHECK(check_target(names->world, action, target));
    CHECK(change(names, action, target));
    names->next_ids[kind] += adds;
    *id = target.id;
    return CAROM_OK;
}
