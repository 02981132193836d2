#include "scene/json/read_zones.h"

#include "scene/json/angle.h"

#include "scene/json/wall_motion.h"

#include <string.h>

static void begin_zone(const zone_state *before, wall_reading *zone)
{
    zone->zone = before->effects;
    zone->def = carom_wall_defaults();
    zone->def.shape = CAROM_WALL_CIRCLE;
    zone->def.center = before->center;
    zone->def.radius = before->radius;
    zone->def.zone = &zone->zone;
    zone->fields = 0;
}

/* Only one that stands among the walls needs its type. */
static carom_status open_zone(const value *at, const char *kind, members *keys, wall_reading *zone)
{
    begin_zone(&(zone_state){.effects = carom_zone_defaults()}, zone);
    CHECK(crs_open_object(at, keys));
    if (!crs_member(at, "type").node) {
        return CAROM_OK;
    }
    const value type = crs_optional(keys, "type");
    size_t unused = 0;
    return crs_require_choice(&type, (const char *const[]){kind, NULL}, &unused);
}

static carom_status read_polygon(const value *at, wall_reading *zone)
{
    carom_wall_def *def = &zone->def;
    CHECK(crs_is(at, NODE_LIST) && crs_json_length(at->node) >= 3 ? CAROM_OK
                                                                  : MISMATCH(at, "a list of three or more points"));
    CHECK(crs_read_points(at, &zone->points, &def->points, &def->point_count));
    def->shape = CAROM_WALL_CHAIN;
    def->closed = true;
    def->center = (carom_vec2){0, 0};
    def->radius = 0;
    def->point_count -= crs_repeats_first_point(def->points, def->point_count);
    return def->point_count >= 3 ? CAROM_OK : REFUSE(at, "must hold three or more corners");
}

/* A disc keeps the centre or the radius that is left out. */
static carom_status read_shape(members *keys, bool was_disc, wall_reading *zone)
{
    const value points = crs_optional(keys, "points");
    const value of_disc = crs_first_member(keys->object, (const char *const[]){"center", "radius", NULL});
    value (*ask)(members *, const char *) = of_disc.node && !was_disc ? crs_required : crs_optional;
    const value center = ask(keys, "center");
    const value radius = ask(keys, "radius");
    if (points.node && of_disc.node) {
        return REFUSE(keys->object, "has both points and %s; give a polygon or a disc", of_disc.key);
    }
    zone->fields |= points.node || of_disc.node ? CAROM_WALL_SHAPE : 0;
    if (zone->zone.endless && (points.node || radius.node)) {
        zone->zone.endless = false;
        zone->fields |= CAROM_WALL_ZONE;
    }
    CHECK(crs_read_vector(&center, &zone->def.center));
    CHECK(crs_read_positive(&radius, &zone->def.radius));
    return points.node ? read_polygon(&points, zone) : CAROM_OK;
}

/* With null it reaches every ball. */
static carom_status read_range(const value *at, wall_reading *zone)
{
    zone->zone.endless = !crs_given(at);
    zone->def.radius = CAROM_MIN_MAGNITUDE;
    zone->fields |= CAROM_WALL_SHAPE | CAROM_WALL_ZONE;
    return crs_given(at) ? crs_read_positive(at, &zone->def.radius) : CAROM_OK;
}

static carom_status check_friction(const value *object, const carom_world *world)
{
    const value slide = crs_member(object, "slide_friction");
    const value roll = crs_member(object, "roll_friction");
    if ((crs_given(&slide) || crs_given(&roll)) && !crs_has_bed(world)) {
        return REFUSE(crs_given(&slide) ? &slide : &roll,
                      "needs a table or a playfield, and the scene has none; add \"table\": {}, or use drag");
    }
    return CAROM_OK;
}

