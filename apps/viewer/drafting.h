/* Drawing by hand: segments, arcs, pegs, zones, attractors and ropes. */
#ifndef CAROM_VIEWER_DRAFTING_H
#define CAROM_VIEWER_DRAFTING_H

#include "viewer/state.h"

void begin_drafting(viewer *self, tool drawing);

/* Call it when the pointer has moved. */
void follow_drafting(viewer *self);

/* What the gesture would add if it ended now. False if that is nothing. */
bool drafted_edit(const viewer *self, edit *change);

#endif
