/* Which balls, walls and tethers there will be, and under what names, as actions fire one after another. */
#ifndef CAROM_SCENE_ROSTER_H
#define CAROM_SCENE_ROSTER_H

#include "scene/common/buffer.h"
#include "scene/json/zone_keys.h"

#include <carom/action.h>

typedef enum entity_kind {
    ENTITY_BALL,
    ENTITY_WALL,   /* or a zone */
    ENTITY_TETHER, /* whose names are apart from those of the others */
    ENTITY_KINDS
} entity_kind;

typedef struct entity {
    entity_kind kind;
    int64_t id; /* CAROM_NO_ID: there is none */
} entity;

typedef struct roster {
    const carom_world *world;
    int64_t next_ids[ENTITY_KINDS];

    bool loses_balls; /* to a pocket or a drain, after which their names are free again */

    /* What actions have changed, in two hash tables of `capacity` entries. */
    struct naming *by_name, *by_holder;
    size_t capacity;
    buffer details; /* of the zones and tethers that actions have added or changed */
} roster;

/* End it whatever the status. */
carom_status crs_begin_roster(roster *names, const carom_world *world, size_t action_count);
void crs_end_roster(roster *names);

/* What has this name after the actions so far. A search for a ball or for a wall finds either. */
entity crs_roster_find(const roster *names, entity_kind kind, const char *name);

/* Whether it is there after the actions so far. A tether goes with either of its balls. */
bool crs_roster_has(const roster *names, entity subject);

/* False if it is no zone. */
bool crs_roster_get_zone(const roster *names, entity subject, zone_state *state);

/* Whether a zone has had this name, at the start or since. */
bool crs_roster_had_zone(const roster *names, const char *name);

/* What an action names or numbers as its target, which may be gone or of the wrong kind. */
entity crs_roster_target(const roster *names, const carom_action *action);

/* Notes what an action does, borrowing its names, and gives the id of what it adds or targets. Fails, as the action
 * would: with CAROM_NOT_FOUND if its target is missing, with CAROM_INVALID if it gives a name that is in use, and with
 * CAROM_BAD_DATA and a message if it does not suit the world or its target. */
carom_status crs_roster_apply(roster *names, const carom_action *action, int64_t *id);

entity_kind crs_kind_of_action(carom_action_type type);

#endif
