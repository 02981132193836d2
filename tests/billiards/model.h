/* The model of docs/billiards.md, written out plainly in three dimensions. It shares no code with the engine. */
#ifndef CAROM_TESTS_BILLIARDS_MODEL_H
#define CAROM_TESTS_BILLIARDS_MODEL_H

#include "hall.h"

carom_ball_def model_strike(const carom_table_def *table, carom_ball_def ball, carom_strike cue);

/* A ball on a level cloth after so long, through its phases in closed form. */
carom_ball_def model_glide(const carom_table_def *table, carom_ball_def ball, double duration);

/* One short step of time on a cloth along which gravity is `slope`. */
carom_ball_def model_step(const carom_table_def *table, carom_ball_def ball, carom_vec2 slope, double step);

/* The two must touch. */
void model_collide(const carom_table_def *table, carom_ball_def *first, carom_ball_def *second);

/* `normal` points into the cushion. Mathavan's model takes steps of the approach speed over `steps`. */
carom_ball_def model_bounce(const carom_table_def *table, carom_ball_def ball, carom_vec2 normal, int steps);

/* Plays balls to rest in a box from the origin to `corner`, finding each hit by a scan and bisection. False if hits
 * come within 10 ms of each other, which a scan cannot be trusted with. */
bool model_play(const carom_table_def *table, carom_ball_def *balls, size_t count, carom_vec2 corner, int steps);

/* How far two balls' velocities, and their spins times the radius, are apart. */
double motion_error(carom_ball_def a, carom_ball_def b);

#endif
