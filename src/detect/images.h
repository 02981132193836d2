/* The images of a point in periodic bounds, among which is the one nearest to a shape. */
#ifndef CAROM_DETECT_IMAGES_H
#define CAROM_DETECT_IMAGES_H

#include "state/state.h"

typedef struct image_list {
    vec2 point, first; /* `first` is in periods */
    int columns, count;
} image_list;

/* `bounds` hold the shape. */
static inline image_list images_about(const carom_world *world, vec2 point, box bounds)
{
    vec2 first = periods_in(world, vec2_sub(point, bounds.max));
    vec2 across = vec2_sub(periods_in(world, vec2_sub(point, bounds.min)), first);
    int columns = (int)lesser(across.x, MOST_IMAGES) + 1;
    return (image_list){point, first, columns, columns * ((int)lesser(across.y, MOST_IMAGES) + 1)};
}

static inline vec2 image_at(const carom_world *world, const image_list *images, int index)
{
    int row = index / images->columns;
    return less_periods(world, images->point, vec2_add(images->first, (vec2){index % images->columns, row}));
}

#endif
