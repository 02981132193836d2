/* Stopping a wall that would crush a ball. */
#ifndef CAROM_HANDOVER_JAM_H
#define CAROM_HANDOVER_JAM_H

#include "state/state.h"

/* Stops the wall of a piece that would crush a ball (or 0), unless it stands still already. */
void crm_jam_wall(carom_world *world, uint32_t piece_index, uint32_t slot);

#endif
