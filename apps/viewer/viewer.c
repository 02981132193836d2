#include "viewer/viewer.h"

#include "draw/caption.h"
#include "draw/framing.h"
#include "draw/plots.h"
#include "viewer/game.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define SIMULATION_SHARE 0.010 /* real seconds of each frame */
#define LONGEST_FRAME 0.1      /* after a longer gap the world does not leap ahead */
#define REWIND_RATE 2.0
#define HURRY 8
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
    free(self->game_state);
    self->game_state = NULL;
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

void viewer_sound(viewer *self, click sound)
{
    if (!self->muted) {
        clicks_add(&self->hearing, sound, MOST_SOUNDS);
    }
}

static void listen(viewer *self)
{
    camera view = viewer_camera(self);
    const event_list *events = &self->artist.now.events;
    if (!self->played || !self->played->hear) {
        if (!self->muted) {
            clicks_gather(&self->hearing, &self->artist, &view, self->frame_start, self->rate);
        }
        return;
    }
    for (size_t i = 0; i < events->count; i++) {
        click sound = click_at_event(&events->items[i], &view, self->frame_start, self->rate);
        if (self->played->hear(self, &events->items[i], &sound)) {
            viewer_sound(self, sound);
        }
    }
}

static void watch(viewer *self)
{
    if (!painter_watch_after(&self->artist, self->line.world, &self->line.judge.taken)) {
        carom_set_error_message("out of memory");
        check(self, CAROM_NO_MEMORY);
    }
    listen(self);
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

static void update_game(viewer *self, double elapsed)
{
    if (self->played && self->played->update && !self->line.seeker) {
        self->game_wishes = self->played->update(self, elapsed);
    }
}

carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded)
{
    timeline line;
    const game *played = game_named(info->game);
    void *state = played ? calloc(1, played->state_size + 1) : NULL;
    carom_status status = timeline_begin(&line, world, played ? &played->rules : NULL);
    if (played && !state) {
        carom_set_error_message("out of memory");
        status = CAROM_NO_MEMORY;
    }
    if (status != CAROM_OK) {
        free(state);
        timeline_free(&line);
        return status;
    }
    timeline_free(&self->line);
    free(self->game_state);
    self->line = line;
    self->played = played;
    self->game_state = state;
    self->game_wishes = self->held[0] = self->held[1] = 0;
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
    if (played && played->start) {
        played->start(self);
    }
    update_game(self, 0);
    if (played && played->greeting && !reloaded && self->message_seconds == 0 && !viewer_is_replaying(self)) {
        viewer_say(self, "%s", played->greeting);
        self->message_seconds = 2 * MESSAGE_SECONDS;
    } else if (!played && info->game) {
        viewer_say(self, "There is no game called \"%s\", so this is shown as a plain scene", info->game);
    }
    return CAROM_OK;
}

static void seek(viewer *self, double deadline)
{
    while (check(self, timeline_seek(&self->line)) && self->line.seeker && self->clock() < deadline) {
    }
    if (!self->line.seeker) {
        viewer_refresh(self);
        if (self->played && self->played->rewound) {
            self->played->rewound(self);
        }
        update_game(self, 0);
    }
}

static void start_seeking(viewer *self, carom_status status)
{
    if (self->drag.kind != GESTURE_BUTTON) {
        viewer_cancel_gesture(self);
    }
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
    viewer_undo_to(self, self->line.edits.count - 1);
}

void viewer_undo_to(viewer *self, size_t index)
{
    start_seeking(self, timeline_undo(&self->line, index));
}

