/* What the public calls on a table share. */
#ifndef CAROM_BILLIARDS_BILLIARDS_H
#define CAROM_BILLIARDS_BILLIARDS_H

#include "parts/presets.h"
#include "world/world.h"

/* The preset of a world's table, or an error. */
carom_status crm_find_preset(const carom_world *world, const standard_table **found);

carom_status crm_check_table_def(const carom_table_def *def);

/* Fails for a world that is NULL or has no table. */
carom_status crm_require_table(const carom_world *world);

/* Gives the ball as a strike would leave it, or fails as carom_strike_ball() would. */
carom_status crm_try_strike(const carom_world *world, carom_ball_id id, const carom_strike *strike,
                            carom_ball_def *def);

#endif
