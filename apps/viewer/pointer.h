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

typedef enum pointer_phase {
    POINTER_DOWN,
    POINTER_MOVE,
    POINTER_UP,
    POINTER_CANCEL, /* it is up, but should do nothing */
} pointer_phase;

#define MAIN_POINTER (-1)

/* A ball that is flung would get as far as the pointer in this time. */
#define FLING_SECONDS 0.4

void viewer_pointer_move(viewer *self, point place);

/* These act at the pointer. */
void viewer_pointer_down(viewer *self, press kind);
void viewer_pointer_up(viewer *self);
void viewer_erase(viewer *self);

/* Ends a drag without its result. */
void viewer_cancel_gesture(viewer *self);

/* One of several fingers, each with a number of its own that is not negative. The first one down is the pointer; only
 * a game hears of the others. */
void viewer_touch(viewer *self, int64_t finger, pointer_phase phase, point place);

/* What the gesture would do if it ended now, and what a press would pick. It may work out the aim line. */
void draw_gesture(draw_list *list, viewer *self);

#endif
