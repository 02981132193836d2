/* The invariants of each part of a world. */
#ifndef CAROM_STATE_VALIDATE_H
#define CAROM_STATE_VALIDATE_H

#include <carom/world.h>

/* Between calls: the text of an invariant that does not hold, or NULL. It takes a pass over the whole world, so only
 * tests and debug builds ask. */
const char *crm_find_broken_invariant(const carom_world *world);

#endif
