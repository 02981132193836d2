/* The cushions, jaws and pockets of a standard table, and what lies within them. */
#ifndef CAROM_PARTS_RAIL_LAYOUT_H
#define CAROM_PARTS_RAIL_LAYOUT_H

#include "parts/presets.h"

enum {
    POCKET_COUNT = 6,
    MOST_WALLS = 6 * POCKET_COUNT,
    THROAT_HOLE = 3,
    THROAT_POINTS = 7
};

typedef struct rails {
    const standard_table *table;
    carom_wall_def walls[MOST_WALLS];
    vec2 points[POCKET_COUNT][4];
    /* Round each pocket's throat: down one jaw, to the centre of the hole, and back up the other jaw. */
    vec2 throats[POCKET_COUNT][THROAT_POINTS];
    size_t count;
} rails;

/* Fills in all but the table, from zero. */
void crm_lay_out_rails(rails *made);

/* Whether a point is behind the cushions of the world's preset, and in no pocket. A preset may lend its cloth to a
 * course of any other shape, which has no such place. */
bool crm_is_behind_rails(const carom_world *world, vec2 point);

#endif
