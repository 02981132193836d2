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
    if (wall->shape == CAROM_WALL_ARC && wall->spin == 0) {
        return arc_extent(wall);
    }
    rect extent = no_rect();
    point pivot = posed(wall, wall->pivot);
    for (size_t i = 0; i < wall_point_count(wall); i++) {
        point place = wall_point(wall, i);
        double reach = wall->thickness / 2 + wall_radius_at(wall, i);
        extent = joined(extent, wall->spin == 0 ? square_around(place, reach)
                                                : square_around(pivot, distance(pivot, place) + reach));
    }
    return extent;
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
