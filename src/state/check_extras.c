/* Checks on what only some worlds have: the traits of balls, tethers, and the routes, hinges and zones of walls. */
#include "state/check.h"

carom_status crm_check_combine(const char *name, carom_combine rule)
{
    return (unsigned)rule <= CAROM_COMBINE_MAX
               ? CAROM_OK
               : crm_fail(CAROM_INVALID, "%s must be a carom_combine, not %d", name, (int)rule);
}

static carom_status check_or_inherit(const char *name, double value)
{
    return value == CAROM_INHERIT || value == 0 ? CAROM_OK : crm_check_positive(name, value);
}

static carom_status check_or_zero(const char *name, double value)
{
    return value == 0 ? CAROM_OK : crm_check_positive(name, value);
}

carom_status crm_check_traits(const carom_ball_def *def, uint32_t fields)
{
    CHECK_IF(CAROM_BALL_RESTITUTION_COMBINE, crm_check_combine("restitution_combine", def->restitution_combine));
    CHECK_IF(CAROM_BALL_FRICTION_COMBINE, crm_check_combine("friction_combine", def->friction_combine));
    CHECK_IF(CAROM_BALL_DENSITY, check_or_zero("density", def->density));
    CHECK_IF(CAROM_BALL_DRAG, check_or_inherit("drag", def->drag));
    CHECK_IF(CAROM_BALL_AIR_DRAG, check_or_inherit("air_drag", def->air_drag));
    CHECK_IF(CAROM_BALL_GRAVITY_SCALE, crm_check_number("gravity_scale", def->gravity_scale));
    CHECK_IF(CAROM_BALL_FORCE, crm_check_vector("force", def->force));
    CHECK_IF(CAROM_BALL_GROWTH, check_or_zero("growth", def->growth));
    CHECK_IF(CAROM_BALL_MAX_RADIUS, check_or_zero("max_radius", def->max_radius));
    return CAROM_OK;
}

carom_status crm_check_tether_def(const carom_tether_def *def, uint32_t fields)
{
    TRY(crm_check_fields(fields, ALL_TETHER_FIELDS));
    CHECK_IF(CAROM_TETHER_ANCHOR, crm_check_vector("anchor", def->anchor));
    CHECK_IF(CAROM_TETHER_LENGTH, check_or_zero("length", def->length));
    CHECK_IF(CAROM_TETHER_RESTITUTION, crm_check_material("", (material_values){def->restitution, 0, 0}, true));
    CHECK_IF(CAROM_TETHER_NAME, def->name != NULL ? crm_check_name(def->name) : CAROM_OK);
    return CAROM_OK;
}

static carom_status check_route(const carom_route *route)
{
    TRY(crm_check_vector("origin", route->origin));
    TRY(crm_check_number("delay", route->delay));
    switch (route->type) {
    case CAROM_ROUTE_OSCILLATE:
        TRY(crm_check_vector("amplitude", route->amplitude));
        TRY(crm_check_positive("frequency", route->frequency));
        return crm_check_number("amplitude times frequency squared",
                                vec2_taxicab(route->amplitude) * route->frequency * route->frequency);
    case CAROM_ROUTE_LOOP:
        TRY(crm_check_points(route->points, route->point_count));
        return crm_check_positive("speed", route->speed);
    case CAROM_ROUTE_TARGET:
        TRY(crm_check_vector("target", route->target));
        TRY(crm_check_number("arrival", route->arrival));
        return crm_check_not_negative("speed", route->speed);
    default:
        return crm_fail(CAROM_INVALID, "type must be a carom_route_type, not %d", (int)route->type);
    }
}

static carom_status check_hinge(const carom_hinge *hinge)
{
    TRY(crm_check_positive("inertia", hinge->inertia));
    TRY(crm_check_not_negative("damping", hinge->damping));
    if (hinge->has_stops &&
        !(-PI < hinge->min_angle && hinge->min_angle <= hinge->max_angle && hinge->max_angle < PI)) {
        return crm_fail(CAROM_INVALID, "min_angle and max_angle must be in order, and within half a turn of zero");
    }
    return CAROM_OK;
}

