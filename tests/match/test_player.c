/* The computer player. Its strength over many racks is measured by `make bench`. */
#include "match/umpire.h"

#include "games/player/noise.h"

#include <carom/carom.h>
#include <carom/player.h>

#define RADIUS 0.028575

static carom_plan plan_for(const carom_match *match, double noise, int budget)
{
    carom_player_def player = {.noise = noise, .budget = budget};
    carom_plan plan;
    assert_ok(carom_plan_move(&player, match, NULL, &plan));
    assert_ok(carom_check_move(match, &plan.move));
    return plan;
}

static carom_verdict played(carom_match *match, const carom_plan *plan, double noise, uint64_t seed)
{
    carom_move move = plan->move;
    carom_verdict verdict;
    move.strike = carom_add_noise(match, &move.strike, noise, seed);
    assert_ok(carom_play_move(match, NULL, &move, &verdict));
    return verdict;
}

static double share_that_scores(const carom_match *start, const carom_plan *plan, double noise)
{
    const int trials = 200;
    int scored = 0;
    for (int seed = 0; seed < trials; seed++) {
        carom_match match = *start;
        scored += played(&match, plan, noise, (uint64_t)seed).ruling == CAROM_RULING_SCORED;
    }
    return (double)scored / trials;
}

/* 9-ball with the cue ball and the balls from the 1 at these places. The last is the 9. */
static carom_match laid_out(const point *places, int count)
{
    carom_match match = under_way(CAROM_GAME_NINE_BALL, (only(count - 1) - 1) | only(NINE_BALL));
    for (int i = 0; i < count; i++) {
        match.positions[i == count - 1 ? NINE_BALL : i] = places[i];
    }
    return match;
}

#define LAID_OUT(...) laid_out((point[]){__VA_ARGS__}, (int)LENGTH(((point[]){__VA_ARGS__})))

TEST(its_arithmetic_agrees_with_libm)
{
    for (int i = -700; i <= 700; i++) {
        double angle = i * 0.01;
        assert_within(crm_heading(angle).x, cos(angle), 1e-15);
        assert_within(crm_heading(angle).y, sin(angle), 1e-15);
        assert_within(crm_bearing(times(heading(angle), 3)), atan2(sin(angle), cos(angle)), 1e-14);
        assert_within(crm_chance_within(fabs(angle)), erf(fabs(angle) / sqrt(2)), 5e-4);
        assert_within(crm_gaussian_at(erfc(-angle / 2 / sqrt(2)) / 2), angle / 2, 5e-4);
    }
}

TEST(the_noise_has_the_tournaments_deviations_and_is_never_a_miscue)
{
    const carom_match match = racked(CAROM_GAME_EIGHT_BALL);
    const carom_strike meant = {.speed = 2, .aim = 1, .elevation = 0.2, .side = 0.1, .top = -0.1};
    const double deviations[] = {0.125 * DEGREE, 0.075, 0.1 * DEGREE, 0.0005 / RADIUS, 0.0005 / RADIUS};
    const int draws = 20000;
    double products[5][5] = {0};
    for (int seed = 0; seed < draws; seed++) {
        carom_strike real = carom_add_noise(&match, &meant, 2, (uint64_t)seed);
        double errors[] = {real.aim - meant.aim, real.speed - meant.speed, real.elevation - meant.elevation,
                           real.side - meant.side, real.top - meant.top};
        for (int i = 0; i < 25; i++) {
            products[i / 5][i % 5] += errors[i / 5] * errors[i % 5] / (4 * deviations[i / 5] * deviations[i % 5]);
        }
        real = carom_add_noise(&match, &meant, 100, (uint64_t)seed);
        assert_true(hypot(real.side, real.top) <= 0.5 && real.speed >= 0 && real.elevation >= 0);
    }
    for (int i = 0; i < 25; i++) {
        assert_within(products[i / 5][i % 5] / draws, i / 5 == i % 5, 0.04); /* four standard errors */
    }
    assert_exactly(carom_add_noise(&match, &meant, 0, 1).aim, meant.aim);
}

TEST(slices_do_not_change_the_plan_and_none_is_long)
{
    for (carom_game game = 0; game <= CAROM_GAME_THREE_CUSHION; game++) {
        const carom_match match = racked(game);
        const carom_player_def player = {.noise = 1, .budget = 150};
        const carom_plan whole = plan_for(&match, player.noise, player.budget);
        carom_search *search = NULL;
        carom_plan plan;
        assert_ok(carom_begin_search(&player, &match, NULL, &search));
        assert_int_equal(carom_get_plan(search, &plan), CAROM_NOT_FOUND);
        int slices = 0;
        for (bool done = false; !done; slices++) {
            double before = carom_search_progress(search);
            assert_ok(carom_continue_search(search, 5, &done));
            assert_between(carom_search_progress(search), before, 1);
        }
        assert_ok(carom_get_plan(search, &plan));
        assert_memory_equal(&plan.move.strike, &whole.move.strike, sizeof plan.move.strike);
        assert_between(plan.shots_tried, 1, fmin(3 * player.budget, 16 * slices));
        carom_destroy_search(search);
    }
}

