#include "cli/simulation.h"

#include "cli/clocks.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <carom/carom.h>

#include <math.h>

/* Some hundredths of a second: Ctrl-C is answered at once, and few events pile up. */
enum {
    WORK_PER_SLICE = 200000,
    EVENTS_AT_A_TIME = 64,
    WORK_PER_SLICE_PER_BALL = 16 /* a large gas needs so much at once to run in tiles */
};

typedef struct loop {
    const simulation *plan;
    progress bar;
    run_place *place;
    double uncounted_seconds; /* of the process's CPU time: what went on loading and writing, less earlier processes' */
    double next_keep;         /* by the clock */
} loop;

/* INFINITY past the last action. */
static double action_time(const carom_world *world, size_t index)
{
    carom_action action;
    return index < carom_action_count(world) && carom_get_action(world, index, &action) == CAROM_OK ? action.time
                                                                                                    : INFINITY;
}

static double first_action_after(const carom_world *world, double time)
{
    size_t index = 0;
    while (action_time(world, index) <= time) {
        index++;
    }
    return action_time(world, index);
}

static bool check(loop *run, carom_status status, const char *path)
{
    if (status != CAROM_OK) {
        progress_clear(&run->bar);
        report_error("%s: %s", path, carom_error_message());
    }
    return status == CAROM_OK;
}

static bool write_headers(loop *run)
{
    const output_file *trace = run->plan->trace;
    const output_file *events = run->plan->events;
    return (!trace->stream ||
            check(run, carom_write_trace_header(run->plan->trace_format, trace->stream), trace->path)) &&
           (!events->stream ||
            check(run, carom_write_events_header(run->plan->events_format, events->stream), events->path));
}

static bool write_frame(loop *run)
{
    const simulation *plan = run->plan;
    if (!plan->trace->stream || run->place->traced == carom_time(plan->world)) {
        return true;
    }
    double started = cpu_seconds();
    carom_status status = carom_write_trace_frame(plan->world, plan->trace_format, plan->trace->stream);
    run->uncounted_seconds += cpu_seconds() - started;
    run->place->traced = carom_time(plan->world);
    return check(run, status, plan->trace->path);
}

/* Returns the time of the next reading. */
static double keep_log(loop *run)
{
    history *log = run->plan->log;
    if (log && carom_time(run->plan->world) >= history_due(log)) {
        double started = cpu_seconds();
        history_read(log, run->plan->world);
        run->uncounted_seconds += cpu_seconds() - started;
    }
    return log ? history_due(log) : INFINITY;
}

/* A machine has taken the world's events, and has asked for more types than are wanted. */
static carom_status write_game_events(const simulation *plan)
{
    carom_event events[EVENTS_AT_A_TIME];
    carom_status status = CAROM_OK;
    for (size_t taken = 1; taken > 0 && status == CAROM_OK;) {
        size_t count = 0;
        taken = carom_take_machine_events(plan->game->machine, events, EVENTS_AT_A_TIME);
        for (size_t i = 0; i < taken; i++) {
            events[count] = events[i];
            count += (events[i].type & plan->event_mask) != 0;
        }
        status = carom_write_taken_events(plan->world, events, count, plan->events_format, plan->events->stream);
    }
    return status;
}

static bool write_events(loop *run)
{
    const simulation *plan = run->plan;
    if (!plan->events->stream || (!plan->game->machine && carom_event_count(plan->world) == 0)) {
        return true;
    }
    double started = cpu_seconds();
    carom_status status = plan->game->machine
                              ? write_game_events(plan)
                              : carom_write_events(plan->world, plan->events_format, plan->events->stream);
    run->uncounted_seconds += cpu_seconds() - started;
    carom_stats stats;
    if (status == CAROM_OK && carom_get_stats(plan->world, &stats) == CAROM_OK && stats.events_dropped > 0) {
        carom_set_error_message("events were lost, since too many came at once to hold them");
        status = CAROM_LIMIT;
    }
    return check(run, status, plan->events->path);
}

/* A slice ends before the next action, so that events are written while the names in them still stand, and so that
 * a rest that an action will end is not taken for the last. */
static bool advance_slice(loop *run, double target, double end, carom_stop_reason *reason)
{
    const simulation *plan = run->plan;
    double next_action = first_action_after(plan->world, carom_time(plan->world));
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = WORK_PER_SLICE;
    if (!plan->events->stream) {
        stop.max_work += WORK_PER_SLICE_PER_BALL * carom_ball_count(plan->world);
    }
    stop.at_rest = plan->until_rest && next_action >= end;
    target = fmin(target, next_action);
    if (!plan->game->machine) {
        return check(run, carom_advance_until(plan->world, target, &stop, reason), plan->source) && write_events(run);
    }
    carom_status status = resume_run_game(plan->game);
    status = status == CAROM_OK ? carom_advance_machine_until(plan->game->machine, target, &stop, reason) : status;
    if (*reason == CAROM_STOPPED_AT_EVENT) {
        follow_run_game(plan->game);
    }
    return check(run, status, plan->source) && write_events(run);
}

static void count_seconds(loop *run)
{
    run->place->cpu_seconds = fmax(0, cpu_seconds() - run->uncounted_seconds);
}

static bool keep_progress(loop *run, bool is_last)
{
    const simulation *plan = run->plan;
    if (!plan->keep || (!is_last && wall_seconds() < run->next_keep)) {
        return true;
    }
    double started = cpu_seconds();
    count_seconds(run);
    progress_clear(&run->bar);
    bool kept = plan->keep(plan->keeper);
    run->uncounted_seconds += cpu_seconds() - started;
    run->next_keep = wall_seconds() + plan->keep_every;
    return kept;
}

static bool begin_run(loop *run)
{
    *run->place = (run_place){.start = carom_time(run->plan->world), .frame = 1, .traced = -INFINITY};
    if (run->plan->log) {
        history_begin(run->plan->log, run->plan->duration);
    }
    return write_headers(run) && write_frame(run);
}

bool simulate(const simulation *plan, run_place *place, outcome *result)
{
    loop run = {plan, progress_begin("simulating"), place, .uncounted_seconds = cpu_seconds() - place->cpu_seconds};
    bool fine = place->frame > 0 || begin_run(&run);
    const double start = place->start;
    const double end = start + plan->duration;
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    bool finished = end == start;
    while (fine && !finished && !interrupted()) {
        double frame_time = plan->fps > 0 ? start + place->frame / plan->fps : INFINITY;
        fine = keep_progress(&run, false) &&
               advance_slice(&run, fmin(fmin(frame_time, keep_log(&run)), end), end, &reason);
        double now = carom_time(plan->world);
        if (fine && now == frame_time) {
            fine = write_frame(&run);
            place->frame++;
        }
        finished = reason == CAROM_STOPPED_AT_REST || has_played_enough(plan->game) ||
                   (reason == CAROM_STOPPED_AT_TIME && now == end);
        progress_update(&run.bar, now - start, plan->open_ended ? INFINITY : plan->duration);
    }
    /* A run that will go on gets no frame out of turn. */
    fine = fine && (plan->keep && !finished ? keep_progress(&run, true) : write_frame(&run));
    progress_clear(&run.bar);
    count_seconds(&run);
    *result = (outcome){.interrupted = !finished, .cpu_seconds = place->cpu_seconds};
    return fine;
}
