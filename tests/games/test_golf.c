/* The rules of a round of minigolf, and the built-in course, with no viewer. */
#include "support/testing.h"

#include "games/base/wall_shape.h"
#include "games/catalog.h"
#include "games/cue/hint.h"
#include "games/cue/placing.h"
#include "games/cue/stroke.h"
#include "games/golf/caddie.h"
#include "games/golf/putt.h"
#include "games/referee.h"

#include <carom/scene.h>

#include <stdlib.h>
#include <string.h>

#define RANDOM_PUTTS 100 /* at each hole */

/* A straight hole of par 2 with water behind its tee, and a second with no par. */
#define TWO_HOLES(second_cup)                                                                                       \
    "{'table': {'roll_friction': 0.07}, 'balls': [{'name': 'cue', 'position': [0, 0], 'radius': 0.03}], 'zones': [" \
    "{'name': 'tee 1', 'center': [0, 0], 'radius': 0.1, 'user_data': 2},"                                           \
    "{'name': 'cup 1', 'center': [1, 0], 'radius': 0.06, 'pocket': true, 'max_speed': 1},"                          \
    "{'center': [-0.5, 0], 'radius': 0.2, 'pocket': true},"                                                         \
    "{'name': 'tee 2', 'points': [[0, 2], [0.2, 2], [0.2, 2.5], [0, 2.5]]},"                                        \
    "{'name': '" second_cup "', 'center': [0, 0.5], 'radius': 0.06, 'pocket': true}]}"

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

