#include "games/base/wall_shape.h"

#define ARC_STEPS 64 /* at which an arc is sampled for its extent */

bool wall_is_round(const carom_wall_def *wall)
{
    return wall->shape == CAROM_WALL_CIRCLE || wall->shape == CAROM_WALL_ARC || wall->shape == CAROM_WALL_RING;
}

bool wall_is_moving(const carom_wall_def *wall)
{
    return wall->spin != 0 || wall->velocity.x != 0 || wall->velocity.y != 0;
}

bool wall_is_attractor(const carom_wall_def *wall)
{
    return wall->zone && (wall->zone->strength != 0 || wall->zone->endless);
}

size_t wall_point_count(const carom_wall_def *wall)
{
    return wall_is_round(wall) ? 1 : wall->shape == CAROM_WALL_CHAIN ? wall->point_count : 2;
}

static point posed(const carom_wall_def *wall, point place)
{
    carom_pose_points(wall, &place, 1);
    return place;
}

point wall_point(const carom_wall_def *wall, size_t index)
{
    if (wall->shape == CAROM_WALL_SEGMENT || wall->shape == CAROM_WALL_CAPSULE) {
        return posed(wall, index == 0 ? wall->from : wall->to);
    }
    return posed(wall, wall_is_round(wall) ? wall->center : wall->points[index]);
}

point wall_middle(const carom_wall_def *wall)
{
    point sum = {0, 0};
    size_t count = wall_point_count(wall);
    for (size_t i = 0; i < count; i++) {
        sum = along(sum, wall_point(wall, i), 1 / (double)count);
    }
    return sum;
}

double wall_radius_at(const carom_wall_def *wall, size_t index)
{
    if (wall->shape == CAROM_WALL_CAPSULE) {
        return index == 0 ? wall->radius : wall->tip_radius;
    }
    return wall_is_round(wall) ? wall->radius : 0;
}

double wall_sweep(const carom_wall_def *wall)
{
    double sweep = wall->shape == CAROM_WALL_ARC ? fmod(wall->to_angle - wall->from_angle, FULL_TURN) : 0;
    return sweep > 0 ? sweep : sweep + FULL_TURN;
}

static rect arc_extent(const carom_wall_def *wall)
{
    rect extent = no_rect();
    point center = wall_point(wall, 0);
    for (int step = 0; step <= ARC_STEPS; step++) {
        point place =
            along(center, heading(wall->angle + wall->from_angle + wall_sweep(wall) * step / ARC_STEPS), wall->radius);
        extent = joined(extent, square_around(place, wall->thickness / 2));
    }
    return extent;
}

rect wall_extent(const carom_wall_def *wall)
{
    bool turns = wall->spin != 0 || wall->hinge;
    if (wall->shape == CAROM_WALL_ARC && !turns) {
        return arc_extent(wall);
    }
    rect extent = no_rect();
    point pivot = posed(wall, wall->pivot);
    for (size_t i = 0; i < wall_point_count(wall); i++) {
        point place = wall_point(wall, i);
        double reach = wall->thickness / 2 + wall_radius_at(wall, i);
        extent =
            joined(extent, !turns ? square_around(place, reach) : square_around(pivot, distance(pivot, place) + reach));
    }
    return extent;
}

size_t route_stop_count(const carom_wall_def *wall)
{
    return !wall->route ? 0 : wall->route->type == CAROM_ROUTE_LOOP ? wall->route->point_count : 2;
}

point route_stop(const carom_wall_def *wall, size_t index)
{
    const carom_route *route = wall->route;
    if (route->type == CAROM_ROUTE_TARGET) {
        return index == 0 ? wall->offset : route->target;
    }
    return route->type == CAROM_ROUTE_LOOP ? along(route->origin, route->points[index], 1)
                                           : along(route->origin, route->amplitude, index == 0 ? -1 : 1);
}

rect wall_range(const carom_wall_def *wall)
{
    rect here = wall_extent(wall);
    rect range = here;
    for (size_t i = 0; i < route_stop_count(wall); i++) {
        point shift = towards(wall->offset, route_stop(wall, i));
        range = joined(range, (rect){along(here.min, shift, 1), along(here.max, shift, 1)});
    }
    return range;
}

double depth_in_polygon(const point *corners, size_t count, point place)
{
    double nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        point from = corners[i];
        point to = corners[(i + 1) % count];
        nearest = fmin(nearest, distance_to_segment(place, from, to));
        if ((from.y <= place.y) != (to.y <= place.y)) {
            inside ^= between(from, to, (place.y - from.y) / (to.y - from.y)).x > place.x;
        }
    }
    return inside ? nearest : -nearest;
}

size_t trace_wall(const carom_wall_def *wall, point trace[MOST_TRACE_POINTS])
{
    if (wall->shape == CAROM_WALL_ARC) {
        for (int i = 0; i < MOST_TRACE_POINTS; i++) {
            double angle = wall->angle + wall->from_angle + wall_sweep(wall) * i / (MOST_TRACE_POINTS - 1);
            trace[i] = along(wall_point(wall, 0), heading(angle), wall->radius);
        }
        return MOST_TRACE_POINTS;
    }
    size_t count = wall_point_count(wall);
    if (wall_is_round(wall) || wall->shape == CAROM_WALL_CAPSULE || count > MOST_TRACE_POINTS) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        trace[i] = wall_point(wall, i);
    }
    return count;
}

double depth_in_zone(const carom_wall_def *zone, point place)
{
    if (zone->shape != CAROM_WALL_CHAIN) {
        return zone->radius - distance(wall_point(zone, 0), place);
    }
    point arm = towards(along(zone->pivot, zone->offset, 1), place);
    point unposed = along(along(zone->pivot, arm, cos(zone->angle)), across(arm), -sin(zone->angle));
    return depth_in_polygon(zone->points, zone->point_count, unposed);
}
