#include "player.h"

#include "viewer/files/session.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCENE_FILE "session.json"
#define ONE_BALL "{\"balls\": [{\"position\": [0, 0], \"velocity\": [1, 0], \"radius\": 1}]}"
#define BOX                                                  \
    "{\"bounds\": {\"min\": [0, 0], \"max\": [100, 100]},\n" \
    " \"balls\": [{\"position\": [20, 20], \"velocity\": [9, 1], \"radius\": 5}]}"

static char last_news[2 * PATH_MAX];

static void write_scene(const char *text)
{
    FILE *file = fopen(SCENE_FILE, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void hear(const char *news)
{
    snprintf(last_news, sizeof last_news, "%s", news);
}

static session *open_session(const char *source, const char *record_path)
{
    session *play = calloc(1, sizeof *play);
    assert_non_null(play);
    play->source = source;
    play->record_path = record_path;
    play->tell = hear;
    last_news[0] = '\0';
    viewer_begin(&play->view, test_clock, WINDOW_SIZE, NO_WISHES);
    document first;
    assert_true(load_document(source, NULL, &first));
    assert_true(session_begin(play, &first));
    return play;
}

static void close_session(session *play)
{
    session_free(play);
    free(play);
}

/* For long enough that the file is looked at. */
static void serve(session *play)
{
    for (int i = 0; i < 300; i++) {
        session_serve(play);
    }
}

static void ask(session *play, const char *key)
{
    tap(&play->view, key);
    serve(play);
}

static void assert_file_leads_here(const session *play, const char *path, bool run)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_int_equal(carom_load_scene(path, NULL, &world, &info), CAROM_OK);
    assert_int_equal(carom_advance_by(world, run ? info->duration : 0), CAROM_OK);
    assert_int_equal(carom_hash(world), carom_hash(play->view.line.world));
    carom_destroy_scene_info(info);
    carom_destroy_world(world);
    assert_int_equal(unlink(path), 0);
}

TEST(a_changed_file_is_reloaded_and_a_mistake_in_it_is_shown)
{
    write_scene(ONE_BALL);
    session *play = open_session(SCENE_FILE, NULL);
    viewer *view = &play->view;
    run_frames(view, 30);
    viewer_zoom(view, (point){300, 300}, 2);
    write_scene("{\"balls\": [{\"position\": [0, 0], \"radios\": 1}]}");
    serve(play);
    run_frames(view, 1200);
    assert_true(view->message_is_error && screen_says(view, "radios"));
    assert_within(ball_of(view, 0).position.x, 20.5, 1e-9);

    write_scene("{\"title\": \"Mended\", \"balls\": [{\"position\": [0, 0], \"radius\": 7}]}");
    serve(play);
    assert_true(screen_says(view, "Reloaded") && !screen_says(view, "radios"));
    run_frames(view, 600);
    assert_true(screen_says(view, "Mended"));
    assert_true(ball_of(view, 0).radius == 7 && view->zoom == 2);
    close_session(play);
}

TEST(switching_goes_round_every_scene_and_back_to_the_users)
{
    write_scene(ONE_BALL);
    session *play = open_session(SCENE_FILE, NULL);
    const scene_slot *last = NULL;
    for (size_t i = 0; carom_builtin_scene_name(i); i++) {
        ask(play, "Tab");
        last = play->showing;
        assert_string_equal(play->showing->name, carom_builtin_scene_name(i));
        assert_true(strcmp(play->view.label.title, play->showing->name) != 0 && play->view.label.description[0]);
        document loaded;
        assert_true(load_builtin_document(play->showing->name, &loaded) && loaded.info->warning_count == 0);
        document_free(&loaded);
    }
    ask(play, "Tab");
    assert_true(screen_says(&play->view, SCENE_FILE));
    ask(play, "Shift+Tab");
    assert_ptr_equal(play->showing, last);
    close_session(play);
}

TEST(each_save_gets_a_new_name_and_a_failed_one_is_shown)
{
    session *play = open_session("stage", NULL);
    ask(play, "s");
    run_frames(&play->view, 50);
    ask(play, "s");
    assert_file_leads_here(play, "stage-2.json", false);
    tap(&play->view, "r");
    assert_file_leads_here(play, "stage-1.json", false);

    play->save_path = "no such folder/state.json";
    ask(play, "s");
    assert_true(play->view.message_is_error && screen_says(&play->view, "no such folder"));
    close_session(play);
}

TEST(a_game_that_starts_from_a_snapshot_replays)
{
    session *play = open_session("spinner", NULL);
    run_frames(&play->view, 100);
    play->save_path = "session.carom";
    ask(play, "s");
    close_session(play);

    play = open_session("session.carom", "game.json");
    run_frames(&play->view, 20);
    drag(&play->view, PRESS_TOOL, (point){0, 1.6}, (point){1, 0});
    run_frames(&play->view, 100);
    assert_true(session_record(play));
    assert_file_leads_here(play, "game.json", true);
    close_session(play);
}

TEST(leaving_a_scene_does_not_lose_its_recording)
{
    session *play = open_session("stage", "game.json");
    click_at(&play->view, PRESS_TOOL, 250, 50);
    ask(play, "Tab");
    assert_true(session_record(play));
    close_session(play);
    play = open_session("game.json", NULL);
    assert_string_equal(play->view.label.title, "Stage");
    assert_int_equal(play->view.replay.script.count, 1);
    close_session(play);
}

static void replace_in_file(const char *path, const char *old, const char *replacement)
{
    static char text[1 << 16];
    FILE *file = fopen(path, "r+");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    const char *found = strstr(text, old);
    assert_true(found && strlen(old) == strlen(replacement) && fseek(file, found - text, SEEK_SET) == 0);
    fputs(replacement, file);
    assert_int_equal(fclose(file), 0);
}

static size_t ball_count(const session *play)
{
    return carom_ball_count(play->view.line.world);
}

static uint64_t hash_of(const session *play)
{
    return carom_hash(play->view.line.world);
}

/* A box with one ball from its text and one added by hand, a little later. */
static session *open_played_box(const char *record_path)
{
    write_scene(BOX);
    session *play = open_session(SCENE_FILE, record_path);
    run_frames(&play->view, 10);
    click_at(&play->view, PRESS_TOOL, 70, 70);
    run_frames(&play->view, 20);
    return play;
}

static uint64_t save_played_box(void)
{
    session *play = open_played_box(NULL);
    viewer_zoom(&play->view, (point){300, 300}, 2);
    play->save_path = "moment.json";
    ask(play, "s");
    uint64_t hash = hash_of(play);
    close_session(play);
    return hash;
}

TEST(a_saved_moment_opens_with_its_view_and_its_past)
{
    uint64_t hash = save_played_box();
    session *play = open_session("moment.json", NULL);
    assert_true(hash_of(play) == hash && play->view.zoom == 2 && play->view.moving == MOTION_PAUSED);
    assert_string_equal(play->view.label.title, SCENE_FILE);
    assert_string_equal(play->showing->sources.items[0].text, BOX);
    ask(play, "z");
    assert_int_equal(ball_count(play), 1);
    close_session(play);
}

TEST(a_turn_of_a_match_is_sent_as_a_file)
{
    session *play = open_session("snooker", "game.json");
    ask(play, "g");
    ask(play, "7");
    for (int step = 0; step < 40; step++) {
        tap(&play->view, "ArrowDown");
    }
    ask(play, " ");
    run_frames(&play->view, 120);
    play->save_path = "turn.json";
    ask(play, " ");
    session *again = open_session("turn.json", NULL);
    viewer_finish_seeking(&again->view);
    assert_true(screen_says(&again->view, "Player 2's turn to choose") && screen_says(&again->view, "Pass it back"));
    assert_true(hash_of(again) == hash_of(play) && session_record(play));
    assert_file_leads_here(play, "game.json", true);
    close_session(again);
    close_session(play);
}

TEST(a_saved_game_opens_at_its_shot)
{
    session *play = open_session("pool", NULL);
    ask(play, " ");
    run_frames(&play->view, 60);
    play->save_path = "moment.json";
    ask(play, "F2");
    session *again = open_session("moment.json", NULL);
    viewer_finish_seeking(&again->view);
    assert_true(again->view.played && again->view.line.edits.count == play->view.line.edits.count &&
                hash_of(again) == hash_of(play));
    close_session(again);
    close_session(play);
}

TEST(a_moment_of_a_snapshot_opens_without_it)
{
    session *play = open_session("spinner", NULL);
    run_frames(&play->view, 100);
    play->save_path = "session.carom";
    ask(play, "s");
    close_session(play);
    play = open_session("session.carom", NULL);
    run_frames(&play->view, 30);
    play->save_path = "moment.json";
    ask(play, "s");
    assert_int_equal(unlink("session.carom"), 0);
    session *again = open_session("moment.json", NULL);
    viewer_finish_seeking(&again->view);
    run_frames(&play->view, 30);
    ask(again, " ");
    run_frames(&again->view, 30);
    assert_true(hash_of(again) == hash_of(play) && !again->view.message_is_error);
    close_session(again);
    close_session(play);
}

TEST(a_file_whose_scene_was_edited_opens_plainly)
{
    save_played_box();
    replace_in_file("moment.json", "\"radius\": 5", "\"radius\": 4");
    session *play = open_session("moment.json", NULL);
    assert_true(ball_of(&play->view, 0).radius == 4 && play->view.line.edits.count == 0 && play->view.zoom == 1);
    assert_null(strstr(play->showing->sources.items[0].text, "viewer"));
    close_session(play);
}

TEST(the_viewers_key_may_be_anywhere_in_a_scene)
{
    static const char *const SCENES[][2] = {
        {"{\"viewer\": {\"hash\": 1}, \"time\": 1}", "{\"time\": 1}"},
        {"{\"time\": 1,\"viewer\":null , \"duration\": 2}", "{\"time\": 1 , \"duration\": 2}"},
        {"\xef\xbb\xbf{ \"viewer\": {} }", "{}"},
        {"{\"title\": \"viewer\"}", "{\"title\": \"viewer\"}"},
    };
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        document loaded;
        write_scene(SCENES[i][0]);
        assert_true(load_document(SCENE_FILE, NULL, &loaded));
        assert_string_equal(loaded.source.text, SCENES[i][1]);
        document_free(&loaded);
    }
}

