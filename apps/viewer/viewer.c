#include "viewer/viewer.h"

#include "draw/caption.h"
#include "draw/framing.h"
#include "draw/plots.h"

#include <stdarg.h>
#include <stdio.h>

#define SIMULATION_SHARE 0.010 /* real seconds of each frame */
#define LONGEST_FRAME 0.1      /* after a longer gap the world does not leap ahead */
#define REWIND_RATE 2.0
#define MESSAGE_SECONDS 3.0
#define DESCRIPTION_HEIGHT 18
#define STAGE_MARGIN 10
#define MOST_ZOOM 1e4

void viewer_begin(viewer *self, double (*clock)(void), point size, style_wishes wishes)
{
    *self = (viewer){.clock = clock, .size = size, .wishes = wishes, .pointer = {-1, -1}};
}

void viewer_free(viewer *self)
{
    timeline_free(&self->line);
    painter_free(&self->artist);
}

void viewer_say(viewer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message, sizeof self->message, format, arguments);
    va_end(arguments);
    self->message_seconds = MESSAGE_SECONDS;
    self->message_is_error = false;
}

void viewer_complain(viewer *self, double seconds)
{
    viewer_say(self, "%s", carom_error_message());
    self->message_seconds = seconds;
    self->message_is_error = true;
}

static bool check(viewer *self, carom_status status)
{
    if (status != CAROM_OK) {
        viewer_complain(self, 2 * MESSAGE_SECONDS);
    }
    return status == CAROM_OK;
}

static void watch(viewer *self)
{
    if (!painter_watch(&self->artist, self->line.world)) {
        carom_set_error_message("out of memory");
        check(self, CAROM_NO_MEMORY);
    }
}

void viewer_refresh(viewer *self)
{
    self->shown_hit.ball_count = 0;
    self->drag.aim_is_stale = true;
    watch(self);
}

/* New balls are like those that are there, and gravity is of a strength that suits the view. */
static void choose_defaults(viewer *self)
{
    const sample *now = &self->artist.now;
    double extent = fmin(width_of(self->subject), height_of(self->subject));
    self->new_radius = now->count > 0 ? now->mean_radius : extent / 30;
    self->new_mass = sqrt(now->lightest * now->heaviest);
    bool has_gravity = length_of(now->settings.gravity) > 0;
    self->gravity = has_gravity ? now->settings.gravity : (point){0, -1.5 * height_of(self->subject)};
}

carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded)
{
    timeline line;
    carom_status status = timeline_begin(&line, world);
    if (status != CAROM_OK) {
        timeline_free(&line);
        return status;
    }
    timeline_free(&self->line);
    self->line = line;
    style looks = self->artist.looks;
    painter_begin(&self->artist, world, self->wishes);
    snprintf(self->title, sizeof self->title, "%s", info->title ? info->title : "");
    snprintf(self->description, sizeof self->description, "%s", info->description ? info->description : "");
    bool was_fitted = self->zoom == 1 && distance(self->center, middle_of(self->subject)) == 0;
    self->subject = info->has_view ? (rect){info->view_min, info->view_max} : subject_of(world, occupied_area(world));
    if (!reloaded || was_fitted) {
        viewer_fit(self);
    }
    if (reloaded) {
        self->artist.looks = looks;
    } else {
        self->rate = 1;
    }
    self->moving = reloaded && self->moving != MOTION_PLAYING ? MOTION_PAUSED : MOTION_PLAYING;
    self->pace = 1;
    self->drag.kind = GESTURE_NONE;
    self->rewinding = false;
    self->message_seconds = 0;
    choose_defaults(self);
    viewer_refresh(self);
    return CAROM_OK;
}

static void seek(viewer *self, double deadline)
{
    while (check(self, timeline_seek(&self->line)) && self->line.seeker && self->clock() < deadline) {
    }
    if (!self->line.seeker) {
        viewer_refresh(self);
    }
}

static void start_seeking(viewer *self, carom_status status)
{
    self->drag.kind = self->drag.kind == GESTURE_BUTTON ? GESTURE_BUTTON : GESTURE_NONE;
    self->moving = self->moving == MOTION_PLAYING ? MOTION_PLAYING : MOTION_PAUSED;
    if (check(self, status)) {
        seek(self, self->clock() + SIMULATION_SHARE);
    }
}

void viewer_rewind(viewer *self, double time)
{
    start_seeking(self, timeline_rewind(&self->line, time));
}

void viewer_undo(viewer *self)
{
    if (self->line.edits.count == 0) {
        viewer_say(self, "Nothing to undo");
        return;
    }
    self->moving = MOTION_PAUSED;
    start_seeking(self, timeline_undo(&self->line));
}

bool viewer_edit(viewer *self, edit change)
{
    if (self->line.seeker) {
        return false;
    }
    self->moving = self->moving == MOTION_TO_NEXT_HIT ? MOTION_PAUSED : self->moving;
    bool done = check(self, timeline_edit(&self->line, change, NULL));
    viewer_refresh(self);
    return done;
}

