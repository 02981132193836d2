#include "player.h"

#include "viewer/toolbar.h"

#define BOX "'bounds': {'min': [0, 0], 'max': [100, 80]}"
#define ONE_BALL "{" BOX ", 'balls': [{'position': [20, 40], 'radius': 3, 'mass': 2}]}"

TEST(a_click_adds_a_ball_like_the_others)
{
    viewer *self = open_viewer(ONE_BALL);
    click_at(self, PRESS_TOOL, 60, 30);
    carom_ball_def ball = ball_of(self, 1);
    assert_within(distance(ball.position, (point){60, 30}), 0, 1e-9);
    assert_true(ball.radius == 3 && ball.mass == 2 && length_of(ball.velocity) == 0);

    click_at(self, PRESS_TOOL, 20, 41);
    click_at(self, PRESS_TOOL, -4, 41);
    assert_int_equal(self->line.edits.count, 1);

    tap(self, "]");
    click_at(self, PRESS_TOOL, 80, 60);
    ball = ball_of(self, 2);
    assert_true(ball.radius > 3);
    assert_within(ball.mass / (ball.radius * ball.radius), 2.0 / 9, 1e-12);
    close_viewer(self);
}

TEST(a_drag_flings_the_ball_under_it_or_a_new_one)
{
    viewer *self = open_viewer(ONE_BALL);
    drag(self, PRESS_TOOL, (point){21, 41}, (point){40, 50});
    assert_within(distance(ball_of(self, 0).velocity, times((point){20, 10}, 1 / FLING_SECONDS)), 0, 1e-9);
    drag(self, PRESS_TOOL, (point){70, 20}, (point){70, 10});
    assert_within(distance(ball_of(self, 1).velocity, (point){0, -10 / FLING_SECONDS}), 0, 1e-9);

    point_at(self, 50, 70);
    viewer_pointer_down(self, PRESS_TOOL);
    tap(self, "Escape");
    viewer_pointer_up(self);
    assert_int_equal(carom_ball_count(self->line.world), 2);
    close_viewer(self);
}

TEST(time_holds_while_aiming_and_the_aim_line_comes_true)
{
    viewer *self = open_viewer("crowd");
    tap(self, "n");
    tap(self, " ");
    point start = ball_of(self, 20).position;
    point_at(self, start.x, start.y);
    viewer_pointer_down(self, PRESS_TOOL);
    double time = carom_time(self->line.world);
    point_at(self, 400, 250);
    run_frames(self, 10);
    assert_true(screen_says(self, "Crowd"));
    assert_exactly(carom_time(self->line.world), time);

    const aim_line *line = &self->drag.line;
    viewer_pointer_up(self);
    size_t ball_hits = 0;
    for (size_t i = 0; i < line->count; i++) {
        ball_hits += line->path[i].event == CAROM_EVENT_BALL;
        if (!line->path[i].event) {
            assert_int_equal(carom_advance_to(self->line.world, line->path[i].time), CAROM_OK);
            assert_exactly(distance(ball_of(self, 20).position, line->path[i].position), 0);
        }
    }
    assert_true(ball_hits > 0);
    close_viewer(self);
}

TEST(a_drawn_wall_stops_balls_and_can_be_erased)
{
    viewer *self = open_viewer(ONE_BALL);
    drag(self, PRESS_WALL, (point){50, 10}, (point){50, 70});
    drag(self, PRESS_TOOL, (point){20, 40}, (point){40, 40});
    run_frames(self, 45);
    assert_true(ball_of(self, 0).velocity.x < 0 && ball_of(self, 0).position.x < 50);

    click_at(self, PRESS_ERASE, 50.2, 60);
    assert_int_equal(carom_wall_count(self->line.world), 0);
    point_at(self, ball_of(self, 0).position.x, 40);
    tap(self, "Delete");
    assert_int_equal(carom_ball_count(self->line.world), 0);
    assert_replays(self);
    close_viewer(self);
}