static carom_status read_keys(members *keys, const carom_world *world, bool was_disc, wall_reading *zone)
{
    CHECK(read_shape(keys, was_disc, zone));
    uint32_t effects = 0;
    CHECK(crs_read_properties(keys, (property_rules){crs_zone_properties, ALL_FIELDS, 0}, &zone->zone, &effects));
    zone->fields |= effects ? CAROM_WALL_ZONE : 0;
    const property_rules rules = {crs_wall_properties, ZONE_FIELDS & ~CAROM_WALL_ANGLE, 0};
    CHECK(crs_read_properties(keys, rules, &zone->def, &zone->fields));
    size_t found_before = keys->found_count;
    CHECK(crs_read_angle(keys, "angle_deg", "angle", false, &zone->def.angle));
    zone->fields |= keys->found_count > found_before ? CAROM_WALL_ANGLE : 0;
    CHECK(crs_read_pivot(keys, zone));
    CHECK(crs_read_route(keys, zone));
    CHECK(crs_close_object(keys));
    return check_friction(keys->object, world);
}

carom_status crs_read_zone(const value *at, const carom_world *world, wall_reading *zone)
{
    members keys;
    CHECK(open_zone(at, "zone", &keys, zone));
    CHECK(read_keys(&keys, world, false, zone));
    if (!(zone->fields & CAROM_WALL_SHAPE)) {
        return REFUSE(at, "has no shape: give points, or center and radius");
    }
    /* "pocket": false is a hole that an action will open. */
    if (zone->zone.max_speed > 0 && !(zone->fields & CAROM_WALL_POCKET)) {
        const value max_speed = crs_member(at, "max_speed");
        return REFUSE(&max_speed, "is that of the fastest ball that a pocket takes, so it needs \"pocket\": true");
    }
    return CAROM_OK;
}

carom_status crs_read_attractor(const value *at, wall_reading *zone)
{
    members keys;
    CHECK(open_zone(at, "attractor", &keys, zone));
    const value center = crs_required(&keys, "center");
    const value strength = crs_required(&keys, "strength");
    const value range = crs_optional(&keys, "range");
    CHECK(crs_read_properties(&keys, (property_rules){crs_wall_properties, ATTRACTOR_FIELDS, 0}, &zone->def, NULL));
    CHECK(crs_close_object(&keys));
    CHECK(crs_read_vector(&center, &zone->def.center));
    CHECK(crs_read_number(&strength, &zone->zone.strength));
    return read_range(&range, zone);
}

carom_status crs_read_zone_changes(members *keys, const carom_world *world, const zone_state *before,
                                   wall_reading *zone)
{
    begin_zone(before, zone);
    const value range = crs_optional(keys, "range");
    CHECK(read_keys(keys, world, before->is_disc, zone));
    if (!range.node) {
        return CAROM_OK;
    }
    const value size = crs_first_member(keys->object, (const char *const[]){"points", "radius", NULL});
    if (size.node) {
        return REFUSE(keys->object, "has both range and %s; give one", size.key);
    }
    return before->is_disc ? read_range(&range, zone) : REFUSE(&range, "is for an attractor, not for a polygon");
}

/* `object` is a zone, or an action that sets one. */
static carom_status check_portal(const value *object, const roster *names)
{
    const value portal = crs_member(object, "portal");
    if (!crs_is(&portal, NODE_TEXT)) {
        return CAROM_OK;
    }
    const char *exit_name = crs_json_text(portal.node);
    const value own = crs_first_member(object, (const char *const[]){"name", "set_zone", "set_wall", "set", NULL});
    if (crs_is(&own, NODE_TEXT) && strcmp(crs_json_text(own.node), exit_name) == 0) {
        return REFUSE(&portal, "is \"%s\", the zone's own name; name the zone at which balls come out",
                      crs_excerpt(exit_name).text);
    }
    return crs_roster_had_zone(names, exit_name)
               ? CAROM_OK
               : REFUSE(&portal, "is \"%s\", but no zone has that name", crs_excerpt(exit_name).text);
}

carom_status crs_check_portals(const scene_sections *sections, const roster *names)
{
    const value *const lists[] = {&sections->walls, &sections->zones, &sections->actions, NULL};
    for (const value *const *list = lists; *list; list++) {
        size_t count = 0;
        CHECK(crs_read_list(*list, &count));
        for (size_t i = 0; i < count; i++) {
            const value item = crs_item(*list, i);
            const value added = crs_member(&item, "add_zone");
            CHECK(check_portal(added.node ? &added : &item, names));
        }
    }
    return CAROM_OK;
}
