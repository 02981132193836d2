/* The list "actions", whose targets are checked before anything runs. */
#include "scene/json/read.h"

#include "scene/common/nearest.h"
#include "scene/common/numeral.h"
#include "scene/json/billiards.h"
#include "scene/json/property.h"
#include "scene/json/read_zones.h"
#include "scene/json/tethers.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum zone_use {
    NOT_FOR_ZONES,
    FOR_ZONES,
    FOR_ATTRACTORS
} zone_use;

static const struct verb {
    const char *key;
    carom_action_type type;
    carom_action_type on_named_wall; /* what it becomes if its target is the name of a wall */
    zone_use use;
} verbs[] = {
    {"add", CAROM_ACTION_ADD_BALL, CAROM_ACTION_ADD_BALL, NOT_FOR_ZONES},
    {"remove", CAROM_ACTION_REMOVE_BALL, CAROM_ACTION_REMOVE_WALL, NOT_FOR_ZONES},
    {"set", CAROM_ACTION_SET_BALL, CAROM_ACTION_SET_WALL, NOT_FOR_ZONES},
    {"add_wall", CAROM_ACTION_ADD_WALL, CAROM_ACTION_ADD_WALL, NOT_FOR_ZONES},
    {"remove_wall", CAROM_ACTION_REMOVE_WALL, CAROM_ACTION_REMOVE_WALL, NOT_FOR_ZONES},
    {"set_wall", CAROM_ACTION_SET_WALL, CAROM_ACTION_SET_WALL, NOT_FOR_ZONES},
    {"gravity", CAROM_ACTION_SET_GRAVITY, CAROM_ACTION_SET_GRAVITY, NOT_FOR_ZONES},
    {"strike", CAROM_ACTION_STRIKE, CAROM_ACTION_STRIKE, NOT_FOR_ZONES},
    {"press", CAROM_ACTION_PRESS, CAROM_ACTION_PRESS, NOT_FOR_ZONES},
    {"release", CAROM_ACTION_RELEASE, CAROM_ACTION_RELEASE, NOT_FOR_ZONES},
    {"nudge", CAROM_ACTION_NUDGE, CAROM_ACTION_NUDGE, NOT_FOR_ZONES},
    {"clear_tilt", CAROM_ACTION_CLEAR_TILT, CAROM_ACTION_CLEAR_TILT, NOT_FOR_ZONES},
    {"add_zone", CAROM_ACTION_ADD_WALL, CAROM_ACTION_ADD_WALL, FOR_ZONES},
    {"add_attractor", CAROM_ACTION_ADD_WALL, CAROM_ACTION_ADD_WALL, FOR_ATTRACTORS},
    {"remove_zone", CAROM_ACTION_REMOVE_WALL, CAROM_ACTION_REMOVE_WALL, FOR_ZONES},
    {"set_zone", CAROM_ACTION_SET_WALL, CAROM_ACTION_SET_WALL, FOR_ZONES},
    {"add_tether", CAROM_ACTION_ADD_TETHER, CAROM_ACTION_ADD_TETHER, NOT_FOR_ZONES},
    {"remove_tether", CAROM_ACTION_REMOVE_TETHER, CAROM_ACTION_REMOVE_TETHER, NOT_FOR_ZONES},
    {"set_tether", CAROM_ACTION_SET_TETHER, CAROM_ACTION_SET_TETHER, NOT_FOR_ZONES},
};

enum {
    VERB_COUNT = sizeof verbs / sizeof *verbs
};

typedef struct timed {
    double time;
    size_t index;
} timed;

typedef struct scheduler {
    carom_world *world;
    roster names;
    carom_action action;
    carom_ball_def ball;
    wall_reading wall;
    carom_strike strike;
    carom_tether_def tether;
} scheduler;

