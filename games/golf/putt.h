/* Trying a putt on a copy of the world. A batch of shots would wait for the windmills to stop too. */
#ifndef CAROM_GAMES_GOLF_PUTT_H
#define CAROM_GAMES_GOLF_PUTT_H

#include "games/golf/course.h"

#define LONGEST_PUTT 20.0 /* seconds, after which a ball that still moves is lost */

typedef struct putt_end {
    point place;
    carom_wall_id pocket; /* that took the ball, or CAROM_NO_ID */
    bool is_lost;         /* it would not stop, or it left the course */
} putt_end;

carom_status try_putt(const carom_world *world, const golf_hole *hole, carom_ball_id ball, const carom_strike *strike,
                      putt_end *end);

/* How far a place is from the cup, for choosing between putts. One with a wall in between counts as further. */
double way_to_cup(const carom_world *world, const golf_hole *hole, carom_ball_id ball, point place);

#endif
