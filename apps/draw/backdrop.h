/* The floor, its grid and the bounds. */
#ifndef CAROM_DRAW_BACKDROP_H
#define CAROM_DRAW_BACKDROP_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"

void draw_backdrop(draw_list *list, const camera *view, const sample *now);

/* The part of the screen in which things may be seen: images of balls stop at the edge of a periodic box. */
rect stage_on_screen(const camera *view, const sample *now);

#endif
