/* A round of minigolf, through the same input as a window gives. */
#include "cue_player.h"
#include "shelf.h"

#include "games/golf/putt.h"
#include "viewer/layout.h"

#include <stdio.h>

/* The first hole has water behind its tee, and the second has no fence. */
#define TWO_HOLES(friction)                                                                                            \
    "{'game': 'minigolf', 'table': {'roll_friction': " friction "}, 'balls': [" CUE_AT(                                \
        "[0.5, 0]") "], 'zones': ["                                                                                    \
                    "{'name': 'tee 1', 'center': [0.5, 0], 'radius': 0.1, 'user_data': 1},"                            \
                    "{'name': 'cup 1', 'center': [1, 0], 'radius': 0.06, 'pocket': true},"                             \
                    "{'center': [0.2, 0], 'radius': 0.1, 'pocket': true},"                                             \
                    "{'name': 'tee 2', 'center': [0, 2], 'radius': 0.1},"                                              \
                    "{'name': 'cup 2', 'center': [0.3, 2], 'radius': 0.06, 'pocket': true}], 'walls': ["               \
                    "{'name': 'fence 1', 'type': 'chain', 'closed': true, 'points': [[0, -0.4], [2, -0.4], [2, 0.4], " \
                    "[0, 0.4]]}]}"

static const golf_round *card_of(const viewer *self)
{
    return &cue_tally_of(self)->golf;
}

static void assert_shows_hole(const viewer *self, int index)
{
    golf_hole hole;
    assert_int_equal(card_of(self)->hole, index);
    assert_true(find_hole(self->line.world, index, &hole));
    camera view = viewer_camera(self);
    rect seen = rect_to_screen(&view, hole.area);
    assert_true(contains(view.viewport, seen.min) && contains(view.viewport, seen.max));
    assert_between(fmax(width_of(seen) / width_of(view.viewport), height_of(seen) / height_of(view.viewport)), 0.85, 1);
}

static void assert_opens_alike(viewer *sender, const char *scene, bool is_foreign)
{
    char said[MESSAGE_BYTES];
    snprintf(said, sizeof said, "%s", cue_description(sender));
    shelf store = save_game(sender, is_foreign);
    viewer *self = open_viewer(scene);
    assert_int_equal(viewer_open_record(self, &store.calls, REPLAY_OPENING), CAROM_OK);
    viewer_finish_seeking(self);
    assert_string_equal(cue_description(self), said);
    assert_memory_equal(card_of(self)->strokes, card_of(sender)->strokes, sizeof card_of(self)->strokes);
    assert_exactly(distance(viewer_camera(self).center, viewer_camera(sender).center), 0);
    free_shelf(&store);
    close_viewer(self);
}

TEST(the_view_follows_a_whole_round_which_is_saved_undone_and_replayed)
{
    viewer *self = open_viewer("minigolf");
    while (!turn_of(self)->is_over) {
        int hole = card_of(self)->hole;
        assert_shows_hole(self, hole);
        assert_true(isnan(self->best));
        /* The clock runs only at the windmill and at the gates. */
        assert_int_equal(viewer_is_lively(self), hole == 4 || hole == 8);
        ask_hint(self);
        const ball_path *path = &turn_of(self)->paths.cue;
        carom_path_point foretold = path->points[path->count - 1];
        shoot(self);
        if (foretold.event == CAROM_EVENT_POCKET) {
            assert_int_equal(card_of(self)->outcome, GOLF_HOLED);
        } else {
            assert_exactly(distance(turn_of(self)->cue.position, foretold.position), 0);
        }
        if (hole == 4) {
            assert_opens_alike(self, "minigolf", false);
            assert_opens_alike(self, "minigolf", true);
        }
    }
    assert_true(screen_says(self, "under par"));
    assert_exactly(self->best, cue_tally_of(self)->shots);
    assert_replays(self);
    while (card_of(self)->hole == 8) {
        tap(self, "z");
    }
    assert_shows_hole(self, 7);
    tap(self, "r");
    assert_shows_hole(self, 0);
    close_viewer(self);
}

