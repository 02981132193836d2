/* The things that rules declare: switches, shots, lamps, counters, timers, modes and awards. */
#ifndef CAROM_SCENE_RULES_READ_THINGS_H
#define CAROM_SCENE_RULES_READ_THINGS_H

#include "scene/rules/reading.h"

/* An item is read in rounds, each of which is made for all items before the next, so that any may name any other. */
typedef enum reading_round {
    ROUND_NAMES,
    ROUND_SETTINGS, /* what names no other thing */
    ROUND_REFERENCES,
} reading_round;

/* `index` is the thing's, which ROUND_NAMES gives it in turn. */
carom_status crs_read_thing(rules_reading *work, const value *at, carom_thing_kind kind, int16_t index,
                            reading_round round);

#endif
