/* What air hockey says, on the table and to a screen reader. */
#ifndef CAROM_VIEWER_HOCKEY_WORDING_H
#define CAROM_VIEWER_HOCKEY_WORDING_H

#include "draw/text.h"
#include "viewer/hockey/play.h"

/* These two are empty while the puck is in play. */
const char *hockey_news(const hockey_tally *tally);
const char *hockey_advice(const viewer *self);

/* The widest win, as "7–2", or a dash. */
phrase best_win_text(const viewer *self);

void hockey_describe(const viewer *self, char *text, size_t size);

#endif
