/* The games that are played with a cue, through the same input as a window gives. */
#include "cue_player.h"

/* Every hint that claims to score must do so, and none may scratch. */
static void play_hints(viewer *self, int most_shots)
{
    while (!turn_of(self)->is_over && cue_tally_of(self)->shots < most_shots) {
        assert_true(ask_hint(self) > 1);
        bool promised = turn_of(self)->search.best.worth == 1;
        int points = cue_tally_of(self)->points;
        shoot(self);
        assert_true(!promised || cue_tally_of(self)->shot.ruling.pots > 0 || cue_tally_of(self)->points > points);
        assert_int_equal(cue_tally_of(self)->scratches, 0);
    }
}

TEST(hints_break_and_clear_a_rack_and_the_record_replays)
{
    viewer *self = open_viewer("pool");
    play_hints(self, 25);
    assert_true(screen_says(self, "Cleared in"));
    assert_int_equal(carom_ball_count(self->line.world), 1);
    assert_int_equal(cue_tally_of(self)->potted_count, 15);
    assert_string_equal(cue_tally_of(self)->potted[14].name, "8");
    assert_replays(self);
    close_viewer(self);
}

TEST(hints_score_in_every_other_game)
{
    const struct {
        const char *scene;
        int shots;
        bool ends;
    } games[] = {{"nine-ball", 16, true},
                 {ONE_HOLE, 4, true},
                 {"snooker", 2, false},
                 {"three-cushion", 2, false},
                 {"carrom", 2, false}};
    for (size_t i = 0; i < LENGTH(games); i++) {
        viewer *self = open_viewer(games[i].scene);
        play_hints(self, games[i].shots);
        assert_int_equal(turn_of(self)->is_over, games[i].ends);
        assert_true(cue_tally_of(self)->potted_count > 0 || cue_tally_of(self)->points == games[i].shots);
        assert_replays(self);
        close_viewer(self);
    }
}

TEST(a_hint_for_an_easy_ball_survives_every_error)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    uint64_t before = carom_hash(self->line.world);
    ask_hint(self);
    assert_true(screen_says(self, "pots the 3. With small errors it scored 16 times in 16"));
    assert_int_equal(carom_hash(self->line.world), before);
    close_viewer(self);
}

static void assert_follows(viewer *self, const ball_path *path, carom_ball_id id)
{
    carom_world *world = NULL;
    assert_int_equal(carom_clone_world(self->line.world, &world), CAROM_OK);
    assert_true(path->count > 10);
    for (size_t i = 0; i < path->count && path->points[i].event != CAROM_EVENT_POCKET; i++) {
        carom_ball_def ball;
        assert_int_equal(carom_advance_to(world, path->points[i].time), CAROM_OK);
        assert_int_equal(carom_get_ball(world, id, &ball), CAROM_OK);
        assert_within(distance(ball.position, path->points[i].position), 0, 1e-12);
    }
    carom_destroy_world(world);
}

TEST(the_aim_line_curves_and_is_what_then_happens)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    const cue_turn *turn = turn_of(self);
    click_at(self, PRESS_TOOL, 0.2, 0.21);
    tap_times(self, "d", 6);
    tap_times(self, "e", 10);
    tap_times(self, "ArrowDown", 25);
    run_frames(self, 1);
    const carom_path_point *path = turn->paths.cue.points;
    size_t contact = 1;
    while (path[contact].event != CAROM_EVENT_BALL) {
        assert_true(!(path[contact].event & CAROM_EVENT_WALL) && ++contact < turn->paths.cue.count);
    }
    assert_true(fabs(dot(direction_of(path[0].velocity), across(direction_of(path[contact - 1].velocity)))) > 0.01);
    tap(self, " ");
    assert_follows(self, &turn->paths.cue, 0);
    assert_follows(self, &turn->paths.object, 1);
    close_viewer(self);
}

