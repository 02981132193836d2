/* Whether a ball is in a zone, and when that may change.
 *
 * A thin band lies along each edge. A ball within it keeps the side that it had, and has an event as it leaves the
 * band. So it cannot cross to and fro through rounding, or slip past a corner. */
#ifndef CAROM_DETECT_ZONE_EDGE_H
#define CAROM_DETECT_ZONE_EDGE_H

#include "detect/wall_time.h"
#include "state/state.h"

/* Half the width of the band, for a ball that moves so at this time. */
double crm_edge_band(const carom_world *world, uint32_t slot, const wall *zone, path motion, double time);

/* Whether such a ball is inside a zone. */
bool crm_is_in_zone(const carom_world *world, uint32_t slot, const wall *zone, path motion, double time);

/* The time from a search's start at which its ball must be looked at for its piece, which is an edge. */
double crm_time_to_edge(const carom_world *world, uint32_t slot, const wall_search *search);

/* How far a point is inside a zone, as it stood at its stored time; negative outside. */
double crm_depth_in_zone(const carom_world *world, const wall *zone, vec2 point);

#endif
