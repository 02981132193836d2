/* Zones and attractors, from JSON values into a world. */
#ifndef CAROM_SCENE_READ_ZONES_H
#define CAROM_SCENE_READ_ZONES_H

#include "scene/json/read.h"
#include "scene/json/roster.h"

carom_status crs_read_zone(const value *at, const carom_world *world, wall_reading *zone);
carom_status crs_read_attractor(const value *at, wall_reading *zone);

/* Reads the keys beside an action's target, and closes the object. What they leave out stays as it was `before`. */
carom_status crs_read_zone_changes(members *keys, const carom_world *world, const zone_state *before,
                                   wall_reading *zone);

/* Refuses a `portal` anywhere in the scene that names no other zone. The roster has been through all the actions. */
carom_status crs_check_portals(const scene_sections *sections, const roster *names);

#endif
