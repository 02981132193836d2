/* An impact explained: the line of centres, and each velocity split along and across it, before and after. */
#ifndef CAROM_VIEWER_HIT_DIAGRAM_H
#define CAROM_VIEWER_HIT_DIAGRAM_H

#include "draw/painter.h"

typedef struct hit_side {
    carom_ball_id ball;
    point center, before, after; /* the last two are velocities */
    double radius;
} hit_side;

typedef struct hit {
    size_t ball_count; /* 1 against a wall; 0: there is no hit to show */
    hit_side sides[2];
    point contact, normal;
    double impulse;
} hit;

/* The first impact at exactly the sample's time. Where a ball has several then, `before` is its velocity before them
 * all. */
hit hit_in(const sample *now);

void draw_hit(draw_list *list, const camera *view, const hit *shown, const painter *artist, const carom_world *world);

#endif
