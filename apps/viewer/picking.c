#include "viewer/picking.h"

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
    if (self->picked.is_wall) {
        bool has_ends = which != HANDLE_VELOCITY &&
                        carom_get_wall(self->line.world, self->picked.id, &wall) == CAROM_OK &&
                        wall.shape == CAROM_WALL_SEGMENT && wall.angle == 0 && wall.part == CAROM_PART_NONE;
        *place = has_ends ? to_screen(&view, wall_point(&wall, which == HANDLE_TO)) : *place;
        return has_ends;
    }
    if (which != HANDLE_VELOCITY || carom_get_ball(self->line.world, self->picked.id, &ball) != CAROM_OK) {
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
    self->picked = pointed_thing(self);
    if (self->picked.id == CAROM_NO_ID) {
        self->drag.kind = GESTURE_PAN;
    } else if (timeline_is_at_start(&self->line)) {
        self->moving = MOTION_PAUSED;
        self->drag.kind = GESTURE_MOVE;
        self->drag.grip = HANDLE_BODY;
    } else {
        begin_building(self);
    }
}

static edit move_ball(const viewer *self, point pointer)
{
    edit change = edit_of(CAROM_ACTION_SET_BALL, self->picked.id);
    carom_ball_def *ball = &change.ball;
    carom_get_ball(self->line.world, self->picked.id, ball);
    ball->name = NULL;
    if (self->drag.grip == HANDLE_BODY) {
        change.action.fields = CAROM_BALL_POSITION;
        ball->position = snapped_to_grid(self, along(ball->position, towards(self->drag.anchor, pointer), 1));
    } else {
        point arrow =
            distance(ball->position, pointer) > ball->radius ? towards(ball->position, pointer) : (point){0, 0};
        change.action.fields = CAROM_BALL_VELOCITY;
        ball->velocity = snapped_velocity(self, times(arrow, 1 / FLING_SECONDS), FLING_SECONDS);
    }
    return change;
}

edit move_edit(const viewer *self)
{
    point pointer = pointer_in_world(self);
    if (!self->picked.is_wall) {
        return move_ball(self, pointer);
    }
    edit change = edit_of(CAROM_ACTION_SET_WALL, self->picked.id);
    carom_wall_def *wall = &change.wall;
    carom_get_wall(self->line.world, self->picked.id, wall);
    if (self->drag.grip == HANDLE_BODY) {
        change.action.fields = CAROM_WALL_OFFSET;
        wall->offset = along(wall->offset, snapped_to_grid(self, towards(self->drag.anchor, pointer)), 1);
    } else {
        change.action.fields = CAROM_WALL_SHAPE;
        point end = towards(wall->offset, snapped_to_walls(self, pointer, self->picked.id));
        *(self->drag.grip == HANDLE_FROM ? &wall->from : &wall->to) = end;
    }
    return change;
}
