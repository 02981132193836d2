/* What the game tells the player: on the display, under it, and through a screen reader. */
#ifndef CAROM_VIEWER_PINBALL_WORDING_H
#define CAROM_VIEWER_PINBALL_WORDING_H

#include "draw/text.h"
#include "games/pinball/words.h"
#include "viewer/state.h"

/* For the dot matrix. Empty if there is none. `player` is NULL in a picture. */
phrase headline_of(const pinball_tally *tally, const viewer *player);

/* What to do next, in one short line. */
game_words advice_of(const pinball_tally *tally, const carom_world *world, const viewer *player);

phrase bonus_text(const pinball_tally *tally);
phrase ball_text(const pinball_tally *tally);
phrase best_game_text(const viewer *player);
phrase high_score_text(const viewer *player, int place);

/* It gives the score only while that stands still, so that a screen reader does not call out every bumper. */
void pinball_describe(const viewer *self, char *text, size_t size);

#endif
