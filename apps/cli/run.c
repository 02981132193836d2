/* carom run: loads a scene, simulates it, and writes what was asked for. */
#include "cli/checkpoint.h"
#include "cli/commands.h"
#include "cli/heights.h"
#include "cli/interrupt.h"
#include "cli/open_scene.h"
#include "cli/plot.h"
#include "cli/report.h"
#include "cli/run_request.h"
#include "cli/summary.h"
#include "common/world_file.h"

#include <carom/carom.h>

#include <inttypes.h>

static double choose_duration(const run_request *request, const carom_world *world, const carom_scene_info *info)
{
    if (request->time >= 0) {
        return request->time;
    }
    if (request->games > 0) {
        return GAME_PATIENCE * request->games;
    }
    if (!request->until_rest) {
        return default_duration(info);
    }
    carom_action last;
    size_t actions = carom_action_count(world);
    bool has_actions = actions > 0 && carom_get_action(world, actions - 1, &last) == CAROM_OK;
    return REST_PATIENCE + (has_actions ? last.time - carom_time(world) : 0);
}

static bool open_outputs(const run_request *request, output_file *files)
{
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (request->outputs[i] && !files[i].stream && !output_open(&files[i], request->outputs[i])) {
            report_last_error();
            return false;
        }
    }
    return true;
}

static bool write_results(const simulation *plan, const carom_scene_info *info, const output_file *files)
{
    if (files[OUTPUT_STATE].stream && !write_world(&files[OUTPUT_STATE], plan->world, info)) {
        report_last_error();
        return false;
    }
    return !plan->log ||
           plot_write(plan->log, plan->world, info->title ? info->title : plan->source, &files[OUTPUT_PLOT]);
}

static void warn_about(const simulation *plan, const summary *figures)
{
    if (figures->stalls > 0) {
        report_warning("%s: %" PRIu64 " stall%s: a ball that had no room was held still for the rest of a tick",
                       plan->source, figures->stalls, figures->stalls == 1 ? "" : "s");
    }
    if (figures->jams > 0) {
        report_warning("%s: %" PRIu64 " jam%s: a moving wall paused so as not to crush a ball; --events tells which",
                       plan->source, figures->jams, figures->jams == 1 ? "" : "s");
    }
    warn_about_game(plan->game, plan->source);
    if (figures->result.interrupted && plan->keep) {
        report_warning("interrupted at %.10g s; the same command goes on from the checkpoint", figures->end.time);
    } else if (figures->result.interrupted) {
        report_warning("interrupted at %.10g s; the results are those up to then", figures->end.time);
    } else if (plan->open_ended && !figures->at_rest) {
        report_warning("%s: still not at rest after %.10g s, so the run stops there; give --time to wait longer",
                       plan->source, plan->duration);
    }
}

static bool print_summary(const run_request *request, const summary *figures, const carom_scene_info *info)
{
    /* Data on standard output is kept fit for the next program in the pipe. */
    FILE *stream = stdout;
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (request->outputs[i] && output_is_stdout(request->outputs[i])) {
            stream = stderr;
        }
    }
    if (request->json) {
        print_summary_json(stream, figures);
    } else {
        print_summary_text(stream, figures, info->title && *info->title ? info->title : request->scene);
    }
    return flush_stdout();
}

static carom_format trace_format_for(const run_request *request, const carom_world *world)
{
    bool is_csv = request->trace_format == CAROM_FORMAT_CSV;
    return is_csv && world_has_heights(world) ? CAROM_FORMAT_CSV_WITH_HEIGHTS : request->trace_format;
}

/* What comes before time passes. A GSD trace needs the world to measure, for the images of its balls. */
static bool prepare_world(const run_request *request, carom_world *world, run_state *state)
{
    bool measures = request->stress || request->trace_format == CAROM_FORMAT_GSD;
    if ((request->pack && carom_pack(world, &state->packing) != CAROM_OK) ||
        (measures && carom_start_measuring(world) != CAROM_OK) ||
        (request->stress && carom_measure_stress(world, &(carom_stress){0}) != CAROM_OK)) {
        report_error("%s: %s", request->scene, carom_error_message());
        return false;
    }
    state->start = take_reading(world);
    return true;
}

