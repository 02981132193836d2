/* The rules of the cue games and their hint, with no viewer. */
#include "support/testing.h"

#include "games/catalog.h"
#include "games/cue/hint.h"
#include "games/cue/placing.h"
#include "games/cue/stroke.h"
#include "games/referee.h"

#include <carom/scene.h>

#include <stdlib.h>
#include <string.h>

typedef struct match {
    carom_world *world;
    game_referee referee;
    cue_tally *tally;
} match;

static bool apply(void *context, edit change)
{
    match *game = context;
    carom_action action = action_of(&change);
    assert_int_equal(referee_apply(&game->referee, game->tally, game->world, &action, NULL), CAROM_OK);
    return true;
}

/* Minigolf with no tees. A course has rules of its own, which a batch does not know. */
static const char ONE_HOLE[] =
    "{\"table\": {\"roll_friction\": 0.03, \"spin_decay\": 40}, \"bounds\": {\"min\": [0, 0], \"max\": [2, 1]},"
    " \"walls\": [{\"type\": \"circle\", \"center\": [1.7, 0.3], \"radius\": 0.054, \"pocket\": true}],"
    " \"balls\": [{\"name\": \"cue\", \"position\": [0.3, 0.5], \"radius\": 0.0213, \"mass\": 0.0459}]}";

/* On that, or else on the built-in scene of the game's name. */
static match begin_match(const char *name)
{
    match game = {0};
    void *tally = NULL;
    assert_int_equal(strcmp(name, "minigolf") == 0
                         ? carom_parse_scene(ONE_HOLE, strlen(ONE_HOLE), NULL, NULL, &game.world, NULL)
                         : carom_load_scene(name, NULL, &game.world, NULL),
                     CAROM_OK);
    assert_int_equal(referee_begin(&game.referee, rulebook_named(name), NULL, game.world, &tally), CAROM_OK);
    assert_non_null(tally);
    game.tally = tally;
    return game;
}

static void end_match(match *game)
{
    referee_free(&game->referee);
    free(game->tally);
    carom_destroy_world(game->world);
}

static void shoot(match *game, carom_strike strike)
{
    edit change = edit_of(CAROM_ACTION_STRIKE, game->tally->cue);
    change.strike = strike;
    apply(game, change);
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    double end = carom_time(game->world) + 600;
    for (carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK; reason == CAROM_STOPPED_AT_MAX_WORK;) {
        assert_int_equal(referee_advance(&game->referee, game->tally, game->world, end, stop, &reason), CAROM_OK);
    }
    assert_true(balls_are_still(game->world));
}

static verdict judge_in_a_batch(const match *game, carom_strike strike)
{
    carom_ball_id ids[MOST_RANKED_BALLS];
    int ranks[MOST_RANKED_BALLS];
    batch_balls balls = {.ranks = ranks};
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = MOST_RANKED_BALLS;
    arrays.ids = ids;
    assert_int_equal(carom_read_balls(game->world, &arrays, &balls.count), CAROM_OK);
    for (size_t i = 0; i < balls.count; i++) {
        carom_ball_def ball;
        assert_int_equal(carom_get_ball(game->world, ids[i], &ball), CAROM_OK);
        ranks[i] = ball_rank(game->tally->kind, ball.name);
        balls.struck = ids[i] == game->tally->cue ? i : balls.struck;
    }
    carom_shot_result result;
    carom_wall_id pockets[MOST_RANKED_BALLS];
    carom_shots_def batch = carom_shots_defaults();
    batch.strikes = &strike;
    batch.count = 1;
    batch.results = &result;
    batch.pockets = pockets;
    assert_int_equal(carom_play_shots(game->world, &batch), CAROM_OK);
    balls_on on = next_balls_on(game->tally, game->world);
    return judge_batch_shot(&on, &balls, &batch, 0);
}

static void assert_same_verdict(const verdict *one, const verdict *other)
{
    assert_int_equal(one->points, other->points);
    assert_int_equal(one->pots, other->pots);
    assert_true(one->hit_a_ball == other->hit_a_ball && one->is_carom == other->is_carom);
    assert_true(one->scratched == other->scratched && one->holed == other->holed);
    assert_true(one->potted_ball_on == other->potted_ball_on && one->potted_wrong_ball == other->potted_wrong_ball);
    assert_true(one->potted_red == other->potted_red && one->left_table == other->left_table);
}

