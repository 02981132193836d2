#include "viewer/viewer.h"

#include "draw/framing.h"
#include "games/base/failure.h"
#include "games/catalog.h"
#include "viewer/catalog.h"

#include <stdio.h>
#include <stdlib.h>

/* For a scene that has no balls, or no gravity, to go by. */
#define RADII_IN_A_VIEW 30
#define GRAVITY_IN_VIEWS 1.5 /* heights of the view, per second squared */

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

/* New balls are like those that are there, and gravity is of a strength that suits the view. */
static void choose_defaults(viewer *self)
{
    const sample *now = &self->artist.now;
    double extent = fmin(width_of(self->subject), height_of(self->subject));
    self->new_radius = now->count > 0 ? now->mean_radius : extent / RADII_IN_A_VIEW;
    self->new_mass = sqrt(now->lightest * now->heaviest);
    bool has_gravity = length_of(now->settings.gravity) > 0;
    self->gravity = has_gravity ? now->settings.gravity : (point){0, -GRAVITY_IN_VIEWS * height_of(self->subject)};
}

carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded)
{
    timeline line;
    const rulebook *rules = rulebook_named(info->game);
    const game *played = game_for(rules);
    void *state = played ? calloc(1, played->state_size + 1) : NULL;
    carom_status status = timeline_begin(&line, world, rules);
    if (played && !state) {
        status = out_of_memory();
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
    self->game_flags = self->held[0] = self->held[1] = 0;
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
    if (!played && info->game) {
        viewer_say(self, "There is no game called \"%s\", so this is shown as a plain scene", info->game);
    }
    return CAROM_OK;
}
