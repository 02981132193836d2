/* Where a ball may be put by hand. */
#ifndef CAROM_VIEWER_CUE_PLACING_H
#define CAROM_VIEWER_CUE_PLACING_H

#include "viewer/cue/tally.h"
#include "viewer/viewer.h"

/* A carrom board's baselines, in shares of its side: how far in they lie, and where they start. */
#define BASELINE_INSET 0.158
#define BASELINE_START 0.204

/* The free place that is nearest to `wanted` for a ball of this radius, which is not in its own way. A carrom striker
 * stays on its baseline. False if there is none near. */
bool find_place(const viewer *self, carom_ball_id ball, double radius, point wanted, point *place);

/* Puts back the balls that went down out of turn, each where it started or nearby, and a striker on its baseline. */
void return_balls(viewer *self);

bool move_cue_ball(viewer *self, point place);

#endif
