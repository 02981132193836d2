#include "player.h"

#include "viewer/session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCENE_FILE "session.json"
#define ONE_BALL "{\"balls\": [{\"position\": [0, 0], \"velocity\": [1, 0], \"radius\": 1}]}"

static void write_scene(const char *text)
{
    FILE *file = fopen(SCENE_FILE, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void ignore(const char *news)
{
    (void)news;
}

static session *open_session(const char *source, const char *record_path)
{
    session *play = calloc(1, sizeof *play);
    assert_non_null(play);
    play->source = source;
    play->record_path = record_path;
    play->tell = ignore;
    viewer_begin(&play->view, test_clock, WINDOW_SIZE, NO_WISHES);
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_int_equal(carom_load_scene(source, NULL, &world, &info), CAROM_OK);
    assert_true(session_begin(play, world, info));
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
    assert_true(screen_says(view, "Mended") && !screen_says(view, "radios"));
    assert_true(ball_of(view, 0).radius == 7 && view->zoom == 2);
    close_session(play);
}

TEST(switching_goes_round_every_scene_and_back_to_the_users)
{
    write_scene(ONE_BALL);
    session *play = open_session(SCENE_FILE, NULL);
    size_t last = 0;
    for (size_t i = 0; carom_builtin_scene_name(i); i++) {
        ask(play, "Tab");
        last = play->showing;
        assert_int_equal(play->showing, i + 1);
        assert_true(play->info->title && play->info->description && play->info->warning_count == 0);
    }
    ask(play, "Tab");
    assert_true(screen_says(&play->view, SCENE_FILE));
    ask(play, "Shift+Tab");
    assert_int_equal(play->showing, last);
    close_session(play);
}

TEST(each_save_gets_a_new_name_and_a_failed_one_is_shown)
{
    unlink("stage-1.json");
    unlink("stage-2.json");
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
    assert_int_equal(carom_action_count(play->view.line.world), 1);
    close_session(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_file_is_reloaded_and_a_mistake_in_it_is_shown),
        cmocka_unit_test(switching_goes_round_every_scene_and_back_to_the_users),
        cmocka_unit_test(each_save_gets_a_new_name_and_a_failed_one_is_shown),
        cmocka_unit_test(a_game_that_starts_from_a_snapshot_replays),
        cmocka_unit_test(leaving_a_scene_does_not_lose_its_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
