/* Each clause of 9-ball, and those that all pool shares. */
#include "match/umpire.h"

#define RADIUS 0.028575
#define PUSH_OUT ((carom_call){CAROM_NONE, CAROM_NONE, true})

static carom_match open_table(void)
{
    return under_way(CAROM_GAME_NINE_BALL, only(2) | only(5) | only(9));
}

static carom_verdict dry_break(carom_match *match, carom_ball_set railed, carom_ball_set crossed)
{
    carom_shot_facts facts = told(match, 1, 0);
    facts.railed |= railed;
    facts.crossed = crossed;
    return judged(match, NO_CALL, facts);
}

TEST(the_9_is_racked_on_the_foot_spot_and_the_breaker_is_behind_the_head_string)
{
    carom_match match = racked(CAROM_GAME_NINE_BALL);
    assert_at(match.positions[9], 0.635, 1.905);
    assert_within(match.positions[1].y, 1.905 - 2 * sqrt(3) * RADIUS, 1e-3);
    assert_int_equal(match.hand, CAROM_HAND_BEHIND_HEAD_STRING);
    assert_ok(carom_place_cue_ball(&match, (point){0.2, 0.634}));
    assert_refused(carom_place_cue_ball(&match, (point){0.2, 0.635}), "behind the head string");
    assert_refused(carom_place_cue_ball(&match, (point){0.02, 0.3}), "between the cushions");
    assert_refused(carom_place_cue_ball(&match, (point){NAN, 0.3}), "between the cushions");
    assert_at(match.positions[0], 0.2, 0.634);
}

TEST(any_ball_may_drop_once_the_lowest_is_hit_first)
{
    carom_match match = open_table();
    assert_int_equal(carom_balls_on(&match), only(2));
    assert_string_equal(shoot(&match, 2, only(5)).reason, "Potted the 5.");
    assert_int_equal(match.player, 0);
    assert_int_equal(shoot(&match, 2, 0).ruling, CAROM_RULING_NO_SCORE);
    assert_int_equal(match.player, 1);
    assert_refused(carom_place_cue_ball(&match, (point){0.3, 0.3}), "not in hand");
    assert_says(shoot(&match, 2, only(9)).reason, "wins");
    assert_int_equal(match.winner, 1);
}

TEST(each_foul_gives_ball_in_hand_anywhere)
{
    const carom_match start = open_table();
    carom_shot_facts shots[] = {told(&start, 2, only(0) | only(2)), told(&start, 2, 0), told(&start, CAROM_NONE, 0),
                                told(&start, 5, only(2)), told(&start, 2, 0)};
    const carom_foul fouls[] = {CAROM_FOUL_SCRATCH, CAROM_FOUL_OFF_TABLE, CAROM_FOUL_NO_HIT,
                                CAROM_FOUL_WRONG_BALL_FIRST, CAROM_FOUL_NO_RAIL};
    shots[1].off_table = only(5);
    shots[4].railed = 0;
    for (size_t i = 0; i < LENGTH(shots); i++) {
        carom_match match = start;
        carom_verdict verdict = judged(&match, NO_CALL, shots[i]);
        assert_int_equal(verdict.foul, fouls[i]);
        assert_says(verdict.reason, "Ball in hand.");
        assert_int_equal(match.player, 1);
        assert_int_equal(match.on_table, (start.on_table & ~shots[i].pocketed & ~shots[i].off_table) | only(0));
        assert_ok(carom_place_cue_ball(&match, (point){1, 2.4}));
        assert_refused(carom_place_cue_ball(&match, match.positions[9]), "another ball");
    }
}

TEST(a_pot_needs_no_rail_and_of_two_balls_hit_together_the_legal_one_counts)
{
    carom_match match = open_table();
    carom_shot_facts facts = told(&match, 2, only(2));
    facts.railed = 0;
    facts.first_hit |= only(5);
    assert_int_equal(judged(&match, NO_CALL, facts).ruling, CAROM_RULING_SCORED);
}

TEST(the_9_is_spotted_after_a_foul_or_leaving_the_table)
{
    carom_match match = under_way(CAROM_GAME_NINE_BALL, only(1) | only(9));
    assert_int_equal(shoot(&match, 1, only(0) | only(9)).spotted, only(9));
    assert_at(match.positions[9], 0.635, 1.905);
    carom_shot_facts facts = told(&match, 1, 0);
    facts.off_table = only(9);
    facts.positions[1] = (point){0.635 + RADIUS, 1.905};
    assert_says(judged(&match, NO_CALL, facts).reason, "Spotted the 9.");
    assert_at(match.positions[9], 0.635, 1.905 + sqrt(3) * RADIUS); /* touching the 1 */
}

TEST(a_spotted_ball_does_not_touch_the_cue_ball_and_goes_up_the_table_if_it_must)
{
    carom_match match = under_way(CAROM_GAME_NINE_BALL, 0x3fe);
    for (int ball = 1; ball <= 8; ball++) {
        match.positions[ball] = (point){0.635, 1.9 + 0.08 * (ball - 1)};
    }
    match.positions[9] = (point){0.2, 1};
    shoot(&match, 2, only(9));
    assert_at(match.positions[9], 0.635, 1.9 - 2 * RADIUS);

    match = open_table();
    match.positions[0] = (point){0.635, 1.905};
    match.positions[2] = (point){0.2, 1.2};
    match.positions[5] = (point){0.2, 1.4};
    match.positions[9] = (point){0.2, 1};
    shoot(&match, 5, only(9));
    assert_between(match.positions[9].y - 1.905 - 2 * RADIUS, 1e-4, 1e-3);
}

