/* The worlds that every build must agree on. They are made with the core alone, so that any compiler can build them. */
#ifndef CAROM_TESTS_BITS_WORLDS_H
#define CAROM_TESTS_BITS_WORLDS_H

#include <carom/carom.h>

/* Ends the program with the engine's message unless the call succeeded. */
void must(carom_status status);

/* "gas", "pile", "stack", "break" or "pinball"; NULL for any other name. */
carom_world *make_world(const char *name, const carom_world_def *host);

#endif
