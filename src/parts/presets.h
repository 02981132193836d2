/* The measures of the standard tables. docs/billiards.md gives their sources. */
#ifndef CAROM_PARTS_PRESETS_H
#define CAROM_PARTS_PRESETS_H

#include "parts/planes.h"

typedef struct pocket_cut {
    double mouth;      /* between the points where the lines of the noses and of the jaws meet; 0: there is no pocket */
    double jaw_turn;   /* from the nose to the jaw, in degrees */
    double jaw_radius; /* with which that corner is rounded */
    double shelf;      /* from the mouth to the hole */
    double hole_radius;
} pocket_cut;

typedef struct standard_table {
    const char *name;
    carom_table_layout layout;
    pocket_cut corner, side;
    carom_game game;
} standard_table;

/* The preset of a world's table, or NULL. */
const standard_table *crm_preset_of(const carom_world *world);

/* NULL for a value that is no standard table. */
const standard_table *crm_standard_table(carom_table_preset preset);

#endif
