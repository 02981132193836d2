/* Nothing of a cue game is lost: Undo and Redo, best scores, saved games and replays. */
#include "cue_player.h"
#include "shelf.h"

#include "viewer/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SNOOKER LINED_UP("snooker", "red 1", "black")

/* Closes the viewer, and returns another that has opened its record. */
static viewer *reopen(viewer *self, const char *scene, replay_purpose purpose, bool is_foreign)
{
    shelf store = save_game(self, is_foreign);
    close_viewer(self);
    self = open_viewer(scene);
    assert_int_equal(viewer_open_record(self, &store.calls, purpose), CAROM_OK);
    viewer_finish_seeking(self);
    free_shelf(&store);
    return self;
}

TEST(undo_and_redo_cover_shots_and_restarts_with_their_aim)
{
    viewer *self = open_viewer(LINED_UP("pool", "3", "8"));
    line_up_the_pot(self);
    carom_strike pot = turn_of(self)->strike;
    shoot(self);
    tap_times(self, "ArrowLeft", 3);
    carom_strike next = turn_of(self)->strike;
    uint64_t potted = carom_hash(self->line.world);

    press_in_toolbar(self, CUE_RACK);
    assert_int_equal(cue_tally_of(self)->shots, 0);
    press_in_toolbar(self, CUE_UNDO);
    assert_int_equal(carom_hash(self->line.world), potted);
    assert_memory_equal(&turn_of(self)->strike, &next, sizeof next);
    tap(self, "Ctrl+Z");
    assert_int_equal(cue_tally_of(self)->shots, 0);
    assert_memory_equal(&turn_of(self)->strike, &pot, sizeof pot);
    press_in_toolbar(self, CUE_REDO);
    assert_int_equal(carom_hash(self->line.world), potted);
    assert_memory_equal(&turn_of(self)->strike, &next, sizeof next);

    /* Also where only the edits are left. */
    self = reopen(self, LINED_UP("pool", "3", "8"), REPLAY_RESUMING, false);
    tap(self, "z");
    assert_int_equal(cue_tally_of(self)->shots, 0);
    assert_memory_equal(&turn_of(self)->strike, &pot, sizeof pot);
    close_viewer(self);
}

TEST(a_move_of_the_striker_is_undone_and_its_own_return_is_not)
{
    viewer *self = open_viewer("carrom");
    point start = turn_of(self)->cue.position;
    drag(self, PRESS_TOOL, start, along(start, (point){0.1, 0}, 1));
    point moved = turn_of(self)->cue.position;
    assert_within(moved.x - start.x, 0.1, 1e-9);
    shoot(self);
    for (int undone = 0; undone < 2; undone++) {
        tap(self, "z");
        assert_int_equal(cue_tally_of(self)->shots, 0);
        assert_exactly(ball_of(self, cue_tally_of(self)->cue).position.x, undone ? start.x : moved.x);
    }
    close_viewer(self);
}

TEST(every_game_opens_as_it_was_saved_and_goes_on_alike)
{
    const char *scenes[] = {"pool", "nine-ball", "snooker", "three-cushion", "minigolf", "carrom"};
    for (size_t i = 0; i < 2 * LENGTH(scenes); i++) {
        viewer *sender = open_viewer(scenes[i / 2]);
        shoot(sender);
        tap(sender, "ArrowLeft");
        tap(sender, "w");
        run_frames(sender, 1); /* in which the cue is fitted */
        sender->best = NAN;
        shelf store = save_game(sender, i % 2);
        viewer *self = open_viewer(scenes[i / 2]);
        assert_int_equal(viewer_open_record(self, &store.calls, REPLAY_OPENING), CAROM_OK);
        viewer_finish_seeking(self);
        char seen[MESSAGE_BYTES];
        snprintf(seen, sizeof seen, "%s", cue_description(sender));
        assert_string_equal(cue_description(self), seen);
        shoot(sender);
        shoot(self);
        assert_int_equal(cue_tally_of(self)->shots, 2);
        assert_int_equal(cue_tally_of(self)->potted_count, cue_tally_of(sender)->potted_count);
        assert_int_equal(carom_hash(self->line.world), carom_hash(sender->line.world));
        free_shelf(&store);
        close_viewer(sender);
        close_viewer(self);
    }
}

TEST(under_other_physics_a_colour_goes_back_to_its_spot_and_restart_racks_up)
{
    viewer *self = open_viewer(SNOOKER);
    pot_the_lined_up_ball(self);
    ask_hint(self);
    tap(self, " ");
    while (length_of(ball_of(self, 2).velocity) == 0) {
        run_frames(self, 1);
    }
    run_frames(self, 2);
    self = reopen(self, SNOOKER, REPLAY_RESUMING, true);
    self = reopen(self, SNOOKER, REPLAY_RESUMING, false);
    wait_for_turn(self);
    assert_true(screen_says(self, "8 points · 2 shots"));
    assert_exactly(distance(ball_of(self, carom_find_ball(self->line.world, "black")).position, (point){0.7, 1.5}), 0);
    tap(self, "r");
    assert_true(screen_says(self, "0 points · 0 shots") && turn_of(self)->is_ready);
    assert_int_equal(carom_ball_count(self->line.world), 3);
    tap(self, "z");
    assert_true(screen_says(self, "8 points · 2 shots"));
    close_viewer(self);
}

