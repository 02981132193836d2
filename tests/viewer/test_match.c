/* Matches in the viewer: against the computer, a friend, and by link. */
#include "cue_player.h"
#include "shelf.h"

#include "viewer/cue/calling.h"
#include "viewer/cue/offers.h"
#include "viewer/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PHONE_SIZE ((point){390, 720})

static const carom_match *match_of(const viewer *self)
{
    return &contest_of(self)->match;
}

static void assert_says(const viewer *self, const char *words)
{
    if (!strstr(cue_description(self), words)) {
        fail_msg("\"%s\" is not in \"%s\"", words, cue_description(self));
    }
}

static void press_offer(viewer *self, const char *label)
{
    offer_list offers = list_offers(self);
    for (size_t i = 0; i < offers.count; i++) {
        if (strstr(offers.items[i].label.text, label)) {
            press_on_screen(self, middle_of(offers.items[i].place));
            return;
        }
    }
    fail_msg("\"%s\" is not on offer: %s", label, cue_description(self));
}

static viewer *open_match(const char *scene, const char *opponent)
{
    viewer *self = open_viewer(scene);
    press_in_toolbar(self, CUE_NEW_GAME);
    press_offer(self, opponent);
    assert_true(is_match(contest_of(self)));
    return self;
}

/* Hurries through the balls' run and the computer's visit. */
static void wait_for_player(viewer *self)
{
    cue_turn *turn = turn_of(self);
    for (int frame = 0; !has_begun(turn) || rival_is_at_table(turn) || turn->button_wait > 0; frame++) {
        assert_true(frame < 100000);
        turn->is_hurried = true;
        viewer_update(self, 0.1);
    }
}

static void play_hint(viewer *self)
{
    ask_hint(self);
    carom_choice choice = turn_of(self)->plan.move.choice;
    if (choice != CAROM_CHOICE_NONE) {
        press_offer(self, carom_choice_label(choice));
    } else {
        tap(self, " ");
    }
    wait_for_player(self);
}

/* A tap that reaches no ball. */
static void miss(viewer *self)
{
    set_power(turn_of(self), 0);
    tap(self, " ");
    wait_for_player(self);
}

static viewer *reopened(viewer *sender, const char *scene, replay_purpose purpose, bool is_foreign)
{
    shelf store = save_game(sender, is_foreign);
    viewer *self = open_viewer(scene);
    assert_int_equal(viewer_open_record(self, &store.calls, purpose), CAROM_OK);
    viewer_finish_seeking(self);
    free_shelf(&store);
    return self;
}

static void assert_same_game(viewer *self, viewer *other)
{
    char seen[MESSAGE_BYTES];
    snprintf(seen, sizeof seen, "%s", cue_description(other));
    assert_string_equal(cue_description(self), seen);
    assert_int_equal(match_of(self)->shots, match_of(other)->shots);
    assert_memory_equal(match_of(self)->positions, match_of(other)->positions, sizeof match_of(self)->positions);
}

/* Runs the recording as a scene, which has only the actions to go by. */
static void assert_recording_keeps_score(viewer *self)
{
    carom_world *recording = NULL;
    carom_scene_info info = viewer_scene_info(self);
    char *text = NULL;
    assert_int_equal(timeline_record(&self->line, &recording, &info.duration), CAROM_OK);
    assert_int_equal(carom_format_scene(recording, &info, &text, NULL), CAROM_OK);
    viewer *watcher = open_viewer(text);
    watcher->rate = 64;
    while (watcher->moving == MOTION_PLAYING) {
        viewer_update(watcher, 0.1);
    }
    assert_int_equal(carom_hash(watcher->line.world), carom_hash(self->line.world));
    assert_int_equal(match_of(watcher)->shots, match_of(self)->shots);
    assert_int_equal(match_of(watcher)->winner, match_of(self)->winner);
    assert_memory_equal(match_of(watcher)->scores, match_of(self)->scores, sizeof match_of(self)->scores);
    assert_string_equal(contest_of(watcher)->stroke.reason, contest_of(self)->stroke.reason);
    close_viewer(watcher);
    carom_free_text(text);
    carom_destroy_world(recording);
}

TEST(a_rack_of_nine_against_the_computer_ends_with_a_winner_and_replays)
{
    viewer *self = open_match("nine-ball", "Beginner");
    assert_says(self, "Your turn to break.");
    miss(self);
    assert_true(match_of(self)->shots > 1); /* the computer has played */
    for (int move = 0; !turn_of(self)->is_over; move++) {
        assert_true(move < 100);
        play_hint(self);
    }
    assert_says(self, match_of(self)->winner == 0 ? "You win!" : "The computer wins.");
    assert_true(isnan(self->best));
    assert_recording_keeps_score(self);

    press_on_screen(self, middle_of(layout_of(self).shoot));
    assert_says(self, "The computer's turn to break.");
    tap(self, "z");
    assert_int_equal(match_of(self)->phase, CAROM_PHASE_OVER);
    close_viewer(self);
}

