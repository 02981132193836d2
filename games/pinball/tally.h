/* The state of a game of pinball, with the table and the rules that it is played by. */
#ifndef CAROM_GAMES_PINBALL_TALLY_H
#define CAROM_GAMES_PINBALL_TALLY_H

#include "games/pinball/layout.h"
#include "src/scene/rules/program.h"

#define BALLS_ON_A_SHOT 3 /* that may be on their way through one at a time */
#define NEWS_BYTES 48
#define SERVING_DELAY 0.75 /* seconds after a ball is saved or locked, and between two that are served */

/* Adding a ball with one of these as its user data starts a new game. That way a recording, which holds only actions,
 * tells where each game began. Each player after the first adds ANOTHER_PLAYER. */
enum {
    OPENS_GAME = 1,
    OPENS_DEMO = 2,
    ANOTHER_PLAYER = 4,
};

/* What is announced to the player. Saved games hold these numbers, so a new kind goes at the end. */
typedef enum news_kind {
    NEWS_NONE,
    NEWS_NEW_GAME,
    NEWS_FROM_RULES,
    NEWS_MULTIBALL = 7,
    NEWS_BALL_SAVED = 10,
    NEWS_DANGER,
    NEWS_TILT,
    NEWS_BONUS,
    NEWS_GAME_OVER,
    NEWS_NEXT_TURN,
    NEWS_SHOOT_AGAIN,
    NEWS_LOOP,
    NEWS_KIND_COUNT,
} news_kind;

typedef struct news {
    news_kind kind;
    uint64_t points;
    double time;
    jingle sound; /* this and the text are of news from the rules */
    char text[NEWS_BYTES];
} news;

/* What the rules want the machine to do to a part. */
typedef enum part_wish {
    WISH_NOTHING,
    WISH_PRESS,
    WISH_RELEASE,
} part_wish;

/* Each fixture has one. */
typedef struct part_tally {
    bool is_on;        /* a target is down; a plunger or a coil is pressed */
    bool is_rules_own; /* the rules pressed this coil, and so the end of the ball releases it */
    double time;       /* when a target last fell, or a kicker or a lock caught a ball or let one go */
    int held, kept;    /* balls in a kicker or a lock; those of them that are locked */
    part_wish wish;
    double release_time; /* of a coil that is pressed for a while; or INFINITY */
} part_tally;

/* A ball on its way through a shot. */
typedef struct shot_attempt {
    int closed; /* switches so far; 0: there is no such ball */
    carom_ball_id ball;
    double start;
} shot_attempt;

/* What starts afresh with each ball. */
typedef struct ball_tally {
    uint64_t bonus, multiplier;
    bool is_due;          /* it is yet to be served */
    bool is_extra;        /* the player shoots again */
    bool is_fresh;        /* it has scored nothing yet */
    bool is_on_plunger;   /* it is yet to be launched */
    bool launches_itself; /* the machine works the plunger */
    bool tilted, is_ending;
    double saver_end; /* a ball that drains before this time is served again */
    shot_attempt attempts[MOST_SHOTS * BALLS_ON_A_SHOT];
} ball_tally;

/* What a player takes from one ball to the next. */
typedef struct player_tally {
    uint64_t score, extra_balls;
    double values[MOST_THINGS]; /* 1 for a timer or a mode that runs. Switches and groups have theirs worked out */
} player_tally;

/* What starts afresh with each game. */
typedef struct game_tally {
    bool is_demo, is_over, in_multiball;
    int players, player;         /* how many; whose turn it is, from 0 */
    int ball_number;             /* from 1 */
    uint64_t score, extra_balls; /* these and the values are that player's */
    double values[MOST_THINGS];
    player_tally waiting[CAROM_MAX_PLAYERS]; /* those of the others */
    double clock_ends[MOST_CLOCKS];          /* by slot, for the timers and modes that run */
} game_tally;

typedef struct pinball_tally {
    pinball_layout table;
    carom_rules rules;
    part_tally parts[MOST_FIXTURES];
    game_tally game;
    ball_tally ball;
    double time;       /* up to which all has been counted */
    int in_play, owed; /* balls on the table but not locked, and balls that the machine is yet to serve */
    double serve_time; /* the machine serves no ball before this */
    double raise_time; /* when it raises all the targets, for another player; or INFINITY */
    news latest;
    double thing_times[MOST_THINGS]; /* when each switch was last closed, and each shot made */

    /* Since the scene began. */
    uint64_t news_counts[NEWS_KIND_COUNT], thing_counts[MOST_THINGS];
    uint64_t overruns;
} pinball_tally;

/* The index of the thing with this name, or NO_THING. */
int thing_named(const pinball_tally *tally, const char *name);

/* The index of the fixture on a switch's wire, or -1. */
int wired_fixture(const pinball_tally *tally, const rule_thing *thing, int wire);

/* Of a player, from 0. */
uint64_t score_of(const pinball_tally *tally, int player);

int locked_balls(const pinball_tally *tally);

/* True until the player's own launch of a ball has led to a score. */
bool awaits_launch(const pinball_tally *tally);

/* For how long a ball that drains is served again. */
double saver_time_left(const pinball_tally *tally);

/* A whole number from 0 to HIGHEST_COUNT. */
double as_count(double number);

/* Adds to the score, unless the ball is tilted or the game is over. Returns what it added. */
uint64_t add_points(pinball_tally *tally, double points);

void announce(pinball_tally *tally, news_kind kind, uint64_t points);

#endif
