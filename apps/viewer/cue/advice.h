/* The line of advice above the panel, in words. Each of these replaces it. */
#ifndef CAROM_VIEWER_CUE_ADVICE_H
#define CAROM_VIEWER_CUE_ADVICE_H

#include "viewer/state.h"

/* What the last shot did, and what to play next. */
void report_shot(viewer *self);

/* What the hint that was just found does. */
void report_hint(viewer *self);

void report_balls_on(viewer *self);

#endif
