/* The things of the rules as a player sees them: which are lit, what they are worth, and where they are. */
#ifndef CAROM_GAMES_PINBALL_THINGS_H
#define CAROM_GAMES_PINBALL_THINGS_H

#include "games/pinball/tally.h"

#include <carom/machine.h>

/* Things are numbered from 0 up to this. */
int thing_count(const pinball_tally *tally);

/* True for a switch or a shot while a lamp that is for it flashes. It is cheap. */
bool is_lit_shot(const pinball_tally *tally, int index);

/* All about one. It tries a switch or a shot on a copy of the tally to find its worth, which takes microseconds. */
carom_thing describe_thing(const pinball_tally *tally, int index);

/* True if this part or wall closes the switch, or the switch of the shot that is at `place` in its order. */
bool is_closed_by(const pinball_tally *tally, int index, int place, carom_wall_id wall);

/* How many switches a shot has; 1 for a switch, and 0 for any other thing. */
int switch_count(const pinball_tally *tally, int index);

#endif
