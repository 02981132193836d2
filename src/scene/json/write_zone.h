/* A zone or an attractor as JSON. What can never have an effect is left out, since loading would refuse it: friction
 * with no table or playfield, and a portal that leads nowhere. */
#ifndef CAROM_SCENE_WRITE_ZONE_H
#define CAROM_SCENE_WRITE_ZONE_H

#include "scene/common/writer.h"
#include "scene/json/roster.h"

/* Whether the keys of an attractor say all that there is to say of this zone. */
bool crs_is_plain_attractor(const carom_wall_def *zone);

typedef enum zone_place {
    ZONE_IN_OWN_LIST,
    ZONE_AMONG_WALLS,
    ZONE_IN_ACTION,
} zone_place;

/* Writes an object, with the keys of an attractor if it is a plain one. The roster has been through all the actions. */
void crs_write_zone(writer *out, const roster *names, const carom_wall_def *zone, zone_place place);

/* How far the target of an action reaches, which the action alone does not say. */
typedef struct zone_reach {
    bool was_endless;
    double radius; /* before the action */
} zone_reach;

/* What an action sets, as members of the open object. */
void crs_write_zone_changes(writer *out, const roster *names, const carom_action *action, zone_reach reach);

#endif