TEST(with_no_noise_it_breaks_and_runs_nine_ball)
{
    for (uint64_t seed = 0; seed < 2; seed++) {
        carom_match match;
        assert_ok(carom_begin_match(&(carom_match_def){CAROM_GAME_NINE_BALL, .seed = seed, .target = 1}, &match));
        while (match.phase != CAROM_PHASE_OVER) {
            carom_plan plan = plan_for(&match, 0, 600);
            assert_int_equal(played(&match, &plan, 0, 0).ruling, CAROM_RULING_SCORED);
        }
    }
}

TEST(it_finds_its_aim_on_any_cloth_and_balls)
{
    carom_match match = LAID_OUT({0.4, 1}, {0.9, 1.9});
    carom_table_def table = carom_table_defaults(match.def.preset);
    table.ball_friction[0] = 0.3;
    table.cue_end_mass = 0.03;
    table.roll_friction = 0.02;
    carom_world *world = NULL;
    carom_plan plan;
    assert_ok(carom_create_match_world(&match, &world));
    assert_ok(carom_set_table(world, &table));
    assert_ok(carom_plan_move(&(carom_player_def){.budget = 60}, &match, world, &plan));
    assert_ok(carom_play_move(&match, world, &plan.move, NULL));
    assert_true(plan.kind == CAROM_PLAN_POT && match.winner == 0);
    carom_destroy_world(world);
}

TEST(it_kicks_when_hooked_and_combines_when_that_wins)
{
    carom_match match = LAID_OUT({0.5, 1.2}, {1.19, 2.46}, {0.56, 1.31}, {0.2, 0.3});
    carom_plan plan = plan_for(&match, 0.2, 1000);
    assert_true(plan.kind == CAROM_PLAN_KICK && plan.ball == 1 && plan.pocket == 3);
    assert_between(share_that_scores(&match, &plan, 0.2), 0.9, 1);

    match = LAID_OUT({0.7, 1.97}, {1, 2.27}, {1.2, 2.47});
    plan = plan_for(&match, 1, 1000);
    assert_true(plan.kind == CAROM_PLAN_COMBINATION && plan.ball == 9);
}

TEST(it_banks_a_ball_that_has_no_pocket)
{
    /* The opponent's balls guard all the pockets but one, which lies behind the cue ball. */
    carom_match match = under_way(CAROM_GAME_EIGHT_BALL, 0x3f00);
    const point places[] = {{1.1, 1.1}, {0.05, 0.05}, {1.22, 0.05}, {1.23, 1.27}, {1.22, 2.49}, {0.05, 2.49}};
    match.groups[0] = CAROM_GROUP_SOLIDS;
    match.groups[1] = CAROM_GROUP_STRIPES;
    match.positions[0] = (point){0.75, 1.05};
    for (size_t i = 0; i < LENGTH(places); i++) {
        match.positions[EIGHT_BALL + i] = places[i];
    }
    carom_plan plan = plan_for(&match, 0.3, 1000);
    assert_true(plan.kind == CAROM_PLAN_BANK && plan.move.call.ball == 8 && plan.move.call.pocket == 5);
    assert_between(share_that_scores(&match, &plan, 0.3), 0.9, 1);
}

TEST(it_plays_for_position_and_knows_its_chance)
{
    /* A stop shot would leave the length of the table to the 9. */
    carom_match match = LAID_OUT({0.85, 1.95}, {1.05, 2.3}, {0.3, 0.35});
    carom_plan plan = plan_for(&match, 1, 2000);
    assert_within(share_that_scores(&match, &plan, 1), plan.chance, 0.06);
    played(&match, &plan, 0, 0);
    assert_between(distance(match.positions[0], match.positions[NINE_BALL]), 0, 0.9);

    match = LAID_OUT({0.3, 0.6}, {0.8, 1.7});
    plan = plan_for(&match, 1, 2000);
    assert_between(plan.chance, 0.3, 0.97);
    assert_within(share_that_scores(&match, &plan, 1), plan.chance, 0.15);
}

TEST(a_poor_player_plays_safe_where_a_perfect_one_pots)
{
    carom_match match = LAID_OUT({0.6, 0.3}, {0.635, 2.5}, {0.3, 1.6}, {0.9, 1.5}, {0.7, 1.9});
    assert_int_not_equal(plan_for(&match, 0, 1500).ball, CAROM_NONE);
    carom_plan plan = plan_for(&match, 3, 1500);
    assert_int_equal(plan.kind, CAROM_PLAN_SAFETY);
    assert_int_equal(played(&match, &plan, 0, 0).ruling, CAROM_RULING_NO_SCORE);
    carom_plan reply = plan_for(&match, 3, 500);
    assert_between(share_that_scores(&match, &reply, 3), 0, 0.4);
}

TEST(with_ball_in_hand_it_is_all_but_sure_to_pot)
{
    carom_match match = LAID_OUT({0.6, 0.3}, {0.4, 2.1}, {0.9, 0.6});
    match.hand = CAROM_HAND_ANYWHERE;
    carom_plan plan = plan_for(&match, 1, 600);
    assert_true(plan.move.places);
    assert_between(share_that_scores(&match, &plan, 1), 0.97, 1);
}

