/* Keeping the present, so that whatever the player does next can be undone. */
#ifndef CAROM_VIEWER_MEMORY_H
#define CAROM_VIEWER_MEMORY_H

#include "viewer/state.h"

/* Copies the present. On failure the copy is none. */
carom_status viewer_copy_moment(const viewer *self, moment *copy);

/* Call it before each deed: a change, or a few that belong together, which one Undo takes back. */
void viewer_remember(viewer *self);

/* Leaves nothing to undo or redo. */
void viewer_forget(viewer *self);

#endif
