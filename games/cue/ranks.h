/* The order in which balls are played. Each has a rank that follows from its name, and those of the least rank are
 * "on": they are the ones to hit and to pot. */
#ifndef CAROM_GAMES_CUE_RANKS_H
#define CAROM_GAMES_CUE_RANKS_H

#include "games/cue/variants.h"

#include <carom/carom.h>

#define MOST_RANKED_BALLS 64 /* on a table with more, those of FIRST_RANK or less are always the ones on */
#define FIRST_RANK 1
#define RED_RANK FIRST_RANK

/* Which balls are on for one shot. */
typedef struct balls_on {
    cue_kind kind;
    int lowest_rank;   /* on the table when the shot begins */
    bool colour_is_on; /* in snooker, after a red: any colour is on, and no red */
} balls_on;

/* The number of a ball whose name is one or two digits, or else 0. `name` may be NULL. */
int ball_number(const char *name);

/* In snooker the rank is also the ball's value in points. `name` may be NULL. */
int ball_rank(cue_kind kind, const char *name);

/* The least rank of any ball but `cue`; INT_MAX if there is no other. */
int lowest_rank(cue_kind kind, const carom_world *world, carom_ball_id cue);

bool is_rank_on(const balls_on *on, int rank);

#endif
