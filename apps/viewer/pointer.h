/* The mouse, or a finger: adding and flinging balls, drawing walls, erasing, panning, and pressing buttons. */
#ifndef CAROM_VIEWER_POINTER_H
#define CAROM_VIEWER_POINTER_H

#include "viewer/viewer.h"

/* What a press is meant to do, which the shell tells from the button and the keys that are held. */
typedef enum press {
    PRESS_TOOL,
    PRESS_WALL,
    PRESS_ERASE,
    PRESS_PAN,
} press;

/* A ball that is flung would get as far as the pointer in this time. */
#define FLING_SECONDS 0.4

void viewer_pointer_move(viewer *self, point place);

/* These act at the pointer. */
void viewer_pointer_down(viewer *self, press kind);
void viewer_pointer_up(viewer *self);
void viewer_erase(viewer *self);

/* What the gesture would do if it ended now, and what a press would pick. It may work out the aim line. */
void draw_gesture(draw_list *list, viewer *self);

#endif
