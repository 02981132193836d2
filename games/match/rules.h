/* What sets one game's rules apart, as a table, and the steps that all the games share. */
#ifndef CAROM_GAMES_MATCH_RULES_H
#define CAROM_GAMES_MATCH_RULES_H

#include "games/match/table.h"

/* A stroke that is being judged. */
typedef struct judged_stroke {
    const carom_match *before;
    const carom_call *call;
    const carom_shot_facts *facts;
} judged_stroke;

typedef struct game_rules {
    int ball_count;
    const char *const *ball_names;
    carom_table_preset preset, other_preset; /* the usual table, and another that will do */
    carom_hand opening_hand;
    carom_ball_set (*balls_on)(const carom_match *match);

    /* Why the call is not allowed, or NULL. The function may be NULL, where any call is ignored. */
    const char *(*fault_of_call)(const carom_match *match, const carom_call *call);

    /* `match` comes with the balls where the stroke left them, and all that lasts for one stroke cleared. */
    void (*judge)(carom_match *match, const judged_stroke *stroke, carom_verdict *verdict);

    /* Does what is particular to the game about a choice. */
    void (*choose)(carom_match *match, carom_choice choice);
} game_rules;

extern const game_rules crm_eight_ball, crm_nine_ball, crm_snooker, crm_three_cushion;

static inline const game_rules *rules_of(carom_game game)
{
    static const game_rules *const RULES[] = {&crm_eight_ball, &crm_nine_ball, &crm_snooker, &crm_three_cushion};
    return RULES[game];
}

static inline int opponent_of(int player)
{
    return 1 - player;
}

static inline void pass_turn(carom_match *match)
{
    match->player = opponent_of(match->player);
    match->visits++;
    match->run = 0;
}

/* `player` must take one of the choices before anyone shoots. */
static inline void offer(carom_match *match, uint32_t choices)
{
    match->phase = CAROM_PHASE_CHOOSE;
    match->choices = choices;
}

static inline void end_match(carom_match *match, int winner)
{
    match->phase = CAROM_PHASE_OVER;
    match->winner = winner;
    match->hand = CAROM_HAND_NONE;
}

static inline void add_points(carom_match *match, carom_verdict *verdict, int points)
{
    verdict->ruling = CAROM_RULING_SCORED;
    verdict->points = points;
    match->run += points;
}

/* Of several fouls in one stroke, the verdict names the first that is called. */
static inline void call_foul(carom_verdict *verdict, carom_foul foul, int ball)
{
    if (verdict->foul == CAROM_FOUL_NONE) {
        verdict->ruling = CAROM_RULING_FOUL;
        verdict->foul = foul;
        verdict->ball = ball;
    }
}

/* The fouls of every game: a cue ball in a pocket, and any ball off the table. */
static inline void call_lost_balls(carom_verdict *verdict, const carom_shot_facts *facts)
{
    if (has(facts->pocketed, CUE_BALL)) {
        call_foul(verdict, CAROM_FOUL_SCRATCH, CUE_BALL);
    }
    if (facts->off_table) {
        call_foul(verdict, CAROM_FOUL_OFF_TABLE, lowest_of(facts->off_table));
    }
}

#endif
