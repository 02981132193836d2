/* Each clause of snooker. */
#include "match/umpire.h"

#define DIAMETER 0.0525
#define MIDDLE 0.889

static carom_call naming(int ball)
{
    return (carom_call){ball, CAROM_NONE, false};
}

/* With two reds in the open, and the cue ball in sight of them. */
static carom_match two_reds(void)
{
    carom_match match = under_way(CAROM_GAME_SNOOKER, only(1) | only(2) | COLOURS);
    match.positions[0] = (point){0.3, 1.5};
    match.positions[1] = (point){0.3, 2.5};
    match.positions[2] = (point){0.3, 2.7};
    return match;
}

/* After a foul that leaves the cue ball behind the blue, which lies between it and `ball`. */
static carom_match with_free_ball(carom_ball_set balls, int ball)
{
    carom_match match = under_way(CAROM_GAME_SNOOKER, balls);
    match.positions[0] = (point){0.3, 1.5};
    match.positions[ball] = (point){0.3, 2.5};
    match.positions[BLUE] = (point){0.3, 1.7};
    assert_says(shoot(&match, BLUE, 0).reason, "Free ball.");
    choose(&match, CAROM_CHOICE_PLAY);
    assert_true(match.free_ball && match.player == 1 && match.scores[1] == 5);
    return match;
}

TEST(the_break_is_from_the_d)
{
    carom_match match = racked(CAROM_GAME_SNOOKER);
    assert_ok(carom_place_cue_ball(&match, (point){MIDDLE + 0.15, 0.737}));
    assert_refused(carom_place_cue_ball(&match, (point){MIDDLE + 0.15, 0.74}), "in the D");
    assert_refused(carom_place_cue_ball(&match, (point){MIDDLE + 0.25, 0.5}), "in the D");
}

TEST(fifteen_reds_with_blacks_and_the_colours_make_147)
{
    carom_match match = racked(CAROM_GAME_SNOOKER);
    const carom_match start = match;
    for (int red = 1; red <= 15; red++) {
        assert_int_equal(carom_balls_on(&match), match.on_table & REDS);
        shoot(&match, red, only(red));
        assert_int_equal(carom_balls_on(&match), COLOURS);
        assert_int_equal(judged(&match, naming(BLACK), told(&match, BLACK, only(BLACK))).spotted, only(BLACK));
        assert_at(match.positions[BLACK], start.positions[BLACK].x, start.positions[BLACK].y);
    }
    for (int colour = YELLOW; colour <= BLACK; colour++) {
        assert_int_equal(carom_balls_on(&match), only(colour));
        assert_int_equal(shoot(&match, colour, only(colour)).spotted, 0);
    }
    assert_true(match.scores[0] == 147 && match.run == 147 && match.winner == 0);
}

TEST(each_red_scores_and_no_ball_need_reach_a_cushion)
{
    carom_match match = two_reds();
    assert_string_equal(shoot(&match, 1, only(1) | only(2)).reason, "Potted 2 reds, for 2 points.");
    carom_shot_facts facts = told(&match, PINK, 0);
    facts.railed = 0;
    assert_int_equal(judged(&match, NO_CALL, facts).ruling, CAROM_RULING_NO_SCORE);
    assert_int_equal(carom_balls_on(&match), only(YELLOW));
}

