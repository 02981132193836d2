#include "cli/run_request.h"

#include "cli/open_scene.h"
#include "cli/options.h"
#include "cli/report.h"
#include "common/output_file.h"

#include <string.h>

#define QUOTED(text) #text
#define VALUE_OF(macro) QUOTED(macro)

#define USUAL_CHECKPOINT_SECONDS 60

/* A path with no extension, such as /dev/stdout, gets the usual format. */
static const struct output_option {
    const char *name, *usual, *other, *third;
} output_options[OUTPUT_COUNT] = {
    [OUTPUT_STATE] = {"--out", ".json", ".carom", ""},
    [OUTPUT_TRACE] = {"--trace", ".csv", ".xyz", ".gsd"},
    [OUTPUT_EVENTS] = {"--events", ".jsonl", ".csv", ""},
    [OUTPUT_PLOT] = {"--plot", ".png", ".svg", ""},
};

static int check_output(const run_request *request, size_t index)
{
    const struct output_option *entry = &output_options[index];
    const char *path = request->outputs[index];
    if (!has_extension(path, entry->usual) && !has_extension(path, entry->other) &&
        !has_extension(path, entry->third) && !has_extension(path, "")) {
        return report_wrong_call("run", "%s %s: the name must end in %s or %s%s%s", entry->name, path, entry->usual,
                                 entry->other, *entry->third ? " or " : "", entry->third);
    }
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (request->outputs[earlier] && output_same_file(path, request->outputs[earlier])) {
            return report_wrong_call("run", "%s and %s name the same file, %s", output_options[earlier].name,
                                     entry->name, path);
        }
    }
    if (request->ball_table && output_overwrites(path, input_path(request->ball_table))) {
        return report_wrong_call("run", "%s would overwrite the table of --balls, %s", entry->name, path);
    }
    return STATUS_DONE;
}

static int check_checkpoint(run_request *request)
{
    const char *path = request->checkpoint;
    if (!path) {
        return request->checkpoint_every < 0 ? STATUS_DONE
                                             : report_wrong_call("run", "--checkpoint-every needs --checkpoint FILE");
    }
    request->checkpoint_every = request->checkpoint_every < 0 ? USUAL_CHECKPOINT_SECONDS : request->checkpoint_every;
    if (!output_is_regular(path) || has_extension(path, DRAFT_ENDING)) {
        return report_wrong_call("run", "--checkpoint %s: it must be a regular file, whose name does not end in %s",
                                 path, DRAFT_ENDING);
    }
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *output = request->outputs[i];
        if (output && output_same_file(path, output)) {
            return report_wrong_call("run", "%s and --checkpoint name the same file, %s", output_options[i].name, path);
        }
        if (output && (i == OUTPUT_TRACE || i == OUTPUT_EVENTS) && !output_is_regular(output)) {
            return report_wrong_call("run", "%s %s: with --checkpoint it must be a regular file",
                                     output_options[i].name, output);
        }
    }
    return STATUS_DONE;
}

static bool wants_other_format(const run_request *request, size_t index)
{
    return request->outputs[index] && has_extension(request->outputs[index], output_options[index].other);
}

/* The bits of one word of --event-types; 0 if it names none. */
static uint32_t event_bits(const char *word, size_t length)
{
    if (length == 3 && strncmp(word, "all", length) == 0) {
        return CAROM_EVENTS_ALL;
    }
    for (uint32_t bit = 1; bit < 1U << 31; bit <<= 1) {
        const char *name = carom_event_type_name((carom_event_type)bit);
        if (name && strlen(name) == length && strncmp(name, word, length) == 0) {
            return bit;
        }
    }
    return 0;
}

static int choose_events(run_request *request, const char *types)
{
    if (!request->outputs[OUTPUT_EVENTS]) {
        return types ? report_wrong_call("run", "--event-types needs --events FILE") : STATUS_DONE;
    }
    request->event_mask = types ? 0 : CAROM_EVENTS_DEFAULT;
    for (const char *word = types; word && *word; word += strspn(word, ", ")) {
        size_t length = strcspn(word, ", ");
        uint32_t bits = event_bits(word, length);
        if (bits == 0) {
            return report_wrong_call("run", "--event-types: there is no type '%.*s'", (int)length, word);
        }
        request->event_mask |= bits;
        word += length;
    }
    return STATUS_DONE;
}

static int check_game(const run_request *request)
{
    bool is_played = request->autoplay || request->machine;
    const char *fault =
        request->autoplay && request->machine                 ? "give --autoplay or --machine, not both"
        : is_played && (request->checkpoint || request->pack) ? "a game cannot be played with --checkpoint or --pack"
        : request->games > 0 && !request->autoplay            ? "--games needs --autoplay"
        : request->seed >= 0 && !request->autoplay            ? "--seed needs --autoplay"
        : request->players > 0 && !is_played                  ? "--players needs --autoplay or --machine"
        : request->until_rest && is_played ? "--until-rest would stop a game at the plunger; give --time or --games"
                                           : NULL;
    return fault ? report_wrong_call("run", "%s", fault) : STATUS_DONE;
}

