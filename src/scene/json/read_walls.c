/* A wall, and the lists of all that is a wall to the core. */
#include "scene/json/read.h"

#include "scene/json/angle.h"
#include "scene/json/pinball.h"
#include "scene/json/property.h"
#include "scene/json/ramps.h"
#include "scene/json/read_zones.h"
#include "scene/json/wall_motion.h"
#include "scene/json/wall_shape.h"

#include <stdlib.h>
#include <string.h>

const synonym crs_wall_synonyms[] = {{"from_angle", "from_deg"}, {"to_angle", "to_deg"},    {"min_angle", "min_deg"},
                                     {"max_angle", "max_deg"},   {"point_count", "points"}, {0}};

static carom_status read_segment(members *keys, wall_reading *wall)
{
    const value from = crs_required(keys, "from");
    const value to = crs_required(keys, "to");
    CHECK(crs_read_vector(&from, &wall->def.from));
    return crs_read_vector(&to, &wall->def.to);
}

static carom_status read_chain(members *keys, wall_reading *wall)
{
    const value points = crs_required(keys, "points");
    const value closed = crs_optional(keys, "closed");
    CHECK(crs_read_points(&points, &wall->points, &wall->def.points, &wall->def.point_count));
    return crs_read_flag(&closed, &wall->def.closed);
}

static carom_status read_circle(members *keys, wall_reading *wall)
{
    const value center = crs_required(keys, "center");
    const value radius = crs_required(keys, "radius");
    CHECK(crs_read_vector(&center, &wall->def.center));
    return crs_read_number(&radius, &wall->def.radius);
}

static carom_status read_arc(members *keys, wall_reading *wall)
{
    const char *const ends[] = {"from_deg", "to_deg", "from_angle", "to_angle", NULL};
    bool has_an_end = crs_first_member(keys->object, ends).node != NULL;
    wall->def.shape = has_an_end ? CAROM_WALL_ARC : CAROM_WALL_RING;
    CHECK(read_circle(keys, wall));
    CHECK(crs_read_angle(keys, "from_deg", "from_angle", has_an_end, &wall->def.from_angle));
    return crs_read_angle(keys, "to_deg", "to_angle", has_an_end, &wall->def.to_angle);
}

static carom_status read_capsule(members *keys, wall_reading *wall)
{
    CHECK(read_segment(keys, wall));
    const value radius = crs_required(keys, "radius");
    const value tip_radius = crs_optional(keys, "tip_radius");
    CHECK(crs_read_number(&radius, &wall->def.radius));
    wall->def.tip_radius = wall->def.radius;
    return crs_read_number(&tip_radius, &wall->def.tip_radius);
}

static const struct {
    carom_wall_shape shape;
    carom_status (*read)(members *keys, wall_reading *wall);
} shapes[] = {
    {CAROM_WALL_SEGMENT, read_segment}, {CAROM_WALL_CHAIN, read_chain},     {CAROM_WALL_CIRCLE, read_circle},
    {CAROM_WALL_ARC, read_arc},         {CAROM_WALL_CAPSULE, read_capsule},
};

enum {
    SHAPE_COUNT = sizeof shapes / sizeof *shapes
};

static carom_status read_shape(members *keys, const value *type, wall_reading *wall)
{
    const char *words[SHAPE_COUNT + 1] = {0};
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        words[i] = crs_wall_type(shapes[i].shape);
    }
    size_t index = 0;
    CHECK(crs_require_choice(type, words, &index));
    wall->def.shape = shapes[index].shape;
    wall->fields |= CAROM_WALL_SHAPE;
    CHECK(shapes[index].read(keys, wall));
    const value thickness = crs_optional(keys, "thickness");
    return crs_read_number(&thickness, &wall->def.thickness);
}

/* Tells the user that a key of a shape needs "type" beside it, which says more than "unknown key" would. */
static carom_status check_no_shape(const value *object)
{
    static const char *const keys[] = {"from",   "to",       "points", "closed",     "center",
                                       "radius", "from_deg", "to_deg", "tip_radius", "thickness"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const value part = crs_member(object, keys[i]);
        if (part.node) {
            return REFUSE(&part, "is part of a shape, which is set as a whole: give \"type\" and all of its keys");
        }
    }
    return CAROM_OK;
}

carom_status crs_read_pivot(members *keys, wall_reading *wall)
{
    const value pivot = crs_optional(keys, "pivot");
    wall->fields |= pivot.node ? CAROM_WALL_PIVOT : 0;
    wall->def.has_pivot = crs_given(&pivot);
    return wall->def.has_pivot ? crs_read_vector(&pivot, &wall->def.pivot) : CAROM_OK;
}

carom_status crs_read_wall_keys(members *keys, bool needs_shape, wall_reading *wall)
{
    wall->def = carom_wall_defaults();
    wall->fields = 0;
    const value type = crs_optional(keys, "type");
    CHECK(type.node || needs_shape ? read_shape(keys, &type, wall) : check_no_shape(keys->object));
    CHECK(crs_read_pivot(keys, wall));
    CHECK(crs_read_properties(keys, (property_rules){crs_wall_properties, ALL_FIELDS, 0}, &wall->def, &wall->fields));
    CHECK(crs_read_route(keys, wall));
    CHECK(crs_read_hinge(keys, wall));
    return crs_close_object(keys);
}

carom_status crs_read_wall(const value *at, wall_reading *wall)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    return crs_read_wall_keys(&keys, true, wall);
}

void crs_end_wall_reading(wall_reading *wall)
{
    free(wall->points.bytes);
    free(wall->route_points.bytes);
}

/* `kind` is "ramp", "zone" or "attractor"; with NULL the item's own `type` says what it is. */
static carom_status add_item(const value *at, const char *kind, wall_reading *wall, carom_world *world)
{
    if (!kind && crs_is_part(at)) {
        return crs_add_part(at, CAROM_PART_NONE, world);
    }
    const value type = crs_member(at, "type");
    kind = kind ? kind : crs_is(&type, NODE_TEXT) ? crs_json_text(type.node) : "";
    if (strcmp(kind, "ramp") == 0) {
        return crs_add_ramp(at, &wall->points, world);
    }
    CHECK(strcmp(kind, "zone") == 0        ? crs_read_zone(at, world, wall)
          : strcmp(kind, "attractor") == 0 ? crs_read_attractor(at, wall)
                                           : crs_read_wall(at, wall));
    return crs_explain_refusal(at, crs_wall_synonyms, carom_add_wall(world, &wall->def, NULL));
}

static carom_status add_list(const value *list, const char *kind, carom_world *world)
{
    size_t count = 0;
    wall_reading wall = {0};
    carom_status status = crs_read_list(list, &count);
    for (size_t i = 0; i < count && status == CAROM_OK; i++) {
        const value at = crs_item(list, i);
        status = add_item(&at, kind, &wall, world);
    }
    crs_end_wall_reading(&wall);
    return status;
}

carom_status crs_add_walls(const scene_sections *sections, carom_world *world)
{
    return add_list(&sections->walls, NULL, world);
}

carom_status crs_add_ramps(const scene_sections *sections, carom_world *world)
{
    return add_list(&sections->ramps, "ramp", world);
}

carom_status crs_add_zones(const scene_sections *sections, carom_world *world)
{
    CHECK(add_list(&sections->zones, "zone", world));
    return add_list(&sections->attractors, "attractor", world);
}
