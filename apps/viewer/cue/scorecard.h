/* The scorecard of a round of minigolf. */
#ifndef CAROM_VIEWER_CUE_SCORECARD_H
#define CAROM_VIEWER_CUE_SCORECARD_H

#include "draw/list.h"
#include "games/golf/round.h"

/* A low area has only the rows of pars and strokes. `best` may be empty. */
void draw_scorecard(draw_list *list, rect area, const golf_round *card, const carom_world *world, const char *best);

#endif