TEST(water_and_the_stroke_limit_are_told_and_can_be_undone)
{
    viewer *self = open_viewer(TWO_HOLES("0.1"));
    tap(self, "b");
    assert_false(turn_of(self)->is_placing || screen_says(self, "Move ball"));
    click_at(self, PRESS_TOOL, 0.2, 0);
    shoot(self);
    assert_true(screen_says(self, "Water: one penalty stroke. Hole 1, par 1: stroke 3 of at most 4."));
    assert_opens_alike(self, TWO_HOLES("0.1"), true);
    for (int stroke = 3; stroke <= 4; stroke++) {
        set_power(turn_of(self), LEAST_POWER);
        shoot(self);
    }
    assert_true(screen_says(self, "Out of strokes: hole 1 counts 5. Hole 2, par 3."));
    shoot(self);
    assert_true(screen_says(self, "A hole in one! Round in 6 strokes, 2 over par."));
    assert_exactly(self->best, 6);
    assert_replays(self);
    tap_times(self, "z", 2);
    assert_true(screen_says(self, "Hole 1, par 1: stroke 4 of at most 4.") && turn_of(self)->is_ready);
    close_viewer(self);
}

TEST(a_ball_that_will_not_stop_is_taken_back)
{
    viewer *self = open_viewer(TWO_HOLES("0"));
    set_aim(turn_of(self), HALF_TURN / 2);
    set_power(turn_of(self), 0.1);
    shoot(self);
    assert_between(carom_time(self->line.world), LONGEST_PUTT, LONGEST_PUTT + 2);
    assert_true(screen_says(self, "The ball would not stop: one penalty stroke."));
    assert_exactly(distance(turn_of(self)->cue.position, (point){0.5, 0}), 0);
    assert_replays(self);
    close_viewer(self);
}

static void play_to_the_river(viewer *self)
{
    while (card_of(self)->hole < 3) {
        assert_false(screen_says(self, "Raise"));
        ask_hint(self);
        shoot(self);
    }
}

TEST(the_river_is_jumped_and_a_chip_over_the_fence_costs_a_stroke)
{
    viewer *self = open_viewer("minigolf");
    cue_turn *turn = turn_of(self);
    play_to_the_river(self);
    point tee = turn->cue.position;
    assert_true(screen_says(self, "Raise 50°") && screen_says(self, "Chip it from the mat."));
    tap(self, "x");
    shoot(self);
    assert_int_equal(card_of(self)->outcome, GOLF_IN_WATER);

    click_at(self, PRESS_TOOL, tee.x, tee.y - 0.3);
    run_frames(self, 1);
    assert_true(screen_says(self, "This stroke would leave the course."));
    shoot(self);
    assert_true(screen_says(self, "Off the course: one penalty stroke. Hole 4, par 3: stroke 5 of at most 6."));
    assert_exactly(distance(turn->cue.position, tee), 0);
    assert_opens_alike(self, "minigolf", true);

    /* The chip that is first set up carries the water, and the cue is level again on the far bank. */
    shoot(self);
    assert_int_equal(card_of(self)->outcome, GOLF_IN_PLAY);
    assert_true(turn->cue.position.x > 1 && !screen_says(self, "Raise"));
    assert_replays(self);
    close_viewer(self);
}

TEST(a_damaged_scorecard_is_refused)
{
    viewer *self = open_viewer(TWO_HOLES("0.1"));
    shelf store = save_game(self, true);
    entry_at(&store, "/end/tally/golf/hole")->number = MOST_HOLES;
    assert_int_equal(viewer_open_record(self, &store.calls, REPLAY_OPENING), CAROM_BAD_DATA);
    free_shelf(&store);
    close_viewer(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_follows_a_whole_round_which_is_saved_undone_and_replayed),
        cmocka_unit_test(water_and_the_stroke_limit_are_told_and_can_be_undone),
        cmocka_unit_test(a_ball_that_will_not_stop_is_taken_back),
        cmocka_unit_test(the_river_is_jumped_and_a_chip_over_the_fence_costs_a_stroke),
        cmocka_unit_test(a_damaged_scorecard_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
