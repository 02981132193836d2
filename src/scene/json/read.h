/* The sections of a scene, from JSON values into a world. */
#ifndef CAROM_SCENE_READ_H
#define CAROM_SCENE_READ_H

#include "scene/common/info.h"
#include "scene/json/value.h"

#include <carom/carom.h>

/* The value of each key at the top of a scene. */
typedef struct scene_sections {
    value title, description, game, rules, view, duration;
    value time, bounds, gravity, drag, air_drag, material, tick, speed_limit, thermostat, on_overlap;
    value table, playfield;
    value rack, balls, spawn, walls, flippers, parts, ramps, zones, attractors, tethers, actions;
} scene_sections;

/* Checks the version and the keys. */
carom_status crs_split_scene(const value *root, scene_sections *sections);

carom_status crs_read_info(const scene_sections *sections, scene_info *info);

/* `host` may be NULL. */
carom_status crs_create_world(const scene_sections *sections, const carom_world_def *host, carom_world **world);

/* Gives the world the table or the playfield, if the scene has one. */
carom_status crs_read_surface(const scene_sections *sections, carom_world *world, const char *label, scene_info *info);

/* The ball is for this world, whose table may decide its size. It borrows its name from the JSON. */
carom_status crs_read_ball(const value *at, const carom_world *world, carom_ball_def *ball);

/* Refuses an object that gives both a mass and a density. */
carom_status crs_check_mass(const value *object);

carom_status crs_spawn_balls(const value *list, carom_world *world);

/* A wall or a zone. It starts out all zero, may be used again, and is ended whatever the status. */
typedef struct wall_reading {
    carom_wall_def def; /* borrows its name from the JSON, and points to the members below */
    uint32_t fields;    /* those that were given */
    carom_route route;
    carom_hinge hinge;
    carom_zone zone;
    buffer points, route_points;
} wall_reading;

void crs_end_wall_reading(wall_reading *wall);

extern const synonym crs_wall_synonyms[];

carom_status crs_read_pivot(members *keys, wall_reading *wall);

/* Reads the keys of a wall, and closes the object. */
carom_status crs_read_wall_keys(members *keys, bool needs_shape, wall_reading *wall);

carom_status crs_read_wall(const value *at, wall_reading *wall);

/* Adds the list "walls". */
carom_status crs_add_walls(const scene_sections *sections, carom_world *world);

/* Adds the list "ramps". */
carom_status crs_add_ramps(const scene_sections *sections, carom_world *world);

/* Adds the lists "zones" and "attractors". */
carom_status crs_add_zones(const scene_sections *sections, carom_world *world);

/* Comes last, since it checks the actions' targets and the portals against the world. */
carom_status crs_schedule_actions(const scene_sections *sections, carom_world *world);

#endif
