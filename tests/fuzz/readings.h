/* Every call that only reads a world, and what its answers must satisfy. */
#ifndef CAROM_TESTS_FUZZ_READINGS_H
#define CAROM_TESTS_FUZZ_READINGS_H

#include "dice.h"

/* Reads all that the world holds, and takes its events. Every number must be finite. */
void read_world(carom_world *world);

/* Makes the query, the prediction or the shot that the dice choose. */
void ask_world(const carom_world *world, dice *input);

#endif