TEST(a_damaged_document_leaves_its_scene_and_a_message)
{
    static const char *const DAMAGE[][2] = {
        {"\"moment\"", "\"future\""},
        {"\"scene\":\"{", "\"scene\":\"["},
        {"\"format\":1", "\"format\":9"},
        {"\"world\":\"", "\"wurld\":\""},
    };
    for (size_t i = 0; i < COUNT_OF(DAMAGE); i++) {
        save_played_box();
        replace_in_file("moment.json", DAMAGE[i][0], DAMAGE[i][1]);
        session *play = open_session("moment.json", NULL);
        assert_true(ball_count(play) > 0 && screen_says(&play->view, "Only the scene could be opened"));
        close_session(play);
    }
}

TEST(a_recording_is_watched_to_its_end_and_is_passed_on_whole)
{
    session *play = open_played_box("game.json");
    assert_true(session_end(play));
    assert_null(strstr(last_news, "Kept"));
    session *watcher = open_session("game.json", "copy.json");
    assert_true(session_record(watcher));
    close_session(watcher);
    watcher = open_session("copy.json", NULL);
    assert_true(watcher->view.replay.purpose == REPLAY_WATCHING && ball_count(watcher) == 1);
    run_frames(&watcher->view, 20);
    ask(watcher, "Tab");
    ask(watcher, "Shift+Tab");
    ask(watcher, " ");
    run_frames(&watcher->view, 60);
    assert_true(watcher->view.replay.purpose == REPLAY_WATCHING && hash_of(watcher) == hash_of(play));
    assert_file_leads_here(play, "copy.json", true);
    close_session(watcher);
    close_session(play);
}

