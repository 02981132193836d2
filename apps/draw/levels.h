/* A playfield's balls and all that is above it, painted from the lowest to the highest, over the shadows that they
 * cast. */
#ifndef CAROM_DRAW_LEVELS_H
#define CAROM_DRAW_LEVELS_H

#include "draw/painter.h"

/* How a style of picture draws what levels.c does not: the walls and the balls. */
typedef struct level_style {
    const void *context;
    /* The walls of one elevation, among which may be ramps and zones, which it skips. It is called before the balls of
     * that level, except on the playfield itself, and again with `is_overhead` after them. */
    void (*draw_walls)(draw_list *list, const camera *view, const void *context, const carom_wall_id *ids, size_t count,
                       bool is_overhead);
    /* A ball of the sample, so many times its true size. */
    void (*draw_ball)(draw_list *list, const camera *view, const void *context, size_t index, double swell);
} level_style;

void draw_levels(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                 const level_style *looks);

#endif
