#include "viewer/pointer.h"

#include "viewer/commands.h"
#include "viewer/drafting.h"
#include "viewer/editing.h"
#include "viewer/gesture.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/picking.h"
#include "viewer/playback.h"
#include "viewer/sandbox.h"
#include "viewer/seek_bar.h"
#include "viewer/toolbar.h"

#define DRAG_THRESHOLD 4.0 /* points that the pointer may move in a click */

static void use_tool(viewer *self, press kind)
{
    tool used = kind == PRESS_ERASE ? TOOL_ERASE : kind == PRESS_WALL ? TOOL_WALL : self->in_hand;
    if (used == TOOL_ERASE) {
        self->drag.kind = GESTURE_ERASE;
        self->drag.has_erased = false;
        erase_at_pointer(self, false);
    } else if (used != TOOL_BALL && used != TOOL_SELECT) {
        begin_drafting(self, used);
    } else if (!self->line.seeker && !grip_handle(self)) {
        (used == TOOL_SELECT ? pick_at_pointer : begin_fling)(self);
    }
}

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
    } else if (self->replay.purpose != REPLAY_NONE && !self->showing_help) {
        drag->kind =
            viewer_is_opening(self) || !contains(viewer_seek_area(self), self->pointer) ? GESTURE_PAN : GESTURE_SEEK;
        viewer_pointer_move(self, self->pointer);
    } else if (self->played && kind != PRESS_PAN && !self->showing_help) {
        drag->kind = GESTURE_GAME;
        tell_game_of_pointer(self, POINTER_DOWN, kind);
    } else if (!is_on_stage(self)) {
        self->showing_help = false;
    } else if (kind == PRESS_PAN) {
        drag->kind = GESTURE_PAN;
    } else {
        use_tool(self, kind);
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
        erase_at_pointer(self, false);
    } else if (drag->kind == GESTURE_WALL) {
        follow_drafting(self);
    } else if (drag->kind == GESTURE_SEEK) {
        seek_to_pointer(self);
    } else if (drag->kind != GESTURE_BUTTON) {
        tell_game_of_pointer(self, POINTER_MOVE, PRESS_TOOL);
    }
}

/* Settings that are open follow what is added. They do not open unasked, since they would lie in the way of the next
 * press. */
static void build(viewer *self, edit change)
{
    if (!viewer_do_deed(self, change) || !is_building(self)) {
        return;
    }
    if (self->picked.id != CAROM_NO_ID) {
        self->picked = target_of(&LAST(self->line.edits));
    } else if (target_of(&change).kind == THING_BALL) {
        viewer_say(self, "%s a ball to set its mass, size and velocity", self->speaks_of_touch ? "Tap" : "Click");
    }
}

void viewer_pointer_up(viewer *self)
{
    gesture *drag = &self->drag;
    edit change;
    if (drag->kind == GESTURE_FLING && (drag->dragged || drag->ball == CAROM_NO_ID)) {
        build(self, fling_edit(self));
    } else if (drag->kind == GESTURE_FLING && is_building(self)) {
        self->picked = (thing){drag->ball, THING_BALL};
    } else if (drag->kind == GESTURE_WALL && drafted_edit(self, &change)) {
        build(self, change);
    } else if (drag->kind == GESTURE_WALL && drag->drawing == TOOL_ROPE) {
        viewer_say(self, "Drag a rope from a ball, to a point or to another ball");
    } else if (drag->kind == GESTURE_MOVE && drag->dragged) {
        viewer_do_deed(self, move_edit(self));
    } else if (drag->kind == GESTURE_BUTTON) {
        viewer_stop_doing(self, (command)drag->button);
    } else if (drag->kind == GESTURE_GAME) {
        tell_game_of_pointer(self, POINTER_UP, PRESS_TOOL);
    }
    drag->kind = GESTURE_NONE;
}

bool viewer_right_button(viewer *self, pointer_phase phase)
{
    bool is_taken = self->played && self->played->is_real_time && self->replay.purpose == REPLAY_NONE;
    if (is_taken && !(phase == POINTER_DOWN && self->showing_help)) {
        tell_game(self, (pointer_input){phase, self->pointer, RIGHT_MOUSE_BUTTON, PRESS_ERASE});
    }
    return is_taken;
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
