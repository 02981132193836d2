/* What a player can do with the cue, and where it points before the player has aimed. */
#ifndef CAROM_GAMES_CUE_STROKE_H
#define CAROM_GAMES_CUE_STROKE_H

#include "games/cue/tally.h"

#define STEEPEST_CUE (80 * DEGREE)

/* Of the cue, in a game on a table with this play area. On a course it suits the longest hole. */
double cue_top_speed(cue_kind kind, const carom_world *world, rect play);

/* How far from the ball's centre the tip may go with no miscue, in radii. It is 0 for a puck or a golf ball, which are
 * struck in the centre. */
double cue_tip_limit(cue_kind kind, const carom_world *world, const carom_ball_def *cue_ball);

/* What the rails and the other balls leave of a strike. */
typedef struct cue_room {
    double least_elevation; /* up to STEEPEST_CUE */
    double most_speed;      /* of a cue that is raised only to fit, so that it seldom drives a ball off the table */
} cue_room;

/* There is no limit on a table with no jumps, or for a puck or a golf ball. */
cue_room room_for_cue(cue_kind kind, const carom_world *world, carom_ball_id cue, const carom_strike *strike);

/* A strike that is lower than the room allows is raised, and slowed if need be. A steeper one is left as it is. */
carom_strike fitted_strike(carom_strike strike, cue_room room);

/* The place to aim at first: the nearest ball that is on, if possible one in the open, or else `fallback`.
 * Three-cushion opens on the far ball, and a course has its flag. `balls` has the ids, positions and radii of the
 * world's `count` balls. */
point obvious_target(const cue_tally *tally, const carom_world *world, const carom_ball_def *cue_ball,
                     const carom_ball_arrays *balls, size_t count, point fallback);

#endif
