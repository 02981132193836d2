/* The course of a game: balls, turns, the ball saver and the tilt, from events and actions alone. All else is up to the
 * table's own rules, which docs/pinball-rules.md describes. */
#ifndef CAROM_GAMES_PINBALL_RULES_H
#define CAROM_GAMES_PINBALL_RULES_H

#include "games/pinball/tally.h"

/* The members of a rulebook that keep the tally. After its stop events the machine has something to do. */
#define PINBALL_COURSE                                                                               \
    .name = "pinball", .family = FAMILY_PINBALL, .tally_size = sizeof(pinball_tally),                \
    .stop_events = CAROM_EVENT_POCKET | CAROM_EVENT_CATCH | CAROM_EVENT_DROP,                        \
    .more_stop_events = pinball_more_stop_events, .start = pinball_start, .on_event = pinball_event, \
    .on_action = pinball_action, .on_time = pinball_time

/* The functions of the rulebook. The tally has its rules before it starts, or else they are the `variant`. */
void pinball_start(void *data, const carom_world *world, const void *variant);
void pinball_event(void *data, const carom_world *world, const carom_event *event);
void pinball_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time);
void pinball_time(void *data, double time);
uint32_t pinball_more_stop_events(const void *data);

/* When the next timer or mode expires; or INFINITY. */
double next_expiry(const pinball_tally *tally);

#endif
