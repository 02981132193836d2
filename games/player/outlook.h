/* What a position is worth to a player: near 0 if all is lost, and 1 if it is won. */
#ifndef CAROM_GAMES_PLAYER_OUTLOOK_H
#define CAROM_GAMES_PLAYER_OUTLOOK_H

#include "games/player/run_out.h"

/* Starts as zeros, but for `eye`. */
typedef struct outlook {
    sight eye;
    run_out runs[2]; /* scratch space: one for each group, or else for each player */
} outlook;

/* `before` is the position from which `player` moved. */
double crm_worth_of(outlook *view, const carom_match *before, const carom_match *after);

/* Rough figures, for before a stroke has been tried: of missing a pot, and of a very good safety. */
double crm_worth_of_miss(const carom_match *match);
double crm_worth_of_safety(const carom_match *match);

#endif
