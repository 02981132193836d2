/* Runs the computer player a little in each frame, for the opponent's move or for a hint. */
#ifndef CAROM_VIEWER_CUE_THINKING_H
#define CAROM_VIEWER_CUE_THINKING_H

#include "viewer/state.h"

#define THINKING_SECONDS 0.008 /* of each frame */
#define THINKING_SHARE 0.4     /* of a frame that is slow anyway */

static inline double thinking_time(double elapsed)
{
    return fmax(THINKING_SECONDS, THINKING_SHARE * elapsed);
}

/* Drops any earlier thought. Shows the cause if it fails. */
bool begin_thinking(viewer *self, carom_player_def def, const carom_match *match);

/* Goes on for a part of a frame. CAROM_NOT_FOUND means that there is no plan yet; any other failure has been shown. */
carom_status think_on(viewer *self, double elapsed, carom_plan *plan);

#endif
