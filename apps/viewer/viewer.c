#include "viewer/viewer.h"

#include "draw/framing.h"
#include "draw/text.h"
#include "games/base/failure.h"
#include "games/catalog.h"
#include "viewer/catalog.h"
#include "viewer/replay.h"

#include <stdio.h>
#include <stdlib.h>

/* For a scene that has no balls, or no gravity, to go by. */
#define RADII_IN_A_VIEW 30
#define GRAVITY_IN_VIEWS 1.5 /* heights of the view, per second squared */

void viewer_begin(viewer *self, double (*clock)(void), point size, style_wishes wishes)
{
    *self = (viewer){.clock = clock, .size = size, .wishes = wishes, .pointer = {-1, -1}, .snaps = true, .best = NAN};
}

void viewer_free(viewer *self)
{
    timeline_free(&self->line);
    replay_free(&self->replay);
    viewer_forget(self);
    painter_free(&self->artist);
    free(self->game_state);
    self->game_state = NULL;
    carom_destroy_search(self->thinking);
    self->thinking = NULL;
}

/* New balls are like those that are there, and gravity is of a strength that suits the view. */
static void choose_defaults(viewer *self)
{
    const sample *now = &self->artist.now;
    double extent = fmin(width_of(self->label.subject), height_of(self->label.subject));
    self->new_radius = now->count > 0 ? now->mean_radius : extent / RADII_IN_A_VIEW;
    self->new_mass = sqrt(now->lightest * now->heaviest);
    bool has_gravity = length_of(now->settings.gravity) > 0;
    self->gravity =
        has_gravity ? now->settings.gravity : (point){0, -GRAVITY_IN_VIEWS * height_of(self->label.subject)};
}

carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded)
{
    timeline line;
    const rulebook *rules = rulebook_named(info->game);
    const game *played = game_for(rules);
    void *state = played ? calloc(1, played->state_size + 1) : NULL;
    carom_status status = timeline_begin(&line, world, rules, info->rules);
    if (played && !state) {
        status = out_of_memory();
    }
    if (status != CAROM_OK) {
        free(state);
        timeline_free(&line);
        return status;
    }
    if (reloaded) {
        viewer_remember(self);
        self->deed_is_new = false;
    }
    timeline_free(&self->line);
    free(self->game_state);
    replay_free(&self->replay);
    self->line = line;
    self->picked = NOTHING_PICKED;
    self->played = played;
    self->game_state = state;
    self->game_flags = self->held[0] = self->held[1] = 0;
    style looks = self->artist.looks;
    painter_begin(&self->artist, world, self->wishes);
    snprintf(self->label.title, sizeof self->label.title, "%s", info->title ? info->title : "");
    snprintf(self->label.description, sizeof self->label.description, "%s", info->description ? info->description : "");
    snprintf(self->label.game, sizeof self->label.game, "%s", info->game ? info->game : "");
    self->label.duration = info->duration;
    double old_width = width_of(self->label.subject);
    bool was_fitted = self->zoom == 1 && distance(self->center, middle_of(self->label.subject)) == 0;
    self->label.subject =
        info->has_view ? (rect){info->view_min, info->view_max} : subject_of(world, occupied_area(world));
    if (!reloaded || was_fitted) {
        viewer_fit(self);
    }
    if (reloaded) {
        self->artist.looks = looks;
    } else {
        self->rate = 1;
        self->in_hand = TOOL_BALL;
    }
    self->moving = reloaded && self->moving != MOTION_PLAYING ? MOTION_PAUSED : MOTION_PLAYING;
    self->pace = 1;
    self->drag.kind = GESTURE_NONE;
    self->rewinding = false;
    self->message_seconds = 0;
    if (!reloaded || width_of(self->label.subject) != old_width) {
        choose_defaults(self);
    }
    if (played && info->duration > 0 && carom_action_count(world) > 0) { /* a recording */
        self->replay = (replay_plan){REPLAY_WATCHING, .end = carom_time(world) + info->duration};
    } else if (!played && self->moving == MOTION_PAUSED) {
        timeline_settle(&self->line); /* what the scene does at its start is a part of its set-up */
    }
    viewer_refresh(self);
    if (played && played->start) {
        played->start(self);
    }
    update_game(self, 0);
    if (!played && info->game) {
        viewer_say(self, "There is no game called \"%s\", so this is shown as a plain scene", info->game);
    }
    return CAROM_OK;
}

carom_scene_info viewer_scene_info(const viewer *self)
{
    const scene_label *label = &self->label;
    carom_scene_info info = carom_scene_info_defaults();
    info.title = label->title[0] ? label->title : NULL;
    info.description = label->description[0] ? label->description : NULL;
    info.game = label->game[0] ? label->game : NULL;
    info.rules = self->line.referee.scene_rules;
    info.has_view = true;
    info.view_min = label->subject.min;
    info.view_max = label->subject.max;
    info.duration = label->duration;
    return info;
}

void viewer_describe(const viewer *self, char *text, size_t size)
{
    bool is_replay = self->replay.purpose == REPLAY_WATCHING;
    bool has_ended = is_replay && timeline_now(&self->line) >= self->replay.end;
    size_t used = (size_t)snprintf(text, size, "%s%s%s%s",
                                   has_ended   ? "End of the replay. "
                                   : is_replay ? "Replay. "
                                               : "",
                                   is_replay && self->replay.is_foreign ? foreign_notice(&self->replay) : "",
                                   is_replay && self->replay.is_foreign ? ". " : "",
                                   self->moving == MOTION_PAUSED && !has_ended ? "Paused. " : "");
    size_t balls = self->artist.now.count;
    if (used < size && self->played && self->played->describe) {
        self->played->describe(self, text + used, size - used);
    } else if (used < size) {
        snprintf(text + used, size - used, "%s ball%s.", count_text(balls).text, balls == 1 ? "" : "s");
    }
}
