/* Plays pinball in a viewer with no window, by throwing the ball at the real parts. */
#ifndef CAROM_TESTS_PINBALL_PLAYING_H
#define CAROM_TESTS_PINBALL_PLAYING_H

#include "games/pinball/machine.h"
#include "viewer/player.h"

#define SECONDS 60 /* frames */

const pinball_tally *tally_of(const viewer *self);

carom_part_def part_named(const viewer *self, const char *name);

/* Of a thing of the rules. */
double value_named(const viewer *self, const char *name);

/* The first lamp that is for the part with this name. */
bool is_lit(const viewer *self, const char *name);

viewer *start_playing(const char *scene);

/* It is the oldest on the table. */
void put_ball(viewer *self, point place, point velocity);

void park_ball(viewer *self);

/* Throws the ball at a part from just in front of it, and returns what that scored. */
uint64_t strike(viewer *self, const char *name);

void drain(viewer *self);

void outlast_the_saver(viewer *self);

#endif
