/* Each clause of 8-ball. */
#include "match/umpire.h"

static carom_match with_groups(carom_ball_set balls)
{
    carom_match match = under_way(CAROM_GAME_EIGHT_BALL, balls | only(8));
    match.groups[0] = CAROM_GROUP_SOLIDS;
    match.groups[1] = CAROM_GROUP_STRIPES;
    return match;
}

static carom_verdict called(carom_match *match, int ball, int first, carom_ball_set potted)
{
    return judged(match, (carom_call){ball, POCKET, false}, told(match, first, potted));
}

static carom_match broken(carom_ball_set potted, carom_ball_set railed, carom_ball_set off_table)
{
    carom_match match = racked(CAROM_GAME_EIGHT_BALL);
    carom_shot_facts facts = told(&match, 1, potted);
    facts.railed |= railed;
    facts.off_table = off_table;
    judged(&match, NO_CALL, facts);
    return match;
}

TEST(the_apex_is_on_the_foot_spot)
{
    carom_match match = racked(CAROM_GAME_EIGHT_BALL);
    assert_between(distance(match.positions[1], (point){0.635, 1.905}), 0, 1e-4);
    assert_int_equal(match.hand, CAROM_HAND_BEHIND_HEAD_STRING);
}

TEST(a_pot_on_the_break_keeps_the_turn_and_leaves_the_table_open)
{
    carom_match match = broken(only(3), 0, 0);
    assert_true(match.player == 0 && match.groups[0] == CAROM_GROUP_OPEN);
    assert_int_equal(carom_balls_on(&match), (SOLIDS | STRIPES) & ~only(3));
    match = broken(0, 0x1e, 0);
    assert_true(match.player == 1 && match.phase == CAROM_PHASE_SHOOT);
}

TEST(a_weak_break_gives_the_opponent_three_options)
{
    const carom_match weak = broken(0, 0x0e, 0);
    assert_int_equal(options(&weak), CAROM_CHOICE_PLAY | CAROM_CHOICE_BREAK | CAROM_CHOICE_PASS_BREAK);
    const carom_choice choices[] = {CAROM_CHOICE_PLAY, CAROM_CHOICE_BREAK, CAROM_CHOICE_PASS_BREAK};
    for (size_t i = 0; i < LENGTH(choices); i++) {
        carom_match match = weak;
        choose(&match, choices[i]);
        assert_int_equal(match.player, i < 2);
        assert_int_equal(match.is_break, i > 0);
        assert_int_equal(match.positions[1].x != weak.positions[1].x, i > 0); /* a new rack */
    }
}

TEST(the_8_on_the_break_is_spotted_or_the_balls_are_broken_again)
{
    carom_match match = broken(only(8), 0, 0);
    assert_true(match.player == 0 && has(match.on_table, 8));
    assert_int_equal(options(&match), CAROM_CHOICE_PLAY | CAROM_CHOICE_BREAK);
    match = broken(only(8) | only(0) | only(2), 0, 0);
    assert_int_equal(match.player, 1);
    assert_int_equal(options(&match), CAROM_CHOICE_BALL_IN_HAND | CAROM_CHOICE_BREAK);
    carom_match again = match;
    choose(&again, CAROM_CHOICE_BREAK);
    assert_true(again.on_table == 0xffff && again.player == 1);
    choose(&match, CAROM_CHOICE_BALL_IN_HAND);
    assert_true(match.hand == CAROM_HAND_BEHIND_HEAD_STRING && match.on_table == (0xffff & ~only(2)));
}

TEST(a_foul_break_gives_the_table_as_it_lies_or_ball_in_hand_behind_the_head_string)
{
    carom_match match = broken(only(2), 0, only(5) | only(8));
    assert_int_equal(options(&match), CAROM_CHOICE_PLAY | CAROM_CHOICE_BALL_IN_HAND);
    assert_true(has(match.on_table, 8) && !has(match.on_table, 5));
    match = broken(only(0) | only(2), 0, 0);
    assert_true(match.player == 1 && match.phase == CAROM_PHASE_SHOOT);
    assert_int_equal(match.hand, CAROM_HAND_BEHIND_HEAD_STRING);
}

