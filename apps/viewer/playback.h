/* The viewer's clock: playing, stepping and going back, a frame's share at a time. */
#ifndef CAROM_VIEWER_PLAYBACK_H
#define CAROM_VIEWER_PLAYBACK_H

#include "viewer/state.h"

/* Moves on by `elapsed` real seconds, or by as much of that as a frame has time for. */
void viewer_update(viewer *self, double elapsed);

/* Call it before passing on a press or a release, with the real seconds from the last frame to its timestamp, so that
 * in a game it takes effect at its own time. The next viewer_update() plays what is left of its `elapsed`. */
void viewer_catch_up(viewer *self, double seconds);

/* False if the picture will not change until there is input. */
bool viewer_is_lively(const viewer *self);

/* Goes back to `time`, or to the start if that is later. */
void viewer_rewind(viewer *self, double time);

void viewer_reset(viewer *self);

/* Goes back to just before the last edit, and pauses. */
void viewer_undo(viewer *self);

/* Goes back to just before the edit with this index, and stays playing or paused. */
void viewer_undo_to(viewer *self, size_t index);

/* Calls the game's `update`, unless a rewind is under way. */
void update_game(viewer *self, double elapsed);

#endif
