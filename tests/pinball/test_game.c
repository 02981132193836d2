/* The game, played in a viewer with no window. Balls are thrown at the real parts, so the rules see real events. */
#include "playing.h"

#include "games/demo.h"
#include "games/pinball/rulebook.h"
#include "games/pinball/words.h"

static uint64_t knock_down_the_bank(viewer *self)
{
    uint64_t points = 0;
    for (const char *letter = "CAROM"; *letter; letter++) {
        points += strike(self, phrase_of("target %c", *letter).text);
    }
    return points;
}

static uint64_t roll_down(viewer *self, const char *name)
{
    uint64_t before = tally_of(self)->game.score;
    put_ball(self, along(part_named(self, name).center, (point){0, 1}, 0.02), (point){0, -0.6});
    run_frames(self, 1);
    return tally_of(self)->game.score - before;
}

static uint64_t shoot_orbit(viewer *self)
{
    uint64_t points = strike(self, "left orbit");
    return points + roll_down(self, "right orbit");
}

/* With no viewer, as in a picture. It destroys the world. */
static void assert_plays_alike(carom_world *world, const char *rules, const viewer *self)
{
    demo show;
    assert_int_equal(demo_begin(&show, &PINBALL_RULEBOOK, rules, world), CAROM_OK);
    while (carom_time(world) < carom_time(self->line.world)) {
        assert_int_equal(demo_step(&show, carom_time(self->line.world), 0), CAROM_OK);
    }
    const pinball_tally *tally = show.tally;
    assert_int_equal(carom_hash(world), carom_hash(self->line.world));
    assert_int_equal(tally->game.score, tally_of(self)->game.score);
    assert_memory_equal(tally->news_counts, tally_of(self)->news_counts, sizeof tally->news_counts);
    demo_free(&show);
    carom_destroy_world(world);
}

/* The built-in table's own rules are the default ones, written by hand. */
static void assert_default_rules_agree(viewer *self)
{
    carom_world *recording = NULL;
    double duration = 0;
    assert_int_equal(timeline_record(&self->line, &recording, &duration), CAROM_OK);
    assert_plays_alike(recording, NULL, self);
}

TEST(the_demo_plays_until_a_key_starts_a_game)
{
    viewer *self = open_viewer("pinball");
    const pinball_tally *tally = tally_of(self);
    run_frames(self, 15 * SECONDS);
    assert_true(tally->game.is_demo && tally->game.score > 0 && isnan(self->best));
    assert_true(screen_says(self, "Press Space"));

    tap(self, "ShiftLeft");
    size_t edits = self->line.edits.count;
    run_frames(self, 3 * SECONDS);
    assert_true(!tally->game.is_demo && tally->game.score == 0 && tally->game.ball_number == 1);
    assert_int_equal(carom_ball_count(self->line.world), 1);
    assert_true(plunger_is_loaded(tally, self->line.world));
    for (size_t i = edits; i < self->line.edits.count; i++) {
        int index = fixture_index(&tally->table, self->line.edits.items[i].action.id);
        assert_int_equal(tally->table.fixtures[index].kind, ROLE_TARGET);
    }

    tap(self, "a");
    run_frames(self, 10 * SECONDS);
    assert_true(!tally->game.is_demo && tally->game.score > 0);
    close_viewer(self);
}

TEST(the_demo_is_the_same_in_a_viewer_and_in_a_picture)
{
    viewer *self = open_viewer("pinball");
    run_frames(self, 40 * SECONDS);
    carom_world *world = NULL;
    assert_int_equal(carom_load_scene("pinball", NULL, &world, NULL), CAROM_OK);
    assert_plays_alike(world, self->line.referee.scene_rules, self);
    run_frames(self, 120 * SECONDS);
    assert_default_rules_agree(self);
    assert_replays(self);
    close_viewer(self);
}

