#include "scene/json/write_zone.h"

#include "scene/json/angle.h"
#include "scene/json/wall_motion.h"
#include "scene/json/write_wall.h"

#include <string.h>

bool crs_is_plain_attractor(const carom_wall_def *zone)
{
    const carom_wall_def plain_wall = carom_wall_defaults();
    const carom_zone plain_zone = carom_zone_defaults();
    const property_rules of_wall = {crs_wall_properties, ZONE_FIELDS & ~ATTRACTOR_FIELDS, 0};
    const property_rules of_zone = {crs_zone_properties, ZONE_EFFECT | ZONE_FRICTION, 0};
    return zone->zone->endless || (zone->zone->strength != 0 && zone->shape == CAROM_WALL_CIRCLE && !zone->has_pivot &&
                                   !zone->route && !crs_has_properties_to_write(of_wall, zone, &plain_wall) &&
                                   !crs_has_properties_to_write(of_zone, zone->zone, &plain_zone));
}

static void write_shape(writer *out, const carom_wall_def *zone, bool with_radius)
{
    if (zone->shape == CAROM_WALL_CHAIN) {
        crs_put_points_member(out, zone->points, zone->point_count);
        return;
    }
    crs_put_vector_member(out, "center", zone->center);
    if (with_radius) {
        crs_put_number_member(out, "radius", zone->radius);
    }
}

/* With `in_full`, also those that have their default values. */
static void write_effects(writer *out, const roster *names, carom_zone effects, const char *own_name, bool in_full)
{
    const carom_zone defaults = carom_zone_defaults();
    if (effects.portal &&
        (!crs_roster_had_zone(names, effects.portal) || (own_name && strcmp(own_name, effects.portal) == 0))) {
        effects.portal = NULL;
    }
    uint32_t fields = ZONE_EFFECT | ZONE_STRENGTH | (crs_has_bed(names->world) ? ZONE_FRICTION : 0);
    crs_write_properties(out, (property_rules){crs_zone_properties, fields, in_full ? fields : 0}, &effects, &defaults);
}

static void write_attractor(writer *out, const carom_wall_def *zone)
{
    const carom_wall_def defaults = carom_wall_defaults();
    carom_wall_def turned = *zone;
    carom_vec2 center = zone->center;
    turned.offset = defaults.offset;
    crs_note(out, zone->angle != 0 ? carom_pose_points(&turned, &center, 1) : CAROM_OK);
    crs_put_vector_member(out, "center", center);
    crs_put_number_member(out, "strength", zone->zone->strength);
    if (!zone->zone->endless) {
        crs_put_number_member(out, "range", zone->radius);
    }
    crs_write_properties(out, (property_rules){crs_wall_properties, ATTRACTOR_FIELDS & ~CAROM_WALL_NAME, 0}, zone,
                         &defaults);
}

/* The pivot is filled in only if the zone `is_placed` in the world. */
static void write_area(writer *out, const roster *names, const carom_wall_def *zone, bool is_placed)
{
    const carom_wall_def defaults = carom_wall_defaults();
    write_shape(out, zone, true);
    write_effects(out, names, *zone->zone, zone->name, false);
    uint32_t allowed = ZONE_FIELDS & ~(CAROM_WALL_NAME | CAROM_WALL_ANGLE | crs_fields_of_route(zone));
    uint32_t required = zone->zone->max_speed > 0 ? CAROM_WALL_POCKET : 0;
    crs_write_properties(out, (property_rules){crs_wall_properties, allowed, required}, zone, &defaults);
    if (zone->angle != 0) {
        crs_put_angle_member(out, "angle_deg", "angle", zone->angle);
    }
    /* Loading drops a last point that repeats the first, which would move the mean of the points. */
    bool loses_point = zone->shape == CAROM_WALL_CHAIN && crs_repeats_first_point(zone->points, zone->point_count);
    if (zone->has_pivot || (loses_point && is_placed)) {
        crs_put_vector_member(out, "pivot", zone->pivot);
    }
    if (zone->route) {
        crs_write_route(out, zone->route);
    }
}

void crs_write_zone(writer *out, const roster *names, const carom_wall_def *zone, zone_place place)
{
    bool is_attractor = crs_is_plain_attractor(zone);
    crs_begin_object(out);
    crs_put_text_member(out, "name", zone->name);
    if (place == ZONE_AMONG_WALLS) {
        crs_put_text_member(out, "type", is_attractor ? "attractor" : "zone");
    }
    if (is_attractor) {
        write_attractor(out, zone);
    } else {
        write_area(out, names, zone, place != ZONE_IN_ACTION);
    }
    crs_end_object(out);
}

void crs_write_zone_changes(writer *out, const roster *names, const carom_action *action, zone_reach reach)
{
    const carom_wall_def *zone = action->wall;
    const uint32_t fields = action->fields;
    bool is_endless = fields & CAROM_WALL_ZONE ? zone->zone->endless : reach.was_endless;
    if (fields & CAROM_WALL_SHAPE) {
        write_shape(out, zone, !is_endless);
    } else if (reach.was_endless && !is_endless) {
        crs_put_number_member(out, "range", reach.radius);
    }
    if (is_endless && !reach.was_endless) {
        crs_put_null_member(out, "range");
    }
    if (fields & CAROM_WALL_ZONE) {
        write_effects(out, names, *zone->zone, fields & CAROM_WALL_NAME ? zone->name : action->name, true);
    }
    if (fields & CAROM_WALL_ANGLE) {
        crs_put_angle_member(out, "angle_deg", "angle", zone->angle);
    }
    crs_write_wall_changes(out, zone, fields & ZONE_FIELDS & ~(uint32_t)(CAROM_WALL_SHAPE | CAROM_WALL_ANGLE));
}
