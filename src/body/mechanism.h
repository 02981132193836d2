/* The state of a part: a wall with a mechanism. */
#ifndef CAROM_BODY_MECHANISM_H
#define CAROM_BODY_MECHANISM_H

#include "math/vec2.h"

#include <carom/pinball.h>

enum {
    MOST_SEATS = CAROM_MAX_LOCK_CAPACITY
};

/* A place in which a part holds a ball. An empty one has CAROM_NO_ID, and no radius. */
typedef struct part_seat {
    carom_ball_id ball;
    vec2 place;
    double radius;
} part_seat;

/* A driven part moves in legs of constant speed, each the mean of its true speed over the leg. */
typedef struct mechanism {
    carom_part_def def; /* its state is as of `time`. The name, labels and material are the wall's */
    double time;
    double due;          /* when it next needs attention, or INFINITY */
    double leg_rate;     /* of travel, in this leg */
    double acceleration; /* of travel, in this leg */
    double leg;          /* the length that the leg was planned with, while a coil or a spring drives it, and else 0 */
    double jump;         /* the most by which the wall's spin or speed changes from one leg to the next */
    double jolt;         /* the change of that which balls have made since `time` */
    double slope_pull;   /* on a captive ball, as an acceleration of travel. It is found afresh for each leg */
    uint32_t laden_legs; /* for so many more it may be carrying a ball */
    bool powered;        /* its coil */
    part_seat seats[MOST_SEATS];
} mechanism;

/* One that holds no ball and is never due. */
static inline mechanism idle_mechanism(const carom_part_def *def)
{
    mechanism part = {.def = *def, .due = INFINITY};
    for (int i = 0; i < MOST_SEATS; i++) {
        part.seats[i].ball = CAROM_NO_ID;
    }
    return part;
}

/* The seats up to the last that holds a ball. */
static inline uint32_t seats_in_use(const mechanism *part)
{
    uint32_t used = MOST_SEATS;
    while (used > 0 && part->seats[used - 1].ball == CAROM_NO_ID) {
        used--;
    }
    return used;
}

/* The way that a straight part faces: to the left, looking from `from` to `to`. */
static inline vec2 part_facing(const carom_part_def *def)
{
    vec2 span = vec2_sub(def->to, def->from);
    return vec2_scale(vec2_perp(span), 1 / vec2_length(span));
}

#endif
