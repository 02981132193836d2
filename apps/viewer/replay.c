#include "viewer/replay.h"

#include "viewer/messages.h"
#include "viewer/watching.h"

#include <stdlib.h>

double replay_until(viewer *self, double limit)
{
    const replay_plan *replay = &self->replay;
    timeline *line = &self->line;
    while (line->edits.count < replay->script.count) {
        const edit *next = &replay->script.items[line->edits.count];
        if (next->action.time > carom_time(line->world) || !viewer_check(self, timeline_repeat(line, next))) {
            limit = fmin(limit, next->action.time);
            break;
        }
    }
    return fmax(carom_time(line->world), fmin(limit, replay->end));
}

bool replay_has_ended(viewer *self)
{
    replay_plan *replay = &self->replay;
    if (replay->purpose == REPLAY_NONE || self->line.seeker || carom_time(self->line.world) < replay->end) {
        return false;
    }
    replay_until(self, replay->end);
    self->moving = MOTION_PAUSED;
    if (replay->ending && carom_hash(replay->ending) != carom_hash(self->line.world)) {
        viewer_check(self, timeline_jump(&self->line, replay->ending, replay->ending_tally));
    }
    viewer_refresh(self);
    return true;
}

carom_status start_from_present(viewer *self)
{
    timeline fresh;
    carom_status status = timeline_branch(&self->line, &fresh);
    if (status == CAROM_OK) {
        timeline_free(&self->line);
        self->line = fresh;
    }
    return status;
}

void viewer_take_over(viewer *self)
{
    if (self->replay.purpose != REPLAY_WATCHING || self->line.seeker) {
        return;
    }
    bool is_scripted = self->played && carom_action_count(self->line.world) > 0;
    if (is_scripted) {
        carom_cancel_actions(self->line.world);
    }
    if (is_scripted || self->replay.is_foreign) {
        viewer_check(self, start_from_present(self));
    }
    replay_free(&self->replay);
    self->changes++;
    self->moving = self->played && !self->played->is_real_time ? MOTION_PLAYING : MOTION_PAUSED;
    if (self->played && self->played->rewound) {
        self->played->rewound(self);
    }
    viewer_say(self, "It is yours from here");
}

carom_status viewer_record(viewer *self, carom_world **recording, double *duration)
{
    const replay_plan *replay = &self->replay;
    carom_status status = timeline_record(&self->line, recording, duration);
    if (replay->purpose != REPLAY_WATCHING) {
        return status;
    }
    *duration = fmax(*duration, replay->end - timeline_start(&self->line));
    for (size_t i = self->line.edits.count; status == CAROM_OK && i < replay->script.count; i++) {
        edit change = replay->script.items[i];
        carom_action action = action_of(&change);
        status = carom_schedule(*recording, &action);
    }
    return status;
}

const char *foreign_notice(const replay_plan *replay)
{
    return replay->ending
               ? "Made under another revision of the physics: the way may differ, but the end is the true one"
               : "Made under another revision of the physics, so it may take another course";
}

void replay_free(replay_plan *replay)
{
    free(replay->script.items);
    free(replay->ending_tally);
    free(replay->game_state);
    carom_destroy_world(replay->ending);
    *replay = (replay_plan){0};
}
