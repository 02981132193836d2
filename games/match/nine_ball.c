/* 9-ball, by the WPA's rules. */
#include "games/match/pool.h"

#define FOULS_TO_LOSE 3
#define BALLS_PAST_THE_HEAD_STRING 3 /* on a break that pots nothing */

static carom_ball_set balls_on(const carom_match *match)
{
    return only(lowest_of(match->on_table & ~only(CUE_BALL)));
}

static void punish(carom_match *match, carom_verdict *verdict)
{
    int fouls = ++match->fouls[match->player];
    if (fouls >= FOULS_TO_LOSE) {
        verdict->ruling = CAROM_RULING_THIRD_FOUL;
        end_match(match, opponent_of(match->player));
        return;
    }
    verdict->warning = fouls == FOULS_TO_LOSE - 1;
    crm_spot_if_down(match, NINE_BALL, verdict);
    pass_turn(match);
    crm_give_ball_in_hand(match, CAROM_HAND_ANYWHERE);
}

static void judge(carom_match *match, const judged_stroke *stroke, carom_verdict *verdict)
{
    const carom_shot_facts *facts = stroke->facts;
    bool is_break = stroke->before->is_break;
    if (stroke->call->push_out) {
        call_lost_balls(verdict, facts);
    } else {
        crm_call_pool_fouls(verdict, stroke, balls_on(stroke->before));
    }
    if (is_break && crm_is_weak_break(facts)) {
        call_foul(verdict, CAROM_FOUL_WEAK_BREAK, CAROM_NONE);
    }
    if (verdict->foul != CAROM_FOUL_NONE) {
        punish(match, verdict);
        return;
    }
    match->fouls[match->player] = 0;
    match->may_push_out = is_break;
    if (stroke->call->push_out ||
        (is_break && !facts->pocketed && count_of(facts->crossed) < BALLS_PAST_THE_HEAD_STRING)) {
        verdict->ruling = is_break ? CAROM_RULING_ILLEGAL_BREAK : CAROM_RULING_PUSH_OUT;
        crm_spot_if_down(match, NINE_BALL, verdict);
        pass_turn(match);
        offer(match, CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK);
    } else if (!facts->pocketed) {
        pass_turn(match);
    } else {
        add_points(match, verdict, count_of(facts->pocketed));
        if (has(facts->pocketed, NINE_BALL)) {
            end_match(match, match->player);
        }
    }
}

/* Whoever accepts an illegal break may not push out. The breaker may, if it is passed back. */
static void choose(carom_match *match, carom_choice choice)
{
    match->may_push_out = match->may_push_out && choice == CAROM_CHOICE_PASS_BACK;
}

const game_rules crm_nine_ball = {
    .ball_count = 10,
    .ball_names = crm_pool_ball_names,
    .preset = CAROM_TABLE_POOL_9FT,
    .other_preset = CAROM_TABLE_POOL_7FT,
    .opening_hand = CAROM_HAND_BEHIND_HEAD_STRING,
    .balls_on = balls_on,
    .judge = judge,
    .choose = choose,
};