TEST(a_shot_gets_the_same_verdict_in_play_as_in_a_batch)
{
    const char *names[] = {"pool", "nine-ball", "snooker", "three-cushion", "minigolf", "carrom"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        match game = begin_match(names[i]);
        const cue_tally *tally = game.tally;
        int points = 0;
        int pots = 0;
        while (tally->shots < 150 && !is_cleared(tally, game.world)) {
            carom_strike strike = carom_strike_defaults();
            strike.aim = 2.4 * tally->shots;
            strike.speed = cue_top_speed(tally->kind, game.world, tally->table.play);
            verdict expected = judge_in_a_batch(&game, strike);
            shoot(&game, strike);
            assert_same_verdict(&tally->shot.ruling, &expected);
            points += expected.points;
            pots += expected.pots;
            return_balls(&(game_editor){game.world, tally, apply, &game}, tally->table.play);
        }
        assert_int_equal(tally->points, points);
        assert_true(points + pots > 0);
        end_match(&game);
    }
}

TEST(hints_clear_a_rack_of_nine_with_the_9_last)
{
    static hint search;
    match game = begin_match("nine-ball");
    const cue_tally *tally = game.tally;
    while (!is_cleared(tally, game.world)) {
        carom_ball_def cue;
        assert_true(tally->shots < 20);
        assert_int_equal(carom_get_ball(game.world, tally->cue, &cue), CAROM_OK);
        assert_int_equal(hint_begin(&search, game.world, tally,
                                    cue_top_speed(tally->kind, game.world, tally->table.play),
                                    cue_tip_limit(tally->kind, game.world, &cue)),
                         CAROM_OK);
        while (hint_is_searching(&search)) {
            assert_int_equal(hint_step(&search, game.world), CAROM_OK);
        }
        shoot(&game, search.best.strike);
        assert_true(search.best.worth < 1 || tally->shot.ruling.potted_ball_on);
        return_balls(&(game_editor){game.world, tally, apply, &game}, tally->table.play);
    }
    assert_int_equal(tally->scratches, 0);
    assert_string_equal(tally->potted[8].name, "9");
    end_match(&game);
}

TEST(a_rank_follows_from_the_name_and_the_game)
{
    const char *unnumbered[] = {NULL, "", "cue", "red 1", "1a", "123"};
    for (size_t i = 0; i < LENGTH(unnumbered); i++) {
        assert_int_equal(ball_number(unnumbered[i]), 0);
    }
    assert_int_equal(ball_number("15"), 15);
    assert_int_equal(ball_rank(CUE_POOL, "15"), ball_rank(CUE_POOL, "1"));
    assert_true(ball_rank(CUE_POOL, "8") > ball_rank(CUE_POOL, "15"));
    assert_int_equal(ball_rank(CUE_NINE_BALL, "7"), 7);
    assert_int_equal(ball_rank(CUE_SNOOKER, "red 12"), 1);
    assert_int_equal(ball_rank(CUE_SNOOKER, "yellow"), 2);
    assert_int_equal(ball_rank(CUE_SNOOKER, "black"), 7);
    assert_int_equal(ball_rank(CUE_CARROM, "black"), FIRST_RANK);
}

TEST(each_pot_is_judged_by_what_is_on)
{
    const struct {
        balls_on on;
        int rank, points, pots;
        bool returns, scores;
    } cases[] = {
        {{CUE_POOL, 1, false}, 1, 0, 1, false, true},
        {{CUE_POOL, 1, false}, 2, 0, 0, true, false}, /* an early 8 */
        {{CUE_NINE_BALL, 2, false}, 5, 0, 1, false, false},
        {{CUE_NINE_BALL, 2, false}, 9, 0, 0, true, false},
        {{CUE_SNOOKER, 1, false}, 1, 1, 1, false, true},
        {{CUE_SNOOKER, 1, true}, 7, 7, 1, true, true},   /* the black after a red */
        {{CUE_SNOOKER, 1, true}, 1, 0, 0, false, false}, /* a second red in its place */
        {{CUE_SNOOKER, 2, false}, 2, 2, 1, false, true}, /* the yellow, once the reds are gone */
        {{CUE_SNOOKER, 2, false}, 6, 0, 0, true, false},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        verdict ruling = {0};
        assert_int_equal(judge_pot(&ruling, &cases[i].on, cases[i].rank), cases[i].returns);
        assert_int_equal(ruling.points, cases[i].points);
        assert_int_equal(ruling.pots, cases[i].pots);
        assert_int_equal(shot_scores(&ruling, &cases[i].on, true), cases[i].scores);
        assert_false(shot_scores(&ruling, &cases[i].on, false));
        assert_true(judge_cue_ball_pot(&ruling, &cases[i].on));
        assert_false(shot_scores(&ruling, &cases[i].on, true));
    }
}

