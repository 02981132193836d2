#include "viewer/editing.h"

#include "viewer/memory.h"
#include "viewer/messages.h"
#include "viewer/watching.h"

bool viewer_is_replaying(const viewer *self)
{
    return self->replay.purpose != REPLAY_NONE || carom_action_count(self->line.world) > 0;
}

static bool takes_edits(viewer *self)
{
    if (self->line.seeker || self->replay.purpose != REPLAY_NONE) {
        return false;
    }
    if (self->refusal && !self->played) {
        viewer_say(self, "%s", self->refusal);
        return false;
    }
    return true;
}

bool viewer_edit(viewer *self, edit change)
{
    if (!takes_edits(self)) {
        return false;
    }
    self->moving = self->moving == MOTION_TO_NEXT_HIT ? MOTION_PAUSED : self->moving;
    change.begins_deed = self->deed_is_new;
    bool done = viewer_check(self, timeline_edit(&self->line, change, NULL));
    self->deed_is_new = self->rewind_is_kept = false;
    self->changes += done;
    viewer_refresh(self);
    return done;
}

bool viewer_do_deed(viewer *self, edit change)
{
    if (!takes_edits(self)) {
        return false;
    }
    size_t remembered = self->undoable.count;
    viewer_remember(self);
    bool done = viewer_edit(self, change);
    if (!done && self->undoable.count > remembered) {
        moment_free(&self->undoable.items[--self->undoable.count]);
    }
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