/* Advances in slices that are short enough for the trails. Returns why it stopped. */
static carom_stop_reason advance(viewer *self, double target, double deadline)
{
    uint32_t events = self->moving == MOTION_TO_NEXT_HIT ? CAROM_EVENTS_IMPACTS : 0;
    double start = carom_time(self->line.world);
    camera view = viewer_camera(self);
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    self->shown_hit.ball_count = 0;
    for (bool has_time = true; has_time && reason == CAROM_STOPPED_AT_TIME && carom_time(self->line.world) < target;) {
        double slice_end = carom_time(self->line.world) + painter_patience(&self->artist);
        slice_end = slice_end > carom_time(self->line.world) ? fmin(slice_end, target) : target;
        do {
            carom_status status = timeline_advance(&self->line, slice_end, events, &reason);
            has_time = check(self, status) && self->clock() < deadline;
            /* Play goes on past an action that failed. Any other failure would only repeat. */
            self->moving = status == CAROM_OK || status == CAROM_ACTION_FAILED ? self->moving : MOTION_PAUSED;
        } while (has_time && reason == CAROM_STOPPED_AT_MAX_WORK);
        watch(self);
        if (!self->muted) {
            clicks_gather(&self->heard, &self->artist, &view, start, self->rate);
        }
    }
    return reason;
}

static void play(viewer *self, double elapsed, double deadline)
{
    double start = carom_time(self->line.world);
    double target = start + elapsed * self->rate;
    advance(self, target, deadline);
    if (target > start) {
        double achieved = (carom_time(self->line.world) - start) / (target - start);
        self->pace += (achieved - self->pace) * fmin(1, 2 * elapsed);
    }
}

static void pursue_goal(viewer *self, double deadline)
{
    if (advance(self, self->goal, deadline) == CAROM_STOPPED_AT_EVENT) {
        self->shown_hit = hit_in(&self->artist.now);
        self->moving = MOTION_PAUSED;
    } else if (carom_time(self->line.world) >= self->goal) {
        if (self->moving == MOTION_TO_NEXT_HIT) {
            viewer_say(self, "Nothing collides in the next minute");
            start_seeking(self, timeline_return(&self->line, self->search_start));
        }
        self->moving = MOTION_PAUSED;
    }
}

void viewer_update(viewer *self, double elapsed)
{
    double deadline = self->clock() + SIMULATION_SHARE;
    elapsed = within(elapsed, 0, LONGEST_FRAME);
    self->message_seconds = fmax(0, self->message_seconds - elapsed);
    self->rewind_wait -= elapsed;
    self->heard.count = 0;
    if (self->line.seeker) {
        seek(self, deadline);
    } else if (self->rewinding) {
        if (self->rewind_wait <= 0) {
            viewer_rewind(self, timeline_now(&self->line) - REWIND_RATE * self->rate * elapsed);
        }
    } else if (self->drag.kind == GESTURE_FLING) {
        return;
    } else if (self->moving == MOTION_PLAYING) {
        play(self, elapsed, deadline);
    } else if (self->moving != MOTION_PAUSED) {
        pursue_goal(self, deadline);
    }
}

bool viewer_is_lively(const viewer *self)
{
    return self->moving != MOTION_PAUSED || self->rewinding || self->line.seeker ||
           (self->message_seconds > 0 && isfinite(self->message_seconds));
}

double viewer_header_height(const viewer *self)
{
    return CAPTION_HEIGHT + (self->description[0] ? DESCRIPTION_HEIGHT : 0);
}

rect viewer_plots_area(const viewer *self)
{
    double width = self->artist.looks.plots ? fmin(PLOTS_WIDTH, round(self->size.x / 2)) : -STAGE_MARGIN - 6;
    return (rect){{self->size.x - 16 - width, viewer_header_height(self) + STAGE_MARGIN - 3},
                  {self->size.x - 16, self->size.y - TOOLBAR_HEIGHT - STAGE_MARGIN + 3}};
}

camera viewer_camera(const viewer *self)
{
    rect stage = {{0, viewer_header_height(self)}, {viewer_plots_area(self).min.x, self->size.y - TOOLBAR_HEIGHT}};
    stage.max = (point){fmax(stage.max.x, 1), fmax(stage.max.y, stage.min.y + 1)};
    camera view = camera_fitting(stage, self->subject, STAGE_MARGIN);
    view.center = self->center;
    view.scale *= self->zoom;
    return view;
}

void viewer_zoom(viewer *self, point pivot, double factor)
{
    camera before = viewer_camera(self);
    self->zoom = within(self->zoom * factor, 1 / MOST_ZOOM, MOST_ZOOM);
    self->drag.aim_is_stale = true;
    camera after = viewer_camera(self);
    self->center = along(self->center, towards(to_world(&after, pivot), to_world(&before, pivot)), 1);
}

void viewer_fit(viewer *self)
{
    self->center = middle_of(self->subject);
    self->zoom = 1;
    self->drag.aim_is_stale = true;
}