TEST(each_match_opens_as_it_was_saved_even_in_mid_shot_and_goes_on_alike)
{
    const char *scenes[] = {"pool", "nine-ball", "snooker", "three-cushion"};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        viewer *sender = open_match(scenes[i], "Beginner");
        tap(sender, " ");
        run_frames(sender, 50);
        viewer *others[] = {reopened(sender, scenes[i], REPLAY_RESUMING, false),
                            reopened(sender, scenes[i], REPLAY_RESUMING, true)};
        while (contest_of(sender)->is_shooting) {
            run_frames(sender, 1);
        }
        for (size_t other = 0; other < LENGTH(others); other++) {
            while (contest_of(others[other])->is_shooting) {
                run_frames(others[other], 1);
            }
            assert_same_game(others[other], sender);
            close_viewer(others[other]);
        }
        wait_for_player(sender);
        assert_recording_keeps_score(sender);
        close_viewer(sender);
    }
}

TEST(undo_goes_back_past_the_computers_visit_and_a_new_game_is_one_step)
{
    viewer *self = open_viewer("nine-ball");
    shoot(self);
    uint64_t practice = carom_hash(self->line.world);
    tap(self, "g");
    tap(self, "1");
    uint64_t racked = carom_hash(self->line.world);
    miss(self);
    uint64_t answered = carom_hash(self->line.world);
    viewer *reloaded = reopened(self, "nine-ball", REPLAY_RESUMING, false);
    assert_same_game(reloaded, self);
    tap(reloaded, "z");
    assert_says(reloaded, "Your turn to break.");
    close_viewer(reloaded);

    tap(self, "z");
    assert_int_equal(carom_hash(self->line.world), racked);
    tap(self, "z");
    assert_false(is_match(contest_of(self)));
    assert_int_equal(carom_hash(self->line.world), practice);
    tap_times(self, "y", 2);
    assert_int_equal(carom_hash(self->line.world), answered);
    tap(self, "g");
    press_offer(self, "Practice");
    assert_false(is_match(contest_of(self)));
    close_viewer(self);
}

TEST(the_computer_thinks_over_many_frames_and_is_seen_to_aim)
{
    viewer *self = open_match("nine-ball", "Club");
    set_power(turn_of(self), 0);
    tap(self, " ");
    int frames[WAIT_AIMING + 1] = {0};
    for (int frame = 0; cue_tally_of(self)->shots < 2; frame++) {
        assert_true(frame < 10000);
        run_frames(self, 1);
        frames[turn_of(self)->waits_for]++;
        if (turn_of(self)->waits_for == WAIT_RIVAL) {
            assert_says(self, "Foul by you: no ball was hit. Ball in hand. The computer's turn, on the 1.");
            tap(self, "k");
            run_frames(self, 300);
            assert_int_equal(turn_of(self)->waits_for, WAIT_RIVAL);
            tap(self, "k");
        }
    }
    assert_true(frames[WAIT_THINKING] > 5 && frames[WAIT_AIMING] > 30);
    close_viewer(self);
}

TEST(a_foul_at_snooker_gives_its_choices_on_a_phone)
{
    viewer *self = open_match("snooker", "A friend here");
    self->size = PHONE_SIZE;
    point start = turn_of(self)->cue.position;
    drag(self, PRESS_TOOL, start, (point){0.1, 2});
    const carom_table_layout *table = &cue_tally_of(self)->table.layout;
    point placed = match_of(self)->positions[0];
    assert_true(distance(placed, start) > 0);
    assert_true(distance(placed, (point){table->play_area.x / 2, table->head_string}) <= table->d_radius);

    miss(self);
    assert_says(self, "Player 1 0. Player 2 4. Foul and a miss by Player 1: no ball was hit. 4 points away.");
    assert_says(self, "Key 1, Play from here. Key 2, Pass it back. Key 3, Replace the balls.");
    assert_true(screen_says(self, "Replace"));
    press_offer(self, "Replace the balls");
    assert_says(self, "Player 1's turn");
    assert_exactly(turn_of(self)->cue.position.y, placed.y);
    tap(self, "z");
    tap(self, "1");
    assert_says(self, "Player 2's turn, on a red.");
    tap(self, "b");
    assert_false(turn_of(self)->is_placing);
    tap(self, "g");
    press_offer(self, "Concede");
    assert_says(self, "Player 1 wins.");
    assert_recording_keeps_score(self);
    close_viewer(self);
}

/* After the break, with the 3 straight between the cue ball and the pocket at the origin. */
static viewer *open_lined_up_match(void)
{
    viewer *self = open_match("pool", "A friend here");
    carom_match *match = &((cue_tally *)self->line.tally)->contest.match;
    match->is_break = false;
    match->hand = CAROM_HAND_NONE;
    match->positions[0] = (point){0.5, 0.5};
    match->positions[3] = (point){0.2, 0.2};
    end_turn(turn_of(self));
    wait_for_player(self);
    line_up_the_pot(self);
    run_frames(self, 1);
    return self;
}

