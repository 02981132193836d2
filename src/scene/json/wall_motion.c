#include "scene/json/wall_motion.h"

#include "scene/json/angle.h"

/* The arrival of a wall that goes to its target at its top speed. */
#define LONG_AGO (-CAROM_MAX_MAGNITUDE)

static carom_status read_oscillation(members *keys, wall_reading *wall)
{
    const value amplitude = crs_required(keys, "amplitude");
    const value frequency = crs_required(keys, "frequency");
    const value delay = crs_optional(keys, "delay");
    CHECK(crs_close_object(keys));
    CHECK(crs_read_vector(&amplitude, &wall->route.amplitude));
    CHECK(crs_read_positive(&frequency, &wall->route.frequency));
    return crs_read_number(&delay, &wall->route.delay);
}

static carom_status read_loop(members *keys, wall_reading *wall)
{
    const value points = crs_required(keys, "points");
    const value speed = crs_required(keys, "speed");
    const value delay = crs_optional(keys, "delay");
    CHECK(crs_close_object(keys));
    CHECK(crs_read_points(&points, &wall->route_points, &wall->route.points, &wall->route.point_count));
    CHECK(crs_read_positive(&speed, &wall->route.speed));
    return crs_read_number(&delay, &wall->route.delay);
}

static carom_status read_target(members *keys, wall_reading *wall)
{
    const value offset = crs_required(keys, "offset");
    const value time = crs_optional(keys, "time");
    const value max_speed = crs_optional(keys, "max_speed");
    CHECK(crs_close_object(keys));
    wall->route.arrival = LONG_AGO;
    CHECK(crs_read_vector(&offset, &wall->route.target));
    CHECK(crs_read_number(&time, &wall->route.arrival));
    CHECK(crs_read_positive(&max_speed, &wall->route.speed));
    return time.node || max_speed.node ? CAROM_OK : REFUSE(keys->object, "needs a time, a max_speed or both");
}

static const struct {
    const char *key;
    carom_status (*read)(members *keys, wall_reading *wall);
} routes[] = {
    [CAROM_ROUTE_OSCILLATE] = {"oscillate", read_oscillation},
    [CAROM_ROUTE_LOOP] = {"path", read_loop},
    [CAROM_ROUTE_TARGET] = {"target", read_target},
};

uint32_t crs_fields_of_route(const carom_wall_def *wall)
{
    if (!wall->route) {
        return 0;
    }
    return CAROM_WALL_VELOCITY | (wall->route->type == CAROM_ROUTE_TARGET ? 0 : CAROM_WALL_OFFSET);
}

carom_status crs_read_route(members *keys, wall_reading *wall)
{
    const char *earlier = wall->fields & CAROM_WALL_VELOCITY ? "velocity" : NULL;
    for (size_t type = 0; type < sizeof routes / sizeof *routes; type++) {
        const value at = crs_optional(keys, routes[type].key);
        wall->fields |= at.node ? CAROM_WALL_ROUTE : 0;
        if (!crs_given(&at)) {
            continue;
        }
        if (earlier) {
            return REFUSE(keys->object, "has both %s and %s; give one", earlier, at.key);
        }
        earlier = at.key;
        wall->route = carom_route_defaults();
        wall->route.type = (carom_route_type)type;
        wall->route.origin = type == CAROM_ROUTE_TARGET ? wall->route.origin : wall->def.offset;
        wall->def.route = &wall->route;
        members route_keys;
        CHECK(crs_open_object(&at, &route_keys));
        CHECK(routes[type].read(&route_keys, wall));
    }
    wall->fields &= ~crs_fields_of_route(&wall->def);
    return CAROM_OK;
}

carom_status crs_read_hinge(members *keys, wall_reading *wall)
{
    carom_hinge *hinge = &wall->hinge;
    *hinge = carom_hinge_defaults();
    const value inertia = crs_optional(keys, "inertia");
    const value damping = crs_optional(keys, "damping");
    const value stop =
        crs_first_member(keys->object, (const char *const[]){"min_deg", "max_deg", "min_angle", "max_angle", NULL});
    if (!crs_given(&inertia) && (damping.node || stop.node)) {
        return REFUSE(damping.node ? &damping : &stop, "belongs to a hinge, so it needs \"inertia\" beside it");
    }
    hinge->has_stops = stop.node != NULL;
    CHECK(crs_read_angle(keys, "min_deg", "min_angle", hinge->has_stops, &hinge->min_angle));
    CHECK(crs_read_angle(keys, "max_deg", "max_angle", hinge->has_stops, &hinge->max_angle));
    wall->fields |= inertia.node ? CAROM_WALL_HINGE : 0;
    if (!crs_given(&inertia)) {
        return CAROM_OK;
    }
    if (wall->def.route || wall->def.velocity.x != 0 || wall->def.velocity.y != 0) {
        return REFUSE(keys->object, "has both inertia and %s, but a hinged wall only turns",
                      wall->def.route ? routes[wall->route.type].key : "velocity");
    }
    wall->def.hinge = hinge;
    CHECK(crs_read_positive(&inertia, &hinge->inertia));
    return crs_read_number(&damping, &hinge->damping);
}

static void write_target(writer *out, const carom_route *route)
{
    crs_put_vector_member(out, "offset", route->target);
    if (route->arrival > LONG_AGO || route->speed == 0) {
        crs_put_number_member(out, "time", route->arrival);
    }
    if (route->speed > 0) {
        crs_put_number_member(out, "max_speed", route->speed);
    }
}

void crs_write_route(writer *out, const carom_route *route)
{
    if (!route) {
        crs_put_null_member(out, "path");
        return;
    }
    bool repeats = route->type != CAROM_ROUTE_TARGET;
    if (repeats && (route->origin.x != 0 || route->origin.y != 0)) {
        crs_put_vector_member(out, "offset", route->origin);
    }
    crs_put_key(out, routes[route->type].key);
    crs_begin_object(out);
    if (route->type == CAROM_ROUTE_OSCILLATE) {
        crs_put_vector_member(out, "amplitude", route->amplitude);
        crs_put_number_member(out, "frequency", route->frequency);
    } else if (route->type == CAROM_ROUTE_LOOP) {
        crs_put_points_member(out, route->points, route->point_count);
        crs_put_number_member(out, "speed", route->speed);
    } else {
        write_target(out, route);
    }
    if (repeats && route->delay != 0) {
        crs_put_number_member(out, "delay", route->delay);
    }
    crs_end_object(out);
}

void crs_write_hinge(writer *out, const carom_hinge *hinge)
{
    if (!hinge) {
        crs_put_null_member(out, "inertia");
        return;
    }
    crs_put_number_member(out, "inertia", hinge->inertia);
    if (hinge->damping != 0) {
        crs_put_number_member(out, "damping", hinge->damping);
    }
    if (hinge->has_stops) {
        crs_put_angle_member(out, "min_deg", "min_angle", hinge->min_angle);
        crs_put_angle_member(out, "max_deg", "max_angle", hinge->max_angle);
    }
}
