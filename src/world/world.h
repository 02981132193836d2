/* What the rest of the library needs of world.c. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "parts/planes.h"

/* Gives the world a table or a playfield, which must be valid, in place of what it has. With neither it has none. */
carom_status crm_set_plane(carom_world *world, const carom_table_def *table, const carom_playfield_def *playfield);

#endif