TEST(each_part_scores)
{
    viewer *self = start_playing("pinball");
    assert_int_equal(strike(self, "low bumper"), 100);
    assert_int_equal(strike(self, "left slingshot"), 10);
    assert_int_equal(strike(self, "target R"), 500);
    assert_int_equal(strike(self, "lane 2"), 300);
    assert_int_equal(strike(self, "left inlane"), 200);
    assert_int_equal(strike(self, "right outlane"), 1000);
    assert_int_equal(strike(self, "kicker"), 1500);
    assert_int_equal(tally_of(self)->ball.bonus, 200 + 100 + 100 + 100 + 500);

    /* A spinner goes on turning, and scoring, when the ball has gone. */
    uint64_t before = tally_of(self)->game.score;
    put_ball(self, (point){-0.22, 0.715}, (point){0, 2});
    run_frames(self, 1);
    park_ball(self);
    run_frames(self, 3 * SECONDS);
    uint64_t spun = tally_of(self)->game.score - before;
    assert_true(spun % 50 == 0 && spun >= 250);
    close_viewer(self);
}

TEST(the_flippers_move_the_lanes_lamps_and_all_three_raise_the_multiplier)
{
    viewer *self = start_playing("pinball");
    assert_int_equal(strike(self, "lane 2"), 10000 + 300);
    tap(self, "ArrowRight");
    assert_true(!is_lit(self, "lane 1") && !is_lit(self, "lane 2") && is_lit(self, "lane 3"));
    tap(self, "/");
    assert_true(is_lit(self, "lane 1") && !is_lit(self, "lane 3"));
    tap(self, "z");
    assert_true(!is_lit(self, "lane 1") && is_lit(self, "lane 3"));
    assert_int_equal(strike(self, "lane 1"), 300);
    assert_int_equal(strike(self, "lane 2"), 300 + 3000);
    assert_true(tally_of(self)->ball.multiplier == 2 && !is_lit(self, "lane 2"));

    outlast_the_saver(self);
    uint64_t before = tally_of(self)->game.score;
    drain(self);
    assert_int_equal(tally_of(self)->game.score - before, 2 * 300);
    assert_int_equal(tally_of(self)->ball.multiplier, 1);
    close_viewer(self);
}

TEST(orbits_in_a_row_are_worth_more)
{
    viewer *self = start_playing("pinball");
    assert_int_equal(shoot_orbit(self), 200 + 2500);
    assert_int_equal(shoot_orbit(self), 200 + 5000);
    assert_int_equal(strike(self, "left orbit"), 100);
    outlast_the_saver(self);
    assert_int_equal(roll_down(self, "right orbit"), 100);

    /* Down one side and up the other is no orbit, nor is a ball that falls back. */
    assert_int_equal(strike(self, "left orbit"), 100);
    assert_int_equal(roll_down(self, "left orbit"), 100);
    assert_int_equal(strike(self, "right orbit"), 100);
    assert_int_equal(roll_down(self, "left orbit"), 100 + 2500);
    close_viewer(self);
}

TEST(a_game_is_three_balls_and_each_is_saved_once)
{
    viewer *self = start_playing("pinball");
    const pinball_tally *tally = tally_of(self);
    for (int ball = 1; ball <= 3; ball++) {
        /* The saver's time runs from the launch. */
        run_frames(self, 15 * SECONDS);
        tap(self, " ");
        assert_int_equal(strike(self, "low bumper"), 100);
        drain(self);
        assert_int_equal(tally->latest.kind, NEWS_BALL_SAVED);
        run_frames(self, 175);
        assert_true(tally->game.ball_number == ball && self->artist.now.balls.positions[0].y > 0.3);
        drain(self);
    }
    run_frames(self, 10 * SECONDS);
    assert_true(tally->game.is_over && tally->game.score == 300 && carom_ball_count(self->line.world) == 0);
    tap(self, " ");
    assert_true(!tally->game.is_over && tally->game.score == 0 && self->best == 300 && tally->in_play == 1);
    assert_replays(self);
    close_viewer(self);
}

TEST(the_targets_and_the_kicker_earn_a_multiball_with_jackpots)
{
    viewer *self = start_playing("pinball");
    const pinball_tally *tally = tally_of(self);
    assert_int_equal(knock_down_the_bank(self), 5 * 500 + 5000);
    assert_true(value_named(self, "multiball ready") == 1 && part_named(self, "target A").down);
    park_ball(self);
    run_frames(self, 2 * SECONDS);
    assert_false(part_named(self, "target A").down || is_lit(self, "target A"));

    assert_int_equal(strike(self, "kicker"), 1500);
    assert_true(tally->game.in_multiball && tally->in_play + tally->owed == 3);
    assert_int_equal(strike(self, "low bumper"), 100);
    assert_int_equal(strike(self, "kicker"), 1500 + 25000);
    assert_int_equal(strike(self, "low bumper"), 100);
    assert_int_equal(strike(self, "kicker"), 1500);
    shoot_orbit(self);
    assert_exactly(value_named(self, "jackpot ready"), 1);

    /* With nobody at the flippers it ends, but not before the machine has put three balls on the table. */
    size_t most = 0;
    for (int frame = 0; frame < 120 * SECONDS && tally->game.in_multiball; frame++) {
        run_frames(self, 1);
        most = carom_ball_count(self->line.world) > most ? carom_ball_count(self->line.world) : most;
    }
    assert_true(most == 3 && tally->in_play == 1 && tally->game.ball_number == 1);
    assert_exactly(value_named(self, "jackpot ready"), 0);
    assert_string_equal(goal_words(tally).text, "Knock down all the targets 2 times");
    assert_replays(self);
    assert_default_rules_agree(self);
    close_viewer(self);
}

