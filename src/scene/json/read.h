/* The sections of a scene, from JSON values into a world. */
#ifndef CAROM_SCENE_READ_H
#define CAROM_SCENE_READ_H

#include "scene/common/info.h"
#include "scene/json/value.h"

#include <carom/carom.h>

/* The value of each key at the top of a scene. */
typedef struct scene_sections {
    value title, description, game, view, duration;
    value time, bounds, gravity, material, tick, speed_limit, on_overlap;
    value table, playfield;
    value rack, balls, spawn, walls, flippers, parts, actions;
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

carom_status crs_spawn_balls(const value *list, carom_world *world);

typedef struct wall_reading {
    carom_wall_def def; /* borrows its name from the JSON */
    uint32_t fields;    /* those that were given */
    buffer points;      /* behind def.points; the caller frees it */
} wall_reading;

extern const synonym crs_wall_synonyms[];

/* Reads the keys of a wall, and closes the object. `wall` is all zero, or was used before. */
carom_status crs_read_wall_keys(members *keys, bool needs_shape, wall_reading *wall);

carom_status crs_read_wall(const value *at, wall_reading *wall);

carom_status crs_add_walls(const value *list, carom_world *world);

/* Comes last, since it checks the actions' targets against the world. */
carom_status crs_schedule_actions(const value *list, carom_world *world);

#endif
