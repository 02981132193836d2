/* The forces in a ball's contacts, from its ride or from the loads that the solver has stored. Each is a vector whose x
 * is the `normal_force` of a carom_contact, and whose y is its `friction_force`. */
#ifndef CAROM_WORLD_CONTACT_FORCES_H
#define CAROM_WORLD_CONTACT_FORCES_H

#include "detect/wall_gap.h"

/* On a riding ball. `normal` gets the direction of the wall. */
vec2 crm_force_of_ride(const carom_world *world, uint32_t slot, vec2 *normal);

/* Between two balls whose radii add up to `reach`. It is the same from either side. */
vec2 crm_force_between(const carom_world *world, uint32_t slot, uint32_t other, double reach);

/* From one part of a piece, which may be the part that is nearest to the ball. */
vec2 crm_force_from_piece(const carom_world *world, uint32_t slot, double radius, uint32_t piece_index, piece_part part,
                          bool is_nearest);

#endif