TEST(the_call_follows_the_aim_line_and_can_be_changed)
{
    const struct {
        const char *press, *verdict;
    } cases[] = {
        {NULL, "Player 1: Solids, 6 left. Player 2: Stripes, 7 left. Player 1 potted the 3."},
        {"Call: 3", "which is not what was called. Player 2's turn, on an open table."},
        {"left", "which is not what was called. Player 2's turn"},
        {"Safety", "but nothing was called. Player 2's turn"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        viewer *self = open_lined_up_match();
        assert_int_equal(present_call(self).ball, 3);
        assert_int_equal(present_call(self).pocket, 0);
        if (cases[i].press) {
            press_offer(self, cases[i].press);
        }
        carom_call call = present_call(self);
        tap(self, " ");
        wait_for_player(self);
        assert_says(self, cases[i].verdict);
        tap(self, "z");
        assert_true(present_call(self).ball == call.ball && present_call(self).pocket == call.pocket);
        close_viewer(self);
    }
}

TEST(a_push_out_is_no_foul_and_may_be_passed_back)
{
    viewer *self = open_match("nine-ball", "A friend here");
    carom_match *match = &((cue_tally *)self->line.tally)->contest.match;
    match->is_break = false;
    match->hand = CAROM_HAND_NONE;
    match->may_push_out = true;
    press_offer(self, "Push out");
    miss(self);
    assert_says(self, "Push-out: the opponent chooses who shoots. Player 2's turn to choose.");
    press_offer(self, "Pass it back");
    assert_says(self, "The shot is passed back. Player 1's turn, on the 1.");
    assert_int_equal(list_offers(self).count, 0);
    close_viewer(self);
}

TEST(a_turn_is_sent_and_only_its_receiver_is_given_the_cue)
{
    viewer *sender = open_match("three-cushion", "A friend by link");
    miss(sender);
    assert_false(turn_of(sender)->is_ready);
    press_on_screen(sender, middle_of(layout_of(sender).shoot));
    assert_int_equal(sender->requests, REQUEST_SEND);

    viewer *receiver = reopened(sender, "three-cushion", REPLAY_OPENING, false);
    assert_says(receiver, "Player 2's turn, with the yellow.");
    assert_true(turn_of(receiver)->is_ready);
    assert_string_equal(ball_of(receiver, cue_tally_of(receiver)->cue).name, "yellow");
    press_offer(sender, "Play their turn here");
    assert_same_game(sender, receiver);
    close_viewer(receiver);
    close_viewer(sender);
}

TEST(a_damaged_match_is_refused_or_can_be_played_on)
{
    viewer *sender = open_match("nine-ball", "A friend here");
    tap(sender, " ");
    run_frames(sender, 30);
    shelf store = save_game(sender, true);
    int refused = 0;
    for (entry *value = store.entries.items; value < store.entries.items + store.entries.count; value++) {
        bool is_later_item = strrchr(value->path, '/') && strtol(strrchr(value->path, '/') + 1, NULL, 10) > 0;
        if (value->kind != ENTRY_NUMBER || !strstr(value->path, "/contest/") || is_later_item) {
            continue;
        }
        double sound = value->number;
        value->number = -77;
        viewer *self = open_viewer("nine-ball");
        shelf copy = store;
        if (viewer_open_record(self, &copy.calls, REPLAY_RESUMING) == CAROM_OK) {
            wait_for_player(self);
            assert_true(screen_says(self, "Player 2"));
        } else {
            refused++;
        }
        value->number = sound;
        close_viewer(self);
    }
    assert_true(refused > 10);
    free_shelf(&store);
    close_viewer(sender);
}

TEST(only_the_four_games_on_their_own_tables_offer_a_match)
{
    const char *scenes[] = {"minigolf", "carrom", LINED_UP("snooker", "red 1", "black")};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        viewer *self = open_viewer(scenes[i]);
        tap(self, "g");
        assert_false(screen_says(self, "New game") || screen_says(self, "Beginner"));
        close_viewer(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rack_of_nine_against_the_computer_ends_with_a_winner_and_replays),
        cmocka_unit_test(each_match_opens_as_it_was_saved_even_in_mid_shot_and_goes_on_alike),
        cmocka_unit_test(undo_goes_back_past_the_computers_visit_and_a_new_game_is_one_step),
        cmocka_unit_test(the_computer_thinks_over_many_frames_and_is_seen_to_aim),
        cmocka_unit_test(a_foul_at_snooker_gives_its_choices_on_a_phone),
        cmocka_unit_test(the_call_follows_the_aim_line_and_can_be_changed),
        cmocka_unit_test(a_push_out_is_no_foul_and_may_be_passed_back),
        cmocka_unit_test(a_turn_is_sent_and_only_its_receiver_is_given_the_cue),
        cmocka_unit_test(a_damaged_match_is_refused_or_can_be_played_on),
        cmocka_unit_test(only_the_four_games_on_their_own_tables_offer_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
