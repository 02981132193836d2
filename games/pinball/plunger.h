/* Where the balls are, and whether one lies on the plunger. */
#ifndef CAROM_GAMES_PINBALL_PLUNGER_H
#define CAROM_GAMES_PINBALL_PLUNGER_H

#include "games/pinball/tally.h"

#define MOST_BALLS_SEEN 16
#define SERVING_ROOM 6 /* radii round the place of a new ball, which cover a plunger's stroke */

/* Where the balls are; none if there are too many. */
typedef struct ball_survey {
    size_t count;
    point positions[MOST_BALLS_SEEN], velocities[MOST_BALLS_SEEN];
} ball_survey;

void survey_balls(ball_survey *balls, const carom_world *world);

/* True if a ball lies on the plunger, wherever that is drawn to. */
bool plunger_is_loaded(const pinball_tally *tally, const carom_world *world);

/* True if that ball is the player's to launch. */
bool waits_for_player(const pinball_tally *tally, const carom_world *world);

#endif
