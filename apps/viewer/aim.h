/* The aim_line line: where a ball will go if it is flung now. */
#ifndef CAROM_VIEWER_AIM_H
#define CAROM_VIEWER_AIM_H

#include "draw/painter.h"

#define MOST_AIM_POINTS 320

typedef struct aim_line {
    carom_path_point path[MOST_AIM_POINTS];
    size_t count; /* 0 if the fling would fail */
    double radius;
} aim_line;

/* `fling` adds a ball of this radius, or sets its velocity. */
void aim_predict(aim_line *line, const carom_world *world, const carom_action *fling, double radius);

void draw_aim(draw_list *list, const camera *view, const aim_line *line, const sample *now);

#endif
