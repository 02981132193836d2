/* A cue game in words. They are made from the present state each time, so none outlasts what it is about. */
#ifndef CAROM_VIEWER_CUE_ADVICE_H
#define CAROM_VIEWER_CUE_ADVICE_H

#include "draw/text.h"
#include "games/cue/tally.h"
#include "viewer/state.h"

#define ADVICE_BYTES 640

/* The line above the panel: what the last shot did, and what to do next. In a replay it has only the first. */
void write_advice(const viewer *self, char *text, size_t size);

/* The counts, with `separator` between them. */
phrase score_text(const cue_tally *tally, const char *separator);

/* Empty if there is no best score, and in a replay, whose score is somebody else's. */
phrase best_text(const viewer *self);

/* For the table of the game's functions. */
void describe_cue_game(const viewer *self, char *text, size_t size);

#endif
