/* How wide a table's pockets are from each angle, found by rolling balls at them. */
#ifndef CAROM_GAMES_PLAYER_POCKETS_H
#define CAROM_GAMES_PLAYER_POCKETS_H

#include "games/player/arithmetic.h"

#include <carom/match.h>

#define SURVEYED_ANGLES 5

/* The lines on which a ball drops, by how far they pass to the left of the mouth. */
typedef struct opening {
    double middle, half_width;
} opening;

typedef struct pocket_survey {
    opening openings[2][SURVEYED_ANGLES]; /* of a side pocket and of a corner, from straight on to the widest angle */
} pocket_survey;

carom_status crm_survey_pockets(pocket_survey *survey, const carom_match *match, const carom_world *world);

/* The way straight into a pocket. */
point crm_pocket_axis(int pocket);

/* For a ball whose way is turned anticlockwise from the axis, by an angle of this sine. */
opening crm_opening_at(const pocket_survey *survey, int pocket, double sine);

#endif
