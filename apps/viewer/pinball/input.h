/* The keys, the toolbar, the mouse and fingers. */
#ifndef CAROM_VIEWER_PINBALL_INPUT_H
#define CAROM_VIEWER_PINBALL_INPUT_H

#include "viewer/pinball/state.h"

#define PINBALL_CONTROL_COUNT 15

extern const control PINBALL_CONTROLS[PINBALL_CONTROL_COUNT];

/* Starts a game once the toolbar's button has been held for long enough. Returns GAME_ flags. */
unsigned follow_new_game_button(viewer *self, double elapsed);

void pinball_on_pointer(viewer *self, const pointer_input *input);

#endif
