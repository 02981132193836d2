#include "player.h"

#include "draw/text.h"
#include "viewer/layout.h"
#include "viewer/toolbar.h"

#include <stdio.h>
#include <string.h>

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
    self->size.x = 1100; /* which has room for every button */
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

/* The canvas on two upright phones, on two that lie on their sides, and on desktops. */
static const point SCREENS[] = {{390, 796}, {320, 520}, {680, 320}, {508, 320}, {716, 552}, {1400, 900}};

static bool is_inside(rect inner, rect outer)
{
    return contains(padded(outer, 0.01), inner.min) && contains(padded(outer, 0.01), inner.max);
}

static void assert_in_reach(const viewer *self, command which)
{
    rect place = toolbar_button(self, which);
    assert_true(width_of(place) >= 33 && height_of(place) >= 44 && is_inside(place, viewer_toolbar_area(self)));
    assert_int_equal(toolbar_command_at(self, middle_of(place)), which);
}

static void touch_button(viewer *self, command which)
{
    point place = middle_of(toolbar_button(self, which));
    viewer_touch(self, 1, POINTER_DOWN, place);
    viewer_touch(self, 1, POINTER_UP, place);
}

/* The last line of text on the screen that holds these words. */
static draw_item text_with(viewer *self, const char *words)
{
    draw_list list = {0};
    draw_screen(&list, self);
    draw_item found = {0};
    for (const draw_item *item = list.items.items; item < list.items.items + list.items.count; item++) {
        found = item->kind == ITEM_TEXT && strstr(list.letters.items + item->first, words) ? *item : found;
    }
    list_free(&list);
    assert_int_not_equal(found.count, 0);
    return found;
}

TEST(every_needed_button_is_in_reach_and_stays_where_it_is)
{
    const command needed[] = {DO_SELECT_TOOL, DO_BALL_TOOL, DO_WALL_TOOL, DO_ARC_TOOL, DO_PEG_TOOL, DO_ERASE_TOOL,
                              DO_UNDO,        DO_REDO,      DO_CLEAR,     DO_RESET,    DO_REWIND,   DO_PAUSE,
                              DO_STEP,        DO_NEXT_HIT,  DO_SLOWER,    DO_FASTER};
    const command more[] = {DO_ZONE_TOOL, DO_ROPE_TOOL, DO_ATTRACTOR_TOOL, DO_SNAP};
    for (size_t i = 0; i < 2 * LENGTH(SCREENS); i++) {
        viewer *self = open_viewer(ONE_BALL);
        self->size = SCREENS[i / 2];
        self->speaks_of_touch = i % 2;
        rect places[LENGTH(needed)];
        for (size_t k = 0; k < LENGTH(needed); k++) {
            assert_in_reach(self, needed[k]);
            places[k] = toolbar_button(self, needed[k]);
        }
        for (size_t k = 0; k < LENGTH(needed); k++) {
            rect place = toolbar_button(self, needed[k]);
            assert_memory_equal(&place, &places[k], sizeof place);
            touch_button(self, needed[k]);
        }
        if (width_of(toolbar_button(self, DO_MORE_TOOLS)) > 0) {
            assert_in_reach(self, DO_MORE_TOOLS);
            touch_button(self, DO_MORE_TOOLS);
        }
        for (size_t k = 0; k < LENGTH(more); k++) {
            assert_in_reach(self, more[k]);
            touch_button(self, more[k]);
            assert_true(more[k] == DO_SNAP || command_is_on(self, more[k]));
        }
        close_viewer(self);
    }
}

TEST(the_buttons_of_a_game_and_of_its_replay_are_in_reach)
{
    const char *const games[] = {"pool", "pinball"};
    for (size_t i = 0; i < LENGTH(games); i++) {
        viewer *self = open_viewer(games[i]);
        for (size_t k = 0; k < LENGTH(SCREENS); k++) {
            self->size = SCREENS[k];
            assert_in_reach(self, DO_PAUSE);
            for (command which = DO_GAME; which < commands_end(self); which++) {
                if (control_of(self, which)->button) {
                    assert_in_reach(self, which);
                }
            }
            self->replay.purpose = REPLAY_WATCHING;
            assert_in_reach(self, DO_TAKE_OVER);
            assert_in_reach(self, DO_PAUSE);
            assert_in_reach(self, DO_FASTER);
            self->replay.purpose = REPLAY_NONE;
        }
        close_viewer(self);
    }
}