TEST(keys_set_the_whole_strike_and_cannot_choose_a_miscue)
{
    viewer *self = open_viewer("pool");
    const cue_turn *turn = turn_of(self);
    double aim_before = turn->strike.aim;
    double power_before = power_of(turn);
    tap(self, "ArrowLeft");
    viewer_key_down(self, "ShiftLeft", false);
    tap(self, "ArrowRight");
    viewer_key_up(self, "ShiftLeft");
    tap(self, "ArrowDown");
    assert_within(turn->strike.aim - aim_before, 0.48 * DEGREE, 1e-12);
    assert_within(power_of(turn), power_before - 0.02, 1e-12);

    const char *held[] = {"w", "a", "e", "ArrowUp"};
    for (size_t i = 0; i < LENGTH(held); i++) {
        viewer_key_down(self, held[i], false);
    }
    run_frames(self, 200);
    viewer_release_keys(self);
    assert_true(turn->strike.side < -0.3 && turn->strike.top > 0.3);
    assert_exactly(turn->strike.elevation, STEEPEST_CUE);
    assert_exactly(power_of(turn), 1);
    assert_int_equal(carom_check_strike(self->line.world, &turn->strike), CAROM_OK);
    assert_true(screen_says(self, "miscue"));
    tap(self, "x");
    run_frames(self, 60);
    assert_exactly(fabs(turn->strike.side) + fabs(turn->strike.top) + turn->strike.elevation, 0);
    assert_false(viewer_is_lively(self));
    assert_exactly(carom_time(self->line.world), 0);
    close_viewer(self);
}

TEST(the_panel_sets_the_whole_strike_in_a_window_of_any_shape)
{
    const point sizes[] = {{1000, 760}, {390, 780}, {840, 390}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        viewer *self = open_viewer("pool");
        const cue_turn *turn = turn_of(self);
        self->size = sizes[i];
        assert_int_equal(viewer_camera(self).turned, sizes[i].x > sizes[i].y);
        panel_layout layout = layout_of(self);
        double aim_before = turn->strike.aim;
        press_on_screen(self, layout.tip.max);
        press_on_screen(self, (point){middle_of(layout.elevation).x, layout.elevation.min.y});
        press_on_screen(self, middle_of(layout.power));
        drag_on_screen(self, middle_of(layout.fine_aim), along(middle_of(layout.fine_aim), (point){-10, 0}, 1));
        carom_strike chosen = turn->strike;
        assert_true(chosen.side > 0.2 && chosen.top < -0.2 && chosen.elevation > 45 * DEGREE);
        assert_within(power_of(turn), 0.5, 1e-9);
        assert_within(chosen.aim - aim_before, 0.2 * DEGREE, 1e-12);
        press_on_screen(self, middle_of(layout.shoot));
        assert_int_equal(cue_tally_of(self)->shots, 1);
        assert_memory_equal(&LAST(self->line.edits).strike, &chosen, sizeof chosen);
        assert_true(width_of(toolbar_button(self, (command)(DO_GAME + CUE_HINT))) > 0);
        close_viewer(self);
    }
}

TEST(a_finger_aims_and_pulls_the_cue_and_can_take_the_pull_back)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    const cue_turn *turn = turn_of(self);
    camera view = viewer_camera(self);
    point target = to_screen(&view, (point){0.5, 1.5});
    viewer_touch(self, 7, POINTER_DOWN, target);
    viewer_touch(self, 8, POINTER_DOWN, to_screen(&view, (point){0.1, 0.5}));
    viewer_touch(self, 8, POINTER_UP, to_screen(&view, (point){0.1, 0.5}));
    viewer_touch(self, 7, POINTER_UP, target);
    assert_within(turn->strike.aim, 90 * DEGREE, 1e-12);

    point on_stick = to_screen(&view, (point){0.5, 0.25});
    point pulled = along(on_stick, direction_of(towards(target, on_stick)), 0.8 * FULL_PULL);
    double speed = turn->strike.speed;
    for (int attempt = 0; attempt < 3; attempt++) {
        assert_exactly(turn->strike.speed, speed);
        assert_int_equal(cue_tally_of(self)->shots, 0);
        viewer_touch(self, 9, POINTER_DOWN, on_stick);
        viewer_touch(self, 9, POINTER_MOVE, pulled);
        assert_within(power_of(turn), 0.8, 1e-9);
        viewer_touch(self, 9, attempt == 1 ? POINTER_CANCEL : POINTER_UP, attempt == 0 ? on_stick : pulled);
    }
    assert_int_equal(cue_tally_of(self)->shots, 1);
    assert_true(ball_of(self, 0).velocity.y > 1);
    close_viewer(self);
}

