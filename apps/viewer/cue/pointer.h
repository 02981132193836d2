/* Aiming, shooting and placing the cue ball with the mouse or a finger. */
#ifndef CAROM_VIEWER_CUE_POINTER_H
#define CAROM_VIEWER_CUE_POINTER_H

#include "viewer/game.h"

void cue_on_pointer(viewer *self, const pointer_input *input);

#endif
