/* carom render: simulates a scene, and writes a picture of its end or an animation of its run. */
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/open_scene.h"
#include "cli/progress.h"
#include "cli/render_request.h"
#include "cli/report.h"
#include "draw/framing.h"
#include "draw/poster.h"
#include "games/catalog.h"
#include "games/demo.h"
#include "viewer/catalog.h"

#define MOST_FRAMES 1000000
#define WORK_BETWEEN_CHECKS 200000 /* for Ctrl-C */
#define GLANCES 240                /* at a stretch that is not shown, for the plots and the scale of speeds */
#define SCOUTING_STOPS 16

typedef struct shoot {
    const render_request *request;
    carom_world *world;
    double start, end;
    demo show;
    const game *played; /* or NULL */
    painter artist;
    poster layout;
    picture_file picture;
    progress bar;
} shoot;

/* Stops early on Ctrl-C. */
static carom_status advance(demo *show, double time)
{
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && carom_time(show->world) < time && !interrupted()) {
        status = demo_step(show, time, WORK_BETWEEN_CHECKS);
    }
    return status;
}

/* In an open plane, a clone runs ahead to find where the balls go. What falls off a structure is not followed far. */
static rect scout_area(const shoot *job)
{
    rect first = occupied_area(job->world);
    rect area = first;
    carom_world *scout = NULL;
    if (job->artist.now.settings.bounds == CAROM_BOUNDS_OPEN && carom_clone_world(job->world, &scout) == CAROM_OK) {
        for (int stop = 1; stop <= SCOUTING_STOPS; stop++) {
            advance(&(demo){.world = scout},
                    stop == SCOUTING_STOPS ? job->end : job->start + (job->end - job->start) * stop / SCOUTING_STOPS);
            area = joined(area, occupied_area(scout));
        }
        carom_destroy_world(scout);
    }
    bool structure = carom_wall_count(job->world) > 0;
    return structure ? common_part(area, padded(first, fmax(width_of(first), height_of(first)) / 2)) : area;
}

static rect choose_subject(const shoot *job, const carom_scene_info *info)
{
    if (job->request->has_view) {
        return job->request->view;
    }
    return info->has_view ? (rect){info->view_min, info->view_max} : subject_of(job->world, scout_area(job));
}

static int even_side(double length)
{
    return 2 * (int)lround(within(length, 16, LONGEST_SIDE) / 2);
}

/* Text and lines grow with a large picture, and keep their size in a small one. */
static picture_shape choose_shape(const shoot *job)
{
    const render_request *request = job->request;
    point natural = poster_size(&job->layout, job->artist.looks.plots);
    picture_shape shape = {request->width, request->height, 1, request->frame_rate, request->palette};
    if (shape.width == 0) {
        shape.width = even_side(natural.x);
    }
    if (shape.height == 0) {
        shape.height = even_side(poster_height(&job->layout, job->artist.looks.plots, shape.width));
    }
    shape.scale = fmax(1, floor(4 * fmin(shape.width / natural.x, shape.height / natural.y)) / 4);
    return shape;
}

static bool fail(shoot *job, const char *subject, const char *problem)
{
    progress_clear(&job->bar);
    report_error("%s: %s", subject, problem);
    return false;
}

/* Lets the painter see the world often over the stretch that trails will show, and now and then before that. */
static bool approach(shoot *job, double time)
{
    double trails_start = time - job->artist.looks.trails;
    double glance = (job->end - job->start) / GLANCES;
    glance = job->artist.looks.plots ? glance : fmax(glance, 1.0 / 30);
    while (carom_time(job->world) < time && !interrupted()) {
        double now = carom_time(job->world);
        double next = now < trails_start ? fmin(now + glance, trails_start) : now + painter_longest_step(&job->artist);
        if (advance(&job->show, next > now ? fmin(next, time) : time) != CAROM_OK) {
            return fail(job, job->request->scene, carom_error_message());
        }
        if (!painter_watch_after(&job->artist, job->world, &job->show.referee.events)) {
            return fail(job, job->request->scene, "out of memory");
        }
        progress_update(&job->bar, carom_time(job->world) - job->start, job->end - job->start);
    }
    return true;
}

static double frame_count(const render_request *request, double duration)
{
    double frames = (duration - request->skip) / request->speed * request->frame_rate;
    return is_animation(request->format) ? fmax(1, ceil(frames - 1e-6)) : 1;
}

