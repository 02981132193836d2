/* Undo, Redo and starting again. */
#ifndef CAROM_VIEWER_UNDO_H
#define CAROM_VIEWER_UNDO_H

#include "viewer/state.h"

/* Takes over a moment in place of the present, which is lost. The view and the style stay. */
void viewer_take_moment(viewer *self, moment *kept);

/* Back to just before the last deed, and forward again to where that left off. */
void viewer_undo(viewer *self);
void viewer_redo(viewer *self);

/* Back to the start, at once. What was built by hand stays, and all else that was done is dropped. It can be undone. */
void viewer_reset(viewer *self);

/* The same, and what was built goes too. */
void viewer_clear(viewer *self);

#endif
