#include "geometry.h"

static size_t edge_count(const carom_wall_def *wall)
{
    if (wall->shape == CAROM_WALL_CHAIN) {
        return wall->closed ? wall->point_count : wall->point_count - 1;
    }
    return wall->shape == CAROM_WALL_SEGMENT;
}

static carom_vec2 corner(const carom_wall_def *wall, size_t index)
{
    if (wall->shape == CAROM_WALL_CHAIN) {
        return wall->points[index % wall->point_count];
    }
    return index == 0 ? wall->from : wall->to;
}

static bool spans(const carom_wall_def *wall, carom_vec2 from_center)
{
    double angle = atan2(from_center.y, from_center.x) - wall->from_angle;
    return wall->shape != CAROM_WALL_ARC ||
           angle - 2 * PI * floor(angle / (2 * PI)) <= wall->to_angle - wall->from_angle;
}

static carom_vec2 shorter(carom_vec2 a, carom_vec2 b)
{
    return dot(a, a) < dot(b, b) ? a : b;
}

carom_vec2 seen_by_wall(const carom_wall_def *wall, carom_vec2 point, double delay)
{
    carom_vec2 arm = minus(minus(point, along(wall->offset, wall->velocity, delay)), wall->pivot);
    return along(wall->pivot, turned(arm, -wall->angle - wall->spin * delay), 1);
}

carom_vec2 way_to_wall(const carom_wall_def *wall, carom_vec2 point)
{
    carom_vec2 way = xy(INFINITY, 0);
    for (size_t i = 0; i < edge_count(wall); i++) {
        carom_vec2 start = minus(corner(wall, i), point);
        carom_vec2 edge = minus(corner(wall, i + 1), corner(wall, i));
        way = shorter(along(start, edge, fmin(1, fmax(0, -dot(start, edge) / dot(edge, edge)))), way);
    }
    if (edge_count(wall) > 0) {
        return way;
    }
    way = minus(wall->center, point);
    if (wall->shape == CAROM_WALL_CIRCLE) {
        return way;
    }
    if (spans(wall, times(way, -1))) {
        return times(way, 1 - wall->radius / norm(way));
    }
    return shorter(along(way, polar(1, wall->from_angle), wall->radius),
                   along(way, polar(1, wall->to_angle), wall->radius));
}

double distance_to_wall(const carom_wall_def *wall, carom_vec2 point)
{
    return norm(way_to_wall(wall, point)) - wall->thickness / 2 - (wall->shape == CAROM_WALL_CIRCLE ? wall->radius : 0);
}

static bool separates(carom_vec2 from, carom_vec2 to, carom_vec2 a, carom_vec2 b)
{
    carom_vec2 normal = left_of(minus(to, from));
    return (dot(normal, minus(a, from)) > 0) != (dot(normal, minus(b, from)) > 0);
}

bool crosses_wall(const carom_wall_def *wall, carom_vec2 from, carom_vec2 to)
{
    for (size_t i = 0; i < edge_count(wall); i++) {
        carom_vec2 a = corner(wall, i);
        carom_vec2 b = corner(wall, i + 1);
        if (separates(a, b, from, to) && separates(from, to, a, b)) {
            return true;
        }
    }
    carom_vec2 start = minus(from, wall->center);
    carom_vec2 step = minus(to, from);
    double middle = -dot(start, step) / dot(step, step);
    double spread = middle * middle - (dot(start, start) - wall->radius * wall->radius) / dot(step, step);
    for (int side = -1; side <= 1 && edge_count(wall) == 0 && spread > 0; side += 2) {
        double share = middle + side * sqrt(spread);
        if (share >= 0 && share <= 1 && spans(wall, along(start, step, share))) {
            return true;
        }
    }
    return false;
}
