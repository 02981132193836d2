#include "cli/check/traffic.h"

#include <stdlib.h>

#define CELLS_IN_A_RADIUS 3
#define MOST_CELLS_A_SIDE 400

bool traffic_begin(traffic *map, rect area, double ball_radius)
{
    double cell = fmax(ball_radius / CELLS_IN_A_RADIUS, fmax(width_of(area), height_of(area)) / MOST_CELLS_A_SIDE);
    *map = (traffic){area, cell, 1 + (int)(width_of(area) / cell), 1 + (int)(height_of(area) / cell), {NULL}};
    for (storey level = 0; level < STOREY_COUNT; level++) {
        map->ways[level] = calloc((size_t)map->columns * (size_t)map->rows, sizeof **map->ways);
    }
    return map->ways[ON_PLAYFIELD] && map->ways[ABOVE_PLAYFIELD];
}

void add_way(traffic *map, storey level, point from, point to)
{
    if (!contains(map->area, from) || !contains(map->area, to)) {
        return;
    }
    double length = distance(from, to);
    int steps = 1 + (int)(length / map->cell);
    for (int step = 0; step < steps; step++) {
        point place = times(towards(map->area.min, between(from, to, (step + 0.5) / steps)), 1 / map->cell);
        int column = (int)within(place.x, 0, map->columns - 1);
        int row = (int)within(place.y, 0, map->rows - 1);
        map->ways[level][row * map->columns + column] += length / steps;
    }
}

rect traffic_cell(const traffic *map, int index)
{
    int row = index / map->columns;
    point corner = along(map->area.min, (point){index % map->columns, row}, map->cell);
    return rect_at(corner.x, corner.y, map->cell, map->cell);
}

void traffic_free(traffic *map)
{
    free(map->ways[ON_PLAYFIELD]);
    free(map->ways[ABOVE_PLAYFIELD]);
    *map = (traffic){0};
}
