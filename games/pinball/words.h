/* What the game tells the player, in the words of its rules. */
#ifndef CAROM_GAMES_PINBALL_WORDS_H
#define CAROM_GAMES_PINBALL_WORDS_H

#include "games/pinball/tally.h"

typedef struct game_words {
    char text[CAROM_MAX_GAME_TEXT];
} game_words;

/* The latest news while it is fresh, with its points if `shows_points`; or else what is going on. It may be empty. */
game_words headline_words(const pinball_tally *tally, bool shows_points);

/* The last of the modes with a title that run, or NO_THING. */
int shown_mode(const pinball_tally *tally);

/* What to aim for. */
game_words goal_words(const pinball_tally *tally);

game_words words_of(const pinball_tally *tally, text_id text);

#endif
