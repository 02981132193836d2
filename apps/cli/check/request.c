#include "cli/check/request.h"

#include "cli/open_scene.h"
#include "cli/options.h"
#include "cli/report.h"
#include "draw/picture/picture_file.h"

#define LONGEST_TIME 1e7
#define LARGEST_SEED 1e15 /* which a double holds exactly */
#define LONGEST_STEP 100

bool parse_check_request(int count, char **arguments, check_request *request, int *status)
{
    *request = (check_request){.time = 3600, .step = 2};
    double seed = 0;
    bool no_shots = false;
    const option options[] = {
        {"--time", "T", "play for T simulated seconds (default 3600)", .number = &request->time, .low = 0,
         .high = LONGEST_TIME},
        {"--seed", "S", "a whole number, which draws the player's errors (default 0)", .number = &seed, .low = 0,
         .high = LARGEST_SEED},
        {"--no-aim", NULL, "take every shot at random, in place of aiming at what is lit",
         .flag = &request->never_aims},
        {"--step", "MS", "try a shot every MS milliseconds (default 2)", .integer = &request->step, .low = 1,
         .high = LONGEST_STEP},
        {"--no-shots", NULL, "leave out the shots and their windows", .flag = &no_shots},
        {"--map", "FILE", "draw where the balls went, and the faults: .png or .svg", .text = &request->map},
        ENCODING_OPTION(&request->encoding),
        {"--json", NULL, "print the report as one JSON object", .flag = &request->json},
    };
    const usage rules = {
        .command = "check",
        .operand = "TABLE",
        .about = "Lets the automatic player play a pinball table, and reports where balls stick or are lost. Then it "
                 "finds which shots can be made from each flipper and from the plunger, and in what window of time. "
                 "TABLE is a scene file (.json), a snapshot (.carom) or a name from 'carom scenes'.\n\n"
                 "The exit status is 3 if a ball stuck or was lost.",
        .options = options,
        .option_count = sizeof options / sizeof *options,
        .examples = "carom check table.json --map map.png\n"
                    "carom check pinball --time 36000 --no-shots",
    };
    if (!parse_options(&rules, count, arguments, &request->table, status)) {
        return false;
    }
    if (seed != floor(seed)) {
        *status = report_wrong_call("check", "--seed must be a whole number");
    } else if (request->map && picture_format_of(request->map) != PICTURE_PNG &&
               picture_format_of(request->map) != PICTURE_SVG) {
        *status = report_wrong_call("check", "--map must end in .png or .svg, which '%s' does not", request->map);
    } else if (request->map && output_overwrites(request->map, input_path(request->table))) {
        *status = report_wrong_call("check", "--map would overwrite the table");
    }
    request->seed = (uint64_t)seed;
    request->step = no_shots ? 0 : request->step;
    return *status == STATUS_DONE;
}
