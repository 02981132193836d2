/* 8-ball, by the WPA's rules. */
#include "games/match/pool.h"

static carom_ball_set balls_on(const carom_match *match)
{
    carom_ball_set solids = match->on_table & SOLIDS;
    carom_ball_set stripes = match->on_table & STRIPES;
    carom_group group = match->groups[match->player];
    if (group == CAROM_GROUP_OPEN) {
        /* On an open table a player may claim a group that is all down, and so play the 8. */
        return solids | stripes | (match->is_break || !solids || !stripes ? only(EIGHT_BALL) : 0);
    }
    carom_ball_set own = group == CAROM_GROUP_SOLIDS ? solids : stripes;
    return own ? own : only(EIGHT_BALL);
}

static const char *fault_of_call(const carom_match *match, const carom_call *call)
{
    if (match->is_break || !match->def.called_shots) {
        return NULL;
    }
    if ((call->ball == CAROM_NONE) != (call->pocket == CAROM_NONE)) {
        return "a call needs both a ball and a pocket";
    }
    return call->ball == CAROM_NONE || has(balls_on(match), call->ball) ? NULL : "the called ball is not on";
}

static void take_ball_in_hand_behind_head_string(carom_match *match)
{
    crm_give_ball_in_hand(match, CAROM_HAND_BEHIND_HEAD_STRING);
    FOR_EACH_BALL (ball, balls_on(match)) {
        if (match->positions[ball].y >= layout_of(match).head_string) {
            return;
        }
    }
    match->choices = CAROM_CHOICE_SPOT;
}

static void judge_break(carom_match *match, const judged_stroke *stroke, carom_verdict *verdict)
{
    const carom_shot_facts *facts = stroke->facts;
    bool is_foul = verdict->foul != CAROM_FOUL_NONE;
    bool potted_eight = has(facts->pocketed, EIGHT_BALL);
    bool is_weak = crm_is_weak_break(facts);
    crm_spot_if_down(match, EIGHT_BALL, verdict);
    if (!is_foul && potted_eight) {
        verdict->ruling = CAROM_RULING_EIGHT_ON_BREAK;
        offer(match, CAROM_CHOICE_PLAY | CAROM_CHOICE_BREAK);
        return;
    }
    if (!is_foul && facts->pocketed) {
        add_points(match, verdict, count_of(facts->pocketed));
        return;
    }
    pass_turn(match);
    uint32_t choices = is_foul ? CAROM_CHOICE_BALL_IN_HAND : 0;
    choices |= potted_eight ? CAROM_CHOICE_BREAK : has(match->on_table, CUE_BALL) ? CAROM_CHOICE_PLAY : 0;
    choices |= is_weak ? CAROM_CHOICE_BREAK | CAROM_CHOICE_PASS_BREAK : 0;
    if (is_weak && !is_foul) {
        verdict->ruling = CAROM_RULING_ILLEGAL_BREAK;
    }
    if (choices == CAROM_CHOICE_BALL_IN_HAND) {
        take_ball_in_hand_behind_head_string(match);
    } else if (choices != CAROM_CHOICE_PLAY) {
        offer(match, choices);
    }
}

/* The balls that were on, and went down as they were meant to. */
static carom_ball_set balls_made(const judged_stroke *stroke, carom_ball_set on)
{
    const carom_call *call = stroke->call;
    carom_ball_set potted = stroke->facts->pocketed & on;
    if (!stroke->before->def.called_shots) {
        return potted;
    }
    return has(potted, call->ball) && stroke->facts->pockets[call->ball] == call->pocket ? only(call->ball) : 0;
}

static void judge_eight(carom_match *match, carom_ball_set on, carom_ball_set made, carom_verdict *verdict)
{
    bool is_fair = verdict->foul == CAROM_FOUL_NONE;
    bool wins = is_fair && has(made, EIGHT_BALL);
    if (wins) {
        add_points(match, verdict, 1);
    } else if (is_fair) {
        verdict->ruling = has(on, EIGHT_BALL) ? CAROM_RULING_EIGHT_UNCALLED : CAROM_RULING_EIGHT_EARLY;
    }
    end_match(match, wins ? match->player : opponent_of(match->player));
}

static void judge(carom_match *match, const judged_stroke *stroke, carom_verdict *verdict)
{
    carom_ball_set on = balls_on(stroke->before);
    crm_call_pool_fouls(verdict, stroke, on);
    if (stroke->before->is_break) {
        judge_break(match, stroke, verdict);
        return;
    }
    carom_ball_set made = balls_made(stroke, on);
    if (!has(match->on_table, EIGHT_BALL)) {
        judge_eight(match, on, made, verdict);
    } else if (verdict->foul != CAROM_FOUL_NONE) {
        pass_turn(match);
        crm_give_ball_in_hand(match, CAROM_HAND_ANYWHERE);
    } else if (!made) {
        pass_turn(match);
    } else {
        /* Without calls, a stroke that pots from both groups leaves the table open. */
        if (!(made & SOLIDS) || !(made & STRIPES)) {
            match->groups[match->player] = made & SOLIDS ? CAROM_GROUP_SOLIDS : CAROM_GROUP_STRIPES;
            match->groups[opponent_of(match->player)] = made & SOLIDS ? CAROM_GROUP_STRIPES : CAROM_GROUP_SOLIDS;
            made = stroke->facts->pocketed & (made & SOLIDS ? SOLIDS : STRIPES);
        }
        add_points(match, verdict, count_of(made));
    }
}

static void choose(carom_match *match, carom_choice choice)
{
    if (choice == CAROM_CHOICE_BALL_IN_HAND) {
        take_ball_in_hand_behind_head_string(match);
    } else if (choice == CAROM_CHOICE_SPOT) {
        int nearest = lowest_of(balls_on(match));
        FOR_EACH_BALL (ball, balls_on(match)) {
            nearest = match->positions[ball].y > match->positions[nearest].y ? ball : nearest;
        }
        crm_spot_ball(match, nearest, layout_of(match).foot_spot, 0);
    }
}

const game_rules crm_eight_ball = {
    .ball_count = 16,
    .ball_names = crm_pool_ball_names,
    .preset = CAROM_TABLE_POOL_9FT,
    .other_preset = CAROM_TABLE_POOL_7FT,
    .opening_hand = CAROM_HAND_BEHIND_HEAD_STRING,
    .balls_on = balls_on,
    .fault_of_call = fault_of_call,
    .judge = judge,
    .choose = choose,
};