bool viewer_is_replaying(const viewer *self)
{
    return carom_action_count(self->line.world) > 0;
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

/* Returns the time, up to `limit`, at which the game is next to react. */
static double let_game_react(viewer *self, double limit)
{
    if (!self->played || !self->played->react || viewer_is_replaying(self)) {
        return limit;
    }
    double alarm = self->played->react(self);
    double now = carom_time(self->line.world);
    return fmax(now, alarm > now ? fmin(alarm, limit) : limit);
}

/* Advances in slices that are short enough for the trails. Returns why it stopped. */
static carom_stop_reason advance(viewer *self, double target, double deadline)
{
    uint32_t events = self->moving == MOTION_TO_NEXT_HIT ? CAROM_EVENTS_IMPACTS : 0;
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    self->shown_hit.ball_count = 0;
    for (bool has_time = true; has_time && reason == CAROM_STOPPED_AT_TIME && carom_time(self->line.world) < target;) {
        double slice_end = carom_time(self->line.world) + painter_patience(&self->artist);
        slice_end = slice_end > carom_time(self->line.world) ? fmin(slice_end, target) : target;
        do {
            carom_status status = timeline_advance(&self->line, let_game_react(self, slice_end), events, &reason);
            has_time = check(self, status) && self->clock() < deadline;
            /* Play goes on past an action that failed. Any other failure would only repeat. */
            self->moving = status == CAROM_OK || status == CAROM_ACTION_FAILED ? self->moving : MOTION_PAUSED;
        } while (has_time && reason == CAROM_STOPPED_AT_MAX_WORK);
        watch(self);
    }
    return reason;
}

static void play(viewer *self, double elapsed, double deadline)
{
    double start = carom_time(self->line.world);
    double target = start + elapsed * self->rate * (self->game_wishes & GAME_HURRIES ? HURRY : 1);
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

static void move_on(viewer *self, double elapsed)
{
    double deadline = self->clock() + SIMULATION_SHARE;
    if (self->line.seeker) {
        seek(self, deadline);
    } else if (self->rewinding) {
        if (self->rewind_wait <= 0) {
            viewer_rewind(self, timeline_now(&self->line) - REWIND_RATE * self->rate * elapsed);
        }
    } else if (self->drag.kind == GESTURE_FLING) {
        return;
    } else if (self->moving == MOTION_PLAYING) {
        if (!(self->game_wishes & GAME_HOLDS_TIME)) {
            play(self, fmax(0, elapsed - self->ahead), deadline);
        }
    } else if (self->moving != MOTION_PAUSED) {
        pursue_goal(self, deadline);
    }
}

void viewer_catch_up(viewer *self, double seconds)
{
    seconds = within(seconds, 0, LONGEST_FRAME);
    if (self->played && self->moving == MOTION_PLAYING && !self->line.seeker && !self->rewinding &&
        seconds > self->ahead) {
        move_on(self, seconds);
        self->ahead = seconds;
    }
}

void viewer_update(viewer *self, double elapsed)
{
    elapsed = within(elapsed, 0, LONGEST_FRAME);
    self->message_seconds = fmax(0, self->message_seconds - elapsed);
    self->rewind_wait -= elapsed;
    update_game(self, elapsed);
    move_on(self, elapsed);
    self->ahead = fmax(0, self->ahead - elapsed);
    self->frame_start = timeline_now(&self->line);
    self->heard = self->hearing;
    self->hearing.count = 0;
}

bool viewer_is_lively(const viewer *self)
{
    bool is_held = self->moving == MOTION_PLAYING && (self->game_wishes & GAME_HOLDS_TIME);
    return (self->moving != MOTION_PAUSED && !is_held) || (self->game_wishes & GAME_IS_BUSY) || self->rewinding ||
           self->line.seeker || (self->message_seconds > 0 && isfinite(self->message_seconds));
}

static double viewer_header_height(const viewer *self)
{
    return CAPTION_HEIGHT + (self->description[0] ? DESCRIPTION_HEIGHT : 0);
}

rect viewer_plots_area(const viewer *self)
{
    double width = self->artist.looks.plots ? fmin(PLOTS_WIDTH, round(self->size.x / 2)) : -STAGE_MARGIN - 6;
    return (rect){{self->size.x - 16 - width, viewer_header_height(self) + STAGE_MARGIN - 3},
                  {self->size.x - 16, self->size.y - TOOLBAR_HEIGHT - STAGE_MARGIN + 3}};
}

/* Cuts the game's panel off what is left between the header, the plots and the toolbar. */
static rect stage_area(const viewer *self, rect *panel)
{
    rect stage = {{0, viewer_header_height(self)}, {viewer_plots_area(self).min.x, self->size.y - TOOLBAR_HEIGHT}};
    stage.max = (point){fmax(stage.max.x, 1), fmax(stage.max.y, stage.min.y + 1)};
    *panel = cut_off(&stage, game_panel_size(self->played, towards(stage.min, stage.max), false));
    return stage;
}

rect viewer_panel_area(const viewer *self)
{
    rect panel;
    stage_area(self, &panel);
    return panel;
}

camera viewer_camera(const viewer *self)
{
    rect panel;
    camera view = painter_camera(&self->artist, stage_area(self, &panel), self->subject, STAGE_MARGIN);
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
