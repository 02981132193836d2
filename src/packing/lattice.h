/* Places discs in rows, for densities that no random arrangement reaches. */
#ifndef CAROM_PACKING_LATTICE_H
#define CAROM_PACKING_LATTICE_H

#include "packing/geometry.h"

/* Puts the discs on random sites of the roomiest lattice that has enough of them clear of obstacles, each shaken as
 * far as the room allows. False if there is none for discs of `radius`, the largest. Neighbours may come out touching,
 * with an error of rounding either way. */
bool crm_place_on_lattice(const packing_space *space, random_state *random, disc *discs, size_t count, double radius);

#endif
