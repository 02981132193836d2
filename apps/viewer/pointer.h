/* The mouse and fingers. Each press goes to the toolbar, the game or the sandbox, or pans the view. */
#ifndef CAROM_VIEWER_POINTER_H
#define CAROM_VIEWER_POINTER_H

#include "viewer/state.h"

void viewer_pointer_move(viewer *self, point place);

/* These act at the pointer. */
void viewer_pointer_down(viewer *self, press kind);
void viewer_pointer_up(viewer *self);

/* Offers the right button to a game that is played in real time, which can have it down along with the left one. If
 * this returns false, the press or the release is the pointer's as usual. */
bool viewer_right_button(viewer *self, pointer_phase phase);

/* One of several fingers, each with a number of its own that is not negative. The first one down is the pointer; only
 * a game is told of the others. */
void viewer_touch(viewer *self, int64_t finger, pointer_phase phase, point place);

#endif
