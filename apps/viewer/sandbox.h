/* The tools of a scene that is no game: adding and flinging balls, and erasing. */
#ifndef CAROM_VIEWER_SANDBOX_H
#define CAROM_VIEWER_SANDBOX_H

#include "viewer/pointing.h"

/* A ball that is flung would get as far as the pointer in this time. */
#define FLING_SECONDS 0.4

/* True for a place inside the world's bounds. */
bool is_in_play(const viewer *self, point place);

/* Erases what is at the pointer, or else, with `takes_picked`, what is picked. One drag is one deed. */
void erase_at_pointer(viewer *self, bool takes_picked);

/* Takes hold of the ball at the pointer, or of a new one. Outside the bounds it starts to pan instead. */
void begin_fling(viewer *self);

/* What the gesture would do if it ended now. */
edit fling_edit(const viewer *self);

#endif