TEST(a_scene_is_as_it_was_left_and_has_its_own_undo)
{
    session *play = open_played_box(NULL);
    viewer_zoom(&play->view, (point){300, 300}, 2);
    uint64_t hash = hash_of(play);
    ask(play, "Tab");
    ask(play, "z");
    assert_true(screen_says(&play->view, "Nothing to undo") && play->view.zoom == 1);
    ask(play, "Shift+Tab");
    assert_true(hash_of(play) == hash && play->view.zoom == 2);
    ask(play, "z");
    ask(play, "Tab");
    ask(play, "Shift+Tab");
    assert_int_equal(ball_count(play), 1);
    ask(play, "y");
    assert_true(hash_of(play) == hash);
    close_session(play);
}

TEST(a_reload_is_undone_and_then_the_earlier_scene_is_saved)
{
    session *play = open_played_box(NULL);
    uint64_t hash = hash_of(play);
    ask(play, "Tab");
    write_scene("{\"title\": \"Other\"}");
    ask(play, "Shift+Tab");
    assert_string_equal(play->view.label.title, "Other");
    ask(play, "z");
    play->save_path = "moment.json";
    ask(play, "s");
    close_session(play);
    play = open_session("moment.json", NULL);
    assert_true(hash_of(play) == hash);
    assert_string_equal(play->view.label.title, SCENE_FILE);
    assert_string_equal(play->showing->sources.items[0].text, BOX);
    close_session(play);
}

