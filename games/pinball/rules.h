/* The rules of pinball: the score and the lamps, from events and actions alone. docs/pinball.md states them. */
#ifndef CAROM_GAMES_PINBALL_RULES_H
#define CAROM_GAMES_PINBALL_RULES_H

#include "games/pinball/layout.h"

#define BALLS_IN_A_GAME 3
#define HIGHEST_MULTIPLIER 5
#define LONGEST_COMBO 4 /* orbits in a row, after which their worth stops rising */

/* Adding a ball with one of these as its user data starts a new game. That way a recording, which holds only actions,
 * tells where each game began. */
enum {
    OPENS_GAME = 1,
    OPENS_DEMO = 2,
};

/* What the rules announce to the player. Saved games hold these numbers, so a new kind goes at the end. */
typedef enum news_kind {
    NEWS_NONE,
    NEWS_NEW_GAME,
    NEWS_SKILL_SHOT,
    NEWS_MULTIPLIER,
    NEWS_ORBIT,
    NEWS_BANK,
    NEWS_MULTIBALL_LIT,
    NEWS_MULTIBALL,
    NEWS_JACKPOT_LIT,
    NEWS_JACKPOT,
    NEWS_BALL_SAVED,
    NEWS_DANGER,
    NEWS_TILT,
    NEWS_BONUS,
    NEWS_GAME_OVER,
    NEWS_KIND_COUNT,
} news_kind;

typedef struct news {
    news_kind kind;
    uint64_t points;
    double time;
} news;

/* Each fixture has one. */
typedef struct lamp {
    bool lit;    /* a lane that is made, or a target that is down */
    double time; /* when a ball last set its fixture off */
} lamp;

/* What starts afresh with each ball. */
typedef struct ball_tally {
    uint64_t bonus;
    int multiplier;
    bool is_fresh;        /* it has scored nothing yet, so the skill shot is on */
    bool launches_itself; /* the machine works the plunger */
    bool tilted;
    double saver_end; /* a ball that drains before this time is served again */
    int orbit_switch; /* the fixture that `orbit_ball` last passed on its way up, or -1 */
    carom_ball_id orbit_ball;
    int orbits_in_a_row;
    double orbit_time; /* when the last orbit was completed */
} ball_tally;

/* What starts afresh with each game. */
typedef struct game_tally {
    bool is_demo, is_over;
    uint64_t score;
    int ball_number; /* from 1 */
    int banks;       /* times that all the targets fell, towards the next multiball */
    int multiballs;
    bool multiball_is_lit, in_multiball, jackpot_is_lit;
} game_tally;

typedef struct pinball_tally {
    pinball_layout table;
    lamp lamps[MOST_FIXTURES];
    game_tally game;
    ball_tally ball;
    int in_play, owed; /* balls on the table, and balls that the machine is yet to serve */
    double serve_time; /* the machine serves no ball before this */
    double raise_time; /* when it raises the targets; INFINITY while some still stand */
    news latest;
    uint64_t news_counts[NEWS_KIND_COUNT]; /* since the scene began */
} pinball_tally;

/* The functions of the rulebook. */
void pinball_start(void *data, const carom_world *world, const void *variant);
void pinball_event(void *data, const carom_world *world, const carom_event *event);
void pinball_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time);

/* True until the player's own launch of a ball has led to a score. */
bool awaits_launch(const pinball_tally *tally);

/* The index of the lane that gives the skill shot now, or -1. */
int skill_lane(const pinball_tally *tally);

/* How many more times the targets must fall to light multiball. */
int banks_to_go(const pinball_tally *tally);

/* True if an orbit now would follow soon enough on the last to be worth more. */
bool combo_is_on(const pinball_tally *tally, double time);

#endif
