/* What the sandbox's tools add to the picture. */
#ifndef CAROM_VIEWER_SANDBOX_OVERLAY_H
#define CAROM_VIEWER_SANDBOX_OVERLAY_H

#include "viewer/state.h"

/* Shows what the gesture would do if it ended now, and what a press would pick. It may work out the aim line. */
void draw_gesture(draw_list *list, viewer *self);

#endif