/* False if the simulation failed. A failure of the picture is left for picture_finish(). */
static bool take_frames(shoot *job, long frames)
{
    const render_request *request = job->request;
    for (long frame = 0; frame == 0 || (frame < frames && !interrupted()); frame++) {
        double time = job->start + request->skip + (double)frame * request->speed / request->frame_rate;
        if (!approach(job, is_animation(request->format) ? time : job->end)) {
            return false;
        }
        poster layout = job->layout;
        if (is_animation(request->format) && !request->has_view) {
            layout.subject = game_subject(job->played, job->show.tally, job->world, layout.subject);
        }
        draw_poster(picture_new_frame(&job->picture), &layout, &job->artist, job->world);
        if (!picture_add_frame(&job->picture) || ferror(job->picture.stream)) {
            break;
        }
    }
    return true;
}

static int write_picture(shoot *job, long frames)
{
    const char *path = job->request->out;
    output_file file = {0};
    if (!output_open(&file, path)) {
        return report_last_error();
    }
    picture_shape shape = choose_shape(job);
    bool simulated = !picture_begin(&job->picture, &file, shape) || take_frames(job, frames);
    progress_clear(&job->bar);
    bool drawn = picture_finish(&job->picture) || !simulated || fail(job, path, job->picture.problem);
    int status = !simulated || !drawn ? STATUS_FAILED : output_commit(&file, 1) ? STATUS_DONE : report_last_error();
    output_discard(&file, 1);
    if (status != STATUS_DONE) {
        return status;
    }
    if (interrupted()) {
        report_warning("interrupted at %.10g s; %s shows the run up to then", carom_time(job->world), path);
        return STATUS_INTERRUPTED;
    }
    fputs("Wrote ", stdout);
    print_text(stdout, path);
    printf(" (%d x %d", shape.width, shape.height);
    printf(is_animation(job->request->format) ? ", %ld frame%s)\n" : ")\n", frames, frames == 1 ? "" : "s");
    return STATUS_DONE;
}

static void draw_stage(draw_list *list, const camera *view, rect panel, const void *context)
{
    const shoot *job = context;
    draw_game(list, job->played, &(game_view){*view, panel, &job->artist, job->world, job->show.tally, NULL});
}

static int render_world(shoot *job, const carom_scene_info *info)
{
    const render_request *request = job->request;
    double duration = request->time >= 0 ? request->time : default_duration(info);
    double frames = frame_count(request, duration);
    if (request->skip > duration) {
        return report_wrong_call("render", "--skip %g is past the end of the run, at %g s; give a longer --time",
                                 request->skip, duration);
    }
    if (frames > MOST_FRAMES) {
        return report_wrong_call("render",
                                 "that would be %.3g frames, and the most is %d; lower --time or raise --speed", frames,
                                 MOST_FRAMES);
    }
    const rulebook *rules = rulebook_named(info->game);
    job->played = game_for(rules);
    if (demo_begin(&job->show, rules, info->rules, job->world) != CAROM_OK) {
        return report_last_error();
    }
    if (!painter_begin(&job->artist, job->world, request->looks.wishes)) {
        return report_error("out of memory");
    }
    job->start = carom_time(job->world);
    job->end = job->start + duration;
    job->artist.looks.trails = fmin(job->artist.looks.trails, duration);
    history_begin(&job->artist.log, duration);
    history_read(&job->artist.log, job->world);
    job->bar = progress_begin("drawing");
    catch_interrupts();
    job->layout = (poster){choose_subject(job, info), info->title,        request->bare,
                           job->artist.has_table,     .draw = draw_stage, .context = job};
    job->layout.panel = game_panel_size(job->played, job->show.tally, poster_size(&job->layout, false), true);
    return write_picture(job, (long)frames);
}

int render_command(int count, char **arguments)
{
    render_request request;
    int status = STATUS_DONE;
    if (!parse_render_request(count, arguments, &request, &status)) {
        return status;
    }
    carom_load_def load = carom_load_defaults();
    load.ball_table = input_path(request.ball_table);
    load.encoding = request.encoding;
    shoot job = {.request = &request};
    carom_scene_info *info = NULL;
    if (!open_scene(request.scene, &load, &job.world, &info)) {
        return STATUS_FAILED;
    }
    status = render_world(&job, info);
    painter_free(&job.artist);
    demo_free(&job.show);
    carom_destroy_scene_info(info);
    carom_destroy_world(job.world);
    return status;
}
