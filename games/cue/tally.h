/* The state of a game that is played with a cue: the score, the last shot, and the balls that are down. */
#ifndef CAROM_GAMES_CUE_TALLY_H
#define CAROM_GAMES_CUE_TALLY_H

#include "games/cue/contest.h"
#include "games/cue/table_plan.h"
#include "games/cue/verdict.h"
#include "games/golf/round.h"

#define MOST_POTTED 32 /* that are remembered */
#define POTTED_NAME_BYTES 32
#define MOST_SPOTS 9

/* Where a ball is put back: its place when the game began. */
typedef struct ball_spot {
    char name[POTTED_NAME_BYTES]; /* empty: there is none */
    point place;
} ball_spot;

typedef struct potted_ball {
    carom_ball_id id;
    char name[POTTED_NAME_BYTES];
    carom_ball_def ball; /* as it went down, but with no name, since that belonged to the world */
    double time;
    point place, rest; /* where the pocket took it or it left the table, and where it falls to */
    bool left_table;   /* no pocket took it */
    bool returns;      /* it is to be put back on the table */
} potted_ball;

/* The last shot, as far as it has gone. */
typedef struct shot_record {
    balls_on on;
    carom_shot_result facts;
    verdict ruling;
    char out_of_turn[POTTED_NAME_BYTES]; /* the last ball that went down before its turn, or empty */
    char off_table[POTTED_NAME_BYTES];   /* the last one that left the table, or empty */
    bool off_table_returns;
} shot_record;

typedef struct cue_tally {
    cue_kind kind;
    table_plan table;
    carom_ball_id cue; /* CAROM_NO_ID while it is off the table */
    int shots, scratches, points;
    int run;      /* points since the last shot that scored none */
    bool in_hand; /* the player may place the cue ball, as before the break */
    shot_record shot;
    potted_ball potted[MOST_POTTED];
    size_t potted_count;
    double last_pot_time;
    ball_spot spots[MOST_SPOTS];
    golf_round golf; /* on a course */
    contest contest; /* in a match for two, which the counts above then have no part in */
} cue_tally;

/* The functions of a rulebook, whose variant is a cue_variant. */
void cue_start(void *data, const carom_world *world, const void *variant);
void cue_event(void *data, const carom_world *world, const carom_event *event);
void cue_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time);

/* True for minigolf on a course of tees and cups. Without those it has one hole, and any pocket will do. */
static inline bool is_on_course(const cue_tally *tally, const carom_world *world)
{
    return tally->kind == CUE_MINIGOLF && is_course(world);
}

/* False if the game is not on a course. */
static inline bool find_hole_in_play(const cue_tally *tally, const carom_world *world, golf_hole *hole)
{
    return tally->kind == CUE_MINIGOLF && find_hole(world, tally->golf.hole, hole);
}

/* Which balls are on for the next shot. */
balls_on next_balls_on(const cue_tally *tally, const carom_world *world);
bool is_ball_on(const cue_tally *tally, const carom_world *world, carom_ball_id id);

/* True once no ball moves or spins, so that the shot is over. Walls may go on moving, as a windmill does. */
bool balls_are_still(const carom_world *world);

/* True once there is nothing more to pot. Three-cushion has no end. */
bool is_cleared(const cue_tally *tally, const carom_world *world);

/* What the game is worth as a best score, or NAN if nothing yet: the shots of a cleared table, the strokes of a whole
 * round, the points in snooker, and the run in three-cushion. */
double score_for_best(const cue_tally *tally, const carom_world *world);

/* True for a game that is scored in points, of which more are better. The others are scored in shots. */
static inline bool counts_points(cue_kind kind)
{
    return kind == CUE_SNOOKER || kind == CUE_THREE_CUSHION;
}

#endif
