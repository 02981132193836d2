/* Points and rectangles on the screen, which are of the same types as those in the world. */
#ifndef CAROM_DRAW_GEOMETRY_H
#define CAROM_DRAW_GEOMETRY_H

#include "games/base/geometry.h"

/* Cuts a column of width x off the right of `area`, or else a row of height y off its bottom, and returns it. */
static inline rect cut_off(rect *area, point size)
{
    rect part = *area;
    if (size.x > 0) {
        part.min.x = area->max.x = fmax(area->max.x - size.x, area->min.x + 1);
    } else {
        part.min.y = area->max.y = fmax(area->max.y - size.y, area->min.y + 1);
    }
    return part;
}

/* Cuts a row of this height off the top of `area`, and returns it. */
static inline rect cut_top(rect *area, double height)
{
    rect part = {area->min, {area->max.x, area->min.y + height}};
    area->min.y += height;
    return part;
}

#endif
