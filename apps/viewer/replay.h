/* Playing edits that were made before: to watch a replay, or to get back to a moment that was saved. */
#ifndef CAROM_VIEWER_REPLAY_H
#define CAROM_VIEWER_REPLAY_H

#include "viewer/state.h"

/* Makes the edits that are due, and returns the time up to `limit` that the world may then go on to. */
double replay_until(viewer *self, double limit);

/* Call it after the world has moved. Once it is at the end it is stopped, and made the end that was saved. Returns
 * whether it is there. */
bool replay_has_ended(viewer *self);

/* Gives a replay to the player, who goes on from where it is. */
void viewer_take_over(viewer *self);

/* Makes a timeline start from its present world and score, since its past cannot be run again. */
carom_status start_from_present(viewer *self);

/* As timeline_record(). Of a replay that is being watched it gives the whole, wherever that has got to. */
carom_status viewer_record(viewer *self, carom_world **recording, double *duration);

/* What to tell the player of a replay that was made under other physics. */
const char *foreign_notice(const replay_plan *replay);

void replay_free(replay_plan *replay);

#endif
