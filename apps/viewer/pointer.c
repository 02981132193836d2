#include "viewer/pointer.h"

#include "viewer/commands.h"
#include "viewer/editing.h"
#include "viewer/gesture.h"
#include "viewer/layout.h"
#include "viewer/sandbox.h"
#include "viewer/toolbar.h"

#define DRAG_THRESHOLD 4.0 /* points that the pointer may move in a click */

void viewer_pointer_down(viewer *self, press kind)
{
    gesture *drag = &self->drag;
    if (drag->kind != GESTURE_NONE) {
        viewer_cancel_gesture(self);
        return;
    }
    drag->pressed = self->pointer;
    drag->anchor = pointer_in_world(self);
    drag->dragged = false;
    command button = toolbar_command_at(self, self->pointer);
    if (button != COMMAND_COUNT && kind == PRESS_TOOL) {
        drag->kind = GESTURE_BUTTON;
        drag->button = (int)button;
        viewer_do(self, button);
    } else if (self->played && kind != PRESS_PAN && !self->showing_help) {
        drag->kind = GESTURE_GAME;
        tell_game_of_pointer(self, POINTER_DOWN, kind);
    } else if (!is_on_stage(self)) {
        self->showing_help = false;
    } else if (kind == PRESS_PAN) {
        drag->kind = GESTURE_PAN;
    } else if (kind == PRESS_ERASE || (kind == PRESS_TOOL && self->in_hand == TOOL_ERASE)) {
        drag->kind = GESTURE_ERASE;
        erase_at_pointer(self);
    } else if (kind == PRESS_WALL || self->in_hand == TOOL_WALL) {
        drag->kind = GESTURE_WALL;
    } else if (!self->line.seeker) {
        begin_fling(self);
    }
}

void viewer_pointer_move(viewer *self, point place)
{
    gesture *drag = &self->drag;
    self->pointer = place;
    drag->dragged |= distance(drag->pressed, place) > DRAG_THRESHOLD;
    drag->aim_is_stale = true;
    if (drag->kind == GESTURE_PAN) {
        self->center = along(self->center, towards(pointer_in_world(self), drag->anchor), 1);
    } else if (drag->kind == GESTURE_ERASE && drag->dragged) {
        erase_at_pointer(self);
    } else if (drag->kind != GESTURE_BUTTON) {
        tell_game_of_pointer(self, POINTER_MOVE, PRESS_TOOL);
    }
}

void viewer_pointer_up(viewer *self)
{
    gesture *drag = &self->drag;
    if (drag->kind == GESTURE_FLING && (drag->dragged || drag->ball == CAROM_NO_ID)) {
        viewer_edit(self, fling_edit(self));
    } else if (drag->kind == GESTURE_WALL && distance(drag->pressed, self->pointer) > DRAG_THRESHOLD) {
        viewer_edit(self, wall_edit(self));
    } else if (drag->kind == GESTURE_BUTTON) {
        viewer_stop_doing(self, (command)drag->button);
    } else if (drag->kind == GESTURE_GAME) {
        tell_game_of_pointer(self, POINTER_UP, PRESS_TOOL);
    }
    drag->kind = GESTURE_NONE;
}

void viewer_touch(viewer *self, int64_t finger, pointer_phase phase, point place)
{
    if (phase == POINTER_DOWN && !self->is_touched) {
        self->is_touched = true;
        self->main_finger = finger;
    }
    if (!self->is_touched || finger != self->main_finger) {
        tell_game(self, (pointer_input){phase, place, finger, PRESS_TOOL});
        return;
    }
    viewer_pointer_move(self, place);
    if (phase == POINTER_DOWN) {
        viewer_pointer_down(self, PRESS_TOOL);
    } else if (phase != POINTER_MOVE) {
        (phase == POINTER_UP ? viewer_pointer_up : viewer_cancel_gesture)(self);
        self->is_touched = false;
        self->pointer = (point){-1, -1};
    }
}