TEST(a_stroke_costs_one_penalty_the_highest_of_four_the_ball_on_and_any_concerned)
{
    const struct {
        int named, first; /* a colour is on if one is named */
        carom_ball_set potted, off_table;
        int penalty;
    } fouls[] = {
        {CAROM_NONE, CAROM_NONE, 0, 0, 4},
        {CAROM_NONE, GREEN, 0, 0, 4},
        {CAROM_NONE, BLUE, only(0), 0, 5},
        {CAROM_NONE, 1, only(1) | only(0), 0, 4},
        {CAROM_NONE, BLUE, only(BLACK), 0, 7},
        {CAROM_NONE, 1, only(1) | only(PINK), 0, 6},
        {CAROM_NONE, 1, 0, only(PINK), 6},
        {PINK, PINK, only(0), 0, 6},
        {PINK, 1, 0, 0, 6},
        {GREEN, BLACK, 0, 0, 7},
        {BLUE, BLUE, only(BLUE) | only(1), 0, 5},
    };
    for (size_t i = 0; i < LENGTH(fouls); i++) {
        carom_match match = two_reds();
        match.colour_is_on = fouls[i].named != CAROM_NONE;
        carom_shot_facts facts = told(&match, fouls[i].first, fouls[i].potted);
        facts.off_table = fouls[i].off_table;
        assert_int_equal(judged(&match, naming(fouls[i].named), facts).penalty, fouls[i].penalty);
        assert_true(match.scores[0] == 0 && match.scores[1] == fouls[i].penalty);
        assert_int_equal(match.on_table, COLOURS | only(0) | ((only(1) | only(2)) & ~fouls[i].potted));
        assert_int_equal(match.hand, has(fouls[i].potted, 0) ? CAROM_HAND_IN_D : CAROM_HAND_NONE);
    }
}

TEST(a_colour_that_is_not_named_is_the_first_hit_and_with_none_the_foul_costs_seven)
{
    carom_match match = two_reds();
    match.colour_is_on = true;
    carom_match missed = match;
    assert_int_equal(shoot(&match, BLUE, only(BLUE)).points, 5);
    assert_int_equal(shoot(&missed, CAROM_NONE, 0).penalty, 7);
}

TEST(only_two_reds_may_be_hit_together)
{
    for (int other = 2; other <= PINK; other += PINK - 2) {
        carom_match match = two_reds();
        carom_shot_facts facts = told(&match, 1, 0);
        facts.first_hit |= only(other);
        assert_int_equal(judged(&match, NO_CALL, facts).penalty, other == PINK ? 6 : 0);
    }
}

TEST(a_jump_is_a_foul)
{
    carom_match match = two_reds();
    carom_shot_facts facts = told(&match, 1, only(1));
    facts.jumped = true;
    assert_int_equal(judged(&match, NO_CALL, facts).foul, CAROM_FOUL_JUMP);
}

TEST(after_a_foul_the_offender_may_be_made_to_play_again_with_no_free_ball)
{
    carom_match match = two_reds();
    match.positions[BLUE] = (point){0.3, 1.7};
    shoot(&match, 1, only(PINK));
    assert_true(match.free_ball && options(&match) == (CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK));
    choose(&match, CAROM_CHOICE_PASS_BACK);
    assert_true(match.player == 0 && !match.free_ball);
}

TEST(a_colour_whose_spot_is_covered_takes_the_highest_free_one_and_the_highest_goes_first)
{
    carom_match match = two_reds();
    const carom_match start = match;
    carom_shot_facts facts = told(&match, 1, only(BLUE) | only(GREEN) | only(BLACK));
    facts.positions[1] = start.positions[BLUE];
    facts.positions[2] = start.positions[GREEN];
    facts.positions[PINK] = (point){0.2, 0.2};
    facts.positions[YELLOW] = (point){0.4, 0.2};
    judged(&match, NO_CALL, facts);
    assert_at(match.positions[BLACK], MIDDLE, start.positions[BLACK].y);
    assert_at(match.positions[BLUE], MIDDLE, start.positions[PINK].y);
    assert_at(match.positions[GREEN], start.positions[YELLOW].x, 0.737);
}

TEST(with_no_spot_free_a_colour_goes_just_above_its_own)
{
    carom_match match = two_reds();
    carom_shot_facts facts = told(&match, 1, only(BLUE));
    facts.positions[1] = match.positions[BLUE];
    judged(&match, NO_CALL, facts);
    assert_exactly(match.positions[BLUE].x, MIDDLE);
    assert_between(match.positions[BLUE].y - 3.569 / 2 - DIAMETER, 1e-4, 1e-3);
}

