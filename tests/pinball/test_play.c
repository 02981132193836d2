/* The course of a game in the viewer: starting, undoing, the best score, the buttons, and what the player is told. */
#include "playing.h"

#include "games/pinball/saving.h"
#include "viewer/high_scores.h"
#include "viewer/pinball/state.h"
#include "viewer/pinball/undo_button.h"
#include "viewer/pinball/wording.h"
#include "viewer/shelf.h"
#include "viewer/toolbar.h"

#include <string.h>

static bool has_deed(const viewer *self)
{
    bool found = false;
    for (size_t i = 0; i < self->line.edits.count; i++) {
        found |= self->line.edits.items[i].begins_deed;
    }
    return found;
}

static void touch(viewer *self, point place, int frames)
{
    viewer_touch(self, 1, POINTER_DOWN, place);
    run_frames(self, frames);
    viewer_touch(self, 1, POINTER_UP, place);
}

static void lose_the_game(viewer *self)
{
    while (!tally_of(self)->game.is_over) {
        if (tally_of(self)->in_play > 0) {
            drain(self);
        }
        run_frames(self, 1);
    }
}

static void tilt(viewer *self)
{
    for (int i = 0; i < 3; i++) {
        tap(self, "x");
    }
}

static double sway_of(const viewer *self)
{
    carom_playfield_def field;
    assert_int_equal(carom_get_playfield(self->line.world, &field), CAROM_OK);
    return field.sway;
}

TEST(a_game_has_a_timeline_and_a_deed_of_its_own_and_the_demo_has_no_deed)
{
    viewer *self = open_viewer("pinball");
    run_frames(self, 5 * SECONDS);
    tap(self, "r");
    unsigned changes = self->changes;
    run_frames(self, 8 * SECONDS);
    assert_true(self->line.edits.count > 0 && !has_deed(self) && self->changes == changes);
    const char *keys[] = {"z", "n", "r", "Backspace"};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        tap(self, keys[i]);
        assert_true(timeline_is_at_start(&self->line) && has_deed(self) && !tally_of(self)->game.is_demo);
        run_frames(self, 50);
        assert_true(plunger_is_loaded(tally_of(self), self->line.world));
    }
    assert_replays(self);
    close_viewer(self);
}

TEST(a_new_game_can_be_undone_and_the_old_one_waits_for_a_press)
{
    viewer *self = start_playing("pinball");
    assert_false(offers_undo(self));
    strike(self, "target C");
    viewer_touch(self, 7, POINTER_DOWN, (point){900, 500});
    uint64_t hash = carom_hash(self->line.world);
    tap(self, "n");
    viewer_touch(self, 7, POINTER_UP, (point){900, 500});
    run_frames(self, SECONDS);
    assert_true(tally_of(self)->game.score == 0 && screen_says(self, "Undo"));
    touch(self, middle_of(undo_button_area(self)), 5);
    assert_true(carom_hash(self->line.world) == hash && is_lit(self, "target C") && screen_says(self, "to go on"));
    tap(self, "z");
    assert_true(self->moving == MOTION_PLAYING && !part_named(self, "right").pressed);

    tap(self, "n");
    run_frames(self, 9 * SECONDS);
    assert_false(offers_undo(self));
    tap(self, "Ctrl+Z");
    assert_int_equal(tally_of(self)->game.score, 500);
    close_viewer(self);
}

TEST(a_table_with_actions_of_its_own_does_not_play_them_in_a_new_game)
{
    viewer *self = open_viewer("{'game': 'pinball', 'playfield': {}, 'actions': [{'time': 0.1, 'nudge': [1, 0]}]}");
    run_frames(self, 20);
    tap(self, "n");
    run_frames(self, 20);
    assert_true(!tally_of(self)->game.is_demo && sway_of(self) == 0);
    assert_replays(self);
    close_viewer(self);
}

TEST(the_best_score_is_the_players_own_and_lasts)
{
    viewer *self = start_playing("pinball");
    strike(self, "target C");
    tap(self, "r");
    tap(self, "a");
    tap(self, "a");
    run_frames(self, 10);
    assert_exactly(self->best, 500);
    strike(self, "right outlane");
    tap(self, "a");
    strike(self, "target C");
    tap(self, "a");
    strike(self, "target A");
    run_frames(self, 1);
    assert_exactly(self->best, 1000);

    tap(self, "a");
    lose_the_game(self);
    run_frames(self, 10 * SECONDS);
    assert_true(tally_of(self)->game.is_over && !tally_of(self)->game.is_demo);
    close_viewer(self);
}

TEST(a_late_tap_or_a_brush_of_new_game_leaves_the_score)
{
    viewer *self = start_playing("pinball");
    point button = middle_of(toolbar_button(self, (command)(DO_GAME + ROW_NEW_GAME)));
    strike(self, "low bumper");
    touch(self, button, 10);
    assert_true(screen_says(self, "Hold New game"));
    lose_the_game(self);
    run_frames(self, 70);
    touch(self, (point){60, 500}, 3);
    touch(self, button, 10);
    tap(self, " ");
    assert_false(screen_says(self, "to play"));
    run_frames(self, 2 * SECONDS);
    assert_true(tally_of(self)->game.is_over && screen_says(self, "to play"));
    touch(self, (point){60, 500}, 3);
    run_frames(self, 10);
    assert_int_equal(strike(self, "low bumper"), 100);
    touch(self, button, SECONDS);
    assert_int_equal(tally_of(self)->game.score, 0);
    close_viewer(self);
}