TEST(a_holed_game_opens_holed_and_is_not_the_best_of_whoever_opens_it)
{
    viewer *self = open_viewer(ONE_HOLE);
    while (!turn_of(self)->is_over) {
        ask_hint(self);
        shoot(self);
    }
    assert_exactly(self->best, cue_tally_of(self)->shots);
    for (int is_foreign = 0; is_foreign < 2; is_foreign++) {
        self = reopen(self, ONE_HOLE, REPLAY_OPENING, is_foreign);
        assert_true(screen_says(self, "Holed in") && isnan(self->best));
    }
    press_on_screen(self, middle_of(layout_of(self).shoot));
    wait_for_turn(self);
    shoot(self);
    assert_int_equal(cue_tally_of(self)->shots, 1);
    close_viewer(self);
}

TEST(a_best_score_is_only_ever_bettered)
{
    const struct {
        const char *scene;
        double before, after;
    } cases[] = {{LAST_BALL, 3, 1}, {LINED_UP("pool", "3", "8"), 3, 3}, {SNOOKER, NAN, 1}, {SNOOKER, 20, 20}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        viewer *self = open_viewer(cases[i].scene);
        self->best = cases[i].before;
        pot_the_lined_up_ball(self);
        tap(self, "r");
        assert_exactly(self->best, cases[i].after);
        assert_true(screen_says(self, phrase_of("Best %.0f", cases[i].after).text));
        close_viewer(self);
    }
}

TEST(the_best_in_three_cushion_is_a_run_which_a_miss_ends)
{
    viewer *self = open_viewer("three-cushion");
    for (int shot = 0; shot < 4; shot++) {
        if (shot == 2) {
            set_power(turn_of(self), LEAST_POWER);
        } else {
            ask_hint(self);
        }
        shoot(self);
    }
    assert_true(screen_says(self, "3 points · 4 shots") && screen_says(self, "Best run 2"));
    close_viewer(self);
}

TEST(a_replay_tells_the_score_and_offers_nothing_that_cannot_be_done)
{
    const char *offers[] = {"Shoot", "Hurry", "Again", "Power", "to aim", "starts again", "Best"};
    viewer *self = open_viewer(LAST_BALL);
    pot_the_lined_up_ball(self);
    self = reopen(self, LAST_BALL, REPLAY_WATCHING, false);
    self->best = 5;
    for (; self->moving == MOTION_PLAYING; run_frames(self, 10)) {
        for (size_t i = 0; i < LENGTH(offers); i++) {
            assert_false(screen_says(self, offers[i]));
        }
    }
    assert_string_equal(cue_description(self), "End of the replay. 1 shot. Cleared in 1 shot.");
    tap(self, "o");
    assert_true(screen_says(self, "Again"));
    assert_exactly(self->best, 5);
    close_viewer(self);
}

/* The slots of the list of potted balls that are not in use are left alone, to save time. */
static bool is_read_by_the_game(const entry *value)
{
    return value->kind == ENTRY_NUMBER && (strstr(value->path, "/player/") || strstr(value->path, "/tally/")) &&
           (!strstr(value->path, "/potted/") || strstr(value->path, "/potted/0/"));
}

TEST(any_value_in_a_saved_game_is_refused_or_leaves_a_live_table)
{
    const double values[] = {-1, 2147483647, 1e300, NAN};
    viewer *self = open_viewer(SNOOKER);
    pot_the_lined_up_ball(self);
    tap(self, "b");
    shelf store = save_game(self, true);
    close_viewer(self);
    size_t refused = 0;
    for (size_t i = 0; i < store.entries.count * LENGTH(values); i++) {
        entry *value = &store.entries.items[i / LENGTH(values)];
        double sound = value->number;
        if (!is_read_by_the_game(value)) {
            continue;
        }
        value->number = values[i % LENGTH(values)];
        self = open_viewer(SNOOKER);
        refused += viewer_open_record(self, &store.calls, REPLAY_OPENING) != CAROM_OK;
        wait_for_rest(self);
        assert_false(screen_says(self, "nan"));
        tap(self, "Escape");
        tap(self, " ");
        assert_true(turn_of(self)->is_over || !balls_are_still(self->line.world));
        close_viewer(self);
        value->number = sound;
    }
    assert_true(refused > 0);
    free_shelf(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_and_redo_cover_shots_and_restarts_with_their_aim),
        cmocka_unit_test(a_move_of_the_striker_is_undone_and_its_own_return_is_not),
        cmocka_unit_test(every_game_opens_as_it_was_saved_and_goes_on_alike),
        cmocka_unit_test(under_other_physics_a_colour_goes_back_to_its_spot_and_restart_racks_up),
        cmocka_unit_test(a_holed_game_opens_holed_and_is_not_the_best_of_whoever_opens_it),
        cmocka_unit_test(a_best_score_is_only_ever_bettered),
        cmocka_unit_test(the_best_in_three_cushion_is_a_run_which_a_miss_ends),
        cmocka_unit_test(a_replay_tells_the_score_and_offers_nothing_that_cannot_be_done),
        cmocka_unit_test(any_value_in_a_saved_game_is_refused_or_leaves_a_live_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
