/* Balls that have left the table. The world removes one at once, and the picture lets it fall on and fade. */
#ifndef CAROM_DRAW_DEPARTURES_H
#define CAROM_DRAW_DEPARTURES_H

#include "draw/camera.h"
#include "draw/rolling_ball.h"
#include "draw/sample.h"

#define MOST_FLIERS 32
#define FALLING_SECONDS 0.45

typedef struct flier {
    carom_ball_id id;
    ball_face face;
    double time;
    point place, velocity;
    double radius, height;
} flier;

/* All zero is none. */
typedef struct departures {
    flier aloft[MOST_FLIERS]; /* as last seen, since the world may have forgotten a ball before its event is read */
    size_t aloft_count;
    flier ring[MOST_FLIERS]; /* the latest to have left */
    size_t made;
} departures;

void departures_follow(departures *set, const carom_world *world, const sample *now);

void draw_departures(draw_list *list, const camera *view, const departures *set, double time);

#endif
