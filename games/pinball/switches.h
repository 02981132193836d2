/* From the engine's events to the switches that they close, and the shots that those make. */
#ifndef CAROM_GAMES_PINBALL_SWITCHES_H
#define CAROM_GAMES_PINBALL_SWITCHES_H

#include "games/pinball/tally.h"

/* Scores what an event closes, and runs the rules. */
void close_switches(pinball_tally *tally, const carom_event *event);

/* True for a switch whose parts are all drop targets that are down. */
bool bank_is_down(const pinball_tally *tally, int index);

/* Notes what an event does to its part: a target falls, or a kicker or a lock gains or loses a ball. */
void note_part_event(pinball_tally *tally, const carom_event *event);

#endif