TEST(a_tilt_costs_the_flippers_the_saver_and_the_bonus)
{
    viewer *self = start_playing("pinball");
    const pinball_tally *tally = tally_of(self);
    assert_int_equal(strike(self, "target C"), 500);
    tap(self, "x");
    tap(self, "c");
    assert_int_equal(tally->latest.kind, NEWS_DANGER);
    tap(self, "ArrowUp");
    assert_true(tally->ball.tilted);
    viewer_key_down(self, "z", false);
    assert_int_equal(strike(self, "target M"), 0);
    drain(self);
    run_frames(self, 10);
    assert_exactly(part_named(self, "left").travel, 0);
    run_frames(self, 3 * SECONDS);
    assert_true(tally->game.score == 500 && tally->game.ball_number == 2 && !tally->ball.tilted);
    assert_exactly(part_named(self, "left").travel, 1);
    assert_replays(self);
    close_viewer(self);
}

TEST(a_press_counts_at_its_own_millisecond_and_a_rewind_takes_back_the_score)
{
    viewer *self = start_playing("pinball");
    double frame_time = carom_time(self->line.world);
    viewer_catch_up(self, 0.0042);
    viewer_key_down(self, "ShiftRight", false);
    assert_within(LAST(self->line.edits).action.time, ceil(1000 * (frame_time + 0.0042)) / 1000, 1e-12);
    viewer_key_down(self, "/", false);
    viewer_key_up(self, "ShiftRight");
    assert_true(part_named(self, "right").pressed && !part_named(self, "left").pressed);

    run_frames(self, 2 * SECONDS);
    viewer_key_up(self, "/");
    strike(self, "target O");
    tap(self, "Backspace");
    run_frames(self, 1);
    assert_true(tally_of(self)->game.score == 0 && !is_lit(self, "target O") && !part_named(self, "right").pressed);
    assert_replays(self);

    tap(self, "r");
    run_frames(self, SECONDS);
    assert_true(!tally_of(self)->game.is_demo && plunger_is_loaded(tally_of(self), self->line.world));
    assert_replays(self);
    close_viewer(self);
}

TEST(fingers_work_the_plunger_both_flippers_and_the_nudge)
{
    viewer *self = open_viewer("pinball");
    point left = {60, 500};
    point right = {900, 500};
    viewer_touch(self, 1, POINTER_DOWN, left);
    viewer_touch(self, 1, POINTER_UP, left);
    run_frames(self, 20);
    assert_false(tally_of(self)->game.is_demo);
    viewer_touch(self, 2, POINTER_DOWN, left);
    run_frames(self, 94);
    assert_exactly(part_named(self, "plunger").travel, 1);
    viewer_touch(self, 2, POINTER_UP, left);
    run_frames(self, 20);
    assert_true(self->artist.now.balls.positions[0].y > 0.5);

    viewer_touch(self, 3, POINTER_DOWN, right);
    assert_true(!part_named(self, "left").pressed && part_named(self, "right").pressed);
    viewer_touch(self, 4, POINTER_DOWN, left);
    viewer_touch(self, 3, POINTER_CANCEL, right);
    assert_true(part_named(self, "left").pressed && !part_named(self, "right").pressed);
    viewer_touch(self, 4, POINTER_MOVE, (point){60, 400});
    viewer_touch(self, 4, POINTER_MOVE, (point){60, 300});
    carom_playfield_def field;
    assert_int_equal(carom_get_playfield(self->line.world, &field), CAROM_OK);
    assert_exactly(field.sway, 1);
    assert_exactly(LAST(self->line.edits).action.nudge.y, 1);
    close_viewer(self);
}