static bool report_run(const run_request *request, const simulation *plan, const run_state *state,
                       const outcome *result, const carom_scene_info *info)
{
    carom_stress stress;
    summary figures = summarize(plan->world, &state->start, result, plan->game);
    figures.stress = request->stress && carom_measure_stress(plan->world, &stress) == CAROM_OK ? &stress : NULL;
    figures.packing = request->pack ? &state->packing : NULL;
    warn_about(plan, &figures);
    return print_summary(request, &figures, info);
}

static int run_world(const run_request *request, carom_world *world, const carom_scene_info *info, run_game *game,
                     output_file *files)
{
    run_state state = {0};
    checkpoint keeper = {.request = request, .world = world, .state = &state, .files = files};
    const simulation plan = {
        .source = request->scene,
        .world = world,
        .duration = choose_duration(request, world, info),
        .until_rest = request->until_rest,
        .open_ended = request->until_rest && request->time < 0,
        .fps = request->fps,
        .trace = &files[OUTPUT_TRACE],
        .events = &files[OUTPUT_EVENTS],
        .trace_format = trace_format_for(request, world),
        .events_format = request->events_format,
        .event_mask = request->event_mask,
        .game = game,
        .log = request->outputs[OUTPUT_PLOT] ? &state.log : NULL,
        .keep = request->checkpoint ? checkpoint_save : NULL,
        .keeper = &keeper,
        .keep_every = request->checkpoint_every,
    };
    if (request->checkpoint && !checkpoint_open(&keeper, plan.duration)) {
        return STATUS_FAILED;
    }
    const bool is_new = state.place.frame == 0;
    if (!open_outputs(request, files) || (is_new && !prepare_world(request, world, &state))) {
        if (request->checkpoint && is_new) {
            checkpoint_remove(&keeper);
        }
        return STATUS_FAILED;
    }
    outcome result;
    catch_interrupts();
    if (!simulate(&plan, &state.place, &result)) {
        return STATUS_FAILED;
    }
    if (request->checkpoint && result.interrupted) { /* its files are for the run that ends it to write */
        report_run(request, &plan, &state, &result, info);
        return STATUS_INTERRUPTED;
    }
    if (!write_results(&plan, info, files)) {
        return STATUS_FAILED;
    }
    if (!output_finish(files, OUTPUT_COUNT)) {
        return report_last_error();
    }
    /* The files go into place last, so that no run both fails and replaces them. */
    if (!report_run(request, &plan, &state, &result, info) && !result.interrupted) {
        return STATUS_FAILED;
    }
    if (!output_commit(files, OUTPUT_COUNT)) {
        return report_last_error();
    }
    if (request->checkpoint) {
        checkpoint_remove(&keeper);
    }
    return result.interrupted ? STATUS_INTERRUPTED : STATUS_DONE;
}

int run_command(int count, char **arguments)
{
    run_request request;
    int status = STATUS_DONE;
    if (!parse_run_request(count, arguments, &request, &status)) {
        return status;
    }
    carom_world_def host = carom_world_defaults();
    host.threads = request.threads;
    host.event_mask = request.event_mask;
    if (request.event_mask != 0) {
        host.event_capacity = SIMULATION_EVENT_CAPACITY;
    }
    carom_load_def load = carom_load_defaults();
    load.host = &host;
    load.ball_table = input_path(request.ball_table);
    load.encoding = request.encoding;

    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    if (!open_scene(request.scene, &load, &world, &info)) {
        return STATUS_FAILED;
    }
    output_file files[OUTPUT_COUNT] = {0};
    run_game game = {0};
    if (request.print_rules) {
        status = print_rules(world, info);
    } else {
        status = begin_run_game(&game, &request, world, info) ? run_world(&request, world, info, &game, files)
                                                              : STATUS_FAILED;
    }
    carom_destroy_machine(game.machine);
    output_discard(files, OUTPUT_COUNT);
    carom_destroy_scene_info(info);
    carom_destroy_world(world);
    return status;
}
