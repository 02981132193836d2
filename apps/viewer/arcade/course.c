#include "viewer/arcade/course.h"

#include "viewer/editing.h"
#include "viewer/messages.h"
#include "viewer/replay.h"
#include "viewer/undo.h"
#include "viewer/watching.h"

#include <string.h>

#define PRESS_AGAIN "Press New game again to leave this one"

const saved_field ARCADE_STATE_FIELDS[] = {SAVED_BOOLS(arcade_state, is_unranked), {0}};

void start_arcade_game(viewer *self)
{
    viewer_reset(self);
    if (carom_action_count(self->line.world) > 0) { /* the scene's own, which would play in place of the player */
        carom_cancel_actions(self->line.world);
        viewer_check(self, start_from_present(self));
        self->played->rewound(self);
    }
    self->message_seconds = 0;
    self->moving = MOTION_PLAYING;
}

void ask_for_arcade_game(viewer *self, bool is_under_way)
{
    bool has_asked = self->message_seconds > 0 && strcmp(self->message, PRESS_AGAIN) == 0;
    if (is_under_way && self->drag.kind == GESTURE_BUTTON && !has_asked) {
        viewer_say(self, PRESS_AGAIN);
    } else {
        start_arcade_game(self);
    }
}

void play_on(viewer *self)
{
    self->moving = self->rewinding ? self->moving : MOTION_PLAYING;
}

void offer_best_score(viewer *self, double score)
{
    const arcade_state *state = self->game_state;
    if (score > 0 && !state->is_unranked && !viewer_is_replaying(self)) {
        self->best = fmax(self->best, score);
    }
}

void play_tune_for(viewer *self, double time, const char *notes, double beat)
{
    arcade_state *state = self->game_state;
    if (time > state->heard_until) {
        state->heard_until = time;
        for (int i = 0; notes[i]; i++) {
            viewer_sound(self, (click){beat * i, 0.4, 220 * exp2(notes[i] / 12.0), 0, 8});
        }
    }
}

void arcade_rewound(viewer *self)
{
    arcade_state *state = self->game_state;
    replay_purpose purpose = self->replay.purpose;
    bool is_fresh = self->line.edits.count == 0 && !self->line.is_branch && !viewer_is_replaying(self);
    state->is_unranked = !is_fresh && (state->is_unranked || purpose == REPLAY_WATCHING || purpose == REPLAY_OPENING ||
                                       carom_action_count(self->line.world) > 0);
    state->heard_until = carom_time(self->line.world);
}

void arcade_resumed(viewer *self, const void *saved)
{
    arcade_state *state = self->game_state;
    const arcade_state *kept = saved;
    state->is_unranked |= kept->is_unranked && self->line.edits.count > 0;
}