TEST(quitting_keeps_what_is_not_saved_and_nothing_else)
{
    const char *kept = "state/carom/session-1.json";
    session *play = open_played_box(NULL);
    play->save_path = "moment.json";
    ask(play, "s");
    assert_true(session_end(play) && access(kept, F_OK) != 0);
    click_at(&play->view, PRESS_TOOL, 20, 80);
    ask(play, "Tab");
    assert_true(session_end(play) && strstr(last_news, "carom play") && strstr(last_news, kept));
    close_session(play);

    play = open_session(kept, NULL);
    assert_true(ball_count(play) == 3 && session_end(play) && !*last_news);
    click_at(&play->view, PRESS_TOOL, 80, 20);
    assert_true(session_end(play) && strstr(last_news, kept));
    close_session(play);
    play = open_session(kept, NULL);
    assert_int_equal(ball_count(play), 4);
    close_session(play);
}

TEST(each_title_has_a_best_score_that_lasts)
{
    session *play = open_session("pool", NULL);
    session *beside = open_session("pool", NULL);
    assert_true(isnan(play->view.best));
    play->view.best = 12;
    play->view.high_scores[0] = 12;
    play->view.high_scores[1] = 7;
    ask(play, "Tab");
    assert_true(isnan(play->view.best) && play->view.high_scores[0] == 0);
    play->view.best = 3;
    ask(play, "Shift+Tab");
    serve(beside);
    assert_true(play->view.best == 12 && beside->view.best == 12);
    assert_true(play->view.high_scores[1] == 7 && beside->view.high_scores[1] == 7);
    close_session(beside);
    close_session(play);
    play = open_session("pool", NULL);
    assert_true(play->view.best == 12);
    close_session(play);
}

static int remove_entry(const char *path, const struct stat *entry, int kind, struct FTW *place)
{
    (void)entry;
    (void)kind;
    (void)place;
    return remove(path);
}

/* The tests run in a temporary folder, which also holds their state. */
int main(void)
{
    char folder[PATH_MAX];
    char state[PATH_MAX + sizeof "/state"];
    char name[] = "session-XXXXXX";
    if (!mkdtemp(name) || chdir(name) != 0 || !getcwd(folder, sizeof folder)) {
        return EXIT_FAILURE;
    }
    snprintf(state, sizeof state, "%s/state", folder);
    setenv("XDG_STATE_HOME", state, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_file_is_reloaded_and_a_mistake_in_it_is_shown),
        cmocka_unit_test(switching_goes_round_every_scene_and_back_to_the_users),
        cmocka_unit_test(each_save_gets_a_new_name_and_a_failed_one_is_shown),
        cmocka_unit_test(a_game_that_starts_from_a_snapshot_replays),
        cmocka_unit_test(leaving_a_scene_does_not_lose_its_recording),
        cmocka_unit_test(a_saved_moment_opens_with_its_view_and_its_past),
        cmocka_unit_test(a_turn_of_a_match_is_sent_as_a_file),
        cmocka_unit_test(a_saved_game_opens_at_its_shot),
        cmocka_unit_test(a_moment_of_a_snapshot_opens_without_it),
        cmocka_unit_test(a_file_whose_scene_was_edited_opens_plainly),
        cmocka_unit_test(the_viewers_key_may_be_anywhere_in_a_scene),
        cmocka_unit_test(a_damaged_document_leaves_its_scene_and_a_message),
        cmocka_unit_test(a_recording_is_watched_to_its_end_and_is_passed_on_whole),
        cmocka_unit_test(a_scene_is_as_it_was_left_and_has_its_own_undo),
        cmocka_unit_test(a_reload_is_undone_and_then_the_earlier_scene_is_saved),
        cmocka_unit_test(quitting_keeps_what_is_not_saved_and_nothing_else),
        cmocka_unit_test(each_title_has_a_best_score_that_lasts),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return failures;
}