static int settle(run_request *request, const char *event_types)
{
    if (check_inputs("run", request->scene, request->ball_table) != STATUS_DONE || check_game(request) != STATUS_DONE) {
        return STATUS_WRONG_CALL;
    }
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (request->outputs[i] && check_output(request, i) != STATUS_DONE) {
            return STATUS_WRONG_CALL;
        }
    }
    request->trace_format = wants_other_format(request, OUTPUT_TRACE) ? CAROM_FORMAT_XYZ : CAROM_FORMAT_CSV;
    if (request->outputs[OUTPUT_TRACE] && has_extension(request->outputs[OUTPUT_TRACE], ".gsd")) {
        request->trace_format = CAROM_FORMAT_GSD;
    }
    request->events_format = wants_other_format(request, OUTPUT_EVENTS) ? CAROM_FORMAT_CSV : CAROM_FORMAT_JSONL;
    if (request->outputs[OUTPUT_TRACE] && request->fps == 0) {
        request->fps = 60;
    }
    if (request->pack && request->time < 0 && !request->until_rest) {
        request->time = 0;
    }
    return check_checkpoint(request) == STATUS_DONE ? choose_events(request, event_types) : STATUS_WRONG_CALL;
}

bool parse_run_request(int count, char **arguments, run_request *request, int *status)
{
    *request = (run_request){.time = -1, .threads = 1, .checkpoint_every = -1, .seed = -1};
    const char *event_types = NULL;
    const option options[] = {
        {"--time", "T", "simulate T more seconds (default: the scene's duration, or 10)", .number = &request->time,
         .high = CAROM_MAX_MAGNITUDE},
        {"--until-rest", NULL,
         "stop when nothing moves: at the latest after --time, or else " VALUE_OF(
             REST_PATIENCE) " s after the last action",
         .flag = &request->until_rest},
        {"--fps", "N",
         "advance in slices of 1/N s, as a game would, which never changes the result; also the rate of --trace "
         "(default 60)",
         .number = &request->fps, .low = 1e-9, .high = 1e9},
        {"--balls", "FILE", "add balls from a table with the columns x, y and, as available, vx, vy, radius, mass",
         .text = &request->ball_table},
        ENCODING_OPTION(&request->encoding),
        {"--out", "FILE", "save the final state: .json for a scene, or .carom for a snapshot that goes on bit for bit",
         .text = &request->outputs[OUTPUT_STATE]},
        {"--trace", "FILE", "save every frame: .csv, .xyz for OVITO and ASE, or .gsd for freud and OVITO",
         .text = &request->outputs[OUTPUT_TRACE]},
        {"--events", "FILE", "save every event: .jsonl or .csv", .text = &request->outputs[OUTPUT_EVENTS]},
        {"--event-types", "LIST",
         "the events to save, with commas between: ball, wall, enter, exit, jam, pocket, kick, catch, drop, swing, "
         "turn, stop, tilt, strike, portal, taut, land, off_table (the default is all of these), touch, contact_begin, "
         "contact_end, stall, "
         "action, or all",
         .text = &event_types},
        {"--plot", "FILE", "save plots of the energy, the momentum and the final speeds: .png or .svg",
         .text = &request->outputs[OUTPUT_PLOT]},
        {"--autoplay", NULL, "pinball: let the automatic player play, game after game", .flag = &request->autoplay},
        {"--games", "N", "with --autoplay, stop after N games", .integer = &request->games, .low = 1, .high = 1e9},
        {"--seed", "S", "with --autoplay, the player's seed (default 0)", .integer = &request->seed, .high = 2e9},
        {"--machine", NULL,
         "pinball: start a game, serve its balls and work its parts, with the scene's actions at the buttons",
         .flag = &request->machine},
        {"--players", "N", "with --autoplay or --machine, how many take turns (default 1)",
         .integer = &request->players, .low = 1, .high = CAROM_MAX_PLAYERS},
        {"--print-rules", NULL, "pinball: print the table's rules, or else the default ones, and run nothing",
         .flag = &request->print_rules},
        {"--stress", NULL, "add the run's mean stress tensor to the summary", .flag = &request->stress},
        {"--pack", NULL, "first grow the balls until they jam; --time is then 0 unless it is given",
         .flag = &request->pack},
        {"--checkpoint", "FILE",
         "keep the run's progress in this file; the same command goes on from there if it was stopped or killed",
         .text = &request->checkpoint},
        {"--checkpoint-every", "S",
         "seconds by the clock between checkpoints (default " VALUE_OF(USUAL_CHECKPOINT_SECONDS) ")",
         .number = &request->checkpoint_every, .high = 1e9},
        {"--threads", "N", "use up to N threads, which never changes the result", .integer = &request->threads,
         .low = 1, .high = 1024},
        {"--json", NULL, "print the summary as one JSON object", .flag = &request->json},
    };
    const usage rules = {
        .command = "run",
        .operand = "SCENE",
        .about = "Simulates a scene and prints a summary. " SCENE_HELP "\n\n"
                 "Files are replaced only if the whole run succeeds; '-' is standard input or output. Ctrl-C stops "
                 "early and still writes them.",
        .options = options,
        .option_count = sizeof options / sizeof *options,
        .examples = "carom run stage --time 60\n"
                    "carom run pit --until-rest --out settled.json\n"
                    "carom run gas --time 5 --fps 30 --trace gas.xyz --events hits.csv\n"
                    "carom run pinball --autoplay --games 20\n"
                    "carom run box.json --balls start.csv --json",
    };
    if (parse_options(&rules, count, arguments, &request->scene, status)) {
        *status = settle(request, event_types);
        return *status == STATUS_DONE;
    }
    return false;
}