TEST(parts_and_news_are_heard)
{
    viewer *self = start_playing("pinball");
    run_frames(self, SECONDS);
    assert_int_equal(self->heard.count, 0);
    strike(self, "low bumper");
    assert_true(self->heard.count > 0);
    shoot_orbit(self);
    run_frames(self, 1);
    assert_true(self->heard.count >= 4 && self->heard.all[3].delay > 0.1);
    close_viewer(self);
}

#define SMALL_TABLE                                                                         \
    "{'game': 'pinball', 'bounds': {'min': [-0.2, 0], 'max': [0.2, 0.6]}, 'playfield': {}," \
    " 'balls': [{'position': [0.15, 0.5], 'radius': 0.0135, 'mass': 0.08}],"                \
    " 'parts': [{'type': 'drain', 'from': [-0.2, 0.02], 'to': [0.2, 0.02]},"

TEST(a_table_with_only_lanes_has_a_multiball_and_serves_where_its_ball_was)
{
    viewer *self = start_playing(SMALL_TABLE "{'name': 'a', 'type': 'rollover', 'center': [-0.1, 0.4]}]}");
    assert_within(self->artist.now.balls.positions[0].x, 0.15, 1e-12);
    strike(self, "a");
    assert_true(tally_of(self)->game.in_multiball);
    run_frames(self, 60 * SECONDS);
    assert_true(tally_of(self)->game.is_over && carom_ball_count(self->line.world) == 0);
    close_viewer(self);
}

TEST(the_machine_empties_a_kicker_that_has_no_delay)
{
    viewer *self = start_playing(SMALL_TABLE "{'name': 'hole', 'type': 'kicker', 'center': [0, 0.4], 'delay': 0}]}");
    assert_int_equal(strike(self, "hole"), 1500);
    run_frames(self, 50);
    assert_int_not_equal(part_named(self, "hole").held, CAROM_NO_ID);
    run_frames(self, 20);
    assert_int_equal(part_named(self, "hole").held, CAROM_NO_ID);
    close_viewer(self);
}

TEST(any_scene_is_played_and_drawn_at_any_size)
{
    const char *scenes[] = {"pinball", "{'game': 'pinball'}",
                            ("{'game': 'pinball', 'time': -3.3, 'bounds': {'min': [0, 0], 'max': [500, 900]},"
                             " 'gravity': [0, -900], 'spawn': [{'count': 20, 'radius': 12}]}")};
    const point sizes[] = {{1000, 760}, {360, 740}, {120, 90}, {3000, 500}};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        viewer *self = open_viewer(scenes[i]);
        for (size_t size = 0; size < LENGTH(sizes); size++) {
            self->size = sizes[size];
            viewer_zoom(self, (point){50, 50}, size == 3 ? 1e4 : 1);
            run_frames(self, 20);
            assert_true(screen_says(self, "Press Space") == (size == 0));
            tap(self, "x");
            assert_false(self->message_is_error);
        }
        assert_int_equal(carom_ball_count(self->line.world), 1);
        close_viewer(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_plays_until_a_key_starts_a_game),
        cmocka_unit_test(the_demo_is_the_same_in_a_viewer_and_in_a_picture),
        cmocka_unit_test(each_part_scores),
        cmocka_unit_test(the_flippers_move_the_lanes_lamps_and_all_three_raise_the_multiplier),
        cmocka_unit_test(orbits_in_a_row_are_worth_more),
        cmocka_unit_test(a_game_is_three_balls_and_each_is_saved_once),
        cmocka_unit_test(the_targets_and_the_kicker_earn_a_multiball_with_jackpots),
        cmocka_unit_test(a_tilt_costs_the_flippers_the_saver_and_the_bonus),
        cmocka_unit_test(a_press_counts_at_its_own_millisecond_and_a_rewind_takes_back_the_score),
        cmocka_unit_test(fingers_work_the_plunger_both_flippers_and_the_nudge),
        cmocka_unit_test(parts_and_news_are_heard),
        cmocka_unit_test(a_table_with_only_lanes_has_a_multiball_and_serves_where_its_ball_was),
        cmocka_unit_test(the_machine_empties_a_kicker_that_has_no_delay),
        cmocka_unit_test(any_scene_is_played_and_drawn_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
