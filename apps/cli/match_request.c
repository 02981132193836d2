#include "cli/match_request.h"

#include "cli/options.h"
#include "cli/report.h"

#include <math.h>
#include <string.h>

#define MOST_GAMES 1000000
#define MOST_TARGET 1000
#define LARGEST_SEED 1e15 /* which a double holds exactly */

static const char *const GAME_NAMES[] = {"eight-ball", "nine-ball", "snooker", "three-cushion"};

static int find_game(match_request *request)
{
    for (carom_game game = 0; game <= CAROM_GAME_THREE_CUSHION; game++) {
        if (strcmp(request->game_name, GAME_NAMES[game]) == 0 ||
            strcmp(request->game_name, carom_game_name(game)) == 0) {
            request->match.game = game;
            request->game_name = GAME_NAMES[game];
            return STATUS_DONE;
        }
    }
    return report_wrong_call("match", "unknown game '%s'; there are eight-ball, nine-ball, snooker and three-cushion",
                             request->game_name);
}

static int find_level(match_request *request)
{
    for (carom_level level = 0; carom_level_name(level); level++) {
        if (strcmp(request->level, carom_level_name(level)) == 0) {
            request->player = carom_player_defaults(level);
            return STATUS_DONE;
        }
    }
    return report_wrong_call("match", "--level must be beginner, amateur, club, expert or champion, not '%s'",
                             request->level);
}

bool parse_match_request(int count, char **arguments, match_request *request, int *status)
{
    *request = (match_request){.match = carom_match_defaults(), .level = "champion", .games = 1};
    double noise = NAN;
    double seed = 0;
    int budget = 0;
    int target = 0;
    const option options[] = {
        {"--games", "N", "play N racks, frames or games (default 1)", .integer = &request->games, .low = 1,
         .high = MOST_GAMES},
        {"--level", "NAME", "beginner, amateur, club, expert or champion (default), which sets the next two",
         .text = &request->level},
        {"--noise", "X", "the errors of each stroke: 0 is none, and 1 a tournament's, as the champion has",
         .number = &noise, .low = 0, .high = CAROM_MAX_NOISE},
        {"--budget", "N", "try about N shots for each stroke", .integer = &budget, .low = 1, .high = CAROM_MAX_BUDGET},
        {"--seed", "S", "a whole number, which draws the racks, the errors and the player's ideas (default 0)",
         .number = &seed, .low = 0, .high = LARGEST_SEED},
        {"--target", "N", "the points that win at three-cushion (default 15)", .integer = &target, .low = 1,
         .high = MOST_TARGET},
        {"--record", "FOLDER", "save each game there as a scene, which 'carom play' replays", .text = &request->record},
        {"--verbose", NULL, "print each move and its verdict to standard error", .flag = &request->verbose},
        {"--json", NULL, "print the summary as one JSON object", .flag = &request->json},
    };
    const usage rules = {
        .command = "match",
        .operand = "GAME",
        .about = "Plays the computer against itself, under a referee. GAME is eight-ball, nine-ball, snooker or "
                 "three-cushion. The player knows how large its errors are, but never sees them.\n\n"
                 "The same options give the same games on every machine. Ctrl-C stops early, and sums up the games "
                 "that were finished.",
        .options = options,
        .option_count = sizeof options / sizeof *options,
        .examples = "carom match nine-ball --games 10 --noise 0\n"
                    "carom match snooker --level club --verbose --record frames",
    };
    if (!parse_options(&rules, count, arguments, &request->game_name, status)) {
        return false;
    }
    *status = find_game(request);
    *status = *status == STATUS_DONE ? find_level(request) : *status;
    if (*status == STATUS_DONE && seed != floor(seed)) {
        *status = report_wrong_call("match", "--seed must be a whole number");
    }
    if (*status == STATUS_DONE && target > 0 && request->match.game != CAROM_GAME_THREE_CUSHION) {
        *status = report_wrong_call("match", "--target is only for three-cushion");
    }
    request->match.seed = (uint64_t)seed;
    request->match.target = target > 0 ? target : request->match.target;
    request->player.noise = isnan(noise) ? request->player.noise : fabs(noise);
    request->player.budget = budget > 0 ? budget : request->player.budget;
    return *status == STATUS_DONE;
}
