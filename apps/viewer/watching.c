#include "viewer/watching.h"

#include "games/base/failure.h"
#include "viewer/layout.h"
#include "viewer/messages.h"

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

void viewer_watch(viewer *self)
{
    if (!painter_watch_after(&self->artist, self->line.world, &self->line.referee.events)) {
        viewer_check(self, out_of_memory());
    }
    listen(self);
}

void viewer_refresh(viewer *self)
{
    self->shown_hit.ball_count = 0;
    self->drag.aim_is_stale = true;
    viewer_watch(self);
}
