/* carom play: shows a scene in a window, to watch and to play with. */
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/open_scene.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/style_options.h"
#include "common/output_file.h"
#include "viewer/window.h"

#include <stdlib.h>
#include <time.h>

typedef struct play_request {
    const char *scene, *encoding, *record, *save;
    bool paused, muted;
    style_options looks;
    window_wishes window;
} play_request;

static double real_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void print_news(const char *news)
{
    print_text(stdout, news);
    putchar('\n');
    fflush(stdout);
}

static int settle(play_request *wanted)
{
    if (wanted->record && !has_extension(wanted->record, ".json")) {
        return report_wrong_call("play", "--record %s: the name must end in .json", wanted->record);
    }
    if (wanted->save && !has_extension(wanted->save, ".json") && !has_extension(wanted->save, ".carom")) {
        return report_wrong_call("play", "--save %s: the name must end in .json or .carom", wanted->save);
    }
    if (wanted->save && wanted->record && output_same_file(wanted->save, wanted->record)) {
        return report_wrong_call("play", "--record and --save name the same file, %s", wanted->save);
    }
    return settle_style("play", &wanted->looks, &wanted->window.width, &wanted->window.height);
}

static bool parse_play_request(int count, char **arguments, play_request *wanted, int *status)
{
    *wanted = (play_request){.looks.wishes = NO_WISHES, .window.should_stop = interrupted};
    const option options[] = {
        {"--record", "FILE",
         "on quitting, save the scene with all that you did as its actions (.json), which 'carom run' "
         "replays to the same hash",
         .text = &wanted->record},
        {"--save", "FILE",
         "where the S key saves the present state: .json or .carom (default: a new file, such as "
         "stage-1.json)",
         .text = &wanted->save},
        {"--paused", NULL, "start paused", .flag = &wanted->paused},
        {"--mute", NULL, "start without sound", .flag = &wanted->muted},
        {"--size", "WxH", "of the window", .text = &wanted->looks.size},
        {"--scale", "X", "make the window and its text X times as large (default: as the screen needs)",
         .number = &wanted->window.scale, .low = 0.5, .high = 4},
        ENCODING_OPTION(&wanted->encoding),
        STYLE_OPTIONS(wanted->looks),
    };
    const usage rules = {
        .command = "play",
        .operand = "[SCENE]",
        .about = "Shows a scene in a window. " SCENE_HELP " The default is 'stage'. A file is read again whenever it "
                 "changes, and one that was saved here or on the site opens as it was. Work that is not saved when you "
                 "quit is kept in $XDG_STATE_HOME/carom (~/.local/state/carom).\n\nClick to add a ball, and drag to "
                 "fling one. The ? key lists the rest.",
        .options = options,
        .option_count = COUNT_OF(options),
        .examples = "carom play cradle\n"
                    "carom play gas --plots\n"
                    "carom play pool\n"
                    "carom play my-scene.json --record game.json",
    };
    if (!parse_options(&rules, count, arguments, &wanted->scene, status)) {
        return false;
    }
    wanted->scene = wanted->scene ? wanted->scene : "stage";
    *status = settle(wanted);
    return *status == STATUS_DONE;
}

/* A game should not be played only to find that it cannot be kept. */
static bool can_write(const char *path)
{
    output_file file = {0};
    bool opened = !path || output_open(&file, path);
    output_discard(&file, 1);
    return opened;
}

static int play_scene(const play_request *wanted, session *play)
{
    document first;
    if (!can_write(wanted->record) || !can_write(wanted->save) ||
        !load_document(input_path(wanted->scene), wanted->encoding, &first)) {
        return report_last_error();
    }
    for (size_t i = 0; i < first.info->warning_count; i++) {
        report_warning("%s", first.info->warnings[i]);
    }
    if (!session_begin(play, &first)) {
        return report_last_error();
    }
    play->view.muted = wanted->muted;
    play->view.moving = wanted->paused ? MOTION_PAUSED : play->view.moving;
    catch_interrupts();
    if (!run_window(play, wanted->window) || !session_end(play)) {
        return report_last_error();
    }
    return interrupted() ? STATUS_INTERRUPTED : STATUS_DONE;
}

int play_command(int count, char **arguments)
{
    play_request wanted;
    int status = STATUS_DONE;
    if (!parse_play_request(count, arguments, &wanted, &status)) {
        return status;
    }
    session play = {.source = wanted.scene,
                    .encoding = wanted.encoding,
                    .save_path = wanted.save,
                    .record_path = wanted.record,
                    .tell = print_news};
    viewer_begin(&play.view, real_seconds, (point){0, 0}, wanted.looks.wishes);
    status = play_scene(&wanted, &play);
    session_free(&play);
    return status;
}
