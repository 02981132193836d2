/* Where balls go on a table: the length of their ways through each cell of a grid. */
#ifndef CAROM_CLI_CHECK_TRAFFIC_H
#define CAROM_CLI_CHECK_TRAFFIC_H

#include "games/base/geometry.h"

#include <stdbool.h>

typedef enum storey {
    ON_PLAYFIELD,
    ABOVE_PLAYFIELD,
    STOREY_COUNT,
} storey;

typedef struct traffic {
    rect area;
    double cell; /* its side */
    int columns, rows;
    double *ways[STOREY_COUNT]; /* row after row */
} traffic;

/* False if memory ran out. Call traffic_free() either way. */
bool traffic_begin(traffic *map, rect area, double ball_radius);

void add_way(traffic *map, storey level, point from, point to);

rect traffic_cell(const traffic *map, int index);

void traffic_free(traffic *map);

#endif