TEST(the_cue_fits_for_every_stroke_that_it_means)
{
    double steepest = 0;
    for (carom_game game = 0; game <= CAROM_GAME_THREE_CUSHION; game++) {
        carom_match match = racked(game);
        while (match.phase != CAROM_PHASE_OVER && match.shots < 25) {
            carom_plan plan = plan_for(&match, match.shots % 2, 30);
            if (plan.kind != CAROM_PLAN_CHOICE) {
                carom_world *world = NULL;
                double needed = 0;
                assert_true(!plan.move.places || carom_place_cue_ball(&match, plan.move.place) == CAROM_OK);
                assert_ok(carom_create_match_world(&match, &world));
                carom_ball_id cue = carom_find_ball(world, carom_match_ball_name(game, carom_match_cue_ball(&match)));
                assert_ok(carom_least_elevation(world, cue, &plan.move.strike, &needed));
                assert_between(plan.move.strike.elevation, needed - 1e-12, HALF_TURN / 2);
                steepest = fmax(steepest, needed);
                carom_destroy_world(world);
            }
            played(&match, &plan, 1, (uint64_t)match.shots);
        }
    }
    assert_true(steepest > 10 * DEGREE); /* so some were hampered */
}

TEST(after_a_push_out_it_takes_an_easy_shot_and_passes_back_a_hook)
{
    carom_match match = LAID_OUT({0.9, 2.17}, {1.1, 2.37}, {0.9, 1.5}, {0.3, 2.2});
    match.phase = CAROM_PHASE_CHOOSE;
    match.choices = CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK | CAROM_CHOICE_CONCEDE;
    assert_int_equal(plan_for(&match, 1, 100).move.choice, CAROM_CHOICE_PLAY);
    match.positions[0] = (point){0.886, 1.44};
    assert_int_equal(plan_for(&match, 1, 100).move.choice, CAROM_CHOICE_PASS_BACK);
}

TEST(the_levels_rise_and_a_club_player_beats_a_beginner)
{
    for (carom_level level = CAROM_LEVEL_AMATEUR; level <= CAROM_LEVEL_CHAMPION; level++) {
        assert_true(carom_player_defaults(level).noise < carom_player_defaults(level - 1).noise);
        assert_true(carom_player_defaults(level).budget > carom_player_defaults(level - 1).budget);
    }
    int wins = 0;
    for (int game = 0; game < 4; game++) {
        carom_match match = under_way(CAROM_GAME_EIGHT_BALL, 0x070e);
        FOR_EACH_BALL (ball, match.on_table) {
            match.positions[ball] = (point){0.2 + 0.3 * ((ball + game) % 4), 0.3 + 0.19 * ball};
        }
        match.player = game % 2;
        while (match.phase != CAROM_PHASE_OVER) {
            carom_player_def player = carom_player_defaults(match.player ? CAROM_LEVEL_BEGINNER : CAROM_LEVEL_CLUB);
            carom_plan plan = plan_for(&match, player.noise, player.budget / 2);
            played(&match, &plan, player.noise, 1000 * (uint64_t)game + (uint64_t)match.shots);
        }
        wins += match.winner == 0;
    }
    assert_between(wins, 3, 4);
}

TEST(nonsense_is_refused_by_name)
{
    carom_match match = racked(CAROM_GAME_SNOOKER);
    carom_plan plan;
    assert_refused(carom_plan_move(&(carom_player_def){.noise = NAN, .budget = 1}, &match, NULL, &plan), "noise");
    assert_refused(carom_plan_move(&(carom_player_def){.noise = 1}, &match, NULL, &plan), "budget");
    choose(&match, CAROM_CHOICE_CONCEDE);
    assert_refused(carom_plan_move(&(carom_player_def){.budget = 1}, &match, NULL, &plan), "over");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_arithmetic_agrees_with_libm),
        cmocka_unit_test(the_noise_has_the_tournaments_deviations_and_is_never_a_miscue),
        cmocka_unit_test(slices_do_not_change_the_plan_and_none_is_long),
        cmocka_unit_test(with_no_noise_it_breaks_and_runs_nine_ball),
        cmocka_unit_test(it_finds_its_aim_on_any_cloth_and_balls),
        cmocka_unit_test(it_kicks_when_hooked_and_combines_when_that_wins),
        cmocka_unit_test(it_banks_a_ball_that_has_no_pocket),
        cmocka_unit_test(it_plays_for_position_and_knows_its_chance),
        cmocka_unit_test(a_poor_player_plays_safe_where_a_perfect_one_pots),
        cmocka_unit_test(with_ball_in_hand_it_is_all_but_sure_to_pot),
        cmocka_unit_test(the_cue_fits_for_every_stroke_that_it_means),
        cmocka_unit_test(after_a_push_out_it_takes_an_easy_shot_and_passes_back_a_hook),
        cmocka_unit_test(the_levels_rise_and_a_club_player_beats_a_beginner),
        cmocka_unit_test(nonsense_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
