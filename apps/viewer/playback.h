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

/* Goes back to `time`, or to the start if that is later. Undo brings back the edits that this drops. */
void viewer_rewind(viewer *self, double time);

/* Goes to any time of the replay that is being watched. */
void viewer_seek(viewer *self, double time);

/* Starts to play the viewer's `replay`. */
void viewer_start_replay(viewer *self);

/* True until a record that is being opened has got to its time. */
bool viewer_is_opening(const viewer *self);

/* Brings a rewind, or the opening of a record, to its end at once. */
void viewer_finish_seeking(viewer *self);

/* Call it when the timeline has come to another time or world by a leap. */
void viewer_arrive(viewer *self);

/* Goes back to just before the edit with this index, and stays playing or paused. */
void viewer_undo_to(viewer *self, size_t index);

/* Calls the game's `update`, unless a rewind is under way. */
void update_game(viewer *self, double elapsed);

#endif
