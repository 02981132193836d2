#include "viewer/picking.h"

#include "draw/tethers.h"
#include "games/base/wall_shape.h"
#include "viewer/layout.h"
#include "viewer/sandbox.h"
#include "viewer/snap.h"
#include "viewer/undo.h"

/* In points. */
#define HANDLE_REACH 11.0
#define HANDLE_REACH_OF_A_FINGER 20.0
#define HANDLE_CLEARANCE 20.0 /* from its ball, where the arrow would be shorter */

bool is_building(const viewer *self)
{
    return !self->played && self->replay.purpose == REPLAY_NONE && self->moving == MOTION_PAUSED &&
           timeline_is_at_start(&self->line);
}

void begin_building(viewer *self)
{
    self->moving = MOTION_PAUSED;
    if (!timeline_is_at_start(&self->line)) {
        viewer_reset(self);
    }
}

bool find_handle(const viewer *self, handle which, point *place)
{
    camera view = viewer_camera(self);
    carom_ball_def ball;
    carom_wall_def wall;
    if (!is_building(self) || self->picked.id == CAROM_NO_ID || which == HANDLE_BODY) {
        return false;
    }
    if (self->picked.kind == THING_WALL) {
        bool has_ends = which != HANDLE_VELOCITY &&
                        carom_get_wall(self->line.world, self->picked.id, &wall) == CAROM_OK &&
                        wall.shape == CAROM_WALL_SEGMENT && wall.angle == 0 && wall.part == CAROM_PART_NONE;
        *place = has_ends ? to_screen(&view, wall_point(&wall, which == HANDLE_TO)) : *place;
        return has_ends;
    }
    if (self->picked.kind != THING_BALL || which != HANDLE_VELOCITY ||
        carom_get_ball(self->line.world, self->picked.id, &ball) != CAROM_OK) {
        return false;
    }
    double speed = length_of(ball.velocity);
    double length = fmax(speed * FLING_SECONDS, ball.radius + HANDLE_CLEARANCE / view.scale);
    *place = to_screen(&view, along(ball.position, speed > 0 ? direction_of(ball.velocity) : (point){1, 0}, length));
    return true;
}

bool grip_handle(viewer *self)
{
    for (handle which = 0; which < HANDLE_COUNT; which++) {
        point place = {0, 0};
        if (find_handle(self, which, &place) &&
            distance(place, self->pointer) < (self->is_touched ? HANDLE_REACH_OF_A_FINGER : HANDLE_REACH)) {
            self->drag.kind = GESTURE_MOVE;
            self->drag.grip = which;
            return true;
        }
    }
    return false;
}

void pick_at_pointer(viewer *self)
{
    carom_tether_def tether;
    self->picked = pointed_thing(self);
    bool has_no_anchor = self->picked.kind == THING_TETHER &&
                         carom_get_tether(self->line.world, self->picked.id, &tether) == CAROM_OK &&
                         tether.other != CAROM_NO_ID;
    if (self->picked.id == CAROM_NO_ID) {
        self->drag.kind = GESTURE_PAN;
    } else if (timeline_is_at_start(&self->line)) {
        self->moving = MOTION_PAUSED;
        self->drag.kind = has_no_anchor ? GESTURE_PAN : GESTURE_MOVE;
        self->drag.grip = HANDLE_BODY;
    } else {
        begin_building(self);
    }
}

/* The place that is nearest to `wanted` of those that the picked ball's tethers allow, each in its turn. */
static point within_tethers(const viewer *self, point wanted)
{
    const sample *now = &self->artist.now;
    for (size_t i = 0; i < now->tethers.count; i++) {
        carom_tether_def tether;
        point line[TETHER_POINTS];
        if (carom_get_tether(self->line.world, now->tethers.items[i], &tether) == CAROM_OK &&
            (tether.ball == self->picked.id || tether.other == self->picked.id) && trace_tether(now, &tether, line)) {
            point end = nearest_image(now, line[tether.ball == self->picked.id ? TETHER_POINTS - 1 : 0], wanted);
            if (tether.rigid || distance(end, wanted) > tether.length) {
                wanted = along(end, direction_of(towards(end, wanted)), tether.length);
            }
        }
    }
    return wanted;
}

static edit move_ball(const viewer *self, point pointer)
{
    edit change = edit_of(CAROM_ACTION_SET_BALL, self->picked.id);
    carom_ball_def *ball = &change.ball;
    carom_get_ball(self->line.world, self->picked.id, ball);
    ball->name = NULL;
    if (self->drag.grip == HANDLE_BODY) {
        change.action.fields = CAROM_BALL_POSITION;
        ball->position =
            within_tethers(self, snapped_to_grid(self, along(ball->position, towards(self->drag.anchor, pointer), 1)));
    } else {
        point arrow =
            distance(ball->position, pointer) > ball->radius ? towards(ball->position, pointer) : (point){0, 0};
        change.action.fields = CAROM_BALL_VELOCITY;
        ball->velocity = snapped_velocity(self, times(arrow, 1 / FLING_SECONDS), FLING_SECONDS);
    }
    return change;
}

/* The ball stays, and the tether keeps its slack. */
static edit move_anchor(const viewer *self, point pointer)
{
    edit change = edit_of(CAROM_ACTION_SET_TETHER, self->picked.id);
    carom_tether_def *tether = &change.tether;
    carom_ball_def ball;
    change.action.fields = CAROM_TETHER_ANCHOR | CAROM_TETHER_LENGTH;
    if (carom_get_tether(self->line.world, self->picked.id, tether) == CAROM_OK &&
        carom_get_ball(self->line.world, tether->ball, &ball) == CAROM_OK) {
        point place = nearest_image(&self->artist.now, ball.position, tether->anchor);
        double slack = fmax(tether->length - distance(place, tether->anchor), 0);
        tether->anchor = snapped_to_grid(self, along(tether->anchor, towards(self->drag.anchor, pointer), 1));
        tether->length = distance(place, tether->anchor) + slack;
    }
    return change;
}

edit move_edit(const viewer *self)
{
    point pointer = pointer_in_world(self);
    if (self->picked.kind != THING_WALL) {
        return (self->picked.kind == THING_BALL ? move_ball : move_anchor)(self, pointer);
    }
    edit change = edit_of(CAROM_ACTION_SET_WALL, self->picked.id);
    carom_wall_def *wall = &change.wall;
    carom_get_wall(self->line.world, self->picked.id, wall);
    if (self->drag.grip == HANDLE_BODY) {
        change.action.fields = CAROM_WALL_OFFSET;
        point step = snapped_to_grid(self, towards(self->drag.anchor, pointer));
        wall->offset = wall->part || wall->ramp ? step : along(wall->offset, step, 1);
        /* Any other route moves with the offset by itself. */
        if (wall->route && wall->route->type == CAROM_ROUTE_TARGET) {
            change.action.fields |= CAROM_WALL_ROUTE;
            change.has_route = true;
            change.route = *wall->route;
            change.route.target = along(change.route.target, step, 1);
        }
        wall->route = NULL;
    } else {
        change.action.fields = CAROM_WALL_SHAPE;
        point end = towards(wall->offset, snapped_to_walls(self, pointer, self->picked.id));
        *(self->drag.grip == HANDLE_FROM ? &wall->from : &wall->to) = end;
    }
    return change;
}
