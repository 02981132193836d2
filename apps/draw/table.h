/* A billiard table seen from above: cloth, marks, cushions, rails and pockets. */
#ifndef CAROM_DRAW_TABLE_H
#define CAROM_DRAW_TABLE_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"
#include "games/cue/table_plan.h"

/* Draws the frame and the cloth. */
void draw_table(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                const sample *now);

/* Then its cushions, pockets and other plain walls. The rest is left to the caller. */
void draw_table_walls(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                      const sample *now);

#endif
