/* Seeded shots that seek out what is hard: frozen balls, dead-straight lines, much spin and curved walls. */
#ifndef CAROM_TESTS_BILLIARDS_RANDOM_SHOT_H
#define CAROM_TESTS_BILLIARDS_RANDOM_SHOT_H

#include "hall.h"

typedef enum shot_kind {
    SHOT_BREAK,   /* of any rack on any preset, with gaps or none */
    SHOT_OPEN,    /* among scattered balls */
    SHOT_FROZEN,  /* among balls that touch the cushions and each other */
    SHOT_LINE,    /* dead straight into a line of balls, which may end at a cushion or lie along one */
    SHOT_UNEQUAL, /* balls and pucks of many sizes and masses */
    SHOT_GOLF,    /* a course of arcs, rings and pegs */
    SHOT_SLOPE,   /* such a course on a slope */
    SHOT_KINDS
} shot_kind;

typedef struct random_shot {
    shot_kind kind;
    carom_world *world;  /* the caller's to destroy */
    carom_strike strike; /* yet to be played, on ball 0 */
    bool is_unusual;     /* its frictions and restitutions are far from a preset's */
    carom_vec2 area;     /* from the origin, between the cushions */
} random_shot;

const char *shot_kind_name(shot_kind kind);

/* The kinds take turns. Every fifth shot is unusual. */
random_shot make_random_shot(uint64_t seed);

/* The same on a table without jumps. */
random_shot make_flat_shot(uint64_t seed);

#endif
