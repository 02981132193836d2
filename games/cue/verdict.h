/* What the rules make of a shot. Its facts come from the engine, as a carom_shot_result, and are judged here alone:
 * whether the shot is being played, or was tried in a batch. */
#ifndef CAROM_GAMES_CUE_VERDICT_H
#define CAROM_GAMES_CUE_VERDICT_H

#include "games/cue/ranks.h"

#include <carom/shots.h>

typedef struct verdict {
    int points; /* in snooker and three-cushion */
    int pots;   /* balls that count, the hole in minigolf included */
    bool hit_a_ball;
    bool is_carom;   /* in three-cushion: the cue ball hit both others, and enough cushions before the second */
    bool scratched;  /* the cue ball went down, where that is a foul, or left the table */
    bool left_table; /* any ball did, which is a foul */
    bool holed;      /* the cue ball went down, where that is the goal */
    bool potted_ball_on;
    bool potted_wrong_ball; /* one that was not on; in nine-ball there is no such thing */
    bool potted_red;        /* in snooker, when a red was on */
} verdict;

static inline bool is_foul(const verdict *ruling)
{
    return ruling->scratched || ruling->left_table;
}

/* A verdict starts as zeros, and is built up by these five in any order. Those that return true do so for a ball that
 * is to be put back on the table. judge_hits() may be called again as the facts grow. */
void judge_hits(verdict *ruling, const balls_on *on, const carom_shot_result *facts);
bool judge_pot(verdict *ruling, const balls_on *on, int rank);
bool judge_cue_ball_pot(verdict *ruling, const balls_on *on);
bool judge_ball_off_table(const balls_on *on, int rank);
bool judge_cue_ball_off_table(verdict *ruling);

/* The balls of a world on which carom_play_shots() was called, in the order of their ids. */
typedef struct batch_balls {
    size_t count;
    size_t struck;    /* its index among them */
    const int *ranks; /* NULL: all are of FIRST_RANK */
} batch_balls;

/* The whole verdict on one shot of a batch, which must have `results` and `pockets`. A batch does not give the order of
 * the pots, so an 8 or a 9 that goes down with the ball before it is taken to be early. */
verdict judge_batch_shot(const balls_on *on, const batch_balls *balls, const carom_shots_def *batch, size_t index);

/* True if the shot did what the game asks, and nothing wrong. `hit_ball_on` says that the first ball hit was on. */
bool shot_scores(const verdict *ruling, const balls_on *on, bool hit_ball_on);

#endif
