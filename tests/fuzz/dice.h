/* A fuzzer's input, read as choices: mostly the sizes of a game a metre across, and now and then an extreme. */
#ifndef CAROM_TESTS_FUZZ_DICE_H
#define CAROM_TESTS_FUZZ_DICE_H

#include <carom/carom.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum {
    MOST_POINTS = 6
};

typedef struct dice {
    const uint8_t *bytes;
    size_t left;
    unsigned wildness; /* of 256 numbers, so many are extreme */
    bool has_extras;   /* it gives forces, zones, tethers, routes and hinges too */
    bool has_air;      /* and tables that jump, and heights */
    bool has_levels;   /* or else a playfield with ramps, elevations, and the parts that go with those */
    carom_vec2 points[MOST_POINTS];
    carom_route route; /* these are of the last wall */
    carom_hinge hinge;
    carom_zone zone;
} dice;

/* From 0 to count - 1, where count is at most 256. Once the input is used up it is 0. */
unsigned roll(dice *input, unsigned count);

bool one_in(dice *input, unsigned count);

/* On a coarse grid, so that things often touch or coincide exactly. */
double roll_number(dice *input, double low, double high);

carom_vec2 roll_vector(dice *input, double low, double high);

/* A few of the lowest `count` bits. */
uint32_t roll_fields(dice *input, unsigned count);

/* Mostly one of the last few before `next`. */
int64_t roll_id(dice *input, int64_t next);

const char *roll_name(dice *input);

carom_world_def roll_world(dice *input, carom_world_def def);

carom_ball_def roll_ball(dice *input);

/* A chain's points belong to the dice. */
carom_wall_def roll_wall(dice *input);

carom_tether_def roll_tether(dice *input, int64_t next_ball);

carom_part_def roll_part(dice *input);

carom_table_def roll_table(dice *input);

carom_playfield_def roll_playfield(dice *input);

carom_strike roll_strike(dice *input);

#endif
