/* The measures of a billiard table, worked out from a world's preset, bounds and walls. */
#ifndef CAROM_GAMES_CUE_TABLE_PLAN_H
#define CAROM_GAMES_CUE_TABLE_PLAN_H

#include "games/base/geometry.h"

#include <carom/carom.h>

#define POCKET_PLATE 0.55 /* the width of the metal round a pocket, in radii of a preset's ball */

typedef struct table_plan {
    carom_table_preset preset; /* custom where the world lacks the rails of its preset */
    carom_table_layout layout; /* of a preset */
    bool is_framed;            /* else the cloth has no end, and the rectangles mean nothing */
    bool jumps;                /* balls may leave the cloth */
    rect play;                 /* out to the noses of the cushions */
    rect bed;                  /* out to the wood */
    rect frame;                /* out to the far edge of the wood */
} table_plan;

/* False if the world has no table. */
bool plan_table(table_plan *plan, const carom_world *world);

/* True for a wall that stands still and is no sensor, gate, bumper or pinball part. */
bool is_plain_wall(const carom_wall_def *wall);

/* True if the wall is the nose of one of a preset's cushions, or a jaw of a pocket. */
bool is_cushion(const table_plan *plan, const carom_wall_def *wall);

#endif
