/* Balls on a table, whose numbers, stripes and spots turn with them in three dimensions; and pucks. */
#ifndef CAROM_DRAW_ROLLING_BALL_H
#define CAROM_DRAW_ROLLING_BALL_H

#include "draw/list.h"

#include <carom/ball.h>

typedef struct ball_face {
    color paint;
    int number; /* 0: none, and it has spots instead. From 9 on it is striped */
    bool is_puck;
    carom_quat orientation; /* unturned, it shows its number upright */
} ball_face;

/* A ball that is named "1" to "99" bears that number. Its colour is its own, or else one picked by its id. */
ball_face face_of(const carom_ball_def *ball, carom_ball_id id);

/* Places are on the screen. `turned` is the camera's. */
void draw_rolling_ball(draw_list *list, point center, double radius, const ball_face *face, bool turned);

#endif
