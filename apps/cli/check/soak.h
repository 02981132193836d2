/* Lets the automatic player play a table, and watches for balls that stick or are lost. */
#ifndef CAROM_CLI_CHECK_SOAK_H
#define CAROM_CLI_CHECK_SOAK_H

#include "cli/check/levels.h"
#include "cli/check/traffic.h"
#include "games/demo.h"
#include "games/pinball/rehearsal.h"

/* In seconds. The automatic player holds a ball on a flipper or on the plunger for about half of the first. */
#define LONGEST_REST 6
#define LONGEST_ABSENCE 60

#define MOST_FEEDS_KEPT 63

typedef enum fault_kind {
    FAULT_STUCK,    /* it stayed within a diameter of one place for LONGEST_REST, and no part held it on purpose */
    FAULT_CIRCLING, /* it came to no flipper for LONGEST_ABSENCE */
    FAULT_LOST,     /* it left the table, and not by a drain */
} fault_kind;

/* Those of one kind at one place are counted together. */
typedef struct fault {
    fault_kind kind;
    point place;
    double height;
    carom_wall_id level; /* as level_at() gives it */
    carom_wall_id wall;  /* one that the ball touched, or CAROM_NO_ID */
    uint64_t count;
    double first_time;
} fault;

typedef struct followed_ball {
    carom_ball_id id;
    ball_motion last;
    point anchor;       /* near which it has been */
    double still_since; /* then */
    double away_since;  /* from the flippers */
    ramp_trip trip;
} followed_ball;

/* The first balls that rolled onto a flipper, as they passed its pivot. */
typedef struct feed_list {
    ball_motion items[MOST_FEEDS_KEPT];
    size_t count;
} feed_list;

typedef struct soak {
    demo show;
    double start;
    flipper_set flippers;
    levels heights;
    followed_ball balls[MOST_BALLS_FOLLOWED];
    size_t ball_count;

    VECTOR(fault) faults;
    traffic map;
    feed_list feeds[MOST_FLIPPERS];
    VECTOR(uint64_t) uses; /* by a wall's id: how often a ball set that part off, or ran that ramp */
    uint64_t games, drained, best_score;
    double scores, game_seconds; /* sums over the games that ended */
    double game_start;
    double longest_rest, longest_absence;
} soak;

/* `show` has begun, with the automatic player. It now belongs to the soak. Call soak_free() also on failure. */
carom_status soak_begin(soak *run, demo show, uint64_t seed);

/* Plays on. After a fault it starts a new game. */
carom_status soak_until(soak *run, double time);

uint64_t fault_count(const soak *run);

/* It leaves the world. */
void soak_free(soak *run);

#endif