TEST(a_scratch_gives_ball_in_hand_and_undo_takes_it_all_back)
{
    viewer *self = open_viewer("{" POOL ", 'balls': [" CUE_AT("[0.3, 0.3]") ", {'position': [0.6, 1.2], " BALL "}]}");
    const cue_turn *turn = turn_of(self);
    uint64_t start = carom_hash(self->line.world);
    click_at(self, PRESS_TOOL, 0.1, 0.1);
    carom_strike scratch = turn->strike;
    shoot(self);
    assert_true(screen_says(self, "Ball in hand") && screen_says(self, "1 shot · 1 scratch"));

    /* Onto the other ball, and then past the cushion. */
    drag(self, PRESS_TOOL, turn->cue.position, (point){0.6, 1.19});
    assert_between(distance(ball_of(self, cue_tally_of(self)->cue).position, (point){0.6, 1.2}), 2 * 0.028575, 0.062);
    assert_exactly(ball_of(self, 1).position.y, 1.2);
    drag(self, PRESS_TOOL, turn->cue.position, (point){-0.08, 0.6});
    assert_within(ball_of(self, cue_tally_of(self)->cue).position.x, 0.029, 0.0004);
    shoot(self);
    assert_replays(self);

    tap_times(self, "z", 4);
    assert_int_equal(carom_hash(self->line.world), start);
    assert_int_equal(cue_tally_of(self)->shots + cue_tally_of(self)->scratches, 0);
    assert_memory_equal(&turn_of(self)->strike, &scratch, sizeof scratch);
    tap(self, "z");
    assert_true(screen_says(self, "Nothing to undo"));
    close_viewer(self);
}

TEST(the_ball_is_in_hand_only_on_request_after_a_fair_shot)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    const cue_turn *turn = turn_of(self);
    pot_the_lined_up_ball(self);
    assert_true(screen_says(self, "Potted. Next: the 8."));
    assert_false(cue_tally_of(self)->in_hand);
    press_in_toolbar(self, CUE_IN_HAND);
    click_at(self, PRESS_TOOL, 0.4, 1);
    assert_within(distance(ball_of(self, 0).position, (point){0.4, 1}), 0, 1e-12);
    tap(self, "b");
    tap_times(self, "ArrowRight", 2);
    tap(self, " ");
    assert_within(distance(ball_of(self, 0).position, (point){0.4, 1 + turn->cue.radius}), 0, 1e-12);
    assert_int_equal(cue_tally_of(self)->shots, 1);
    tap(self, "r");
    assert_int_equal(carom_ball_count(self->line.world), 3);
    assert_int_equal(cue_tally_of(self)->potted_count, 0);
    close_viewer(self);
}

TEST(a_ball_that_goes_down_out_of_turn_comes_back)
{
    const char *scenes[] = {LINED_UP("pool", "8", "3"), LINED_UP("nine-ball", "9", "3"),
                            LINED_UP("snooker", "pink", "red 1")};
    const char *reasons[] = {"The 8 went down early", "The 9 went down early", "The pink was out of turn"};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        viewer *self = open_viewer(scenes[i]);
        pot_the_lined_up_ball(self);
        assert_true(screen_says(self, reasons[i]));
        assert_within(distance(ball_of(self, 3).position, (point){0.2, 0.2}), 0, 0.07);
        assert_int_equal(cue_tally_of(self)->potted_count, 0);
        assert_int_equal(cue_tally_of(self)->points, 0);
        assert_replays(self);
        close_viewer(self);
    }
}

/* Two balls roll into a pocket, the near one first. */
#define DOUBLE_POT(game, near, far)                                                                                  \
    "{'game': '" game "', 'table': {}, 'bounds': {'min': [0, 0], 'max': [2, 1]}, 'walls': [{'type': 'circle', "      \
    "'center': [1.6, 0.5], 'radius': 0.06, 'pocket': true}], 'balls': [" CUE_AT(                                     \
        "[0.2, 0.2]") ", {'name': '" near "', 'position': [1.4, 0.5], 'velocity': [1, 0], " BALL "}, {'name': '" far \
                      "', 'position': [1.2, 0.5], 'velocity': [1, 0], " BALL "}]}"

