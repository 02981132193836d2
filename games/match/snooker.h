/* What the computer player and the wording need to know of snooker. */
#ifndef CAROM_GAMES_MATCH_SNOOKER_H
#define CAROM_GAMES_MATCH_SNOOKER_H

#include "games/match/table.h"

static inline int snooker_value(int ball)
{
    return ball < YELLOW ? 1 : ball - YELLOW + 2;
}

/* The most that the player can still score without penalties. */
int crm_points_remaining(const carom_match *match);

#endif
