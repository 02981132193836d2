/* The chance of clearing the table, by geometry alone: the best order of pots, where each is easier the nearer it is to
 * the last, and the fewer balls are in its way. */
#ifndef CAROM_GAMES_PLAYER_RUN_OUT_H
#define CAROM_GAMES_PLAYER_RUN_OUT_H

#include "games/player/sight.h"

#define MOST_POTS 40    /* that one run considers */
#define MOST_STAGES 128 /* a set of seven balls has this many subsets */
#define STANDS 3        /* places behind a ball from which it may be potted */

/* A ball and a pocket. */
typedef struct pot {
    int ball;
    window seen;
    point ghost, stand; /* where the cue ball is at the hit, and best is before it */
    double ease;
    carom_ball_set in_the_way, near_stands[STANDS];
    unsigned stands; /* a bit for each that is on the table */
} pot;

/* All of a run that does not depend on where the cue ball is. A stage is how far the run has come: for a group at
 * 8-ball, a bit for each of its balls that is down; otherwise, the number of pots made. */
typedef struct run_out {
    carom_match match;
    carom_ball_set group; /* whose balls go in any order before the 8, or empty */
    pot pots[MOST_POTS];
    int pot_count;
    int starts[CAROM_MATCH_BALLS]; /* where each step's pots begin: a step is a ball, or at snooker a choice of balls */
    int step_count;
    double links[MOST_POTS][MOST_POTS];    /* the chance of the second pot, after the first */
    double onward[MOST_STAGES][MOST_POTS]; /* of all after a pot, and of having room for it */
    bool is_known[MOST_STAGES];
} run_out;

/* For `player`, from the cue ball's place or from hand. `run` is scratch space that starts as zeros; much of it is used
 * again while only the cue ball moves. */
double crm_chance_of_run(run_out *run, const sight *eye, const carom_match *match, carom_ball_set group);

/* True if no ball on can be hit in a straight line. */
bool crm_is_hooked(const sight *eye, const carom_match *match);

#endif
