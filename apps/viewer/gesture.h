/* Passing a gesture on to the game, and calling one off. */
#ifndef CAROM_VIEWER_GESTURE_H
#define CAROM_VIEWER_GESTURE_H

#include "viewer/state.h"

/* These do nothing if there is no game, or while a recording plays. */
void tell_game(viewer *self, pointer_input input);
void tell_game_of_pointer(viewer *self, pointer_phase phase, press kind); /* the main pointer, where it is now */

/* Ends a drag on the stage without its result. A button of the toolbar stays pressed, and the seek bar held. */
void cancel_stage_gesture(viewer *self);

#endif
