#include "viewer/editing.h"

#include "viewer/messages.h"
#include "viewer/watching.h"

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
    bool done = viewer_check(self, timeline_edit(&self->line, change, NULL));
    viewer_refresh(self);
    return done;
}

static bool apply(void *context, edit change)
{
    return viewer_edit(context, change);
}

game_editor viewer_editor(viewer *self)
{
    return (game_editor){self->line.world, self->line.tally, apply, self};
}