static carom_status check_zone(const carom_zone *zone)
{
    TRY(crm_check_vector("acceleration", zone->acceleration));
    TRY(check_or_inherit("drag", zone->drag));
    TRY(check_or_inherit("air_drag", zone->air_drag));
    TRY(zone->slide_friction == CAROM_INHERIT ? CAROM_OK : crm_check_friction("slide_friction", zone->slide_friction));
    TRY(zone->roll_friction == CAROM_INHERIT ? CAROM_OK : crm_check_friction("roll_friction", zone->roll_friction));
    TRY(check_or_zero("max_speed", zone->max_speed));
    TRY(crm_check_number("strength", zone->strength));
    bool is_named = zone->portal == NULL || crm_check_name(zone->portal) == CAROM_OK;
    return is_named ? CAROM_OK : crm_fail(CAROM_INVALID, "portal: %s", carom_error_message());
}

carom_status crm_check_attachments(const carom_wall_def *def, uint32_t fields)
{
    CHECK_IF(CAROM_WALL_RESTITUTION_COMBINE, crm_check_combine("restitution_combine", def->restitution_combine));
    CHECK_IF(CAROM_WALL_FRICTION_COMBINE, crm_check_combine("friction_combine", def->friction_combine));
    CHECK_IF(CAROM_WALL_SURFACE_SPEED, crm_check_number("surface_speed", def->surface_speed));
    CHECK_IF(CAROM_WALL_ELEVATION, crm_check_not_negative("elevation", def->elevation));
    CHECK_IF(CAROM_WALL_HEIGHT, crm_check_not_negative("height", def->height));
    CHECK_IF(CAROM_WALL_ROUTE, def->route != NULL ? check_route(def->route) : CAROM_OK);
    CHECK_IF(CAROM_WALL_HINGE, def->hinge != NULL ? check_hinge(def->hinge) : CAROM_OK);
    CHECK_IF(CAROM_WALL_ZONE, def->zone != NULL ? check_zone(def->zone) : CAROM_OK);
    return CAROM_OK;
}

carom_status crm_check_wall_makeup(const carom_wall_def *def)
{
    bool slides = def->route != NULL || !vec2_is_zero(def->velocity);
    bool is_polygon = def->shape == CAROM_WALL_CHAIN && def->closed && def->point_count > 2;
    const char *fault = NULL;
    if (def->part != CAROM_PART_NONE && (def->route != NULL || def->hinge != NULL || def->zone != NULL)) {
        fault = "part: a pinball part has no route, hinge or zone";
    } else if (def->hinge != NULL && (slides || def->zone != NULL)) {
        fault = "inertia: a hinged wall only turns, so it has no velocity or route, and is no zone";
    } else if (def->hinge != NULL && def->hinge->has_stops &&
               fabs(def->angle - clamp(def->angle, def->hinge->min_angle, def->hinge->max_angle)) > PARALLEL_ANGLE) {
        fault = "angle must lie between the stops of the hinge";
    } else if (def->zone == NULL) {
        return CAROM_OK;
    } else if ((def->shape != CAROM_WALL_CIRCLE && !is_polygon) || def->thickness != 0) {
        fault = "shape: a zone is a circle, or a closed chain of three points or more, with no thickness";
    } else if ((def->zone->floor || def->zone->hole) &&
               (slides || def->elevation == 0 || def->zone->endless || def->zone->floor == def->zone->hole)) {
        fault = "elevation: a zone that is a floor, or else a hole in one, stands still at an elevation above 0";
    } else if (def->spin != 0) {
        fault = "spin: a zone cannot spin";
    } else if ((is_attractor(def) || def->zone->endless) && (is_polygon || slides)) {
        fault = "strength: an attractor is a circle that stands still";
    }
    return fault == NULL ? CAROM_OK : crm_fail(CAROM_INVALID, "%s", fault);
}