TEST(the_first_hold_plunges_and_the_first_tap_does_not)
{
    for (int way = 0; way < 4; way++) {
        viewer *self = open_viewer("pinball");
        int frames = way < 2 ? 104 : 8;
        run_frames(self, SECONDS);
        if (way % 2) {
            touch(self, (point){60, 500}, frames);
        } else {
            viewer_key_down(self, " ", false);
            run_frames(self, frames);
            viewer_key_up(self, " ");
        }
        run_frames(self, 20);
        double height = self->artist.now.balls.positions[0].y;
        assert_true(way < 2 ? height > 0.5 : height < 0.1);
        close_viewer(self);
    }
}

TEST(the_plunger_never_sticks)
{
    viewer *self = start_playing("pinball");
    viewer_key_down(self, " ", false);
    run_frames(self, 2 * SECONDS);
    viewer_key_up(self, " ");
    tap(self, "Backspace");
    assert_true(part_named(self, "plunger").pressed);
    run_frames(self, 1);
    assert_false(part_named(self, "plunger").pressed);

    tap(self, "n");
    tap(self, "a");
    while (!part_named(self, "plunger").pressed) {
        run_frames(self, 1);
    }
    tap(self, "a");
    run_frames(self, 1);
    assert_false(part_named(self, "plunger").pressed);
    close_viewer(self);
}

TEST(a_mouse_or_shift_with_slash_holds_both_flippers)
{
    viewer *self = start_playing("pinball");
    strike(self, "low bumper");
    viewer_pointer_move(self, (point){900, 500});
    viewer_pointer_down(self, PRESS_TOOL);
    assert_true(viewer_right_button(self, POINTER_DOWN));
    assert_true(part_named(self, "left").pressed && part_named(self, "right").pressed);
    viewer_pointer_up(self);
    assert_true(!part_named(self, "left").pressed && part_named(self, "right").pressed);
    viewer_right_button(self, POINTER_UP);
    assert_false(part_named(self, "right").pressed);

    viewer_key_down(self, "ShiftLeft", false);
    viewer_key_down(self, "?", false);
    assert_true(part_named(self, "left").pressed && part_named(self, "right").pressed && !self->showing_help);
    close_viewer(self);
}

TEST(the_lamps_and_the_words_tell_the_truth)
{
    viewer *self = start_playing("pinball");
    const pinball_tally *tally = tally_of(self);
    run_frames(self, 13 * SECONDS);
    assert_true(saver_time_left(tally) > 0);
    put_ball(self, (point){0, 0.3}, (point){0, 0});
    assert_true(awaits_launch(tally) && saver_time_left(tally) > 0);

    strike(self, "target C");
    park_ball(self);
    tilt(self);
    run_frames(self, SECONDS);
    assert_true(screen_says(self, "Tilted: launch") && screen_says(self, "0 × 1") && !screen_says(self, "200 × 1"));
    drain(self);
    assert_string_equal(headline_of(tally, self).text, "");

    tilt(self);
    tap(self, "n");
    assert_exactly(sway_of(self), 0);
    close_viewer(self);
}

TEST(a_phone_shows_the_bonus_and_the_best_game_either_way_up)
{
    viewer *self = start_playing("pinball");
    self->speaks_of_touch = true;
    strike(self, "target C");
    tap(self, "k");
    run_frames(self, 1);
    const point sizes[] = {{390, 780}, {740, 280}, {1000, 760}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        self->size = sizes[i];
        assert_true(screen_says(self, "200 × 1") && screen_says(self, "Best game") && screen_says(self, "Tap to go"));
        assert_false(screen_says(self, "Space"));
    }
    close_viewer(self);
}

TEST(a_screen_reader_hears_the_score_only_when_it_stands_still)
{
    viewer *self = start_playing("pinball");
    char before[MESSAGE_BYTES];
    char after[MESSAGE_BYTES];
    strike(self, "low bumper");
    pinball_describe(self, before, sizeof before);
    strike(self, "target C");
    pinball_describe(self, after, sizeof after);
    assert_string_equal(before, after);
    tap(self, "k");
    pinball_describe(self, after, sizeof after);
    assert_non_null(strstr(after, "Ball 1 of 3. Score 600. Bonus 200 × 1."));
    close_viewer(self);
}

