/* Air hockey and the merge game, as a player has them. */
#include "shelf.h"

#include "games/hockey/mallet.h"
#include "viewer/hockey/play.h"
#include "viewer/merge/play.h"
#include "viewer/playback.h"
#include "viewer/viewer.h"

#include <string.h>

static bool says(const viewer *self, const char *words)
{
    char text[400];
    viewer_describe(self, text, sizeof text);
    return strstr(text, words) != NULL;
}

/* In frames of this length, the last of which is cut short. */
static void play_to(viewer *self, double time, double frame)
{
    while (carom_time(self->line.world) < time - frame) {
        self->game_flags = 0;
        viewer_catch_up(self, frame);
        self->ahead = 0;
    }
    self->goal = time;
    self->moving = MOTION_STEPPING;
    tap(self, "F9"); /* a key with no use, which waits for the step */
    self->moving = MOTION_PLAYING;
}

/* The game as a reload brings it back, by making its edits again. */
static viewer *reopened(viewer *self, const char *scene, replay_purpose purpose)
{
    shelf store = save_game(self, false);
    viewer *again = open_viewer(scene);
    assert_int_equal(viewer_open_record(again, &store.calls, purpose), CAROM_OK);
    carom_destroy_world(again->replay.ending);
    again->replay.ending = NULL;
    viewer_finish_seeking(again);
    assert_int_equal(again->line.edits.count, self->line.edits.count);
    assert_int_equal(carom_hash(again->line.world), carom_hash(self->line.world));
    free_shelf(&store);
    close_viewer(self);
    again->moving = MOTION_PLAYING;
    return again;
}

/* Clicks at a new place twice a second. The record is saved and opened after `saved` of those. */
static viewer *play_script(const char *scene, rect places, int count, double frame, int saved)
{
    viewer *self = open_viewer(scene);
    for (int i = 0; i < count; i++) {
        self = i == saved ? reopened(self, scene, REPLAY_RESUMING) : self;
        click_at(self, PRESS_TOOL, places.min.x + fmod(i * 0.618, 1) * width_of(places),
                 places.min.y + fmod(i * 0.414, 1) * height_of(places));
        play_to(self, 0.5 * (i + 1) + 0.001, frame);
    }
    return self;
}

static void assert_is_one_game(const char *scene, rect places)
{
    viewer *slow = play_script(scene, places, 30, 1.0 / 24, -1);
    viewer *fast = play_script(scene, places, 30, 1.0 / 144, 15);
    assert_true(slow->line.edits.count > 30);
    assert_int_equal(carom_hash(slow->line.world), carom_hash(fast->line.world));
    assert_replays(fast);
    close_viewer(slow);
    close_viewer(fast);
}

TEST(both_games_are_the_same_at_any_frame_rate_through_a_save_and_in_a_recording)
{
    assert_is_one_game("air-hockey", (rect){{-130, -210}, {130, 20}});
    assert_is_one_game("merge", (rect){{0, 100}, {440, 200}});
}

TEST(the_mallet_follows_the_pointer_and_the_keys_within_its_half)
{
    viewer *self = open_viewer("air-hockey");
    const hockey_table *table = &((const hockey_tally *)self->line.tally)->table;
    run_frames(self, 10);
    assert_true(carom_time(self->line.world) == 0 && screen_says(self, "to play"));
    click_at(self, PRESS_TOOL, 200, -165);
    run_frames(self, 20);
    point cornered = mallet_place(table, self->line.world, SIDE_PLAYER);
    assert_true(fabs(distance(cornered, (point){75, -155}) - (45 - 18)) < 1);
    point_at(self, 90, 150);
    run_frames(self, 20);
    assert_true(distance(mallet_place(table, self->line.world, SIDE_PLAYER), (point){90, -18}) < 1e-9);
    viewer_key_down(self, "ArrowLeft", false);
    run_frames(self, 60);
    assert_true(distance(mallet_place(table, self->line.world, SIDE_PLAYER), (point){-102, -18}) < 1);
    close_viewer(self);
}

TEST(a_win_at_hockey_is_told_and_kept_and_a_click_then_starts_anew)
{
    viewer *self = open_viewer("air-hockey");
    hockey_tally *tally = self->line.tally;
    click_at(self, PRESS_TOOL, -50, -150);
    run_frames(self, 5);
    tally->goals[SIDE_PLAYER] = 6;
    tally->goals[SIDE_OPPONENT] = 2;
    carom_set_ball_position(self->line.world, 0, 40, 190);
    carom_set_ball_velocity(self->line.world, 0, 0, 500);
    size_t sounds = 0;
    for (int frame = 0; frame < 10; frame++) {
        run_frames(self, 1);
        sounds += self->heard.count;
    }
    click_at(self, PRESS_TOOL, 0, -150);
    assert_true(says(self, "You win. You 7, computer 2. Best win 7–2.") && self->best == 5 && sounds >= 7);
    run_frames(self, 100);
    click_at(self, PRESS_TOOL, 0, -150);
    assert_true(says(self, "You 0, computer 0. Best win 7–2."));
    tap(self, "z");
    assert_true(says(self, "You win"));
    close_viewer(self);
}

TEST(a_drop_merges_and_grows_can_be_taken_back_and_a_full_jar_ends_the_game)
{
    viewer *self = open_viewer("merge");
    click_at(self, PRESS_TOOL, 440, 300);
    run_frames(self, 54);
    carom_ball_def made = ball_of(self, 5);
    assert_true(made.user_data == 1 && made.radius > 14 && made.radius < 21);
    run_frames(self, 120);
    assert_true(fabs(ball_of(self, 5).radius - 21) < 1e-9 && says(self, "Score 1. You hold size 2") && self->best == 1);
    assert_false(viewer_is_lively(self));
    tap(self, "z");
    assert_true(says(self, "Score 0. You hold size 1") && carom_ball_count(self->line.world) == 4);

    for (int frame = 0; !says(self, "Game over"); frame++) {
        assert_true(frame < 60 * 300);
        click_at(self, PRESS_TOOL, frame / 30 % 2 ? 60 : 380, 300);
        run_frames(self, 1);
    }
    uint64_t score = ((const merge_tally *)self->line.tally)->score;
    assert_true(self->best == (double)score && score > 1);
    self = reopened(self, "merge", REPLAY_OPENING);
    run_frames(self, 100);
    assert_true(screen_says(self, "play again") && isnan(self->best));
    tap(self, " ");
    assert_true(says(self, "Score 0."));
    close_viewer(self);
}

TEST(a_scene_that_lacks_the_parts_says_so)
{
    const char *const scenes[] = {"{'game': 'air-hockey'}",
                                  "{'game': 'merge', 'balls': [{'position': [0, 0], 'radius': 1}]}"};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        viewer *self = open_viewer(scenes[i]);
        click_at(self, PRESS_TOOL, 0, 0);
        run_frames(self, 10);
        assert_true(screen_says(self, "It needs") && self->line.edits.count == 0);
        close_viewer(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_games_are_the_same_at_any_frame_rate_through_a_save_and_in_a_recording),
        cmocka_unit_test(the_mallet_follows_the_pointer_and_the_keys_within_its_half),
        cmocka_unit_test(a_win_at_hockey_is_told_and_kept_and_a_click_then_starts_anew),
        cmocka_unit_test(a_drop_merges_and_grows_can_be_taken_back_and_a_full_jar_ends_the_game),
        cmocka_unit_test(a_scene_that_lacks_the_parts_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
