/* The computer's turn in a match, played so that one can follow it: it thinks, places the ball, aims and strikes. */
#ifndef CAROM_VIEWER_CUE_RIVAL_H
#define CAROM_VIEWER_CUE_RIVAL_H

#include "viewer/cue/turn.h"

void rival_begin(viewer *self);

/* False while the game is paused or the menu is open. */
bool rival_is_busy(const viewer *self);

/* Once a frame. */
void rival_update(viewer *self, double elapsed);

#endif
