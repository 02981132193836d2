/* What the rest of the library needs of cue.c. */
#ifndef CAROM_BILLIARDS_CUE_H
#define CAROM_BILLIARDS_CUE_H

#include <carom/ball.h>
#include <carom/table.h>

/* Gives the ball as a strike would leave it, or fails as carom_strike_ball() would. */
carom_status crm_try_strike(const carom_world *world, carom_ball_id id, const carom_strike *strike,
                            carom_ball_def *def);

#endif
