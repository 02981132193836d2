/* What a cloth or a playfield adds to the hits of a cluster: spin about all three axes, throw and cushions. */
#ifndef CAROM_FLIGHT_SURFACE_HITS_H
#define CAROM_FLIGHT_SURFACE_HITS_H

#include "flight/cluster.h"

/* Sets a touch's friction for this round, and at a cushion its rebound and what it does to the spin. */
void crm_open_surface_touch(cluster *group, touch *link);

/* One sweep of friction at a touch, along the surface and up from it. Returns the change of speed. */
double crm_rub_on_surface(cluster *group, touch *link);

/* After the round's normal impulses, adds the friction and the spin that its cushions give. Returns their number. */
size_t crm_finish_cushions(cluster *group);

/* The phase that a member would start if a touch took away all the approach. For the wall it never ends. */
phase crm_phase_after_touch(const cluster *group, const touch *link, uint32_t index);

#endif
