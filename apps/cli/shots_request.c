#include "cli/shots_request.h"

#include "cli/open_scene.h"
#include "cli/options.h"
#include "cli/report.h"
#include "common/output_file.h"

static int check_files(const shots_request *request)
{
    const char *out = request->out;
    if (out && !has_extension(out, ".csv") && !has_extension(out, "")) {
        return report_wrong_call("shots", "--out %s: the name must end in .csv", out);
    }
    if (out && output_overwrites(out, input_path(request->shots))) {
        return report_wrong_call("shots", "--out would overwrite the table of shots, %s", out);
    }
    return check_inputs("shots", request->scene, request->shots);
}

bool parse_shots_request(int count, char **arguments, shots_request *request, int *status)
{
    *request = (shots_request){.ball = "cue", .time = carom_shots_defaults().max_duration};
    const option options[] = {
        {"--out", "FILE",
         "save a row for each shot (.csv): the first ball hit, the cushions, the balls pocketed, and where each ball "
         "ends",
         .text = &request->out},
        ENCODING_OPTION(&request->encoding),
        {"--ball", "NAME", "the ball to strike (default: cue)", .text = &request->ball},
        {"--time", "T", "cut a shot off if it is not at rest after T seconds (default 600)", .number = &request->time,
         .low = 1e-9, .high = CAROM_MAX_MAGNITUDE},
        {"--threads", "N", "use up to N threads (default: one for each core), which never changes the results",
         .integer = &request->threads, .low = 1, .high = 1024},
        {"--json", NULL, "print the summary as one JSON object", .flag = &request->json},
    };
    const usage rules = {
        .command = "shots",
        .operand = "SCENE SHOTS",
        .about = "Plays many shots on a billiard table, each from the same start and until all is at rest. " SCENE_HELP
                 "\n\nSHOTS is a table (.csv) with the columns speed (of the cue) and aim_deg (anticlockwise from +x), "
                 "and optionally elevation_deg, side and top (the tip's offsets in radii, to the right and up). Every "
                 "row is checked before any is played.\n\n"
                 "'-' is standard input or output. Ctrl-C stops early and still writes the results so far.",
        .options = options,
        .option_count = sizeof options / sizeof *options,
        .examples = "carom shots pool breaks.csv --out results.csv\n"
                    "carom shots position.json shots.csv --threads 1 --json",
    };
    const char *operands[2] = {0};
    if (!parse_options(&rules, count, arguments, operands, status)) {
        return false;
    }
    request->scene = operands[0];
    request->shots = operands[1];
    *status = check_files(request);
    return *status == STATUS_DONE;
}