TEST(undo_and_redo_are_dim_when_they_would_do_nothing)
{
    viewer *self = open_viewer(ONE_BALL);
    color live = text_with(self, "Step").paint;
    assert_true(text_with(self, "Undo").paint != live && text_with(self, "Redo").paint != live);
    click_at(self, PRESS_TOOL, 60, 30);
    assert_true(text_with(self, "Undo").paint == live && text_with(self, "Redo").paint != live);
    touch_button(self, DO_UNDO);
    assert_true(text_with(self, "Undo").paint != live && text_with(self, "Redo").paint == live);
    close_viewer(self);
}

TEST(only_a_mouse_is_told_of_keys)
{
    viewer *self = open_viewer(ONE_BALL);
    point place = middle_of(toolbar_button(self, DO_PAUSE));
    viewer_pointer_move(self, place);
    assert_true(screen_says(self, "(Space)"));
    viewer_touch(self, 1, POINTER_DOWN, (point){1, 1});
    viewer_touch(self, 1, POINTER_MOVE, place);
    assert_false(screen_says(self, "(Space)"));
    close_viewer(self);
}

TEST(descriptions_and_plots_are_whole_and_messages_keep_off_the_stage)
{
    for (size_t i = 0; i < LENGTH(SCREENS); i++) {
        viewer *self = open_viewer("{" BOX ", 'description': 'A heavy ball runs into a light one that is at rest, and "
                                   "both go on in the same direction, the light one much the faster.'}");
        self->size = SCREENS[i];
        double stage_top = viewer_camera(self).viewport.min.y;
        assert_true(text_with(self, "faster.").text.place.y < stage_top);
        tap(self, "z");
        assert_true(text_with(self, "Nothing to undo").text.place.y < stage_top);
        tap(self, "p");
        assert_true(screen_says(self, "Energy") && screen_says(self, "Momentum") && screen_says(self, "Speeds"));
        assert_false(touches(padded(viewer_plots_area(self), -1), viewer_camera(self).viewport));
        close_viewer(self);
    }
}

TEST(the_signs_of_a_hit_follow_its_arrows_whichever_ball_is_listed_first)
{
    const struct {
        const char *start, *velocity, *change;
    } cases[] = {{"40, 40", "4, 0", "4 → 2"},
                 {"60, 40", "-4, 0", "-4 → -2"},
                 {"50, 30", "0, 4", "4 → 2"},
                 {"50, 50", "0, -4", "-4 → -2"}};
    for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
        const char *resting = "{'position': [50, 40], 'radius': 3, 'mass': 1}";
        phrase moving = phrase_of("{'position': [%s], 'velocity': [%s], 'radius': 3, 'mass': 3}", cases[i / 2].start,
                                  cases[i / 2].velocity);
        char scene[400];
        snprintf(scene, sizeof scene, "{" BOX ", 'balls': [%s, %s]}", i % 2 ? resting : moving.text,
                 i % 2 ? moving.text : resting);
        viewer *self = open_viewer(scene);
        tap(self, "n");
        assert_int_equal(text_with(self, cases[i / 2].change).count, strlen(cases[i / 2].change));
        close_viewer(self);
    }
}

TEST(room_that_is_lent_leaves_the_picked_ball_in_sight_and_the_toolbar_in_place)
{
    viewer *self = open_viewer(ONE_BALL);
    self->size = SCREENS[0];
    rect button = toolbar_button(self, DO_PAUSE);
    viewer_zoom(self, middle_of(viewer_camera(self).viewport), 2.3);
    tap(self, "a");
    tap(self, "b");
    click_at(self, PRESS_TOOL, 50, 6);
    click_at(self, PRESS_TOOL, 50, 6);
    viewer_lend_room(self, (point){0, 290});
    camera view = viewer_camera(self);
    assert_true(contains(view.viewport, to_screen(&view, ball_of(self, 1).position)));
    assert_exactly(view.viewport.max.y, viewer_toolbar_area(self).min.y - 290);
    assert_exactly(distance(toolbar_button(self, DO_PAUSE).min, button.min), 0);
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
        cmocka_unit_test(every_needed_button_is_in_reach_and_stays_where_it_is),
        cmocka_unit_test(the_buttons_of_a_game_and_of_its_replay_are_in_reach),
        cmocka_unit_test(undo_and_redo_are_dim_when_they_would_do_nothing),
        cmocka_unit_test(only_a_mouse_is_told_of_keys),
        cmocka_unit_test(descriptions_and_plots_are_whole_and_messages_keep_off_the_stage),
        cmocka_unit_test(the_signs_of_a_hit_follow_its_arrows_whichever_ball_is_listed_first),
        cmocka_unit_test(room_that_is_lent_leaves_the_picked_ball_in_sight_and_the_toolbar_in_place),
        cmocka_unit_test(the_help_lists_every_key_and_no_key_has_two_meanings),
        cmocka_unit_test(a_window_of_any_size_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
