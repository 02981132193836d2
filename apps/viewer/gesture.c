#include "viewer/gesture.h"

#include "viewer/editing.h"

void tell_game(viewer *self, pointer_input input)
{
    if (self->played && self->played->on_pointer && !viewer_is_replaying(self)) {
        self->played->on_pointer(self, &input);
    }
}

void tell_game_of_pointer(viewer *self, pointer_phase phase, press kind)
{
    tell_game(self, (pointer_input){phase, self->pointer, MAIN_POINTER, kind});
}

void cancel_stage_gesture(viewer *self)
{
    gesture_kind kind = self->drag.kind;
    if (kind != GESTURE_BUTTON && kind != GESTURE_SEEK) {
        self->drag.kind = GESTURE_NONE;
    }
    if (kind == GESTURE_GAME) {
        tell_game_of_pointer(self, POINTER_CANCEL, PRESS_TOOL);
    }
}
