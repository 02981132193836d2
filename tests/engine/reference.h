/* A brute-force simulator of free flight: it tries every pair, and finds walls by small steps and bisection. */
#ifndef CAROM_TESTS_ENGINE_REFERENCE_H
#define CAROM_TESTS_ENGINE_REFERENCE_H

#include "random_scene.h"

/* Moves the balls on to just after the first impact, or by `horizon` if there is none before it. The event's time
 * counts from the start, and its type is 0 for no impact. */
carom_event reference_step(scene_state *now, double horizon);

#endif
