/* The cushions of a table with a preset, as shapes to fill. The world has only their edges, as walls. */
#ifndef CAROM_DRAW_CUSHIONS_H
#define CAROM_DRAW_CUSHIONS_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"
#include "games/cue/table_plan.h"

void draw_cushions(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                   const sample *now, color cloth);

#endif