static int by_time(const void *first, const void *second)
{
    const timed *a = first;
    const timed *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static carom_status read_time(const value *action, double start, double *time)
{
    members keys;
    CHECK(crs_open_object(action, &keys));
    const value at = crs_member(action, "time");
    CHECK(at.node ? crs_read_number(&at, time) : REFUSE(&at, "is missing"));
    return *time >= start ? CAROM_OK
                          : REFUSE(&at, "is %s, which is before the scene starts at %s", crs_numeral(*time).text,
                                   crs_numeral(start).text);
}

static carom_status refuse_verbless(const value *action)
{
    char advice[MESSAGE_CAPACITY] = "";
    for (size_t i = 0; i < VERB_COUNT; i++) {
        crs_append(advice, "%s%s", i > 0 ? ", " : "", verbs[i].key);
    }
    for (const char *key = crs_json_next_key(action->node, NULL); key; key = crs_json_next_key(action->node, key)) {
        nearest_word search = {.word = key};
        for (size_t i = 0; i < VERB_COUNT; i++) {
            crs_offer(&search, verbs[i].key);
        }
        if (crs_is_near(&search)) {
            return REFUSE(action, "has an unknown key \"%s\"; did you mean \"%s\"?", crs_excerpt(key).text,
                          search.best);
        }
    }
    return REFUSE(action, "does nothing: it needs one of the keys %s", advice);
}

static carom_status find_verb(const value *action, const struct verb **found)
{
    *found = NULL;
    for (const struct verb *entry = verbs; entry < verbs + VERB_COUNT; entry++) {
        if (!crs_member(action, entry->key).node) {
            continue;
        }
        if (*found) {
            return REFUSE(action, "has both \"%s\" and \"%s\"; make them two actions", (*found)->key, entry->key);
        }
        *found = entry;
    }
    return *found ? CAROM_OK : refuse_verbless(action);
}

static const char *kind_of_target(const struct verb *verb, const carom_action *action)
{
    if (action->type == CAROM_ACTION_PRESS || action->type == CAROM_ACTION_RELEASE) {
        return "part";
    }
    switch (crs_kind_of_action(action->type)) {
    case ENTITY_TETHER:
        return "tether";
    case ENTITY_WALL:
        return verb->use == FOR_ZONES ? "zone or attractor" : "wall";
    default:
        return action->name && action->type != CAROM_ACTION_STRIKE ? "ball or wall" : "ball";
    }
}

static carom_status refuse_target(const scheduler *work, const struct verb *verb, const value *target)
{
    const carom_action *action = &work->action;
    const char *kind = kind_of_target(verb, action);
    if (action->name) {
        return REFUSE(target, "is \"%s\", but no %s has that name at time %s", crs_excerpt(action->name).text, kind,
                      crs_numeral(action->time).text);
    }
    return REFUSE(target, "is %" PRId64 ", but no %s has that id at time %s", action->id, kind,
                  crs_numeral(action->time).text);
}

static carom_status read_target(scheduler *work, const struct verb *verb, const value *target)
{
    carom_action *action = &work->action;
    CHECK(crs_read_name_or_id(target, &action->name, &action->id));
    entity found = crs_roster_target(&work->names, action);
    action->type = found.kind == ENTITY_WALL ? verb->on_named_wall : verb->type;
    zone_state unused;
    bool suits = verb->use != FOR_ZONES || crs_roster_get_zone(&work->names, found, &unused);
    return suits && crs_roster_has(&work->names, found) ? CAROM_OK : refuse_target(work, verb, target);
}

static carom_status read_changes(scheduler *work, members *keys)
{
    carom_action *action = &work->action;
    if (action->type == CAROM_ACTION_SET_WALL) {
        zone_state before;
        CHECK(crs_roster_get_zone(&work->names, crs_roster_target(&work->names, action), &before)
                  ? crs_read_zone_changes(keys, work->world, &before, &work->wall)
                  : crs_read_wall_keys(keys, false, &work->wall));
        action->fields = work->wall.fields;
    } else if (action->type == CAROM_ACTION_SET_TETHER) {
        work->tether = carom_tether_defaults();
        action->tether = &work->tether;
        const property_rules rules = {crs_tether_properties, ALL_FIELDS, 0};
        CHECK(crs_read_properties(keys, rules, &work->tether, &action->fields));
        CHECK(crs_close_object(keys));
    } else {
        work->ball = carom_ball_defaults();
        const property_rules rules = {crs_ball_properties, ~BALL_STATE_FIELD, 0};
        CHECK(crs_read_properties(keys, rules, &work->ball, &action->fields));
        CHECK(crs_close_object(keys));
        CHECK(crs_check_mass(keys->object));
    }
    return action->fields ? CAROM_OK : REFUSE(keys->object, "sets nothing: give the new values beside its target");
}

static carom_status read_action(scheduler *work, const struct verb *verb, members *keys, const value *operand)
{
    switch (verb->type) {
    case CAROM_ACTION_ADD_BALL:
        CHECK(crs_read_ball(operand, work->world, &work->ball));
        break;
    case CAROM_ACTION_ADD_WALL:
        CHECK(verb->use == FOR_ZONES        ? crs_read_zone(operand, work->world, &work->wall)
              : verb->use == FOR_ATTRACTORS ? crs_read_attractor(operand, &work->wall)
                                            : crs_read_wall(operand, &work->wall));
        break;
    case CAROM_ACTION_ADD_TETHER:
        CHECK(crs_read_tether(operand, &work->names, &work->tether, &work->action));
        break;
    case CAROM_ACTION_SET_GRAVITY:
        CHECK(crs_read_vector(operand, &work->action.gravity));
        break;
    case CAROM_ACTION_REMOVE_BALL:
    case CAROM_ACTION_REMOVE_WALL:
    case CAROM_ACTION_REMOVE_TETHER:
    case CAROM_ACTION_PRESS:
    case CAROM_ACTION_RELEASE:
        CHECK(read_target(work, verb, operand));
        break;
    case CAROM_ACTION_SET_BALL:
    case CAROM_ACTION_SET_WALL:
    case CAROM_ACTION_SET_TETHER:
        CHECK(read_target(work, verb, operand));
        return read_changes(work, keys);
    case CAROM_ACTION_STRIKE:
        CHECK(read_target(work, verb, operand));
        work->action.strike = &work->strike;
        return crs_read_strike(keys, &work->strike);
    case CAROM_ACTION_NUDGE:
        CHECK(crs_read_vector(operand, &work->action.nudge));
        break;
    case CAROM_ACTION_CLEAR_TILT:
        CHECK(crs_is(operand, NODE_FLAG) && crs_json_flag(operand->node) ? CAROM_OK : MISMATCH(operand, "true"));
        break;
    }
    return crs_close_object(keys);
}

static carom_status schedule(scheduler *work, const value *at, double time)
{
    const struct verb *verb = NULL;
    members keys;
    CHECK(find_verb(at, &verb));
    CHECK(crs_open_object(at, &keys));
    crs_required(&keys, "time");
    const value operand = crs_required(&keys, verb->key);

    carom_action *action = &work->action;
    *action = carom_action_defaults();
    action->time = time;
    action->type = verb->type;
    CHECK(read_action(work, verb, &keys, &operand));
    action->ball = action->type == CAROM_ACTION_ADD_BALL || action->type == CAROM_ACTION_SET_BALL ? &work->ball : NULL;
    action->wall =
        action->type == CAROM_ACTION_ADD_WALL || action->type == CAROM_ACTION_SET_WALL ? &work->wall.def : NULL;

    const value *holder = crs_is(&operand, NODE_OBJECT) ? &operand : at;
    int64_t id = CAROM_NO_ID;
    carom_status status = crs_roster_apply(&work->names, action, &id);
    if (status == CAROM_NOT_FOUND) {
        return refuse_target(work, verb, &operand);
    }
    if (status == CAROM_BAD_DATA || status == CAROM_NO_MEMORY) {
        return crs_explain_refusal(at, NULL, status);
    }
    if (status != CAROM_OK) {
        const value name = crs_member(holder, "name");
        return REFUSE(&name, "is \"%s\", which another %s has at time %s", crs_excerpt(crs_json_text(name.node)).text,
                      action->tether ? "tether" : "ball or wall", crs_numeral(time).text);
    }
    return crs_explain_refusal(holder, action->wall ? crs_wall_synonyms : NULL, carom_schedule(work->world, action));
}

static carom_status schedule_in_order(scheduler *work, const value *list, timed *order, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const value at = crs_item(list, i);
        order[i].index = i;
        CHECK(read_time(&at, carom_time(work->world), &order[i].time));
    }
    qsort(order, count, sizeof *order, by_time);
    for (size_t i = 0; i < count; i++) {
        const value at = crs_item(list, order[i].index);
        CHECK(schedule(work, &at, order[i].time));
    }
    return CAROM_OK;
}

carom_status crs_schedule_actions(const scene_sections *sections, carom_world *world)
{
    size_t count = 0;
    CHECK(crs_read_list(&sections->actions, &count));
    if (count == 0 && !sections->walls.node && !sections->zones.node) {
        return CAROM_OK;
    }
    scheduler work = {.world = world};
    timed *order = calloc(count + 1, sizeof *order);
    carom_status status = order ? crs_begin_roster(&work.names, world, count) : OUT_OF_MEMORY();
    if (status == CAROM_OK) {
        status = schedule_in_order(&work, &sections->actions, order, count);
    }
    if (status == CAROM_OK) {
        status = crs_check_portals(sections, &work.names);
    }
    crs_end_roster(&work.names);
    crs_end_wall_reading(&work.wall);
    free(order);
    return status;
}
