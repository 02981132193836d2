/* What a player sees without trying a shot: how wide a pocket looks from a ball, and how likely a pot is. These guesses
 * choose what to try and rate what is left. No stroke is played on their word alone. */
#ifndef CAROM_GAMES_PLAYER_SIGHT_H
#define CAROM_GAMES_PLAYER_SIGHT_H

#include "games/match/table.h"
#include "games/player/pockets.h"

#define THINNEST_CUT 0.12 /* the cosine of the widest angle between the cue ball's way and the ball's */

typedef struct sight {
    carom_table_layout layout;
    double diameter;
    rect reach; /* of a ball's centre, between the cushions */
    point mouths[CAROM_MATCH_POCKETS];
    pocket_survey pockets;
    double noise;
    double aim_error; /* the deviation of the cue ball's direction */
} sight;

carom_status crm_survey_table(sight *eye, const carom_match *match, const carom_world *world, double noise);

/* The directions in which a ball drops. */
typedef struct window {
    point way;     /* the middle one */
    double spread; /* radians to either side; 0 or less if the pocket is shut from there */
    double length; /* to the mouth */
} window;

window crm_window_of(const sight *eye, point ball, int pocket);

/* Where the cue ball must be at the hit, to send a ball this way. */
static inline point ghost_of(const sight *eye, point ball, point way)
{
    return along(ball, way, -eye->diameter);
}

/* The chance of sending a ball within `spread`, from `approach` metres away and with a cut of this cosine. */
double crm_chance_of_pot(const sight *eye, double spread, double approach, double cut);

/* Those of `others` that a ball would meet on this straight way. */
carom_ball_set crm_blockers(const sight *eye, const carom_match *match, carom_ball_set others, point from, point to);

#endif
