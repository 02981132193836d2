#include "detect/zone_edge.h"

#include "detect/images.h"
#include "motion/path.h"
#include "state/storage.h"

double crm_edge_band(const carom_world *world, uint32_t slot, const wall *zone, path motion, double time)
{
    double way = (vec2_taxicab(motion.velocity) + vec2_taxicab(zone->def.velocity)) * fabs(time);
    double size = vec2_taxicab(motion.position) + (zone->def.shape == CAROM_WALL_CIRCLE ? zone->span : zone->extent);
    return EDGE_HYSTERESIS * world->balls[slot].radius + ROUNDINGS(32) * (size + way);
}

/* A polygon holds a point if a ray from it crosses an odd number of edges. */
double crm_depth_in_zone(const carom_world *world, const wall *zone, vec2 point)
{
    const wall_piece *pieces = world->pieces.items + zone->first_piece;
    if (zone->def.shape == CAROM_WALL_CIRCLE) {
        return -crm_nearest_on_piece(pieces, point).distance;
    }
    bool is_inside = false;
    double distance = INFINITY;
    for (const wall_piece *edge = pieces; edge < pieces + zone->piece_count; edge++) {
        bool is_left = vec2_cross(edge->along, vec2_sub(point, edge->from)) > 0;
        is_inside ^= (edge->from.y > point.y) != (edge->to.y > point.y) && is_left == (edge->to.y > edge->from.y);
        distance = lesser(distance, crm_nearest_on_piece(edge, point).distance);
    }
    return is_inside ? distance : -distance;
}

bool crm_is_in_zone(const carom_world *world, uint32_t slot, const wall *zone, path motion, double time)
{
    vec2 point = vec2_sub(motion.position, hub_motion(zone, time).position);
    if (!ball_meets_wall(world, slot, zone) || zone->def.zone->endless) {
        return false;
    }
    double depth = -INFINITY;
    if (world->derived.periodic) {
        image_list images = images_about(world, point, box_around(zone->hub, zone->span));
        for (int i = 0; i < images.count; i++) {
            depth = greater(depth, crm_depth_in_zone(world, zone, image_at(world, &images, i)));
        }
    } else if (box_holds(box_around(zone->hub, zone->span + world->balls[slot].radius), point)) {
        depth = crm_depth_in_zone(world, zone, point);
    }
    return fabs(depth) > 0.5 * crm_edge_band(world, slot, zone, motion, time)
               ? depth > 0
               : is_sensed(world, slot, zone->first_piece);
}

/* The time at which a coordinate next rises through `limit`. One that is all but past it, and rising, has done so. */
static double time_to_rise(double value, double rate, double acceleration, double limit, double band)
{
    double gap = limit - value;
    bool is_clear = gap > 0.25 * band || (rate < 0 && rate * rate > -2 * acceleration * (gap - 0.25 * band));
    return is_clear ? time_to_line(gap, -rate, -acceleration, 0) : INFINITY;
}

/* The band of a straight edge is a rectangle, which may be left by any side. */
static double time_to_leave_rectangle(const wall_piece *edge, path seen, double band)
{
    path own = {vec2_unrotate(vec2_sub(seen.position, edge->from), edge->along),
                vec2_unrotate(seen.velocity, edge->along), vec2_unrotate(seen.acceleration, edge->along)};
    box extent = {{-2 * band, -band}, {edge->length + 2 * band, band}};
    double times[] = {
        time_to_rise(own.position.y, own.velocity.y, own.acceleration.y, extent.max.y, band),
        time_to_rise(-own.position.y, -own.velocity.y, -own.acceleration.y, -extent.min.y, band),
        time_to_rise(own.position.x, own.velocity.x, own.acceleration.x, extent.max.x, band),
        time_to_rise(-own.position.x, -own.velocity.x, -own.acceleration.x, -extent.min.x, band),
    };
    double first = INFINITY;
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        double way = vec2_taxicab(own.position) +
                     times[i] * (vec2_taxicab(own.velocity) + times[i] * vec2_taxicab(own.acceleration));
        if (times[i] < first &&
            box_holds(box_grow(extent, band + ROUNDINGS(16) * way), path_after(own, times[i]).position)) {
            first = times[i];
        }
    }
    return first;
}

static double time_to_leave_ring(const wall_piece *disc, path seen, double band, double horizon)
{
    seen.position = vec2_sub(seen.position, disc->center);
    double outside = vec2_length(seen.position) - disc->padding;
    double first = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        double times[MOST_CIRCLE_TIMES];
        circle rim = {disc->padding - side * band, side, 0};
        if (side * outside > -0.75 * band && rim.radius > 0 && crm_times_to_circle(seen, rim, 0, horizon, times) > 0) {
            first = lesser(first, times[0]);
        }
    }
    return first;
}

double crm_time_to_edge(const carom_world *world, uint32_t slot, const wall_search *search)
{
    const wall *zone = search->owner;
    path motion = ball_path(world, &world->balls[slot], search->start);
    path seen = crm_path_on_wall(zone, search->motion, search->start, &(vec2){0});
    double band = crm_edge_band(world, slot, zone, motion, search->start);
    if (fabs(crm_nearest_on_piece(search->piece, seen.position).distance) < EDGE_WATCH * world->balls[slot].radius &&
        crm_is_in_zone(world, slot, zone, motion, search->start) != is_sensed(world, slot, zone->first_piece)) {
        return 0;
    }
    double time = search->piece->shape == PIECE_STRAIGHT ? time_to_leave_rectangle(search->piece, seen, band)
                  : zone->def.shape == CAROM_WALL_CIRCLE
                      ? time_to_leave_ring(search->piece, seen, band, search->horizon)
                      : INFINITY;
    return greater(time, fabs(search->start) * CLOCK_ROUNDING);
}
