/* What the merge game says, over the jar and to a screen reader. */
#ifndef CAROM_VIEWER_MERGE_WORDING_H
#define CAROM_VIEWER_MERGE_WORDING_H

#include "draw/text.h"
#include "viewer/merge/play.h"

#define WARNING_SECONDS 2.5 /* before the end. A ball that only falls past the line has left it by then */

/* These two are empty in the middle of a game. */
const char *merge_news(const merge_tally *tally, double time);
const char *merge_advice(const viewer *self);

phrase best_score_text(const viewer *self);

void merge_describe(const viewer *self, char *text, size_t size);

#endif
