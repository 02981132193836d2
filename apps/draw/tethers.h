/* Ropes, which sag while they are slack, and rods, with their anchors. */
#ifndef CAROM_DRAW_TETHERS_H
#define CAROM_DRAW_TETHERS_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"

#define TETHER_POINTS 17
#define ANCHOR_SIZE 4.5 /* points: its radius */

/* The line in the world along which a tether is drawn, from its ball. False if a ball of it is not in the sample. */
bool trace_tether(const sample *now, const carom_tether_def *tether, point line[TETHER_POINTS]);

void draw_tether(draw_list *list, const camera *view, const sample *now, const carom_tether_def *tether);

void draw_tethers(draw_list *list, const camera *view, const sample *now, const carom_world *world);

#endif
