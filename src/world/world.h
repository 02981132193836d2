/* What the rest of the library needs of world.c. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "state/state.h"

/* A change to the laws of motion goes between these two. The first wakes every ball and brings it up to date, and is
 * false, with nothing done, if memory ran out. */
bool crm_begin_law_change(carom_world *world);
void crm_end_law_change(carom_world *world);

/* Gives the world a table or a playfield, which must be valid, in place of what it has. With neither it has none. */
carom_status crm_set_surface(carom_world *world, const carom_table_def *table, const carom_playfield_def *playfield);

#endif
