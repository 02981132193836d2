/* Where a ball in the air comes down: on the cloth, on a rail, or off the table. */
#ifndef CAROM_PARTS_TABLE_EDGE_H
#define CAROM_PARTS_TABLE_EDGE_H

#include "state/state.h"

/* A table's `air_rules.open_cloth`, and its `plane_kind.on_descent`. */
box crm_open_cloth(const carom_world *world);
bool crm_come_down(carom_world *world, uint32_t slot);

#endif