TEST(with_only_the_black_left_a_pot_or_a_foul_ends_the_frame_and_a_tie_respots_it)
{
    for (int kind = 0; kind < 4; kind++) {
        carom_match match = under_way(CAROM_GAME_SNOOKER, only(BLACK));
        bool is_foul = kind % 2;
        bool ties = kind / 2;
        match.scores[!is_foul] = ties ? 7 : 3;
        carom_verdict verdict = is_foul ? shoot(&match, CAROM_NONE, 0) : shoot(&match, BLACK, only(BLACK));
        assert_int_equal(match.winner, ties ? CAROM_NONE : is_foul);
        if (ties) {
            assert_says(verdict.reason, "respotted");
            assert_true(match.phase == CAROM_PHASE_SHOOT && match.hand == CAROM_HAND_IN_D);
            assert_at(match.positions[BLACK], MIDDLE, 3.569 - 0.324);
        }
    }
}

TEST(a_free_ball_needs_an_edge_of_every_ball_on_to_be_hidden_by_a_ball_not_on)
{
    /* Half way to the red, the line to its edge is half a diameter out, so the blue is clear of it at 1.5. */
    const double offsets[] = {1.45, 1.55};
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        carom_match match = two_reds();
        match.on_table &= ~only(2);
        match.positions[BLUE] = (point){0.3 + offsets[i] * DIAMETER, 2};
        shoot(&match, CAROM_NONE, 0);
        assert_int_equal(match.free_ball, i == 0);
    }
    carom_match match = two_reds();
    match.positions[2] = (point){0.3 + DIAMETER / 2, 2};
    shoot(&match, CAROM_NONE, 0);
    assert_false(match.free_ball);
}

TEST(in_hand_a_free_ball_needs_a_snooker_from_all_of_the_d)
{
    const double blue_heights[] = {1.2, 3.1 - 1.01 * DIAMETER};
    for (size_t i = 0; i < LENGTH(blue_heights); i++) {
        carom_match match = under_way(CAROM_GAME_SNOOKER, only(1) | only(BLUE) | only(BLACK));
        match.positions[1] = (point){MIDDLE, 3.1};
        match.positions[BLUE] = (point){MIDDLE, blue_heights[i]};
        shoot(&match, 1, only(0));
        assert_int_equal(match.free_ball, i == 1);
    }
}

TEST(a_free_ball_scores_as_the_ball_on_and_is_spotted)
{
    carom_match match = with_free_ball(only(1) | COLOURS, 1);
    carom_match other = match;
    carom_verdict verdict = judged(&match, naming(PINK), told(&match, PINK, only(PINK) | only(1)));
    assert_true(verdict.points == 2 && verdict.spotted == only(PINK) && match.colour_is_on);
    assert_int_equal(judged(&other, naming(PINK), told(&other, 1, 0)).penalty, 4); /* it must be hit first */

    match = with_free_ball(COLOURS, YELLOW);
    other = match;
    assert_int_equal(judged(&match, naming(PINK), told(&match, PINK, only(PINK))).points, 2);
    assert_int_equal(carom_balls_on(&match), only(YELLOW));
    assert_int_equal(judged(&other, naming(PINK), told(&other, PINK, only(PINK) | only(YELLOW))).points, 2);
    assert_int_equal(other.on_table, only(0) | (COLOURS & ~only(YELLOW)));
}

TEST(a_snooker_behind_the_free_ball_is_a_foul_unless_only_pink_and_black_remain)
{
    carom_match match = with_free_ball(COLOURS, YELLOW);
    carom_verdict verdict = judged(&match, naming(BLUE), told(&match, BLUE, 0));
    assert_true(verdict.foul == CAROM_FOUL_SNOOKER_BY_FREE_BALL && verdict.penalty == 4);

    match = under_way(CAROM_GAME_SNOOKER, only(PINK) | only(BLACK));
    match.positions[0] = (point){MIDDLE, 3.4};
    match.free_ball = true;
    assert_int_equal(judged(&match, naming(BLACK), told(&match, BLACK, 0)).ruling, CAROM_RULING_NO_SCORE);
}

TEST(a_touching_ball_that_is_on_counts_as_hit_and_must_not_be_moved)
{
    carom_match start = two_reds();
    start.positions[0] = (point){0.3, 2.5 - DIAMETER};
    carom_match match = start;
    assert_int_equal(shoot(&match, BLUE, 0).ruling, CAROM_RULING_NO_SCORE);
    match = start;
    carom_shot_facts facts = watched(&match, (carom_strike){.speed = 0.5, .aim = 80 * DEGREE});
    assert_int_equal(judged(&match, NO_CALL, facts).foul, CAROM_FOUL_PUSH);
    match = start;
    match.colour_is_on = true;
    assert_int_equal(judged(&match, naming(BLUE), told(&match, CAROM_NONE, 0)).foul, CAROM_FOUL_NO_HIT);
}

