/* carom shots: plays the rows of a table from one position, a batch at a time. */
#include "cli/clocks.h"
#include "cli/commands.h"
#include "cli/figures.h"
#include "cli/interrupt.h"
#include "cli/open_scene.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/shots_request.h"
#include "cli/shots_tally.h"
#include "common/output_file.h"

#include <carom/carom.h>

#include <stdlib.h>

enum {
    FIRST_BATCH = 16,
    MOST_PLACES = 1 << 17 /* of balls, in the answers of one batch */
};

/* Batches grow until they take this long: threads seldom wait for one another, and Ctrl-C is answered at once. */
static const double BATCH_SECONDS = 0.1;

typedef struct shot_job {
    const shots_request *request;
    carom_world *world;
    carom_scene_info *info;
    carom_shot_table *table;
    output_file out;

    size_t ball_count;
    size_t struck;   /* its place among them */
    size_t capacity; /* of a batch */
    carom_strike *strikes;
    carom_shots_def batch;
    shots_tally tally;
} shot_job;

static bool find_struck_ball(shot_job *job)
{
    const shots_request *request = job->request;
    carom_table_def table;
    if (carom_get_table(job->world, &table) != CAROM_OK) {
        report_error("%s: the scene has no \"table\" to play shots on", request->scene);
        return false;
    }
    job->batch.ball = carom_find_ball(job->world, request->ball);
    if (job->batch.ball == CAROM_NO_ID) {
        report_error("%s: no ball is named \"%s\"; name one so, or choose another with --ball", request->scene,
                     request->ball);
    }
    return job->batch.ball != CAROM_NO_ID;
}

static bool open_table(shot_job *job)
{
    if (carom_open_encoded_shot_table(input_path(job->request->shots), job->request->encoding, job->world,
                                      &job->table) != CAROM_OK) {
        report_last_error();
        return false;
    }
    for (size_t i = 0; carom_shot_table_warning(job->table, i); i++) {
        report_warning("%s", carom_shot_table_warning(job->table, i));
    }
    return true;
}

static bool make_room(shot_job *job)
{
    job->ball_count = carom_ball_count(job->world);
    job->capacity = MOST_PLACES / job->ball_count + 1;
    job->batch.strikes = job->strikes = calloc(job->capacity, sizeof *job->strikes);
    job->batch.results = calloc(job->capacity, sizeof *job->batch.results);
    job->batch.positions = calloc(job->capacity * job->ball_count, sizeof *job->batch.positions);
    job->batch.pockets = calloc(job->capacity * job->ball_count, sizeof *job->batch.pockets);
    carom_ball_arrays balls = carom_ball_arrays_defaults();
    balls.capacity = job->ball_count;
    balls.ids = calloc(job->ball_count, sizeof *balls.ids);
    bool fine = job->strikes && job->batch.results && job->batch.positions && job->batch.pockets && balls.ids &&
                carom_read_balls(job->world, &balls, NULL) == CAROM_OK;
    while (fine && balls.ids[job->struck] != job->batch.ball) {
        job->struck++;
    }
    free(balls.ids);
    if (!fine) {
        report_error("out of memory");
    }
    return fine;
}

/* A message about the scene or the output does not yet name it. */
static carom_status blame(const char *path, carom_status status)
{
    if (status != CAROM_OK) {
        char message[2048];
        snprintf(message, sizeof message, "%s: %s", path, carom_error_message());
        carom_set_error_message(message);
    }
    return status;
}

static carom_status play_batch(shot_job *job, double *seconds)
{
    const double cpu_at_start = cpu_seconds();
    const double start = wall_seconds();
    carom_status status = blame(job->request->scene, carom_play_shots(job->world, &job->batch));
    *seconds = wall_seconds() - start;
    job->tally.wall_seconds += *seconds;
    job->tally.cpu_seconds += cpu_seconds() - cpu_at_start;
    if (status == CAROM_OK && job->out.stream) {
        status =
            blame(job->out.path, carom_write_shots(job->world, &job->batch, job->tally.shots + 1, job->out.stream));
    }
    if (status == CAROM_OK) {
        tally_shots(&job->tally, &job->batch, job->ball_count, job->struck);
    }
    return status;
}

static carom_status play_all(shot_job *job)
{
    const size_t total = carom_shot_table_count(job->table);
    progress bar = progress_begin("playing");
    bar.item = "shots";
    carom_status status =
        job->out.stream ? blame(job->out.path, carom_write_shots_header(job->world, job->out.stream)) : CAROM_OK;
    for (size_t wanted = FIRST_BATCH; status == CAROM_OK && !interrupted();) {
        wanted = wanted < job->capacity ? wanted : job->capacity;
        status = carom_read_shots(job->table, job->strikes, wanted, &job->batch.count);
        if (status != CAROM_OK || job->batch.count == 0) {
            break;
        }
        double seconds = 0;
        status = play_batch(job, &seconds);
        wanted *= seconds < BATCH_SECONDS ? 2 : 1;
        progress_update(&bar, (double)job->tally.shots, (double)total);
    }
    progress_clear(&bar);
    job->tally.interrupted = interrupted() && job->tally.shots < total;
    return status;
}

static bool print_summary(const shot_job *job)
{
    const shots_request *request = job->request;
    const shots_tally *tally = &job->tally;
    if (tally->cut_off > 0) {
        report_warning("%s shot%s not at rest after %.10g s, and %s cut off there; give --time to wait longer",
                       grouped(tally->cut_off).text, tally->cut_off == 1 ? " was" : "s were", request->time,
                       tally->cut_off == 1 ? "was" : "were");
    }
    if (tally->interrupted) {
        report_warning("interrupted after %s of %s shots; the results are those up to then", grouped(tally->shots).text,
                       grouped(carom_shot_table_count(job->table)).text);
    }
    FILE *stream = request->out && output_is_stdout(request->out) ? stderr : stdout;
    if (request->json) {
        print_tally_json(stream, tally);
    } else {
        print_tally_text(stream, tally, job->info->title && *job->info->title ? job->info->title : request->scene);
    }
    return flush_stdout();
}

static int run_job(shot_job *job)
{
    const shots_request *request = job->request;
    carom_load_def load = carom_load_defaults();
    load.encoding = request->encoding;
    if (!open_scene(request->scene, &load, &job->world, &job->info) || !find_struck_ball(job) || !open_table(job) ||
        !make_room(job)) {
        return STATUS_FAILED;
    }
    catch_interrupts();
    if ((request->out && !output_open(&job->out, request->out)) || play_all(job) != CAROM_OK ||
        !output_finish(&job->out, 1)) {
        return report_last_error();
    }
    /* The file goes into place last, so that no run both fails and replaces it. */
    if (!print_summary(job) && !job->tally.interrupted) {
        return STATUS_FAILED;
    }
    if (!output_commit(&job->out, 1)) {
        return report_last_error();
    }
    return job->tally.interrupted ? STATUS_INTERRUPTED : STATUS_DONE;
}

int shots_command(int count, char **arguments)
{
    shots_request request;
    int status = STATUS_DONE;
    if (!parse_shots_request(count, arguments, &request, &status)) {
        return status;
    }
    shot_job job = {.request = &request, .batch = carom_shots_defaults()};
    job.batch.threads = request.threads;
    job.batch.max_duration = request.time;
    status = run_job(&job);
    output_discard(&job.out, 1);
    free(job.strikes);
    free(job.batch.results);
    free(job.batch.positions);
    free(job.batch.pockets);
    carom_close_shot_table(job.table);
    carom_destroy_scene_info(job.info);
    carom_destroy_world(job.world);
    return status;
}