TEST(the_closing_ball_stays_down_if_it_drops_after_the_others)
{
    const struct {
        const char *scene;
        bool is_cleared;
    } cases[] = {{DOUBLE_POT("pool", "3", "8"), true},
                 {DOUBLE_POT("nine-ball", "8", "9"), true},
                 {DOUBLE_POT("pool", "8", "3"), false},
                 {DOUBLE_POT("nine-ball", "9", "8"), false},
                 {DOUBLE_POT("snooker", "pink", "black"), false}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        viewer *self = open_viewer(cases[i].scene);
        wait_for_turn(self);
        assert_int_equal(cue_tally_of(self)->shot.facts.pocketed, 2);
        assert_int_equal(turn_of(self)->is_over, cases[i].is_cleared);
        assert_int_equal(carom_ball_count(self->line.world), cases[i].is_cleared ? 1 : 2);
        close_viewer(self);
    }
}

TEST(snooker_scores_a_red_and_the_black_twice)
{
    viewer *self = open_viewer(LINED_UP("snooker", "red 1", "black"));
    play_hints(self, 3);
    assert_true(screen_says(self, "15 points · 3 shots") && screen_says(self, "Cleared"));
    close_viewer(self);
}

TEST(a_rewind_and_a_replay_give_the_cue_tally_of_their_time)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    pot_the_lined_up_ball(self);
    double potted_at = cue_tally_of(self)->last_pot_time;
    shoot(self);
    carom_world *recording = NULL;
    double duration = 0;
    assert_int_equal(timeline_record(&self->line, &recording, &duration), CAROM_OK);
    cue_tally played = *cue_tally_of(self);
    for (int before = 0; before < 2; before++) {
        viewer_rewind(self, potted_at + (before ? -0.01 : 0.01));
        tap(self, "");
        assert_int_equal(cue_tally_of(self)->shots, 1);
        assert_int_equal(cue_tally_of(self)->potted_count, !before);
    }

    carom_scene_info info = carom_scene_info_defaults();
    info.game = "pool";
    assert_int_equal(viewer_show(self, recording, &info, false), CAROM_OK);
    tap(self, "h");
    assert_false(hint_is_searching(&turn_of(self)->search));
    wait_for_turn(self);
    assert_int_equal(cue_tally_of(self)->shots, 2);
    assert_int_equal(cue_tally_of(self)->potted_count, played.potted_count);
    assert_exactly(cue_tally_of(self)->last_pot_time, played.last_pot_time);
    close_viewer(self);
}

TEST(input_takes_effect_at_its_own_time_within_a_frame)
{
    viewer *self = open_viewer("pool");
    tap(self, " ");
    run_frames(self, 6);
    viewer_catch_up(self, 0.004);
    assert_within(carom_time(self->line.world), 0.104, 1e-12);
    viewer_catch_up(self, 0.003);
    run_frames(self, 1);
    assert_within(carom_time(self->line.world), 7.0 / 60, 1e-12);
    close_viewer(self);
}

TEST(a_game_has_its_own_help_and_no_sandbox)
{
    viewer *self = open_viewer("pool");
    tap(self, "g");
    click_at(self, PRESS_ERASE, ball_of(self, 1).position.x, ball_of(self, 1).position.y);
    assert_int_equal(self->line.edits.count, 0);
    tap(self, "?");
    assert_true(screen_says(self, "Find a good shot") && screen_says(self, "Pause or play"));
    assert_false(screen_says(self, "Gravity"));
    close_viewer(self);
}

