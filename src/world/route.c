/* Giving a wall a route or a hinge. */
#include "detect/wall_legs.h"
#include "world/world.h"

carom_route carom_route_defaults(void)
{
    return (carom_route){.type = CAROM_ROUTE_OSCILLATE};
}

carom_hinge carom_hinge_defaults(void)
{
    return (carom_hinge){.inertia = 1};
}

/* Settles the speed at which a wall goes to its target. */
static carom_status aim_route(const carom_world *world, vec2 offset, carom_route *route)
{
    double distance = vec2_length(vec2_sub(route->target, offset));
    double time_left = route->arrival - world->clock.time;
    if (time_left > 0) {
        route->speed = lesser(distance / time_left, route->speed > 0 ? route->speed : CAROM_MAX_MAGNITUDE);
    } else if (route->speed == 0 && distance > 0) {
        return crm_fail(CAROM_INVALID, "target: a wall needs a time still to come, or a top speed, to get there");
    }
    return CAROM_OK;
}

carom_status crm_prepare_wall(const carom_world *world, const wall *subject, carom_wall_def *def, carom_route *aimed)
{
    if (aimed != NULL && def->route != NULL && def->route->type == CAROM_ROUTE_TARGET) {
        *aimed = *def->route;
        TRY(aim_route(world, def->offset, aimed));
        def->route = aimed;
    }
    if (def->route != NULL) {
        route_leg leg = crm_route_now(world, aimed == NULL ? subject : NULL, def);
        def->offset = leg.motion.position;
        def->velocity = leg.motion.velocity;
    }
    TRY(crm_check_wall_makeup(def));
    bool is_checked = subject != NULL && subject->def.zone != NULL && subject->def.points == def->points;
    return def->zone == NULL || def->shape != CAROM_WALL_CHAIN || is_checked
               ? CAROM_OK
               : crm_check_polygon(def->points, def->point_count);
}

carom_status carom_move_wall(carom_world *world, carom_wall_id id, double x, double y, double duration,
                             double max_speed)
{
    REQUIRE(world);
    TRY(crm_check_not_negative("duration", duration));
    TRY(crm_check_not_negative("max_speed", max_speed));
    carom_route route = {
        .type = CAROM_ROUTE_TARGET, .target = {x, y}, .arrival = world->clock.time + duration, .speed = max_speed};
    return carom_set_wall(world, id, &(carom_wall_def){.route = &route}, CAROM_WALL_ROUTE);
}
