/* Building a set-up by hand, and taking things back. */
#include "player.h"
#include "viewer/inspector.h"
#include "viewer/layout.h"

#include <string.h>

#define EMPTY_BOX "{'bounds': {'min': [0, 0], 'max': [10, 6]}}"

static viewer *open_for_building(void)
{
    viewer *self = open_viewer(EMPTY_BOX);
    tap(self, "a");
    tap(self, "b");
    return self;
}

static size_t count_balls(const viewer *self)
{
    return carom_ball_count(self->line.world);
}

static void press_box(viewer *self, const char *label)
{
    draw_list list = {0};
    list_begin(&list, self->size.x, self->size.y, 0);
    draw_inspector(&list, self);
    for (size_t i = 0; i < list.items.count; i++) {
        const draw_item *item = &list.items.items[i];
        if (item->kind == ITEM_TEXT && strcmp(list.letters.items + item->first, label) == 0) {
            viewer_pointer_move(self, (point){item->text.place.x + 150, item->text.place.y - 4});
        }
    }
    list_free(&list);
    assert_true(inspector_takes_press(self));
}

static void type_number(viewer *self, const char *text, const char *last_key)
{
    for (; *text; text++) {
        assert_true(inspector_takes_key(self, (char[]){*text, '\0'}));
    }
    assert_true(inspector_takes_key(self, last_key));
}

TEST(the_card_sets_up_a_collision_that_reset_runs_again)
{
    viewer *self = open_for_building();
    click_at(self, PRESS_TOOL, 5, 3);
    click_at(self, PRESS_TOOL, 2, 3);
    assert_false(inspector_takes_press(self));
    click_at(self, PRESS_TOOL, 2, 3);
    press_box(self, "Mass");
    type_number(self, "3", "Tab");
    type_number(self, "0,25", "Tab");
    type_number(self, "4", "Enter");
    assert_false(inspector_takes_key(self, "n"));
    for (int run = 0; run < 2; run++) {
        tap(self, "n");
        assert_exactly(ball_of(self, 1).radius, 0.25);
        assert_within(ball_of(self, 0).velocity.x, 6, 1e-12);
        assert_within(ball_of(self, 1).velocity.x, 2, 1e-12);
        assert_true(screen_says(self, "4 → 2") && !screen_says(self, "-4"));
        assert_replays(self);
        tap(self, "r");
        assert_exactly(carom_time(self->line.world), 0);
    }
    close_viewer(self);
}

