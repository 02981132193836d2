/* carom check: plays a pinball table, and reports its traps, its shots and where its balls go. */
#include "cli/check/findings.h"
#include "cli/check/map.h"
#include "cli/check/request.h"
#include "cli/clocks.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/open_scene.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "games/pinball/auto_player.h"
#include "games/pinball/rulebook.h"

typedef struct checkup {
    const check_request *request;
    carom_world *table; /* as it was loaded */
    carom_world *world; /* the copy that is played */
    soak run;
    sweep_list sweeps;
    double cpu_seconds;
} checkup;

static carom_status begin(checkup *job, const char *rules)
{
    demo show = {0};
    carom_status status = carom_cancel_actions(job->table);
    status = status == CAROM_OK ? carom_clone_world(job->table, &job->world) : status;
    status = status == CAROM_OK ? demo_begin(&show, &PINBALL_RULEBOOK, rules, job->world) : status;
    if (status != CAROM_OK) {
        demo_free(&show);
        return status;
    }
    ((auto_player *)show.player)->never_aims = job->request->never_aims;
    return soak_begin(&job->run, show, job->request->seed);
}

static carom_status play(checkup *job)
{
    double started = cpu_seconds();
    double end = job->run.start + job->request->time;
    progress bar = progress_begin("playing");
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && carom_time(job->world) < end && !interrupted()) {
        status = soak_until(&job->run, fmin(end, floor(carom_time(job->world)) + 1));
        progress_update(&bar, carom_time(job->world) - job->run.start, job->request->time);
    }
    progress_clear(&bar);
    job->cpu_seconds = cpu_seconds() - started;
    return status;
}

static carom_status find_windows(checkup *job)
{
    progress bar = progress_begin("shots");
    bar.item = "feeds";
    carom_status status = plan_sweeps(&job->sweeps, &job->run, job->table, job->request->step);
    size_t done = 0;
    while (status == CAROM_OK && done < job->sweeps.count && !interrupted()) {
        status = run_sweep(&job->sweeps.items[done++], &job->run, job->table);
        progress_update(&bar, (double)done, (double)job->sweeps.count);
    }
    job->sweeps.count = done;
    progress_clear(&bar);
    return status;
}

static int check_table(checkup *job, const carom_scene_info *info, output_file *map)
{
    const check_request *request = job->request;
    carom_playfield_def field;
    if (carom_get_playfield(job->table, &field) != CAROM_OK) {
        return report_error("%s is no pinball table: it has no playfield", request->table);
    }
    if (carom_ball_count(job->table) > MOST_BALLS_FOLLOWED) {
        return report_error("%s has %zu balls, and the most that can be followed is %d", request->table,
                            carom_ball_count(job->table), MOST_BALLS_FOLLOWED);
    }
    catch_interrupts();
    if ((request->map && !output_open(map, request->map)) || begin(job, info->rules) != CAROM_OK ||
        play(job) != CAROM_OK || (request->step > 0 && find_windows(job) != CAROM_OK)) {
        return report_last_error();
    }
    if (request->map && !write_map(&job->run, map)) {
        return STATUS_FAILED;
    }
    if (!output_commit(map, 1)) {
        return report_last_error();
    }
    findings found = {info->title ? info->title : request->table, &job->run, &job->sweeps, job->cpu_seconds,
                      interrupted()};
    if (!request->json) {
        print_findings_text(&found);
    } else if (!print_findings_json(&found)) {
        return report_error("out of memory");
    }
    return found.interrupted ? STATUS_INTERRUPTED : job->run.faults.count > 0 ? STATUS_FAULTS_FOUND : STATUS_DONE;
}

int check_command(int count, char **arguments)
{
    check_request request;
    int status = STATUS_DONE;
    if (!parse_check_request(count, arguments, &request, &status)) {
        return status;
    }
    carom_load_def load = carom_load_defaults();
    load.encoding = request.encoding;
    checkup job = {.request = &request};
    carom_scene_info *info = NULL;
    if (!open_scene(request.table, &load, &job.table, &info)) {
        return STATUS_FAILED;
    }
    output_file map = {0};
    status = check_table(&job, info, &map);
    output_discard(&map, 1);
    sweeps_free(&job.sweeps);
    soak_free(&job.run);
    carom_destroy_world(job.world);
    carom_destroy_world(job.table);
    carom_destroy_scene_info(info);
    return status;
}
