/* Each clause of three-cushion. */
#include "match/umpire.h"

#define RADIUS 0.03075
#define MIDDLE 0.71

static carom_shot_facts carom_of(const carom_match *match, int cushions)
{
    carom_shot_facts facts = told(match, CAROM_RED, 0);
    facts.hit |= only(1 - carom_match_cue_ball(match));
    facts.cushions_before_second = cushions;
    return facts;
}

TEST(a_point_needs_both_balls_and_three_cushions_before_the_second)
{
    carom_match match = racked(CAROM_GAME_THREE_CUSHION);
    assert_string_equal(judged(&match, NO_CALL, carom_of(&match, 3)).reason,
                        "A point: 3 cushions before the second ball.");
    assert_true(match.scores[0] == 1 && match.player == 0);
    assert_says(judged(&match, NO_CALL, carom_of(&match, 2)).reason, "only 2 cushions");
    carom_shot_facts facts = carom_of(&match, 5);
    facts.hit = only(CAROM_RED);
    assert_says(judged(&match, NO_CALL, facts).reason, "second ball was missed");
    assert_true(match.scores[0] == 1 && match.scores[1] == 0 && match.hand == CAROM_HAND_NONE);
}

TEST(each_player_has_a_ball)
{
    carom_match match = under_way(CAROM_GAME_THREE_CUSHION, 7);
    assert_int_equal(carom_match_cue_ball(&match), 0);
    shoot(&match, CAROM_NONE, 0);
    const carom_match before = match;
    carom_move move = carom_move_defaults();
    move.strike = (carom_strike){.speed = 0.1, .aim = HALF_TURN};
    assert_ok(carom_play_move(&match, NULL, &move, NULL));
    assert_true(match.positions[1].x < before.positions[1].x && match.positions[0].x == before.positions[0].x);
}

TEST(the_break_goes_straight_to_the_red)
{
    for (int kind = 0; kind < 2; kind++) {
        carom_match match = racked(CAROM_GAME_THREE_CUSHION);
        carom_shot_facts facts = carom_of(&match, 3);
        facts.first_hit = only(kind ? CAROM_RED : 1);
        facts.cushions_before_first = kind;
        assert_int_equal(judged(&match, NO_CALL, facts).foul,
                         kind ? CAROM_FOUL_CUSHION_FIRST : CAROM_FOUL_WRONG_BALL_FIRST);
        assert_true(match.scores[0] == 0 && match.player == 1);
    }
}

TEST(playing_into_a_touching_ball_or_cushion_is_a_foul)
{
    carom_match start = under_way(CAROM_GAME_THREE_CUSHION, 7);
    start.positions[0] = (point){RADIUS, 1.5};
    start.positions[CAROM_RED] = (point){RADIUS, 1.5 + 2 * RADIUS};
    const double aims[] = {-110, 45, -45};
    for (size_t i = 0; i < LENGTH(aims); i++) {
        carom_match match = start;
        carom_shot_facts facts = watched(&match, (carom_strike){.speed = 1, .aim = aims[i] * DEGREE});
        assert_int_equal(judged(&match, NO_CALL, facts).foul, i < 2 ? CAROM_FOUL_PUSH : CAROM_FOUL_NONE);
    }
}

TEST(touching_balls_may_be_spotted)
{
    carom_match match = under_way(CAROM_GAME_THREE_CUSHION, 7);
    carom_shot_facts facts = told(&match, 1, 0);
    facts.positions[0] = (point){0.3, 1};
    facts.positions[1] = (point){0.3, 1 + 2 * RADIUS};
    facts.positions[CAROM_RED] = (point){1, 2};
    judged(&match, NO_CALL, facts);
    assert_int_equal(options(&match), CAROM_CHOICE_SPOT);
    choose(&match, CAROM_CHOICE_SPOT);
    assert_at(match.positions[1], MIDDLE, 0.71);
    assert_at(match.positions[0], MIDDLE, 1.42);
    assert_at(match.positions[CAROM_RED], 1, 2);
}

TEST(a_ball_off_the_table_is_a_foul_and_takes_its_spot_or_that_of_the_ball_there)
{
    for (int is_covered = 0; is_covered <= 1; is_covered++) {
        carom_match match = under_way(CAROM_GAME_THREE_CUSHION, 7);
        carom_shot_facts facts = carom_of(&match, 3);
        facts.off_table = only(CAROM_RED);
        facts.positions[0] = (point){is_covered ? MIDDLE : 0.3, 2.13};
        assert_int_equal(judged(&match, NO_CALL, facts).foul, CAROM_FOUL_OFF_TABLE);
        assert_at(match.positions[CAROM_RED], MIDDLE, is_covered ? 1.42 : 2.13);
        assert_at(match.positions[0], facts.positions[0].x, 2.13);
        assert_int_equal(match.scores[0], 0);
    }
}

TEST(the_second_player_has_an_inning_from_the_break_to_draw_level)
{
    carom_match match = under_way(CAROM_GAME_THREE_CUSHION, 7);
    const carom_match start = match;
    match.scores[0] = match.scores[1] = match.def.target - 1;
    carom_match second_first = match;
    judged(&match, NO_CALL, carom_of(&match, 3));
    assert_true(match.is_last_inning && match.is_break && match.player == 1);
    assert_at(match.positions[1], start.positions[0].x, start.positions[0].y);
    assert_at(match.positions[0], start.positions[1].x, start.positions[1].y);
    carom_match drawn = match;
    assert_says(judged(&drawn, NO_CALL, carom_of(&drawn, 3)).reason, "drawn, 15 to 15");
    assert_true(drawn.phase == CAROM_PHASE_OVER && drawn.winner == CAROM_NONE);
    shoot(&match, CAROM_RED, 0);
    assert_int_equal(match.winner, 0);

    shoot(&second_first, CAROM_RED, 0);
    judged(&second_first, NO_CALL, carom_of(&second_first, 3));
    assert_int_equal(second_first.winner, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_needs_both_balls_and_three_cushions_before_the_second),
        cmocka_unit_test(each_player_has_a_ball),
        cmocka_unit_test(the_break_goes_straight_to_the_red),
        cmocka_unit_test(playing_into_a_touching_ball_or_cushion_is_a_foul),
        cmocka_unit_test(touching_balls_may_be_spotted),
        cmocka_unit_test(a_ball_off_the_table_is_a_foul_and_takes_its_spot_or_that_of_the_ball_there),
        cmocka_unit_test(the_second_player_has_an_inning_from_the_break_to_draw_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
