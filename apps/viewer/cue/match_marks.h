/* What a match adds to the picture: the two players' cards, the numbered buttons, and the marks on the table. */
#ifndef CAROM_VIEWER_CUE_MATCH_MARKS_H
#define CAROM_VIEWER_CUE_MATCH_MARKS_H

#include "viewer/state.h"

void draw_players(draw_list *list, rect area, const game_view *shown);
void draw_offers(draw_list *list, const viewer *self);

/* Where the ball in hand may go, the balls that are on, and the call. */
void draw_match_marks(draw_list *list, const game_view *shown);

#endif
