/* When a ball off the cloth meets another, or the top of a wall. */
#ifndef CAROM_DETECT_AIR_TIME_H
#define CAROM_DETECT_AIR_TIME_H

#include "detect/wall_time.h"
#include "motion/air.h"

/* The time until a path in space comes within `reach` of the origin, or INFINITY. */
double crm_time_to_sphere(path across, rise up, double reach, double slack, double horizon);

/* As crm_time_to_piece(), for a ball whose centre rises above the walls. */
double crm_time_to_top(const carom_world *world, uint32_t slot, const wall_search *search, bool *unsure);

#endif
