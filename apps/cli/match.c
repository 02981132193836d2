/* `carom match`: the computer against itself. */
#include "cli/clocks.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/match_game.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "common/world_file.h"

#include <carom/advance.h>
#include <carom/world.h>

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* Makes the folder, and those above it, where they are missing. */
static bool make_folder(const char *folder)
{
    char path[PATH_MAX];
    bool is_made = (size_t)snprintf(path, sizeof path, "%s/", folder) < sizeof path && *folder;
    errno = *folder ? ENAMETOOLONG : ENOENT;
    for (char *end = path; is_made && (end = strchr(end + 1, '/')) != NULL; *end = '/') {
        *end = '\0';
        is_made = mkdir(path, 0777) == 0 || errno == EEXIST;
    }
    if (!is_made) {
        report_error("cannot make the folder '%s': %s", folder, strerror(errno));
    }
    return is_made;
}

static bool save_game(const match_game *game, output_file *file)
{
    const match_request *request = game->request;
    const carom_match *match = &game->match;
    char title[64];
    char description[200];
    snprintf(title, sizeof title, "%s, game %d", carom_game_name(match->def.game), game->number);
    snprintf(description, sizeof description,
             "The computer against itself, at noise %g. %s after %d shots. It ends with the hash %016llx.",
             request->player.noise,
             match->phase != CAROM_PHASE_OVER      ? "It is unfinished"
             : match->winner == CAROM_NONE         ? "It is drawn"
             : match->winner == match->def.breaker ? "The breaker wins"
                                                   : "The breaker loses",
             (int)match->shots, (unsigned long long)carom_hash(game->world));
    carom_scene_info info = carom_scene_info_defaults();
    info.title = title;
    info.description = description;
    info.duration = carom_time(game->world);
    return write_world(file, game->recording, &info) && output_commit(file, 1);
}

/* A game that is interrupted is left out of the tally, and is not recorded. */
static bool play_one(const match_request *request, int number, match_tally *tally)
{
    char path[PATH_MAX + 32];
    output_file file = {0};
    if (request->record) {
        snprintf(path, sizeof path, "%s/%s-%04d.json", request->record, request->game_name, number);
        if (!output_open(&file, path)) {
            return false;
        }
    }
    match_game game = {.request = request, .number = number};
    match_tally counted = *tally;
    double started = cpu_seconds();
    bool is_sound = begin_game(&game) == CAROM_OK && play_game(&game, &counted) == CAROM_OK;
    if (is_sound && (game.match.phase == CAROM_PHASE_OVER || !interrupted())) {
        tally_game(&counted, &game.match);
        counted.cpu_seconds += cpu_seconds() - started;
        *tally = counted;
        is_sound = !request->record || save_game(&game, &file);
    }
    output_discard(&file, 1);
    end_game(&game);
    return is_sound;
}

int match_command(int count, char **arguments)
{
    match_request request;
    int status = STATUS_DONE;
    if (!parse_match_request(count, arguments, &request, &status)) {
        return status;
    }
    if (request.record && !make_folder(request.record)) {
        return STATUS_FAILED;
    }
    catch_interrupts();
    match_tally tally = {0};
    progress bar = progress_begin(request.game_name);
    bar.item = "games";
    bar.enabled = bar.enabled && !request.verbose;
    double started = wall_seconds();
    bool is_sound = true;
    for (int number = 1; is_sound && number <= request.games && !interrupted(); number++) {
        is_sound = play_one(&request, number, &tally);
        progress_update(&bar, number, request.games);
    }
    progress_clear(&bar);
    if (!is_sound) {
        return report_last_error();
    }
    tally.wall_seconds = wall_seconds() - started;
    tally.interrupted = tally.games < (uint64_t)request.games;
    if (tally.unfinished > 0) {
        report_warning("%llu of the games went on for too long, and were left unfinished",
                       (unsigned long long)tally.unfinished);
    }
    (request.json ? print_match_json : print_match_text)(&tally, &request);
    return tally.interrupted ? STATUS_INTERRUPTED : STATUS_DONE;
}
