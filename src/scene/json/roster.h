/* Which balls and walls there will be, and under what names, as actions fire one after another. */
#ifndef CAROM_SCENE_ROSTER_H
#define CAROM_SCENE_ROSTER_H

#include <carom/action.h>

/* A ball or a wall. */
typedef struct entity {
    bool is_wall;
    int64_t id; /* CAROM_NO_ID: there is none */
} entity;

typedef struct roster {
    const carom_world *world;
    int64_t next_ids[2]; /* of balls, and of walls */

    bool loses_balls; /* to a pocket or a drain, after which their names are free again */

    /* What actions have changed, in two hash tables of `capacity` entries. */
    struct naming *by_name, *by_holder;
    size_t capacity;
} roster;

/* End it whatever the status. */
carom_status crs_begin_roster(roster *names, const carom_world *world, size_t action_count);
void crs_end_roster(roster *names);

/* The ball or wall that has this name after the actions so far. */
entity crs_roster_find(const roster *names, const char *name);

/* Notes what an action does, borrowing its names, and gives the id of what it adds or targets. Fails, as the action
 * would: with CAROM_NOT_FOUND if its target is missing, with CAROM_INVALID if it gives a name that is in use, and with
 * CAROM_BAD_DATA and a message if it does not suit the world or its target. */
carom_status crs_roster_apply(roster *names, const carom_action *action, int64_t *id);

static inline bool crs_acts_on_wall(carom_action_type type)
{
    return type == CAROM_ACTION_ADD_WALL || type == CAROM_ACTION_REMOVE_WALL || type == CAROM_ACTION_SET_WALL ||
           type == CAROM_ACTION_PRESS || type == CAROM_ACTION_RELEASE;
}

#endif
