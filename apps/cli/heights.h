/* Whether a trace needs columns for heights. */
#ifndef CAROM_CLI_HEIGHTS_H
#define CAROM_CLI_HEIGHTS_H

#include <carom/types.h>

/* Balls can leave a table with jumps, and a playfield that has anything above it or that lifts them. */
bool world_has_heights(const carom_world *world);

#endif