TEST(a_carom_needs_both_balls_and_three_cushions_before_the_second)
{
    const balls_on on = {.kind = CUE_THREE_CUSHION};
    verdict ruling = {0};
    carom_shot_result facts = {.first_ball = 1, .second_ball = CAROM_NO_ID, .cushions = 5, .cushions_before_second = 5};
    judge_hits(&ruling, &on, &facts);
    assert_int_equal(ruling.points, 0);
    facts.second_ball = 2;
    for (facts.cushions_before_second = 2; facts.cushions_before_second <= 3; facts.cushions_before_second++) {
        judge_hits(&ruling, &on, &facts);
        assert_int_equal(ruling.points, facts.cushions_before_second == 3);
    }
}

/* Throws a ball over the side of the table, in a shot that barely moves the cue ball. */
static void throw_off(match *game, const char *name)
{
    edit change = edit_of(CAROM_ACTION_SET_BALL, carom_find_ball(game->world, name));
    change.action.fields = CAROM_BALL_HEIGHT | CAROM_BALL_VELOCITY | CAROM_BALL_VERTICAL_SPEED;
    change.ball.height = 0.1;
    change.ball.velocity.x = 5;
    change.ball.vertical_speed = 3;
    apply(game, change);
    carom_strike strike = {.speed = 0.01};
    if (change.action.id == game->tally->cue) {
        strike = (carom_strike){.speed = 9, .elevation = 0.6};
    }
    verdict foreseen = judge_in_a_batch(game, strike);
    shoot(game, strike);
    assert_same_verdict(&foreseen, &game->tally->shot.ruling);
}

TEST(a_ball_that_leaves_the_table_is_a_foul_and_comes_back_if_the_game_needs_it)
{
    static const struct {
        const char *game, *ball;
        bool returns;
    } cases[] = {{"pool", "cue", true},     {"pool", "8", true},           {"pool", "3", false},
                 {"nine-ball", "9", true},  {"nine-ball", "1", false},     {"snooker", "red 1", false},
                 {"snooker", "blue", true}, {"three-cushion", "red", true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        match game = begin_match(cases[i].game);
        carom_ball_def before;
        carom_ball_def after;
        assert_int_equal(carom_get_ball(game.world, carom_find_ball(game.world, cases[i].ball), &before), CAROM_OK);
        throw_off(&game, cases[i].ball);
        const shot_record *shot = &game.tally->shot;
        assert_true(is_foul(&shot->ruling) && shot->ruling.pots == 0 && game.tally->points == 0);
        assert_string_equal(shot->off_table, cases[i].ball);
        assert_true(game.tally->in_hand == (strcmp(cases[i].ball, "cue") == 0));

        return_balls(&(game_editor){.world = game.world, .tally = game.tally, .apply = apply, .context = &game},
                     game.tally->table.play);
        carom_ball_id id = carom_find_ball(game.world, cases[i].ball);
        assert_true((id != CAROM_NO_ID) == cases[i].returns && balls_are_still(game.world));
        if (cases[i].returns) {
            assert_int_equal(carom_get_ball(game.world, id, &after), CAROM_OK);
            assert_true(after.height == 0 && distance(before.position, after.position) < 13 * before.radius);
        }
        end_match(&game);
    }
}

TEST(carrom_men_stay_on_the_board)
{
    match game = begin_match("carrom");
    carom_table_def table;
    assert_int_equal(carom_get_table(game.world, &table), CAROM_OK);
    assert_false(table.jumps);
    end_match(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_gets_the_same_verdict_in_play_as_in_a_batch),
        cmocka_unit_test(hints_clear_a_rack_of_nine_with_the_9_last),
        cmocka_unit_test(a_rank_follows_from_the_name_and_the_game),
        cmocka_unit_test(a_ball_that_leaves_the_table_is_a_foul_and_comes_back_if_the_game_needs_it),
        cmocka_unit_test(carrom_men_stay_on_the_board),
        cmocka_unit_test(each_pot_is_judged_by_what_is_on),
        cmocka_unit_test(a_carom_needs_both_balls_and_three_cushions_before_the_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
