/* Three charts: energy and momentum over time, and the present speeds against the Maxwell-Boltzmann curve. */
#ifndef CAROM_DRAW_PLOTS_H
#define CAROM_DRAW_PLOTS_H

#include "draw/history.h"
#include "draw/list.h"
#include "draw/sample.h"

#define PLOTS_WIDTH 330 /* points, beside a world */

/* They fill `area`: one above the other, or the first two side by side where it is low. */
void draw_plots(draw_list *list, rect area, const history *log, const sample *now);

#endif
