/* A ride: a ball that is pressed onto one wall, and follows it with no help from the solver. */
#ifndef CAROM_BODY_RIDE_H
#define CAROM_BODY_RIDE_H

#include "math/vec2.h"

/* The line or the circle that the ball's centre follows, as of the ball's last event. It names no piece of a wall, so
 * a wall that is changed must end the rides along it. "Forwards" is a quarter turn anticlockwise from `normal`. */
typedef struct ride_track {
    vec2 normal;      /* unit, towards the wall */
    double curvature; /* positive where it is hollow */
    vec2 velocity;    /* of the wall's hub */
    vec2 acceleration;
    vec2 arm;    /* from that hub to the ball, if the wall spins */
    double spin; /* of the wall */
    bool turns;  /* that spin moves the track, and not just the wall's surface */
    double belt; /* the speed of a conveyor's face, forwards */
    double friction, rolling_resistance;
} ride_track;

/* How a riding ball stands on a bed. */
typedef enum ride_footing {
    FOOTING_NONE, /* there is no bed, or it has no friction */
    FOOTING_PUCK,
    FOOTING_ROLLING,
    FOOTING_SLIDING,
    FOOTING_BREAKING, /* it is just starting to slide, and its slip has no direction yet */
} ride_footing;

/* The speeds that a friction can hold at zero. */
enum {
    RIDE_TRAVEL, /* of the ball along the track, against the bed */
    RIDE_SLIP,   /* of its surface past the wall's */
    RIDE_RIM,    /* of its rim, against rolling resistance and the bed's drag on spin */
    RIDE_FRICTIONS
};

/* A world allocates these once some ball needs one. The ball's segment is a parabola that starts and ends on the track.
 */
typedef struct ball_ride {
    ride_track track;
    double spin_rate;             /* on average over the segment */
    double climb;                 /* the upward acceleration of a ball in space, which uses only this and the last */
    int8_t signs[RIDE_FRICTIONS]; /* of those speeds in this segment; 0 for one that is held */
    uint8_t footing;
    bool is_stepped; /* the parabola is only near the true motion */
    bool rests;      /* nothing about it moves */
} ball_ride;

#endif
