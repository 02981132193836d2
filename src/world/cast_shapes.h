/* Where a ray or a ball that goes in a straight line first meets one shape. */
#ifndef CAROM_WORLD_CAST_SHAPES_H
#define CAROM_WORLD_CAST_SHAPES_H

#include "body/wall.h"

typedef struct cast_line {
    vec2 from, direction; /* the second is unit */
    double radius;
} cast_line;

typedef struct cast_meeting {
    double distance; /* INFINITY if there is none */
    vec2 normal;     /* unit, out of the shape */
    double reach;    /* from the cast's centre to the shape: its radius, or less if they overlap */
} cast_meeting;

/* All is in the coordinates of the piece. Of `owner` only `one_way` and `extent` count. */
cast_meeting crm_cast_at_piece(cast_line line, const wall *owner, const wall_piece *piece);

#endif
