/* A match's table and balls, as the core makes them. */
#ifndef CAROM_GAMES_MATCH_RACK_H
#define CAROM_GAMES_MATCH_RACK_H

#include <carom/match.h>

/* Fills `balls` with those of the match's next rack, in the order of their indices. */
carom_status crm_racked_balls(const carom_match *match, carom_ball_def balls[CAROM_MATCH_BALLS]);

/* Puts the balls in the opening position, for `player` to break. */
carom_status crm_rack_match(carom_match *match);

#endif