TEST(after_a_miss_the_balls_may_be_replaced_with_the_same_ball_on)
{
    carom_match match = two_reds();
    match.colour_is_on = true;
    const carom_match start = match;
    carom_shot_facts facts = told(&match, 1, only(1));
    facts.positions[0] = facts.positions[BLUE];
    facts.positions[BLUE] = (point){1.5, 1};
    assert_says(judged(&match, naming(PINK), facts).reason, "Foul and a miss");
    choose(&match, CAROM_CHOICE_REPLACE);
    assert_true(match.player == 0 && match.colour_is_on && match.on_table == start.on_table && match.scores[1] == 6);
    assert_memory_equal(match.positions, start.positions, sizeof match.positions);
}

TEST(no_miss_is_called_when_a_player_needs_penalties)
{
    const int leads[] = {39, 40, -43, -44}; /* of the opponent, with 43 on the table */
    for (size_t i = 0; i < LENGTH(leads); i++) {
        carom_match match = two_reds();
        match.scores[0] = 50;
        match.scores[1] = 50 + leads[i];
        assert_int_equal(shoot(&match, CAROM_NONE, 0).miss, i % 2 == 0);
    }
}

TEST(a_third_miss_loses_the_frame_only_with_a_full_ball_in_view)
{
    for (int is_hidden = 0; is_hidden <= 1; is_hidden++) {
        carom_match match = two_reds();
        match.positions[BLUE] = (point){is_hidden ? 0.3 : 0.6, 1.7};
        for (int miss = 1; miss <= 2; miss++) {
            assert_int_equal(shoot(&match, CAROM_NONE, 0).warning, miss == 2 && !is_hidden);
            choose(&match, CAROM_CHOICE_REPLACE);
        }
        shoot(&match, CAROM_NONE, 0);
        assert_int_equal(match.winner, is_hidden ? CAROM_NONE : 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_break_is_from_the_d),
        cmocka_unit_test(fifteen_reds_with_blacks_and_the_colours_make_147),
        cmocka_unit_test(each_red_scores_and_no_ball_need_reach_a_cushion),
        cmocka_unit_test(a_stroke_costs_one_penalty_the_highest_of_four_the_ball_on_and_any_concerned),
        cmocka_unit_test(a_colour_that_is_not_named_is_the_first_hit_and_with_none_the_foul_costs_seven),
        cmocka_unit_test(only_two_reds_may_be_hit_together),
        cmocka_unit_test(a_jump_is_a_foul),
        cmocka_unit_test(after_a_foul_the_offender_may_be_made_to_play_again_with_no_free_ball),
        cmocka_unit_test(a_colour_whose_spot_is_covered_takes_the_highest_free_one_and_the_highest_goes_first),
        cmocka_unit_test(with_no_spot_free_a_colour_goes_just_above_its_own),
        cmocka_unit_test(with_only_the_black_left_a_pot_or_a_foul_ends_the_frame_and_a_tie_respots_it),
        cmocka_unit_test(a_free_ball_needs_an_edge_of_every_ball_on_to_be_hidden_by_a_ball_not_on),
        cmocka_unit_test(in_hand_a_free_ball_needs_a_snooker_from_all_of_the_d),
        cmocka_unit_test(a_free_ball_scores_as_the_ball_on_and_is_spotted),
        cmocka_unit_test(a_snooker_behind_the_free_ball_is_a_foul_unless_only_pink_and_black_remain),
        cmocka_unit_test(a_touching_ball_that_is_on_counts_as_hit_and_must_not_be_moved),
        cmocka_unit_test(after_a_miss_the_balls_may_be_replaced_with_the_same_ball_on),
        cmocka_unit_test(no_miss_is_called_when_a_player_needs_penalties),
        cmocka_unit_test(a_third_miss_loses_the_frame_only_with_a_full_ball_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
