/* Jump shots, and the cue that rises to fit, through the same input as a window gives. */
#include "cue_player.h"
#include "shelf.h"

#include "viewer/editing.h"
#include "viewer/inspector.h"

#include <string.h>

#define BALL_AT(name, place) "{'name': '" name "', 'position': " place ", " BALL "}"

/* The 1 hides the 2 from the cue ball, which is close to the left rail. */
#define HIDDEN \
    "{" POOL ", 'balls': [" CUE_AT("[0.1, 0.5]") ", " BALL_AT("1", "[0.1, 0.7]") ", " BALL_AT("2", "[0.1, 1.7]") "]}"

static carom_strike last_strike(const viewer *self)
{
    size_t index = self->line.edits.count - 1;
    while (self->line.edits.items[index].action.type != CAROM_ACTION_STRIKE) {
        index--;
    }
    return self->line.edits.items[index].strike;
}

static void set_up_jump(viewer *self, double power)
{
    panel_layout layout = layout_of(self);
    press_on_screen(self, along(elevation_hub(&layout), heading(HALF_TURN + 45 * DEGREE), 30));
    set_power(turn_of(self), power);
    run_frames(self, 1);
}

TEST(a_raised_cue_jumps_the_ball_in_the_way_as_the_aim_line_said)
{
    viewer *self = open_viewer(HIDDEN);
    set_up_jump(self, 0.58);
    assert_true(screen_says(self, "Raise 45°"));
    const ball_path *path = &turn_of(self)->paths.cue;
    size_t first = 0;
    while (!path->points[first].event || path->points[first].time == 0) {
        assert_true(++first < path->count);
    }
    assert_int_equal(path->points[first].event, CAROM_EVENT_LAND);
    assert_true(path->points[first].position.y > 0.76);
    shoot(self);
    assert_int_equal(cue_tally_of(self)->shot.facts.first_ball, 2);
    assert_replays(self);
    tap(self, "z");
    assert_true(screen_says(self, "Raise 45°"));
    close_viewer(self);
}

TEST(a_shot_off_the_table_is_foretold_and_the_ball_comes_back_on_the_cloth)
{
    viewer *self = open_viewer(HIDDEN);
    set_up_jump(self, 1);
    assert_true(screen_says(self, "This shot would send a ball off the table."));
    shoot(self);
    assert_int_equal(cue_tally_of(self)->scratches, 1);
    assert_exactly(turn_of(self)->cue.height + fabs(turn_of(self)->cue.vertical_speed), 0);
    assert_replays(self);
    close_viewer(self);
}

TEST(the_cue_rises_over_a_rail_and_comes_down_with_another_aim)
{
    viewer *self = open_viewer(HIDDEN);
    cue_turn *turn = turn_of(self);
    click_at(self, PRESS_TOOL, 0.6, 0.5);
    set_power(turn, 0.3);
    run_frames(self, 1);
    double least = 0;
    assert_int_equal(carom_least_elevation(self->line.world, 0, &turn->strike, &least), CAROM_OK);
    assert_true(least > 10 * DEGREE && screen_says(self, "to fit. A higher tip needs less."));
    shoot(self);
    assert_exactly(last_strike(self).elevation, least);

    tap(self, "z");
    click_at(self, PRESS_TOOL, 0.1, 1);
    run_frames(self, 1);
    assert_between(played_strike(turn_of(self)).elevation, 0, 5 * DEGREE);
    assert_false(screen_says(self, "to fit"));
    close_viewer(self);
}

TEST(a_cue_that_is_raised_only_to_fit_is_slowed_and_the_ball_stays_on)
{
    viewer *self = open_viewer(HIDDEN);
    click_at(self, PRESS_TOOL, 0.6, 0.6);
    set_power(turn_of(self), 1);
    run_frames(self, 1);
    assert_true(screen_says(self, "which limits the power"));
    shoot(self);
    assert_true(last_strike(self).speed < turn_of(self)->top_speed / 2);
    assert_false(cue_tally_of(self)->shot.ruling.left_table);
    close_viewer(self);
}

