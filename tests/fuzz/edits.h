/* Every call that changes a world without moving its clock. */
#ifndef CAROM_TESTS_FUZZ_EDITS_H
#define CAROM_TESTS_FUZZ_EDITS_H

#include "dice.h"

/* Makes the call that the dice choose. */
carom_status edit_world(carom_world *world, dice *input);

/* An action, with all that it points to. */
typedef struct whole_action {
    carom_action action;
    carom_ball_def ball;
    carom_wall_def wall;
    carom_strike strike;
    carom_tether_def tether;
} whole_action;

void roll_action(dice *input, const carom_world *world, whole_action *whole);

#endif