/* `scene` is JSON, which may have single quotes. */
static match begin_match(const char *scene)
{
    match game = {0};
    void *tally = NULL;
    size_t size = strlen(scene);
    char *json = malloc(size + 1);
    assert_non_null(json);
    for (size_t i = 0; i <= size; i++) {
        json[i] = (char)(scene[i] == '\'' ? '"' : scene[i]);
    }
    assert_int_equal(carom_parse_scene(json, size, NULL, NULL, &game.world, NULL), CAROM_OK);
    free(json);
    assert_int_equal(referee_begin(&game.referee, rulebook_named("minigolf"), NULL, game.world, &tally), CAROM_OK);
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

static void wait_for(match *game, double seconds)
{
    double end = carom_time(game->world) + seconds;
    while (carom_time(game->world) < end) {
        carom_stop_reason reason;
        game->referee.events.count = 0;
        assert_int_equal(referee_advance(&game->referee, game->tally, game->world, end, carom_stop_defaults(), &reason),
                         CAROM_OK);
    }
}

static carom_strike putt_of(double aim, double speed)
{
    carom_strike strike = carom_strike_defaults();
    strike.aim = aim;
    strike.speed = speed;
    return strike;
}

/* Plays until the ball is still or gone, in frames, as a viewer does. */
static void roll(match *game, carom_strike strike)
{
    edit change = edit_of(CAROM_ACTION_STRIKE, game->tally->cue);
    change.strike = strike;
    apply(game, change);
    double start = carom_time(game->world);
    while (!balls_are_still(game->world)) {
        assert_between(carom_time(game->world) - start, 0, LONGEST_PUTT);
        wait_for(game, 0.1);
    }
}

static void play(match *game, carom_strike strike)
{
    game_editor editor = {game->world, game->tally, apply, game};
    roll(game, strike);
    pick_up_if_due(&editor, &game->tally->golf, game->tally->cue, true, 0);
    return_balls(&editor, no_rect());
}

static point place_of(const match *game)
{
    carom_ball_def ball;
    assert_int_equal(carom_get_ball(game->world, game->tally->cue, &ball), CAROM_OK);
    return ball.position;
}

static double top_speed_of(const match *game)
{
    return cue_top_speed(CUE_MINIGOLF, game->world, no_rect());
}

TEST(water_costs_a_stroke_and_the_ball_goes_back_to_where_it_was_struck)
{
    match game = begin_match(TWO_HOLES("cup 2"));
    play(&game, putt_of(0, 0.5));
    point lie = place_of(&game);
    assert_true(lie.x > 0.01);
    play(&game, putt_of(HALF_TURN, 3));
    assert_int_equal(game.tally->golf.outcome, GOLF_IN_WATER);
    assert_int_equal(game.tally->golf.strokes[0], 3);
    assert_exactly(distance(place_of(&game), lie), 0);
    assert_true(balls_are_still(game.world));

    /* The cup of another hole is water too. This penalty leaves no stroke to play. */
    play(&game, putt_of(atan2(0.5, -lie.x), 3));
    assert_int_equal(game.tally->golf.outcome, GOLF_PICKED_UP);
    assert_int_equal(game.tally->golf.strokes[0], 6);
    assert_within(distance(place_of(&game), (point){0.1, 2.25}), 0, 1e-12);
    end_match(&game);
}

TEST(a_fast_ball_skips_the_cup_and_a_slow_one_drops)
{
    match game = begin_match(TWO_HOLES("cup 2"));
    carom_strike fast = putt_of(0, 5);
    putt_end end;
    golf_hole hole;
    assert_true(find_hole(game.world, 0, &hole));
    assert_int_equal(try_putt(game.world, &hole, game.tally->cue, &fast, &end), CAROM_OK);
    assert_true(end.pocket == CAROM_NO_ID && !end.is_lost && end.place.x > 2);
    play(&game, putt_of(0, 2.7));
    assert_int_equal(game.tally->golf.outcome, GOLF_HOLED);
    assert_int_equal(game.tally->golf.hole, 1);
    assert_int_equal(strokes_over_par(&game.tally->golf, game.world), -1);
    assert_true(isnan(score_for_best(game.tally, game.world)));
    end_match(&game);
}

TEST(the_stroke_limit_ends_a_round_in_which_nothing_is_holed)
{
    match game = begin_match(TWO_HOLES("cup 2"));
    while (!is_cleared(game.tally, game.world)) {
        assert_true(game.tally->shots < 20);
        play(&game, putt_of(0, 0.01));
    }
    assert_int_equal(game.tally->shots, (2 + 3) + (3 + 3));
    assert_exactly(score_for_best(game.tally, game.world), 6 + 7);
    assert_int_equal(carom_ball_count(game.world), 0);
    end_match(&game);
}

TEST(a_hole_that_cannot_be_played_is_named)
{
    char fault[100];
    match game = begin_match(TWO_HOLES("cup2"));
    assert_int_equal(count_holes(game.world), 1);
    write_course_fault(game.world, fault, sizeof fault);
    assert_string_equal(fault, "Hole 2 needs a pocket named \"cup 2\".");
    assert_int_equal(carom_remove_wall(game.world, carom_find_wall(game.world, "tee 1")), CAROM_OK);
    write_course_fault(game.world, fault, sizeof fault);
    assert_string_equal(fault, "Hole 1 needs a zone named \"tee 1\".");
    end_match(&game);
}

TEST(a_search_makes_each_hole_in_par_or_better)
{
    static hint search;
    match game = begin_match(carom_builtin_scene_text("minigolf"));
    const golf_round *card = &game.tally->golf;
    assert_int_equal(count_holes(game.world), 9);
    for (golf_hole hole; find_hole(game.world, card->finished, &hole);) {
        int index = card->hole;
        assert_within(distance(place_of(&game), hole.tee), 0, 1e-12);
        while (card->finished == index) {
            assert_int_equal(hint_begin(&search, game.world, game.tally, top_speed_of(&game), 0), CAROM_OK);
            while (hint_is_searching(&search)) {
                assert_int_equal(hint_step(&search, game.world), CAROM_OK);
            }
            play(&game, search.best.strike);
            assert_int_equal(card->outcome, search.best.worth == 1 ? GOLF_HOLED : GOLF_IN_PLAY);
        }
        assert_in_range(card->strokes[index], 1, hole.par);
    }
    assert_exactly(score_for_best(game.tally, game.world), game.tally->shots);
    end_match(&game);
}

TEST(a_ball_that_flies_out_of_the_bounds_costs_a_stroke)
{
    match game =
        begin_match("{'table': {'jumps': true}, 'bounds': {'min': [0, 0], 'max': [1, 1]},"
                    "'balls': [{'name': 'cue', 'position': [0.5, 0.5], 'radius': 0.03, 'mass': 0.05}], 'zones': ["
                    "{'name': 'tee 1', 'center': [0.5, 0.5], 'radius': 0.1},"
                    "{'name': 'cup 1', 'center': [0.2, 0.2], 'radius': 0.06, 'pocket': true}]}");
    carom_strike chip = putt_of(0, 3);
    chip.elevation = 45 * DEGREE;
    play(&game, chip);
    assert_int_equal(game.tally->golf.outcome, GOLF_OUT);
    assert_int_equal(game.tally->golf.strokes[0], 2);
    assert_exactly(distance(place_of(&game), (point){0.5, 0.5}), 0);
    assert_true(balls_are_still(game.world));
    end_match(&game);
}

static double draw_share(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / (double)(1ULL << 53);
}

/* It ends where the ball first comes down outside the fence. */
static carom_path_point end_of_aim_line(const match *game, const golf_hole *hole, const carom_strike *strike)
{
    static carom_path_point path[2000];
    carom_action action = carom_action_defaults();
    action.type = CAROM_ACTION_STRIKE;
    action.id = game->tally->cue;
    action.strike = strike;
    carom_predict_def question = carom_predict_defaults();
    question.action = &action;
    question.duration = LONGEST_PUTT;
    size_t count = 0;
    carom_path_end end;
    assert_int_equal(carom_predict(game->world, &question, path, LENGTH(path), &count, &end), CAROM_OK);
    assert_true(end == CAROM_PATH_AT_DURATION || end == CAROM_PATH_AT_POCKET);
    for (size_t i = 0; i < count; i++) {
        if (path[i].event == CAROM_EVENT_LAND && is_out_of_bounds(game->world, hole, path[i].position)) {
            return path[i];
        }
    }
    return path[count - 1];
}

/* The ball is in the open, inside the fence: a ray from it crosses that an odd number of times. */
static void assert_playable(const match *game, const golf_hole *hole)
{
    point place = place_of(game);
    carom_wall_def fence;
    assert_int_equal(carom_get_wall(game->world, hole->fence, &fence), CAROM_OK);
    bool is_inside = false;
    for (size_t i = 0; i < fence.point_count; i++) {
        point from = wall_point(&fence, i);
        point to = wall_point(&fence, (i + 1) % fence.point_count);
        is_inside ^= (from.y <= place.y) != (to.y <= place.y) &&
                     between(from, to, (place.y - from.y) / (to.y - from.y)).x > place.x;
    }
    assert_true(is_inside);
    assert_between(carom_max_overlap(game->world), 0, 1e-4);
}

/* The aim line looks far past the moment at which the ball stops, so this also shows that no wall moves it again. */
TEST(random_putts_end_where_the_aim_line_said_and_leave_a_ball_to_play)
{
    uint64_t seed = 1;
    for (int index = 0; index < 9; index++) {
        match game = begin_match(carom_builtin_scene_text("minigolf"));
        game_editor editor = {game.world, game.tally, apply, &game};
        golf_round *card = &game.tally->golf;
        golf_hole hole;
        assert_true(find_hole(game.world, index, &hole));
        apply(&game, cue_ball_move(game.tally, hole.tee));
        for (int putt = 0; putt < RANDOM_PUTTS; putt++) {
            *card = (golf_round){.hole = index, .finished = index};
            wait_for(&game, 2 * draw_share(&seed));
            double aim = FULL_TURN * draw_share(&seed);
            carom_strike strike = putt_of(aim, top_speed_of(&game) * draw_share(&seed));
            bool is_chip = may_chip_from(game.world, &hole, place_of(&game));
            strike.elevation = is_chip ? STEEPEST_CUE * draw_share(&seed) : 0;
            carom_path_point foretold = end_of_aim_line(&game, &hole, &strike);
            roll(&game, strike);
            pick_up_if_due(&editor, card, game.tally->cue, true, 0);
            if (foretold.event != 0) {
                assert_true(is_chip || foretold.event == CAROM_EVENT_POCKET);
                assert_int_equal(card->outcome, foretold.event == CAROM_EVENT_LAND ? GOLF_OUT
                                                : foretold.wall == hole.cup        ? GOLF_HOLED
                                                                                   : GOLF_IN_WATER);
                card->ball.position = card->outcome == GOLF_HOLED ? hole.tee : card->ball.position;
                card->finished = index;
                return_balls(&editor, no_rect());
            } else {
                assert_exactly(distance(place_of(&game), foretold.position), 0);
            }
            assert_playable(&game, &hole);
        }
        end_match(&game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_costs_a_stroke_and_the_ball_goes_back_to_where_it_was_struck),
        cmocka_unit_test(a_fast_ball_skips_the_cup_and_a_slow_one_drops),
        cmocka_unit_test(the_stroke_limit_ends_a_round_in_which_nothing_is_holed),
        cmocka_unit_test(a_hole_that_cannot_be_played_is_named),
        cmocka_unit_test(a_search_makes_each_hole_in_par_or_better),
        cmocka_unit_test(a_ball_that_flies_out_of_the_bounds_costs_a_stroke),
        cmocka_unit_test(random_putts_end_where_the_aim_line_said_and_leave_a_ball_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