TEST(a_dry_break_needs_four_object_balls_to_a_rail)
{
    carom_match match = racked(CAROM_GAME_NINE_BALL);
    assert_int_equal(dry_break(&match, 0x0e, 0x0e).foul, CAROM_FOUL_WEAK_BREAK);
    assert_int_equal(match.hand, CAROM_HAND_ANYWHERE);
    assert_false(match.may_push_out);
    match = racked(CAROM_GAME_NINE_BALL);
    assert_int_equal(dry_break(&match, 0x1e, 0x0e).ruling, CAROM_RULING_NO_SCORE);
    assert_true(match.player == 1 && match.may_push_out);
}

TEST(a_dry_break_needs_three_balls_past_the_head_string)
{
    carom_match match = racked(CAROM_GAME_NINE_BALL);
    assert_int_equal(dry_break(&match, 0x1e, 0x06).ruling, CAROM_RULING_ILLEGAL_BREAK);
    assert_int_equal(options(&match), CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK);
    carom_match accepted = match;
    choose(&accepted, CAROM_CHOICE_PLAY);
    assert_true(accepted.player == 1 && !accepted.may_push_out);
    choose(&match, CAROM_CHOICE_PASS_BACK);
    assert_true(match.player == 0 && match.may_push_out);
}

TEST(the_9_on_the_break_wins)
{
    carom_match match = racked(CAROM_GAME_NINE_BALL);
    shoot(&match, 1, only(9));
    assert_true(match.phase == CAROM_PHASE_OVER && match.winner == 0 && match.choices == 0);
    carom_move move = carom_move_defaults();
    assert_refused(carom_check_move(&match, &move), "over");
}

TEST(a_push_out_needs_no_hit_and_the_opponent_chooses_who_shoots)
{
    carom_match match = racked(CAROM_GAME_NINE_BALL);
    carom_shot_facts facts = told(&match, 1, 0);
    assert_refused(carom_judge_shot(&match, &PUSH_OUT, &facts, NULL), "push-out");
    shoot(&match, 1, only(3));
    carom_match scratched = match;
    assert_int_equal(judged(&scratched, PUSH_OUT, told(&match, CAROM_NONE, only(0))).foul, CAROM_FOUL_SCRATCH);

    carom_verdict verdict = judged(&match, PUSH_OUT, told(&match, 4, only(4) | only(9)));
    assert_true(verdict.ruling == CAROM_RULING_PUSH_OUT && verdict.spotted == only(9) && !has(match.on_table, 4));
    assert_true(match.player == 1 && match.phase == CAROM_PHASE_CHOOSE);
    assert_refused(carom_judge_shot(&match, NULL, &facts, NULL), "a choice must come first");
    assert_refused(carom_choose(&match, CAROM_CHOICE_BREAK, NULL), "on offer");
    choose(&match, CAROM_CHOICE_PASS_BACK);
    assert_true(match.player == 0 && !match.may_push_out);
}

TEST(three_fouls_in_a_row_lose_after_a_warning)
{
    carom_match match = open_table();
    const int hits[] = {5, 5, 2, 5, 5, 5}; /* the fair stroke starts the count again */
    for (size_t i = 0; i < LENGTH(hits); i++) {
        assert_int_equal(match.phase, CAROM_PHASE_SHOOT);
        carom_verdict verdict = shoot(&match, hits[i], 0);
        assert_int_equal(verdict.warning, i == 1 || i == 4);
        assert_int_equal(verdict.ruling == CAROM_RULING_THIRD_FOUL, i == 5);
        if (i < 5) {
            shoot(&match, 2, 0);
        }
    }
    assert_int_equal(match.winner, 1);
}

TEST(a_player_may_concede)
{
    carom_match match = open_table();
    choose(&match, CAROM_CHOICE_CONCEDE);
    assert_int_equal(match.winner, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_9_is_racked_on_the_foot_spot_and_the_breaker_is_behind_the_head_string),
        cmocka_unit_test(any_ball_may_drop_once_the_lowest_is_hit_first),
        cmocka_unit_test(each_foul_gives_ball_in_hand_anywhere),
        cmocka_unit_test(a_pot_needs_no_rail_and_of_two_balls_hit_together_the_legal_one_counts),
        cmocka_unit_test(the_9_is_spotted_after_a_foul_or_leaving_the_table),
        cmocka_unit_test(a_spotted_ball_does_not_touch_the_cue_ball_and_goes_up_the_table_if_it_must),
        cmocka_unit_test(a_dry_break_needs_four_object_balls_to_a_rail),
        cmocka_unit_test(a_dry_break_needs_three_balls_past_the_head_string),
        cmocka_unit_test(the_9_on_the_break_wins),
        cmocka_unit_test(a_push_out_needs_no_hit_and_the_opponent_chooses_who_shoots),
        cmocka_unit_test(three_fouls_in_a_row_lose_after_a_warning),
        cmocka_unit_test(a_player_may_concede),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
