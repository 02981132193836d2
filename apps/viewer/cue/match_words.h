/* The names that a match gives to its players, balls and pockets. */
#ifndef CAROM_VIEWER_CUE_MATCH_WORDS_H
#define CAROM_VIEWER_CUE_MATCH_WORDS_H

#include "draw/text.h"
#include "games/cue/contest.h"
#include "viewer/state.h"

/* "You", "Computer" or "Player 2". */
phrase player_name(const contest *duel, int player);

/* Such as "3" or "red". */
phrase ball_word(const carom_match *match, int ball);

/* As it lies on the screen, which may show the table turned: "top left", "bottom middle". */
phrase pocket_word(const viewer *self, int pocket);

/* What a player has besides points: a group, fouls in a row, a break or a cue ball. It may be empty. */
phrase standing_text(const contest *duel, int player);

/* Both players, for a screen reader. */
phrase match_score_text(const contest *duel);

/* A verdict's reason, with the name of the player who moved. */
void write_verdict(const contest *duel, const carom_verdict *given, char *text, size_t size);

/* Whose turn it is and what is on, or who has won. */
phrase turn_text(const contest *duel);

/* The balls of a player's group at 8-ball that are still up; none while the table is open. */
carom_ball_set group_left(const carom_match *match, int player);

static inline bool has_points(const carom_match *match)
{
    return match->def.game == CAROM_GAME_SNOOKER || match->def.game == CAROM_GAME_THREE_CUSHION;
}

phrase capitalised(const char *text);

#endif