TEST(from_behind_the_head_string_the_cue_ball_must_cross_it_before_it_hits_a_ball_there)
{
    carom_match start = broken(only(0) | only(2), 0, 0);
    start.positions[3] = (point){0.2, 0.3};
    start.positions[4] = (point){1, 0.635};
    for (int kind = 0; kind < 3; kind++) {
        carom_match match = start;
        carom_shot_facts facts = told(&match, kind == 2 ? 4 : 3, 0);
        facts.left_head_area = kind == 1;
        assert_int_equal(judged(&match, NO_CALL, facts).foul, kind ? CAROM_FOUL_NONE : CAROM_FOUL_BEHIND_HEAD_STRING);
    }
}

TEST(if_all_balls_on_are_behind_the_head_string_the_nearest_may_be_spotted)
{
    carom_match match = racked(CAROM_GAME_EIGHT_BALL);
    carom_shot_facts facts = told(&match, 1, 0xffff & ~(only(8) | only(2) | only(9)));
    facts.positions[2] = (point){0.2, 0.3};
    facts.positions[9] = (point){0.2, 0.5};
    judged(&match, NO_CALL, facts);
    assert_true(options(&match) == CAROM_CHOICE_SPOT && match.phase == CAROM_PHASE_SHOOT);
    choose(&match, CAROM_CHOICE_SPOT);
    assert_at(match.positions[9], 0.635, 1.905);
    assert_int_equal(match.hand, CAROM_HAND_BEHIND_HEAD_STRING);
}

TEST(only_a_called_ball_that_is_fairly_potted_assigns_the_groups)
{
    const carom_match open = broken(only(3), 0, 0);
    carom_match match = open;
    assert_says(called(&match, 10, 1, only(10) | only(2)).reason, "has stripes"); /* either group may be hit first */
    assert_true(match.groups[0] == CAROM_GROUP_STRIPES && match.groups[1] == CAROM_GROUP_SOLIDS && match.player == 0);
    const carom_ball_set pots[] = {only(11), only(10) | only(0)};
    for (size_t i = 0; i < LENGTH(pots); i++) {
        match = open;
        called(&match, 10, 10, pots[i]);
        assert_true(match.groups[0] == CAROM_GROUP_OPEN && match.player == 1);
    }
}

TEST(on_an_open_table_the_8_may_be_hit_first_only_if_a_group_is_down)
{
    carom_match match = broken(only(3), 0, 0);
    assert_int_equal(shoot(&match, 8, 0).foul, CAROM_FOUL_WRONG_BALL_FIRST);
    match = broken(SOLIDS, 0, 0);
    called(&match, 8, 8, only(8));
    assert_int_equal(match.winner, 0);
}

TEST(the_turn_passes_after_a_safety_or_a_ball_in_the_wrong_pocket_and_it_stays_down)
{
    carom_match match = with_groups(only(1) | only(2) | only(9));
    carom_match other = match;
    assert_says(shoot(&match, 1, only(1)).reason, "nothing was called");
    assert_true(match.player == 1 && !has(match.on_table, 1) && match.hand == CAROM_HAND_NONE);
    carom_shot_facts facts = told(&other, 1, only(1));
    assert_refused(carom_judge_shot(&other, &(carom_call){9, 0, false}, &facts, NULL), "not on");
    assert_refused(carom_judge_shot(&other, &(carom_call){1, CAROM_NONE, false}, &facts, NULL), "both");
    assert_says(judged(&other, (carom_call){1, POCKET + 1, false}, facts).reason, "not what was called");
    assert_int_equal(other.player, 1);
}

