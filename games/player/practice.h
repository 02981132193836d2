/* A copy of the table, on which strokes are tried. */
#ifndef CAROM_GAMES_PLAYER_PRACTICE_H
#define CAROM_GAMES_PLAYER_PRACTICE_H

#include "games/player/noise.h"
#include "games/player/outlook.h"

typedef struct practice {
    carom_match match;
    carom_world *world;
    carom_world *fitting; /* a copy, on which the ball in hand is moved about to fit the cue */
    carom_table_def table;
    carom_watch watch; /* as it is before any stroke */
    outlook view;
    double tip_limit;    /* in radii, for a stroke as it is meant */
    int32_t shots;       /* tried so far */
    carom_status status; /* the first failure that was not just one stroke's */
} practice;

/* `table` starts as zeros, and `world` may be NULL. End it whether or not this fails. */
carom_status crm_begin_practice(practice *table, const carom_match *match, const carom_world *world, double noise);
void crm_end_practice(practice *table);

static inline point cue_ball_of(const practice *table, const carom_move *move)
{
    return move->places ? move->place : table->match.positions[table->watch.cue];
}

/* Raises the cue as far as it takes to clear the rails and the balls. False if no real player could. */
bool crm_fit_cue(practice *table, carom_move *move);

/* A new world in which the stroke has just been played, which the caller destroys; NULL if that failed. */
carom_world *crm_try_stroke(practice *table, const carom_move *move);

/* False if the stroke could not be followed. */
bool crm_try_to_rest(practice *table, const carom_move *move, carom_shot_facts *facts);

typedef struct outcome {
    double worth;
    bool scores, is_foul;
} outcome;

outcome crm_outcome_of(practice *table, const carom_move *move, const carom_shot_facts *facts);

#endif