TEST(every_tally_of_a_game_is_sound_and_a_damaged_one_is_not)
{
    viewer *self = open_viewer("pinball");
    for (int i = 0; i < 150 * SECONDS; i++) {
        assert_true(pinball_tally_is_sound(tally_of(self), self->line.world));
        run_frames(self, 1);
    }
    static pinball_tally damaged[6];
    for (size_t i = 0; i < LENGTH(damaged); i++) {
        damaged[i] = *tally_of(self);
    }
    damaged[0].latest.kind = NEWS_KIND_COUNT;
    damaged[1].ball.attempts[0].closed = LONGEST_SHOT;
    damaged[2].game.ball_number = -1;
    damaged[3].parts[0].time = NAN;
    damaged[4].owed = INT32_MAX;
    damaged[5].game.player = CAROM_MAX_PLAYERS;
    for (size_t i = 0; i < LENGTH(damaged); i++) {
        assert_false(pinball_tally_is_sound(&damaged[i], self->line.world));
    }
    close_viewer(self);
}

TEST(each_players_score_goes_into_the_high_scores_once)
{
    viewer *self = open_viewer("pinball");
    char words[512];
    tap(self, "2");
    run_frames(self, 10);
    assert_true(tally_of(self)->game.players == 2 && screen_says(self, "Player 2"));
    strike(self, "target C");
    tap(self, "2");
    assert_true(tally_of(self)->game.players == 2 && screen_says(self, "next game is for 3 players"));
    while (tally_of(self)->game.player == 0 || tally_of(self)->in_play == 0) {
        if (tally_of(self)->in_play > 0) {
            drain(self);
        }
        run_frames(self, 1);
    }
    strike(self, "low bumper");
    lose_the_game(self);
    run_frames(self, 1);
    pinball_describe(self, words, sizeof words);
    assert_non_null(strstr(words, "Player 1: 700. Number 1 of the high scores. Player 2: 100. Number 2"));

    tap(self, "Backspace");
    assert_false(tally_of(self)->game.is_over);
    while (tally_of(self)->in_play == 0) {
        run_frames(self, 1);
    }
    strike(self, "right outlane");
    lose_the_game(self);
    run_frames(self, 1);
    assert_true(high_score_count(self) == 2 && self->high_scores[0] == 1200 && self->high_scores[1] == 700);
    assert_true(screen_says(self, "High score 2"));
    close_viewer(self);
}

#define TABLE_WITH_A_MODE                                                                                        \
    "{'game': 'pinball', 'bounds': {'min': [-1, -1], 'max': [2, 2]}, 'balls': [{'position': [0, 0], 'radius': "  \
    "0.0135}], 'parts': [{'name': 'a', 'type': "                                                                 \
    "'rollover', 'center': [1, 1]}],"                                                                            \
    "'rules': {'modes': [{'name': 'rush', 'seconds': 3, 'title': 'Rush', 'advice': 'Wait {rush} s'}], 'lamps': " \
    "[{'text': 'OURS'}],"                                                                                        \
    "'on': [{'when': 'a', 'do': {'start': 'rush'}}, {'when': 'rush expires', 'do': {'score': 77}}]}}"

TEST(a_tables_own_mode_is_shown_wound_back_saved_and_opened)
{
    viewer *self = start_playing(TABLE_WITH_A_MODE);
    strike(self, "a");
    assert_exactly(value_named(self, "rush"), 3);
    park_ball(self);
    run_frames(self, 3 * SECONDS + 30);
    assert_int_equal(tally_of(self)->game.score, 77);
    tap(self, "Backspace");
    assert_true(tally_of(self)->game.score == 0 && screen_says(self, "Wait 1 s"));
    assert_non_null(strstr(viewer_scene_info(self).rules, "OURS"));
    for (int is_foreign = 0; is_foreign < 2; is_foreign++) {
        shelf store = save_game(self, is_foreign);
        viewer *other = open_viewer(TABLE_WITH_A_MODE);
        assert_int_equal(viewer_open_record(other, &store.calls, REPLAY_OPENING), CAROM_OK);
        run_frames(other, 10);
        assert_exactly(value_named(other, "rush"), 1);
        tap(other, "z");
        run_frames(other, SECONDS);
        assert_int_equal(tally_of(other)->game.score, 77);
        close_viewer(other);
        free_shelf(&store);
    }
    close_viewer(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_has_a_timeline_and_a_deed_of_its_own_and_the_demo_has_no_deed),
        cmocka_unit_test(a_new_game_can_be_undone_and_the_old_one_waits_for_a_press),
        cmocka_unit_test(a_table_with_actions_of_its_own_does_not_play_them_in_a_new_game),
        cmocka_unit_test(the_best_score_is_the_players_own_and_lasts),
        cmocka_unit_test(a_late_tap_or_a_brush_of_new_game_leaves_the_score),
        cmocka_unit_test(the_first_hold_plunges_and_the_first_tap_does_not),
        cmocka_unit_test(the_plunger_never_sticks),
        cmocka_unit_test(a_mouse_or_shift_with_slash_holds_both_flippers),
        cmocka_unit_test(the_lamps_and_the_words_tell_the_truth),
        cmocka_unit_test(a_phone_shows_the_bonus_and_the_best_game_either_way_up),
        cmocka_unit_test(a_screen_reader_hears_the_score_only_when_it_stands_still),
        cmocka_unit_test(every_tally_of_a_game_is_sound_and_a_damaged_one_is_not),
        cmocka_unit_test(each_players_score_goes_into_the_high_scores_once),
        cmocka_unit_test(a_tables_own_mode_is_shown_wound_back_saved_and_opened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
