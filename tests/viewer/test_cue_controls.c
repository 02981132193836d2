/* The controls of the cue games do what they say, and the advice says what is so. */
#include "cue_player.h"

#include <string.h>

static void press_big_button(viewer *self)
{
    press_on_screen(self, middle_of(layout_of(self).shoot));
}

static void press_space(viewer *self)
{
    tap(self, " ");
}

static void press_enter(viewer *self)
{
    tap(self, "Enter");
}

TEST(presses_that_were_meant_to_hurry_neither_shoot_nor_start_again)
{
    void (*const presses[])(viewer *) = {press_big_button, press_space, press_enter};
    for (size_t i = 0; i < 2 * LENGTH(presses); i++) {
        bool wins = i % 2;
        viewer *self = open_viewer(wins ? LAST_BALL : LINED_UP("pool", "3", "8"));
        line_up_the_pot(self);
        for (int count = 0; count < 20; count++) {
            presses[i / 2](self);
            run_frames(self, 20);
        }
        assert_true(wins ? turn_of(self)->is_over : turn_of(self)->is_ready);
        assert_int_equal(cue_tally_of(self)->shots, 1);
        wait_for_turn(self);
        presses[i / 2](self);
        assert_int_equal(cue_tally_of(self)->shots, !wins ? 2 : presses[i / 2] == press_big_button ? 0 : 1);
        close_viewer(self);
    }
}

TEST(hurry_stays_hurry_for_as_long_as_it_is_held)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    tap(self, " ");
    viewer_touch(self, 1, POINTER_DOWN, middle_of(layout_of(self).shoot));
    wait_for_turn(self);
    assert_true(screen_says(self, "Hurry"));
    viewer_touch(self, 1, POINTER_UP, middle_of(layout_of(self).shoot));
    press_big_button(self);
    assert_true(screen_says(self, "Shoot"));
    assert_int_equal(cue_tally_of(self)->shots, 1);
    tap(self, "ArrowLeft");
    press_big_button(self);
    assert_int_equal(cue_tally_of(self)->shots, 2);
    close_viewer(self);
}

TEST(a_double_press_of_place_or_again_does_not_shoot)
{
    viewer *self = open_viewer(LAST_BALL);
    tap(self, "b");
    press_big_button(self);
    press_big_button(self);
    assert_int_equal(cue_tally_of(self)->shots, 0);
    pot_the_lined_up_ball(self);
    press_big_button(self);
    press_big_button(self);
    assert_true(turn_of(self)->is_ready);
    assert_int_equal(cue_tally_of(self)->shots, 0);
    close_viewer(self);
}

TEST(a_hint_lasts_only_as_long_as_its_strike)
{
    const char *keys[] = {"ArrowLeft", "ArrowUp", "a", "w", "e", "b"};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
        ask_hint(self);
        assert_true(screen_says(self, "Hint: this"));
        tap(self, keys[i]);
        assert_false(screen_says(self, "Hint: this"));
        close_viewer(self);
    }
}

TEST(a_search_does_not_overrule_an_aim_that_is_taken_meanwhile)
{
    viewer *self = open_viewer("pool");
    tap(self, "h");
    assert_true(screen_says(self, "Looking for a shot"));
    tap(self, "ArrowLeft");
    run_frames(self, 1);
    assert_int_equal(turn_of(self)->search.stage, HINT_NONE);
    assert_false(screen_says(self, "Looking for a shot"));
    close_viewer(self);
}

TEST(the_warning_of_a_miscue_goes_when_the_tip_comes_back)
{
    viewer *self = open_viewer("pool");
    tap_times(self, "w", 20);
    assert_true(screen_says(self, "miscue"));
    tap(self, "s");
    assert_false(screen_says(self, "miscue"));
    close_viewer(self);
}