TEST(later_fouls_give_ball_in_hand_anywhere_and_three_do_not_lose)
{
    carom_match match = with_groups(only(1) | only(9));
    for (int i = 0; i < 8; i++) {
        assert_int_equal(shoot(&match, i % 2 ? 1 : 9, 0).foul, CAROM_FOUL_WRONG_BALL_FIRST);
        assert_int_equal(match.hand, CAROM_HAND_ANYWHERE);
    }
}

TEST(the_8_wins_in_its_turn_and_its_called_pocket)
{
    carom_match match = with_groups(only(9));
    called(&match, 8, 8, only(8) | only(9));
    assert_int_equal(match.winner, 0);
}

TEST(the_8_loses_on_a_foul_early_uncalled_or_off_the_table)
{
    carom_match lost[] = {with_groups(only(9)), with_groups(only(1)), with_groups(only(9)), with_groups(only(1))};
    assert_says(called(&lost[0], 8, 8, only(8) | only(0)).reason, "loses");
    assert_int_equal(called(&lost[1], 1, 1, only(1) | only(8)).ruling, CAROM_RULING_EIGHT_EARLY);
    assert_int_equal(judged(&lost[2], (carom_call){8, 0, false}, told(&lost[2], 8, only(8))).ruling,
                     CAROM_RULING_EIGHT_UNCALLED);
    carom_shot_facts facts = told(&lost[3], 1, 0);
    facts.off_table = only(8);
    assert_int_equal(judged(&lost[3], NO_CALL, facts).foul, CAROM_FOUL_OFF_TABLE);
    for (size_t i = 0; i < LENGTH(lost); i++) {
        assert_int_equal(lost[i].winner, 1);
    }
}

TEST(a_scratch_that_leaves_the_8_up_is_only_a_foul)
{
    carom_match match = with_groups(only(9));
    called(&match, 8, 8, only(0));
    assert_true(match.phase == CAROM_PHASE_SHOOT && match.hand == CAROM_HAND_ANYWHERE);
}

TEST(without_calls_any_pocket_counts)
{
    carom_match match = broken(only(3), 0, 0);
    match.def.called_shots = false;
    shoot(&match, 1, only(1) | only(9));
    assert_true(match.player == 0 && match.groups[0] == CAROM_GROUP_OPEN);
    shoot(&match, 2, SOLIDS & match.on_table);
    assert_int_equal(match.groups[0], CAROM_GROUP_SOLIDS);
    shoot(&match, 8, only(8));
    assert_int_equal(match.winner, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_apex_is_on_the_foot_spot),
        cmocka_unit_test(a_pot_on_the_break_keeps_the_turn_and_leaves_the_table_open),
        cmocka_unit_test(a_weak_break_gives_the_opponent_three_options),
        cmocka_unit_test(the_8_on_the_break_is_spotted_or_the_balls_are_broken_again),
        cmocka_unit_test(a_foul_break_gives_the_table_as_it_lies_or_ball_in_hand_behind_the_head_string),
        cmocka_unit_test(from_behind_the_head_string_the_cue_ball_must_cross_it_before_it_hits_a_ball_there),
        cmocka_unit_test(if_all_balls_on_are_behind_the_head_string_the_nearest_may_be_spotted),
        cmocka_unit_test(only_a_called_ball_that_is_fairly_potted_assigns_the_groups),
        cmocka_unit_test(on_an_open_table_the_8_may_be_hit_first_only_if_a_group_is_down),
        cmocka_unit_test(the_turn_passes_after_a_safety_or_a_ball_in_the_wrong_pocket_and_it_stays_down),
        cmocka_unit_test(later_fouls_give_ball_in_hand_anywhere_and_three_do_not_lose),
        cmocka_unit_test(the_8_wins_in_its_turn_and_its_called_pocket),
        cmocka_unit_test(the_8_loses_on_a_foul_early_uncalled_or_off_the_table),
        cmocka_unit_test(a_scratch_that_leaves_the_8_up_is_only_a_foul),
        cmocka_unit_test(without_calls_any_pocket_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
