/* The cue, as it is shown on the table. */
#ifndef CAROM_VIEWER_CUE_STICK_H
#define CAROM_VIEWER_CUE_STICK_H

#include "viewer/cue/turn.h"

#define FULL_PULL 150.0 /* points by which the stick is drawn back for full power */

/* On the screen. */
typedef struct stick {
    point tip, butt;
    double radius; /* of the ball */
} stick;

/* The stick that makes this strike, drawn back by `pull` points. */
stick stick_for(const camera *view, const carom_ball_def *ball, const carom_strike *strike, double pull);

/* The points by which it is drawn back now. */
double pull_of(const cue_turn *turn);

/* True if a place on the screen is on the stick, or near it. */
bool is_on_stick(const camera *view, const cue_turn *turn, point place);

void draw_stick(draw_list *list, stick cue, double elevation, double opacity);

#endif