TEST(an_edit_that_fails_is_explained_and_not_kept)
{
    viewer *self = open_viewer("{" BOX ", 'on_overlap': 'error', 'balls': [{'position': [20, 40], 'radius': 3}]}");
    click_at(self, PRESS_TOOL, 25, 40);
    assert_int_equal(self->line.edits.count, 0);
    assert_true(self->message_is_error && screen_says(self, "overlap"));
    close_viewer(self);
}

TEST(zoom_and_pan_keep_the_place_under_the_pointer)
{
    viewer *self = open_viewer(ONE_BALL);
    camera fitted = viewer_camera(self);
    point_at(self, 20, 40);
    viewer_zoom(self, self->pointer, 3);
    viewer_pointer_down(self, PRESS_PAN);
    viewer_pointer_move(self, (point){700, 200});
    viewer_pointer_up(self);
    camera view = viewer_camera(self);
    assert_within(view.scale, 3 * fitted.scale, 1e-9);
    assert_within(distance(to_screen(&view, (point){20, 40}), (point){700, 200}), 0, 1e-9);

    tap(self, "f");
    self->size = (point){500, 900};
    view = viewer_camera(self);
    rect box = rect_to_screen(&view, self->label.subject);
    assert_true(contains(view.viewport, box.min) && contains(view.viewport, box.max) && width_of(box) > 450);
    close_viewer(self);
}

TEST(buttons_do_what_their_keys_do)
{
    viewer *self = open_viewer(ONE_BALL);
    const command pressed[] = {DO_PAUSE, DO_WALL_TOOL, DO_PLOTS, DO_SLOWER, DO_NEXT_SCENE};
    for (size_t i = 0; i < LENGTH(pressed); i++) {
        viewer_pointer_move(self, middle_of(toolbar_button(self, pressed[i])));
        viewer_pointer_down(self, PRESS_TOOL);
        viewer_pointer_up(self);
    }
    assert_true(self->moving == MOTION_PAUSED && self->in_hand == TOOL_WALL && self->rate == 0.5);
    assert_int_equal(self->requests, REQUEST_NEXT_SCENE);
    assert_true(screen_says(self, "Maxwell"));
    assert_int_equal(self->line.edits.count, 0);
    close_viewer(self);
}

TEST(the_help_lists_every_key_and_no_key_has_two_meanings)
{
    viewer *self = open_viewer(ONE_BALL);
    assert_false(screen_says(self, control_of(self, DO_FIT)->help));
    tap(self, "?");
    for (command which = 0; which < COMMAND_COUNT; which++) {
        assert_true(screen_says(self, control_of(self, which)->help) == (which != DO_TAKE_OVER));
        for (command other = 0; other < COMMAND_COUNT; other++) {
            assert_string_not_equal(control_of(self, which)->key, other == which ? "" : control_of(self, other)->key);
            assert_string_not_equal(control_of(self, which)->key,
                                    control_of(self, other)->other_key ? control_of(self, other)->other_key : "");
        }
    }
    close_viewer(self);
}

TEST(a_window_of_any_size_can_be_drawn)
{
    viewer *self = open_viewer("spinner");
    tap(self, "p");
    tap(self, "n");
    const point sizes[] = {{0, 0}, {1, 900}, {900, 1}, {130, 130}, {8000, 5000}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        self->size = sizes[i];
        viewer_zoom(self, (point){60, 60}, i % 2 ? 1e9 : 1e-9);
        assert_false(screen_says(self, "nan"));
    }
    close_viewer(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_adds_a_ball_like_the_others),
        cmocka_unit_test(a_drag_flings_the_ball_under_it_or_a_new_one),
        cmocka_unit_test(time_holds_while_aiming_and_the_aim_line_comes_true),
        cmocka_unit_test(a_drawn_wall_stops_balls_and_can_be_erased),
        cmocka_unit_test(an_edit_that_fails_is_explained_and_not_kept),
        cmocka_unit_test(zoom_and_pan_keep_the_place_under_the_pointer),
        cmocka_unit_test(buttons_do_what_their_keys_do),
        cmocka_unit_test(the_help_lists_every_key_and_no_key_has_two_meanings),
        cmocka_unit_test(a_window_of_any_size_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
