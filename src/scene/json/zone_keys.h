/* What reading and saving zones and attractors agree on. To the core both are walls that have a `zone`. */
#ifndef CAROM_SCENE_ZONE_KEYS_H
#define CAROM_SCENE_ZONE_KEYS_H

#include "scene/json/property.h"

#include <carom/carom.h>

/* The `field` of a property of a carom_zone. */
enum {
    ZONE_EFFECT = 1,
    ZONE_FRICTION = 2,
    ZONE_STRENGTH = 4
};

/* The fields of a wall that mean something to an attractor, and to any zone. */
enum {
    ATTRACTOR_FIELDS = CAROM_WALL_SHAPE | CAROM_WALL_ZONE | CAROM_WALL_OFFSET | CAROM_WALL_NAME | CAROM_WALL_COLOR |
                       CAROM_WALL_LAYERS | CAROM_WALL_COLLIDES_WITH | CAROM_WALL_USER_DATA,
    ZONE_FIELDS = ATTRACTOR_FIELDS | CAROM_WALL_PIVOT | CAROM_WALL_ANGLE | CAROM_WALL_VELOCITY | CAROM_WALL_ROUTE |
                  CAROM_WALL_SENSOR | CAROM_WALL_POCKET | CAROM_WALL_ELEVATION | CAROM_WALL_HEIGHT
};

/* As much of a zone as an action that sets some of its keys must know. It borrows the name of its portal. */
typedef struct zone_state {
    carom_zone effects;
    bool is_disc;
    carom_vec2 center;
    double radius;
} zone_state;

static inline bool crs_repeats_first_point(const carom_vec2 *points, size_t count)
{
    return points[count - 1].x == points[0].x && points[count - 1].y == points[0].y;
}

/* The friction of a zone acts only on a table or a playfield. */
static inline bool crs_has_bed(const carom_world *world)
{
    carom_table_def table;
    carom_playfield_def playfield;
    return carom_get_table(world, &table) == CAROM_OK || carom_get_playfield(world, &playfield) == CAROM_OK;
}

#endif
