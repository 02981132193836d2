/* Where the lamps stand, and which of them shine. */
#ifndef CAROM_GAMES_PINBALL_LAMPS_H
#define CAROM_GAMES_PINBALL_LAMPS_H

#include "games/pinball/tally.h"

#define ARROW_PITCH 1.5 /* ball radii from one of a lamp's three arrows to the next */

/* Gives a place to each switch and shot, and to each lamp that has none. */
void place_things(pinball_tally *tally, const carom_world *world);

/* The first part of a switch, or of a shot's first switch; or CAROM_NO_ID. */
carom_wall_id first_wall_of(const pinball_tally *tally, int index);

/* The role of that part, for what a lamp is for; or ROLE_COUNT. */
role role_shown_by(const pinball_tally *tally, const rule_thing *lamp);

/* The characters of a lamp's text. */
int lamp_letters(const pinball_tally *tally, const rule_thing *lamp);

bool lamp_is_on(const pinball_tally *tally, int index);
bool lamp_flashes(const pinball_tally *tally, int index);

#endif
