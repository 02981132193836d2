/* What the public calls on a table share. docs/billiards.md gives the sources of the standard tables' figures. */
#ifndef CAROM_BILLIARDS_BILLIARDS_H
#define CAROM_BILLIARDS_BILLIARDS_H

#include "world/world.h"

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

/* The same, or an error. */
carom_status crm_find_preset(const carom_world *world, const standard_table **found);

carom_status crm_check_table_def(const carom_table_def *def);

/* Fails for a world that is NULL or has no table. */
carom_status crm_require_table(const carom_world *world);

/* Gives the ball as a strike would leave it, or fails as carom_strike_ball() would. */
carom_status crm_try_strike(const carom_world *world, carom_ball_id id, const carom_strike *strike,
                            carom_ball_def *def);

#endif
