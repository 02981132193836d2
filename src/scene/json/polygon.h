/* Whether a list of points outlines an area. */
#ifndef CAROM_SCENE_POLYGON_H
#define CAROM_SCENE_POLYGON_H

#include "scene/json/value.h"

/* Refuses the points, which were read from `at`, if two sides cross or there is no area. Sides may touch. The work is
 * bounded, so a crossing may be missed in a polygon of over 1,000 points whose sides lie side by side in hundreds. */
carom_status crs_check_polygon(const value *at, const carom_vec2 *points, size_t count);

#endif
