/* A billiard table seen from above: cloth, marks, cushions, rails and pockets. */
#ifndef CAROM_DRAW_TABLE_H
#define CAROM_DRAW_TABLE_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"

/* Where the parts of a table are in the world. */
typedef struct table_plan {
    carom_table_preset preset; /* custom where the world lacks the rails of its preset */
    carom_table_layout layout; /* of a preset */
    bool is_framed;            /* else the cloth has no end, and what follows means nothing */
    rect play, bed, frame;     /* out to the noses of the cushions, to the wood, and to its far edge */
} table_plan;

/* False if the world has no table. */
bool plan_table(table_plan *plan, const carom_world *world);

/* Draws all but the balls, and the walls that is_furniture() denies. */
void draw_table(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                const sample *now);

/* True for a wall that a table draws in a way of its own: one that is plain and stands still. */
bool is_furniture(const carom_wall_def *wall);

#endif