TEST(the_hint_is_played_with_a_cue_that_fits)
{
    viewer *self = open_viewer("{" POOL ", 'balls': [" CUE_AT("[0.06, 0.9]") ", " BALL_AT("8", "[0.8, 0.97]") "]}");
    ask_hint(self);
    carom_strike hinted = turn_of(self)->search.best.strike;
    assert_true(hinted.elevation > 0 && screen_says(self, "Hint: this pots the 8."));
    shoot(self);
    assert_exactly(last_strike(self).elevation, hinted.elevation);
    assert_true(screen_says(self, "Cleared in 1 shot."));
    close_viewer(self);
}

#define LOOSE_BALL(jumps) "{'table': {'preset': 'pool-7ft', 'jumps': " jumps "}, 'balls': [" CUE_AT("[0.5, 0.5]") "]}"

static bool card_has(const viewer *self, const char *label)
{
    draw_list list = {0};
    list_begin(&list, self->size.x, self->size.y, 0);
    draw_inspector(&list, self);
    bool found = false;
    for (size_t i = 0; i < list.items.count; i++) {
        const draw_item *item = &list.items.items[i];
        found |= item->kind == ITEM_TEXT && strcmp(list.letters.items + item->first, label) == 0;
    }
    list_free(&list);
    return found;
}

static viewer *pick_the_ball(const char *scene)
{
    viewer *self = open_viewer(scene);
    tap(self, "a");
    click_at(self, PRESS_TOOL, 0.5, 0.5);
    assert_true(card_has(self, "Velocity x"));
    return self;
}

TEST(a_height_is_offered_only_with_jumps_and_is_saved_and_heard_to_land)
{
    viewer *self = pick_the_ball(LOOSE_BALL("false"));
    assert_false(card_has(self, "Vertical speed"));
    close_viewer(self);

    viewer *sender = pick_the_ball(LOOSE_BALL("true"));
    assert_true(card_has(sender, "Height") && card_has(sender, "Vertical speed"));
    edit change = edit_of(CAROM_ACTION_SET_BALL, 0);
    change.action.fields = CAROM_BALL_HEIGHT | CAROM_BALL_VERTICAL_SPEED;
    change.ball.height = 0.1;
    change.ball.vertical_speed = 0.5;
    assert_true(viewer_do_deed(sender, change));
    shelf store = save_game(sender, false);
    self = open_viewer(LOOSE_BALL("true"));
    assert_int_equal(viewer_open_record(self, &store.calls, REPLAY_OPENING), CAROM_OK);
    viewer_finish_seeking(self);
    assert_exactly(ball_of(self, 0).height, 0.1);
    assert_exactly(ball_of(self, 0).vertical_speed, 0.5);

    /* It lands after 0.2026 s. */
    self->moving = MOTION_PLAYING;
    self->muted = false;
    while (self->heard.count == 0 && carom_time(self->line.world) < 1) {
        run_frames(self, 1);
    }
    assert_between(carom_time(self->line.world), 0.2026, 0.2026 + FRAME_SECONDS);
    free_shelf(&store);
    close_viewer(self);
    close_viewer(sender);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_raised_cue_jumps_the_ball_in_the_way_as_the_aim_line_said),
        cmocka_unit_test(a_shot_off_the_table_is_foretold_and_the_ball_comes_back_on_the_cloth),
        cmocka_unit_test(the_cue_rises_over_a_rail_and_comes_down_with_another_aim),
        cmocka_unit_test(a_cue_that_is_raised_only_to_fit_is_slowed_and_the_ball_stays_on),
        cmocka_unit_test(the_hint_is_played_with_a_cue_that_fits),
        cmocka_unit_test(a_height_is_offered_only_with_jumps_and_is_saved_and_heard_to_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
