/* The calls that move a match on. What is particular to a game is in its game_rules. */
#include "games/match/referee.h"

#include "games/match/check.h"
#include "games/match/rack.h"
#include "games/match/refusal.h"
#include "games/match/words.h"

#define USUAL_TARGET 15

carom_match_def carom_match_defaults(void)
{
    return (carom_match_def){.game = CAROM_GAME_EIGHT_BALL, .target = USUAL_TARGET, .called_shots = true};
}

carom_move carom_move_defaults(void)
{
    return (carom_move){.call = {CAROM_NONE, CAROM_NONE, false}, .strike = carom_strike_defaults()};
}

static bool is_game(carom_game game)
{
    return (unsigned)game <= CAROM_GAME_THREE_CUSHION;
}

carom_status carom_begin_match(const carom_match_def *def, carom_match *match)
{
    REQUIRE(match);
    carom_match made = {.def = def ? *def : carom_match_defaults(), .winner = CAROM_NONE, .visits = 1};
    if (made.def.preset == CAROM_TABLE_CUSTOM && is_game(made.def.game)) {
        made.def.preset = rules_of(made.def.game)->preset;
    }
    TRY(crm_check_match_def(&made.def));
    made.player = made.def.breaker;
    made.choices = CAROM_CHOICE_CONCEDE;
    TRY(crm_rack_match(&made));
    *match = made;
    return CAROM_OK;
}

int32_t carom_match_cue_ball(const carom_match *match)
{
    return match && match->def.game == CAROM_GAME_THREE_CUSHION && match->player != match->def.breaker;
}

carom_ball_set carom_balls_on(const carom_match *match)
{
    bool is_in_play = match && is_game(match->def.game) && match->phase != CAROM_PHASE_OVER;
    return is_in_play && (match->player == 0 || match->player == 1) ? rules_of(match->def.game)->balls_on(match) : 0;
}

const char *carom_match_ball_name(carom_game game, int32_t ball)
{
    return is_game(game) && ball >= 0 && ball < rules_of(game)->ball_count ? rules_of(game)->ball_names[ball] : NULL;
}

carom_status carom_place_cue_ball(carom_match *match, carom_vec2 place)
{
    carom_move move = carom_move_defaults();
    move.places = true;
    move.place = place;
    TRY(carom_check_move(match, &move));
    match->positions[CUE_BALL] = place;
    return CAROM_OK;
}

static void allow_concession(carom_match *match)
{
    match->choices = match->phase == CAROM_PHASE_OVER ? 0 : match->choices | CAROM_CHOICE_CONCEDE;
}

carom_status carom_choose(carom_match *match, carom_choice choice, carom_verdict *verdict)
{
    TRY(carom_check_match(match));
    TRY(crm_check_choice(match, choice));
    carom_match after = *match;
    after.phase = CAROM_PHASE_SHOOT;
    after.choices = 0;
    rules_of(match->def.game)->choose(&after, choice);
    if (choice & (CAROM_CHOICE_PASS_BACK | CAROM_CHOICE_PASS_BREAK)) {
        pass_turn(&after);
    }
    if (choice & (CAROM_CHOICE_BREAK | CAROM_CHOICE_PASS_BREAK)) {
        TRY(crm_rack_match(&after));
    }
    if (choice == CAROM_CHOICE_CONCEDE) {
        end_match(&after, opponent_of(match->player));
    }
    allow_concession(&after);
    if (verdict) {
        *verdict = (carom_verdict){.player = match->player, .ruling = CAROM_RULING_CHOICE, .ball = CAROM_NONE};
        crm_word_choice(verdict, choice, &after);
    }
    *match = after;
    return CAROM_OK;
}

void crm_judge_stroke(const judged_stroke *stroke, carom_match *after, carom_verdict *verdict)
{
    const carom_shot_facts *facts = stroke->facts;
    *verdict = (carom_verdict){.player = stroke->before->player,
                               .ruling = CAROM_RULING_NO_SCORE,
                               .ball = CAROM_NONE,
                               .pocketed = facts->pocketed};
    *after = *stroke->before;
    after->on_table &= ~(facts->pocketed | facts->off_table);
    FOR_EACH_BALL (ball, after->on_table) {
        after->positions[ball] = facts->positions[ball];
    }
    after->shots++;
    after->choices = 0;
    after->hand = CAROM_HAND_NONE;
    after->is_break = after->may_push_out = after->colour_is_on = after->free_ball = false;
    rules_of(after->def.game)->judge(after, stroke, verdict);
    allow_concession(after);
}

carom_status carom_judge_shot(carom_match *match, const carom_call *call, const carom_shot_facts *facts,
                              carom_verdict *verdict)
{
    REQUIRE(facts);
    carom_call said = call ? *call : carom_move_defaults().call;
    TRY(carom_check_match(match));
    TRY(crm_check_stroke(match, &said));
    TRY(crm_check_facts(match, facts));
    carom_match before = *match;
    judged_stroke stroke = {&before, &said, facts};
    carom_verdict given;
    crm_judge_stroke(&stroke, match, &given);
    if (verdict) {
        crm_word_stroke(&given, &stroke, match);
        *verdict = given;
    }
    return CAROM_OK;
}