TEST(a_scene_that_does_not_suit_its_game_says_so)
{
    const char *cases[][2] = {
        {"{'game': 'pool', 'balls': [" CUE_AT("[0.5, 0.5]") "]}", "needs a scene with a \"table\""},
        {"{'game': 'pool', 'table': {}}", "needs a ball named \"cue\""},
        {"{'game': 'polo'}", "no game called \"polo\""},
        {"{'game': 'pool', 'table': {}, 'bounds': {'min': [0, 0], 'max': [2, 2]}, 'balls': [" CUE_AT(
             "[0.5, 0.5]") "],"
                           " 'spawn': [{'count': 70, 'radius': 0.02}]}",
         "at most 64 balls"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        viewer *self = open_viewer(cases[i][0]);
        tap(self, "h");
        run_frames(self, 2);
        assert_true(screen_says(self, cases[i][1]));
        tap(self, "b");
        tap(self, " ");
        run_frames(self, 2);
        close_viewer(self);
    }
}

TEST(a_shot_can_be_timed_past_a_windmill)
{
    viewer *self =
        open_viewer("{'game': 'minigolf', 'table': {}, 'bounds': {'min': [0, 0], 'max': [2, 1]}, 'balls': [" CUE_AT(
            "[0.3, 0.5]") "],"
                          " 'walls': [{'type': 'segment', 'from': [1, 0.3], 'to': [1, 0.7], 'spin': 1}, {'type': "
                          "'circle', 'center': [1.7, 0.5], 'radius': 0.06, 'pocket': true}]}");
    run_frames(self, 30);
    assert_true(turn_of(self)->is_ready);
    ask_hint(self);
    run_frames(self, 30);
    assert_within(carom_time(self->line.world), 0.5, 1e-9);
    tap(self, "ArrowLeft");
    run_frames(self, 30);
    assert_within(carom_time(self->line.world), 1, 1e-9);
    ask_hint(self);
    shoot(self);
    assert_true(screen_says(self, "Holed in 1 shot."));
    assert_replays(self);
    close_viewer(self);
}

static double draw_share(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / (double)(1ULL << 53);
}

static void act_at_random(viewer *self, uint64_t *seed)
{
    static const char *const keys[] = {" ",         " ",      " ",       " ",         "b", "z", "y", "r",
                                       "h",         "w",      "a",       "e",         "k", "j", "n", ".",
                                       "Backspace", "Escape", "ArrowUp", "ArrowLeft", "+", "f", "p"};
    double choice = draw_share(seed);
    const char *key = keys[(size_t)(draw_share(seed) * 1000) % LENGTH(keys)];
    point place = {draw_share(seed), draw_share(seed)};
    place = (point){place.x * self->size.x, place.y * (self->size.y - TOOLBAR_HEIGHT)};
    if (choice < 0.45) {
        viewer_key_down(self, key, false);
    } else if (choice < 0.7) {
        viewer_release_keys(self);
    } else if (choice < 0.98) {
        viewer_touch(self, 0, (pointer_phase)(4 * draw_share(seed)), place);
    } else {
        self->size = (point){1 + 1.5 * place.x, 500 * draw_share(seed) + 60};
    }
}

TEST(random_input_gives_no_error_and_replays)
{
    const char *scenes[] = {"pool", "snooker", "minigolf", "carrom"};
    for (uint64_t i = 0; i < LENGTH(scenes); i++) {
        viewer *self = open_viewer(scenes[i]);
        uint64_t seed = i;
        int most_shots = 0;
        for (int round = 0; round < 500; round++) {
            act_at_random(self, &seed);
            viewer_update(self, 0.02);
            run_frames(self, hint_is_searching(&turn_of(self)->search) ? 0 : 10);
            assert_false(self->message_is_error);
            assert_true(round % 10 || !screen_says(self, "nan"));
            most_shots = cue_tally_of(self)->shots > most_shots ? cue_tally_of(self)->shots : most_shots;
        }
        assert_true(most_shots > 0);
        assert_replays(self);
        close_viewer(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hints_break_and_clear_a_rack_and_the_record_replays),
        cmocka_unit_test(hints_score_in_every_other_game),
        cmocka_unit_test(a_hint_for_an_easy_ball_survives_every_error),
        cmocka_unit_test(the_aim_line_curves_and_is_what_then_happens),
        cmocka_unit_test(keys_set_the_whole_strike_and_cannot_choose_a_miscue),
        cmocka_unit_test(the_panel_sets_the_whole_strike_in_a_window_of_any_shape),
        cmocka_unit_test(a_finger_aims_and_pulls_the_cue_and_can_take_the_pull_back),
        cmocka_unit_test(a_scratch_gives_ball_in_hand_and_undo_takes_it_all_back),
        cmocka_unit_test(the_ball_is_in_hand_only_on_request_after_a_fair_shot),
        cmocka_unit_test(a_ball_that_goes_down_out_of_turn_comes_back),
        cmocka_unit_test(the_closing_ball_stays_down_if_it_drops_after_the_others),
        cmocka_unit_test(snooker_scores_a_red_and_the_black_twice),
        cmocka_unit_test(a_rewind_and_a_replay_give_the_cue_tally_of_their_time),
        cmocka_unit_test(input_takes_effect_at_its_own_time_within_a_frame),
        cmocka_unit_test(a_game_has_its_own_help_and_no_sandbox),
        cmocka_unit_test(a_scene_that_does_not_suit_its_game_says_so),
        cmocka_unit_test(a_shot_can_be_timed_past_a_windmill),
        cmocka_unit_test(random_input_gives_no_error_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
