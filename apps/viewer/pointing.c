#include "viewer/pointing.h"

#include "draw/parts.h"
#include "draw/tethers.h"
#include "draw/zones.h"
#include "games/base/wall_shape.h"
#include "viewer/layout.h"

/* In points. */
#define BALL_REACH 3.0 /* by which the pointer may miss what it picks */
#define WALL_REACH 6.0
#define FINGER_REACH 8.0 /* more for a finger */

#define MOST_WALLS_AT_POINTER 32

point pointer_in_world(const viewer *self)
{
    camera view = viewer_camera(self);
    return to_world(&view, self->pointer);
}

bool is_on_stage(const viewer *self)
{
    return contains(viewer_camera(self).viewport, self->pointer) && !self->showing_help;
}

static double reach_in_world(const viewer *self, double points)
{
    return (points + self->is_touched * FINGER_REACH) / viewer_camera(self).scale;
}

carom_ball_id pointed_ball(const viewer *self)
{
    point place = pointer_in_world(self);
    return carom_ball_at(self->line.world, place.x, place.y, reach_in_world(self, BALL_REACH));
}

static bool is_wall(const carom_world *world, carom_wall_id id)
{
    carom_wall_def wall;
    return id != CAROM_NO_ID && carom_get_wall(world, id, &wall) == CAROM_OK && !wall.zone;
}

/* The last ramp whose floor or wires are at the pointer. */
static carom_wall_id pointed_ramp(const viewer *self)
{
    const sample *now = &self->artist.now;
    point place = pointer_in_world(self);
    for (size_t i = now->walls.count; now->has_levels && i-- > 0;) {
        carom_wall_def wall;
        carom_ramp_def ramp;
        if (carom_get_wall(self->line.world, now->walls.items[i], &wall) != CAROM_OK || !wall.ramp ||
            carom_get_ramp(self->line.world, now->walls.items[i], &ramp) != CAROM_OK) {
            continue;
        }
        for (size_t k = 1; k < wall.point_count; k++) {
            if (distance_to_segment(place, wall.points[k - 1], wall.points[k]) <
                ramp.width / 2 + reach_in_world(self, WALL_REACH)) {
                return now->walls.items[i];
            }
        }
    }
    return CAROM_NO_ID;
}

/* A magnet is in nothing's way, so no query finds it. */
static carom_wall_id pointed_magnet(const viewer *self)
{
    const sample *now = &self->artist.now;
    for (size_t i = now->walls.count; i-- > 0;) {
        carom_wall_def wall;
        if (carom_get_wall(self->line.world, now->walls.items[i], &wall) == CAROM_OK &&
            wall.part == CAROM_PART_MAGNET &&
            distance(pointer_in_world(self), wall.center) <
                MAGNET_CORE * wall.radius + reach_in_world(self, WALL_REACH)) {
            return now->walls.items[i];
        }
    }
    return CAROM_NO_ID;
}

static carom_wall_id pointed_wall(const viewer *self)
{
    const carom_world *world = self->line.world;
    carom_region near = carom_circle_region(pointer_in_world(self), reach_in_world(self, WALL_REACH));
    carom_wall_id nearest = carom_wall_at(world, near.min.x, near.min.y, near.radius);
    if (nearest == CAROM_NO_ID || is_wall(world, nearest)) {
        return nearest;
    }
    /* To the engine a zone is a wall, and may be nearer than one that lies on it. */
    carom_wall_id ids[MOST_WALLS_AT_POINTER];
    size_t count = 0;
    carom_query_walls(world, &near, ids, COUNT_OF(ids), &count);
    for (size_t i = 0; i < count && i < COUNT_OF(ids); i++) {
        if (is_wall(world, ids[i])) {
            return ids[i];
        }
    }
    return CAROM_NO_ID;
}

/* The nearest by its anchor, or else by its line. */
static carom_tether_id pointed_tether(const viewer *self, bool by_anchor)
{
    const sample *now = &self->artist.now;
    carom_tether_id nearest = CAROM_NO_ID;
    double reach = reach_in_world(self, by_anchor ? ANCHOR_SIZE + BALL_REACH : WALL_REACH);
    for (size_t i = 0; i < now->tethers.count; i++) {
        carom_tether_def tether;
        point line[TETHER_POINTS];
        if (carom_get_tether(self->line.world, now->tethers.items[i], &tether) != CAROM_OK ||
            (by_anchor && tether.other != CAROM_NO_ID) || !trace_tether(now, &tether, line)) {
            continue;
        }
        point place = nearest_image(now, pointer_in_world(self), line[0]);
        for (size_t k = by_anchor ? TETHER_POINTS - 1 : 1; k < TETHER_POINTS; k++) {
            double gap = distance_to_segment(place, line[by_anchor ? k : k - 1], line[k]);
            nearest = gap < reach ? now->tethers.items[i] : nearest;
            reach = fmin(gap, reach);
        }
    }
    return nearest;
}

/* How far a place is inside a zone's edge; negative outside it. */
/* The one whose edge or core is at the pointer, or else the uppermost that it is in. An attractor has no inside. */
static carom_wall_id pointed_zone(const viewer *self)
{
    const sample *now = &self->artist.now;
    point place = pointer_in_world(self);
    bool is_sweeping = self->drag.kind == GESTURE_ERASE && self->drag.dragged;
    carom_wall_id around = CAROM_NO_ID;
    for (size_t i = now->zones.count; i-- > 0;) {
        carom_wall_def zone;
        if (carom_get_wall(self->line.world, now->zones.items[i], &zone) != CAROM_OK) {
            continue;
        }
        bool attracts = wall_is_attractor(&zone);
        double depth = depth_in_zone(&zone, place);
        if (fabs(depth) < reach_in_world(self, WALL_REACH) ||
            (attracts && zone.radius - depth < reach_in_world(self, ATTRACTOR_SIZE + WALL_REACH))) {
            return now->zones.items[i];
        }
        around = around == CAROM_NO_ID && depth > 0 && !attracts && !is_sweeping ? now->zones.items[i] : around;
    }
    return around;
}

thing pointed_thing(const viewer *self)
{
    if (!is_on_stage(self)) {
        return NOTHING_PICKED;
    }
    thing found = {pointed_ball(self), THING_BALL};
    found = found.id != CAROM_NO_ID ? found : (thing){pointed_tether(self, true), THING_TETHER};
    found = found.id != CAROM_NO_ID ? found : (thing){pointed_wall(self), THING_WALL};
    found = found.id != CAROM_NO_ID ? found : (thing){pointed_ramp(self), THING_WALL};
    found = found.id != CAROM_NO_ID ? found : (thing){pointed_magnet(self), THING_WALL};
    found = found.id != CAROM_NO_ID ? found : (thing){pointed_tether(self, false), THING_TETHER};
    return found.id != CAROM_NO_ID ? found : (thing){pointed_zone(self), THING_WALL};
}
