/* What the player says before a stroke. The call follows the aim line, until the player changes a part of it. */
#ifndef CAROM_VIEWER_CUE_CALLING_H
#define CAROM_VIEWER_CUE_CALLING_H

#include "viewer/cue/turn.h"

/* At 8-ball after the break, and at snooker for a colour after a red or a free ball. */
bool calls_ball(const carom_match *match);
bool calls_pocket(const carom_match *match);

/* For the stroke that is set up, which the rules allow. In the computer's turn it is the computer's. */
carom_call present_call(const viewer *self);

/* Go on to the next ball that may be called, and to the next pocket. */
void call_next_ball(viewer *self);
void call_next_pocket(viewer *self);

#endif
