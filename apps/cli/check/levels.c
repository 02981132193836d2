#include "cli/check/levels.h"

#include "games/base/failure.h"
#include "games/base/wall_shape.h"

#include <stdlib.h>

#define LEAST_HEIGHT 0.01 /* radii, below which a ball is on the playfield */
#define END_SHARE 0.4     /* of a ramp's length that counts as an end, since a fast ball is seldom seen */

static point plan_of(carom_vec3 place)
{
    return (point){place.x, place.y};
}

static carom_status add_ramp(levels *table, const carom_world *world, carom_wall_id id, double width)
{
    traced_ramp ramp = {id, table->points.count, .width = width, .reach = no_rect()};
    carom_trace_ramp(world, id, NULL, 0, &ramp.count);
    if (!MAKE_ROOM(table->points, ramp.count)) {
        return out_of_memory();
    }
    carom_vec3 *points = table->points.items + ramp.first;
    carom_status status = carom_trace_ramp(world, id, points, ramp.count, &ramp.count);
    table->points.count += ramp.count;
    for (size_t i = 0; status == CAROM_OK && i < ramp.count; i++) {
        ramp.reach = joined(ramp.reach, square_around(plan_of(points[i]), width));
        ramp.length += i > 0 ? distance(plan_of(points[i - 1]), plan_of(points[i])) : 0;
    }
    return status != CAROM_OK || APPEND(table->ramps, ramp) ? status : out_of_memory();
}

carom_status read_levels(levels *table, const carom_world *world)
{
    *table = (levels){0};
    carom_status status = CAROM_OK;
    for (carom_wall_id id = 0; status == CAROM_OK && id < carom_next_wall_id(world); id++) {
        carom_ramp_def ramp;
        if (carom_get_ramp(world, id, &ramp) == CAROM_OK) {
            status = add_ramp(table, world, id, ramp.width);
        }
    }
    return status;
}

void levels_free(levels *table)
{
    free(table->ramps.items);
    free(table->points.items);
    *table = (levels){0};
}

/* How far along a ramp a ball is; negative if it is not on it. */
static double way_along(const levels *table, const traced_ramp *ramp, point place, double height, double radius)
{
    const carom_vec3 *points = table->points.items + ramp->first;
    double way = 0;
    for (size_t i = 1; i < ramp->count && height > LEAST_HEIGHT * radius && contains(ramp->reach, place); i++) {
        point from = plan_of(points[i - 1]);
        point step = towards(from, plan_of(points[i]));
        double length = length_of(step);
        double share = length > 0 ? within(dot(towards(from, place), step) / (length * length), 0, 1) : 0;
        double floor_height = points[i - 1].z + share * (points[i].z - points[i - 1].z);
        if (distance(place, along(from, step, share)) < ramp->width / 2 && fabs(height - floor_height) < radius) {
            return way + share * length;
        }
        way += length;
    }
    return -1;
}

static const traced_ramp *ramp_at(const levels *table, point place, double height, double radius)
{
    for (size_t i = 0; i < table->ramps.count; i++) {
        if (way_along(table, &table->ramps.items[i], place, height, radius) >= 0) {
            return &table->ramps.items[i];
        }
    }
    return NULL;
}

carom_wall_id level_at(const levels *table, const carom_world *world, point place, double height, double radius)
{
    const traced_ramp *ramp = ramp_at(table, place, height, radius);
    for (carom_wall_id id = 0; !ramp && id < carom_next_wall_id(world); id++) {
        carom_wall_def wall;
        if (carom_get_wall(world, id, &wall) == CAROM_OK && wall.zone && wall.zone->floor &&
            fabs(wall.elevation - height) < radius && depth_in_zone(&wall, place) >= 0) {
            return id;
        }
    }
    return ramp ? ramp->id : CAROM_NO_ID;
}

carom_wall_id follow_trip(ramp_trip *trip, const levels *table, point place, double height, double radius)
{
    double way = trip->ramp ? way_along(table, trip->ramp, place, height, radius) : -1;
    if (way >= 0) {
        trip->latest = way;
        return CAROM_NO_ID;
    }
    ramp_trip last = *trip;
    trip->ramp = ramp_at(table, place, height, radius);
    trip->entry = trip->latest = trip->ramp ? way_along(table, trip->ramp, place, height, radius) : 0;
    bool is_run = last.ramp && fmin(last.entry, last.latest) < END_SHARE * last.ramp->length &&
                  fmax(last.entry, last.latest) > (1 - END_SHARE) * last.ramp->length;
    return is_run ? last.ramp->id : CAROM_NO_ID;
}
