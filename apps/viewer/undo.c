#include "viewer/undo.h"

#include "games/base/failure.h"
#include "viewer/gesture.h"
#include "viewer/memory.h"
#include "viewer/messages.h"
#include "viewer/playback.h"
#include "viewer/setup.h"

#include <stdlib.h>

void viewer_take_moment(viewer *self, moment *kept)
{
    cancel_stage_gesture(self);
    timeline_free(&self->line);
    free(self->game_state);
    self->label = kept->label;
    self->line = kept->line;
    self->played = kept->played;
    self->game_state = kept->game_state;
    self->moving = kept->was_playing && self->played && !self->played->is_real_time ? MOTION_PLAYING : MOTION_PAUSED;
    self->replay.purpose = REPLAY_NONE;
    self->rewinding = false;
    self->held[0] = self->held[1] = 0;
    self->changes++;
    *kept = (moment){0};
    painter_change_world(&self->artist, self->line.world);
    viewer_arrive(self);
}

static bool keep_present(viewer *self, moment_stack *stack)
{
    moment present;
    return viewer_check(self, viewer_copy_moment(self, &present)) &&
           (push_moment(stack, present) || viewer_check(self, out_of_memory()));
}

static void swap_present(viewer *self, moment_stack *from, moment_stack *to)
{
    if (keep_present(self, to)) {
        int64_t source = self->label.source;
        viewer_take_moment(self, &from->items[--from->count]);
        self->picked = self->label.source == source ? self->picked : NOTHING_PICKED;
    }
}

void viewer_undo(viewer *self)
{
    if (self->undoable.count > 0) {
        swap_present(self, &self->undoable, &self->redoable);
        return;
    }
    /* The deeds of an earlier visit have left only their edits. */
    size_t index = self->line.edits.count;
    while (index > 0 && !self->line.edits.items[index - 1].begins_deed) {
        index--;
    }
    if (index == 0) {
        viewer_say(self, "Nothing to undo");
    } else if (keep_present(self, &self->redoable)) {
        self->moving = self->played && !self->played->is_real_time ? self->moving : MOTION_PAUSED;
        viewer_undo_to(self, index - 1);
    }
}

void viewer_redo(viewer *self)
{
    if (self->redoable.count > 0) {
        swap_present(self, &self->redoable, &self->undoable);
    } else {
        viewer_say(self, "Nothing to redo");
    }
}

static void start_again(viewer *self, bool keeps_setup)
{
    edit_list setup = {0};
    bool has_room = !keeps_setup || list_setup(&self->line, self->line.edits, &setup);
    size_t unchanged = keeps_setup ? timeline_setup_count(&self->line) : 0;
    if (has_room || viewer_check(self, out_of_memory())) {
        bool drops = self->line.edits.count > unchanged || self->line.origin;
        if (drops) {
            viewer_remember(self);
        }
        cancel_stage_gesture(self);
        self->moving = self->moving == MOTION_PLAYING ? MOTION_PLAYING : MOTION_PAUSED;
        self->changes += drops;
        if (viewer_check(self, timeline_restart(&self->line))) {
            if (!self->played && self->moving == MOTION_PAUSED) {
                timeline_settle(&self->line); /* what the scene does at its start is a part of its set-up */
            }
            build_setup(&self->line, &setup, &self->picked);
            viewer_arrive(self);
        }
    }
    free(setup.items);
}

void viewer_reset(viewer *self)
{
    if (self->replay.purpose == REPLAY_NONE) {
        start_again(self, true);
    } else {
        viewer_rewind(self, -INFINITY);
    }
}

void viewer_clear(viewer *self)
{
    start_again(self, false);
}