TEST(the_ball_in_hand_does_not_follow_the_mouse_and_escape_puts_it_back)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    press_in_toolbar(self, CUE_IN_HAND);
    point_at(self, 0.9, 1);
    press_big_button(self);
    assert_false(turn_of(self)->is_placing);

    tap(self, "b");
    tap_times(self, "ArrowRight", 3);
    tap(self, "Escape");
    assert_false(turn_of(self)->is_placing);

    point_at(self, 0.5, 0.5);
    viewer_pointer_down(self, PRESS_TOOL);
    point_at(self, 0.7, 0.7);
    assert_true(turn_of(self)->is_placing);
    tap(self, "Escape");
    viewer_pointer_up(self);

    click_at(self, PRESS_TOOL, 0.51, 0.5);
    assert_false(turn_of(self)->is_placing);
    assert_int_equal(self->line.edits.count, 0);

    tap(self, "?");
    tap(self, "Escape");
    assert_false(self->showing_help);
    close_viewer(self);
}

TEST(a_drag_from_the_stick_shoots_only_if_it_goes_along_it)
{
    /* In points to the side of the stick and back along it. */
    const struct {
        point first, last;
        bool shoots, aims;
    } drags[] = {{{3, 20}, {12, 90}, true, false},
                 {{20, 12}, {60, 40}, false, true},
                 {{20, 0}, {0, 90}, false, true},
                 {{0, 20}, {70, 40}, false, false},
                 {{0, 5}, {0, 10}, false, false}};
    for (size_t i = 0; i < LENGTH(drags); i++) {
        viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
        self->size = (point){390, 780};
        click_at(self, PRESS_TOOL, 0.5, 1.5);
        camera view = viewer_camera(self);
        point start = along(to_screen(&view, (point){0.5, 0.3}), (point){8, 0}, 1);
        viewer_touch(self, 1, POINTER_DOWN, start);
        viewer_touch(self, 1, POINTER_MOVE, along(start, drags[i].first, 1));
        viewer_touch(self, 1, POINTER_UP, along(start, drags[i].last, 1));
        assert_int_equal(cue_tally_of(self)->shots, drags[i].shoots);
        assert_int_equal(fabs(turn_of(self)->strike.aim - 90 * DEGREE) > DEGREE, drags[i].aims);
        close_viewer(self);
    }
}

TEST(a_player_with_fingers_hears_nothing_of_clicks_or_keys)
{
    viewer *self = open_viewer(LAST_BALL);
    assert_string_equal(cue_description(self),
                        "0 shots. Pot them all, the 8 last. Click to aim, then pull the cue back "
                        "and let go. Aim 225.00°, power 95%.");
    self->speaks_of_touch = true;
    assert_non_null(strstr(cue_description(self), "Tap to aim"));
    tap(self, "b");
    assert_string_equal(cue_description(self), "0 shots. Ball in hand: tap where you want it, or drag it there.");
    tap(self, "b");
    line_up_the_pot(self);
    tap(self, " ");
    assert_string_equal(cue_description(self), "1 shot. The balls are moving.");
    wait_for_turn(self);
    assert_string_equal(cue_description(self),
                        "1 shot. Best 1. Cleared in 1 shot. Again starts a new game, and Undo takes a shot back.");
    close_viewer(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presses_that_were_meant_to_hurry_neither_shoot_nor_start_again),
        cmocka_unit_test(hurry_stays_hurry_for_as_long_as_it_is_held),
        cmocka_unit_test(a_double_press_of_place_or_again_does_not_shoot),
        cmocka_unit_test(a_hint_lasts_only_as_long_as_its_strike),
        cmocka_unit_test(a_search_does_not_overrule_an_aim_that_is_taken_meanwhile),
        cmocka_unit_test(the_warning_of_a_miscue_goes_when_the_tip_comes_back),
        cmocka_unit_test(the_ball_in_hand_does_not_follow_the_mouse_and_escape_puts_it_back),
        cmocka_unit_test(a_drag_from_the_stick_shoots_only_if_it_goes_along_it),
        cmocka_unit_test(a_player_with_fingers_hears_nothing_of_clicks_or_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
