/* Caps on memory and on work, which stand in for a clock so that a busy machine fails no test. */
#ifndef CAROM_TESTS_STRESS_CAPS_H
#define CAROM_TESTS_STRESS_CAPS_H

#include "parts/rig.h"

/* A world that gets no more memory once all such worlds hold 8 MB. */
carom_world *capped_world(carom_world_def def);

/* The bytes that those worlds have asked for so far, freed or not. */
size_t bytes_requested(void);

/* Advances by `duration`, which must take less than this much work. */
void run_within(carom_world *world, double duration, uint64_t work);

/* Advances until nothing moves, which must be within `duration` and this much work. */
void rest_within(carom_world *world, double duration, uint64_t work);

/* The world's snapshot loads, and gives the same snapshot again. */
void assert_reloads(const carom_world *world);

#endif
