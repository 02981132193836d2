/* A round of minigolf in words. */
#ifndef CAROM_VIEWER_CUE_GOLF_WORDS_H
#define CAROM_VIEWER_CUE_GOLF_WORDS_H

#include "draw/text.h"
#include "games/golf/round.h"

/* As in "7 strokes, 1 under par". The second part is about the holes that are finished. */
phrase round_text(const golf_round *card, const carom_world *world);

/* Sentences: what became of the last stroke, which may be nothing to speak of; and which stroke is next. */
phrase golf_outcome_text(const golf_round *card, const carom_world *world);
phrase next_stroke_text(const golf_round *card, const carom_world *world);

#endif