TEST(the_card_refuses_what_is_no_setting)
{
    viewer *self = open_for_building();
    click_at(self, PRESS_TOOL, 2, 3);
    click_at(self, PRESS_TOOL, 2, 3);
    uint64_t hash = carom_hash(self->line.world);
    const char *const refused[][2] = {{"-1", "mass"}, {"1-", "needs a number"}, {"1e999", "mass"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        press_box(self, "Mass");
        type_number(self, refused[i][0], "Enter");
        assert_true(self->typed.is_open && screen_says(self, refused[i][1]));
        type_number(self, "", "Escape");
        assert_int_equal(carom_hash(self->line.world), hash);
    }
    press_box(self, "Friction");
    type_number(self, ".5", "Enter");
    assert_exactly(ball_of(self, 0).friction, 0.5);
    press_box(self, "Friction");
    type_number(self, "", "Backspace");
    type_number(self, "", "Enter");
    assert_exactly(ball_of(self, 0).friction, CAROM_INHERIT);
    close_viewer(self);
}

TEST(a_set_up_outlasts_stepping_back)
{
    viewer *self = open_for_building();
    click_at(self, PRESS_TOOL, 2, 3);
    drag(self, PRESS_TOOL, (point){5, 3}, (point){6, 3});
    uint64_t built = carom_hash(self->line.world);
    tap(self, "ArrowRight");
    tap(self, "ArrowLeft");
    tap(self, "Backspace");
    assert_int_equal(carom_hash(self->line.world), built);
    close_viewer(self);
}

TEST(every_deed_is_undone_and_redone_exactly)
{
    viewer *self =
        open_viewer("{'bounds': {'min': [0, 0], 'max': [10, 6]}, 'balls': [{'position': [9, 5], 'radius': 0.2}]}");
    const char *const keys[] = {NULL, NULL, "r", NULL, "u"};
    uint64_t before[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        self->moving = MOTION_PLAYING;
        run_frames(self, 20);
        before[i] = carom_hash(self->line.world);
        if (keys[i]) {
            tap(self, keys[i]);
        } else {
            click_at(self, PRESS_TOOL, (double)i + 1, 3);
        }
        assert_int_not_equal(carom_hash(self->line.world), before[i]);
    }
    uint64_t last = carom_hash(self->line.world);
    assert_int_equal(count_balls(self), 1);
    for (size_t i = COUNT_OF(keys); i-- > 0;) {
        tap(self, "Ctrl+Z");
        assert_int_equal(carom_hash(self->line.world), before[i]);
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(self, "y");
    }
    assert_int_equal(carom_hash(self->line.world), last);
    close_viewer(self);
}

TEST(reset_keeps_what_was_added_late_and_drops_what_was_erased)
{
    viewer *self = open_viewer(EMPTY_BOX);
    for (int i = 1; i <= 3; i++) {
        run_frames(self, 10);
        click_at(self, PRESS_TOOL, 2 * i, 3);
    }
    click_at(self, PRESS_ERASE, 2, 3);
    drag(self, PRESS_TOOL, (point){4, 3}, (point){4, 5});
    tap(self, "r");
    assert_int_equal(count_balls(self), 2);
    assert_within(ball_of(self, 0).position.x, 4, 0.1);
    assert_exactly(length_of(ball_of(self, 0).velocity), 0);
    close_viewer(self);
}

static carom_wall_def wall_of(const viewer *self, carom_wall_id id)
{
    carom_wall_def wall;
    assert_int_equal(carom_get_wall(self->line.world, id, &wall), CAROM_OK);
    return wall;
}

static carom_tether_def tether_of(const viewer *self, carom_tether_id id)
{
    carom_tether_def tether;
    assert_int_equal(carom_get_tether(self->line.world, id, &tether), CAROM_OK);
    return tether;
}

TEST(a_zone_is_drawn_dragged_and_set_and_lies_under_a_wall)
{
    viewer *self = open_for_building();
    click_at(self, PRESS_TOOL, 5, 4);
    drag(self, PRESS_WALL, (point){2, 2}, (point){4, 2});
    tap(self, "1");
    drag(self, PRESS_TOOL, (point){1, 1}, (point){8, 5});
    tap(self, "a");
    click_at(self, PRESS_TOOL, 3, 2);
    assert_int_equal(self->picked.id, 0);
    drag(self, PRESS_TOOL, (point){3, 3}, (point){4, 3});
    assert_exactly(wall_of(self, 1).offset.x, 1);
    press_box(self, "Acceleration x");
    type_number(self, "3", "Enter");
    tap(self, " ");
    run_frames(self, 30);
    /* From rest, under an acceleration of 3 and a drag of 2. */
    assert_within(ball_of(self, 0).velocity.x, 1.5 * (1 - exp(-2 * carom_time(self->line.world))), 1e-4);
    assert_replays(self);
    drag(self, PRESS_ERASE, (point){9.5, 5.5}, (point){7, 4.5});
    assert_int_equal(carom_wall_count(self->line.world), 2);
    click_at(self, PRESS_ERASE, 7, 3);
    assert_int_equal(carom_wall_count(self->line.world), 1);
    close_viewer(self);
}

TEST(an_attractor_is_picked_by_its_core)
{
    viewer *self = open_for_building();
    tap(self, "3");
    drag(self, PRESS_TOOL, (point){3, 3}, (point){5, 3});
    assert_exactly(wall_of(self, 0).radius, 2);
    tap(self, "a");
    click_at(self, PRESS_TOOL, 4, 3);
    assert_int_equal(self->picked.id, CAROM_NO_ID);
    click_at(self, PRESS_TOOL, 3, 3);
    press_box(self, "Strength");
    type_number(self, "-7", "Enter");
    assert_exactly(wall_of(self, 0).zone->strength, -7);
    assert_replays(self);
    close_viewer(self);
}

TEST(ropes_stay_with_their_balls_when_others_are_erased)
{
    viewer *self = open_for_building();
    for (int i = 1; i <= 3; i++) {
        click_at(self, PRESS_TOOL, 2 * i, 2);
    }
    tap(self, "2");
    drag(self, PRESS_TOOL, (point){2, 2}, (point){2, 5});
    drag(self, PRESS_TOOL, (point){4, 5}, (point){4, 2});
    drag(self, PRESS_TOOL, (point){4, 2}, (point){6, 2});
    tap(self, "a");
    drag(self, PRESS_TOOL, (point){4, 5}, (point){8, 5});
    drag(self, PRESS_TOOL, (point){6, 2}, (point){9, 2});
    assert_exactly(ball_of(self, 2).position.x, 6);
    click_at(self, PRESS_ERASE, 2, 2);
    tap(self, "ArrowRight");
    tap(self, "r");
    assert_int_equal(carom_tether_count(self->line.world), 2);
    assert_true(tether_of(self, 0).ball == 0 && tether_of(self, 1).ball == 0 && tether_of(self, 1).other == 1);
    assert_exactly(tether_of(self, 0).length, 5);
    click_at(self, PRESS_TOOL, 5, 2);
    press_box(self, "Rod (1 or 0)");
    type_number(self, "1", "Enter");
    assert_true(tether_of(self, 1).rigid);
    assert_replays(self);
    close_viewer(self);
}

TEST(a_wall_that_is_dragged_takes_its_route_along)
{
    viewer *self = open_viewer(
        "{'bounds': {'min': [0, 0], 'max': [10, 6]}, 'walls': ["
        "{'type': 'circle', 'center': [2, 1], 'radius': 0.3, 'oscillate': {'amplitude': [1, 0], 'frequency': 1}},"
        "{'type': 'circle', 'center': [6, 1], 'radius': 0.3, 'target': {'offset': [2, 0], 'time': 1}}]}");
    tap(self, "a");
    drag(self, PRESS_TOOL, (point){2, 1}, (point){2, 3});
    drag(self, PRESS_TOOL, (point){6, 1}, (point){6, 3});
    tap(self, " ");
    run_frames(self, 75);
    assert_within(distance(wall_of(self, 0).offset, (point){sin(FULL_TURN * carom_time(self->line.world)), 2}), 0,
                  1e-3);
    assert_within(distance(wall_of(self, 1).offset, (point){2, 2}), 0, 1e-12);
    assert_replays(self);
    close_viewer(self);
}

TEST(a_ramp_and_a_part_are_dragged_and_erased)
{
    viewer *self = open_viewer("{'bounds': {'min': [0, 0], 'max': [10, 6]}, 'playfield': {},"
                               "'parts': [{'type': 'lock', 'center': [7, 4], 'radius': 0.4}],"
                               "'ramps': [{'points': [[2, 1, 0], [2, 4, 1]], 'width': 1}]}");
    tap(self, "a");
    drag(self, PRESS_TOOL, (point){2, 2}, (point){3, 2});
    drag(self, PRESS_TOOL, (point){3.4, 2}, (point){4.4, 3});
    drag(self, PRESS_TOOL, (point){7, 4}, (point){8, 4});
    carom_ramp_def ramp;
    carom_part_def lock;
    assert_int_equal(carom_get_ramp(self->line.world, 1, &ramp), CAROM_OK);
    assert_int_equal(carom_get_part(self->line.world, 0, &lock), CAROM_OK);
    assert_within(ramp.points[1].x, 4, 1e-9);
    assert_within(ramp.points[1].y, 5, 1e-9);
    assert_exactly(ramp.points[1].z, 1);
    assert_within(lock.center.x, 8, 1e-9);
    assert_replays(self);
    click_at(self, PRESS_ERASE, 4, 3);
    click_at(self, PRESS_ERASE, 8, 4);
    assert_int_equal(carom_wall_count(self->line.world), 0);
    close_viewer(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_card_sets_up_a_collision_that_reset_runs_again),
        cmocka_unit_test(the_card_refuses_what_is_no_setting),
        cmocka_unit_test(a_set_up_outlasts_stepping_back),
        cmocka_unit_test(every_deed_is_undone_and_redone_exactly),
        cmocka_unit_test(reset_keeps_what_was_added_late_and_drops_what_was_erased),
        cmocka_unit_test(a_zone_is_drawn_dragged_and_set_and_lies_under_a_wall),
        cmocka_unit_test(an_attractor_is_picked_by_its_core),
        cmocka_unit_test(ropes_stay_with_their_balls_when_others_are_erased),
        cmocka_unit_test(a_wall_that_is_dragged_takes_its_route_along),
        cmocka_unit_test(a_ramp_and_a_part_are_dragged_and_erased),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
