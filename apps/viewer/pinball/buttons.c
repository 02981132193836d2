#include "viewer/pinball/buttons.h"

#include "viewer/commands.h"
#include "viewer/editing.h"

#define TICKS 1000.0 /* times in a second at which a press can take effect */

/* Seconds at the start of a game in which the plunger is not drawn. So the tap that starts one does not send the ball a
 * little way up its lane, while a press that is held does launch it. */
#define STARTING_TAP 0.25

static void wait_for_tick(viewer *self)
{
    timeline *line = &self->line;
    double now = carom_time(line->world);
    double nearest = round(now * TICKS);
    double tick = (nearest + (nearest / TICKS < now)) / TICKS;
    carom_stop_reason reason;
    while (carom_time(line->world) < tick && timeline_advance(line, tick, 0, &reason) == CAROM_OK) {
    }
    self->ahead += (carom_time(line->world) - now) / self->rate;
}

static bool apply_at_tick(void *context, edit change)
{
    viewer *self = context;
    if (self->moving == MOTION_PLAYING && !self->line.seeker) {
        wait_for_tick(self);
    }
    return viewer_edit(self, change);
}

game_editor editor_for_presses(viewer *self)
{
    return (game_editor){self->line.world, self->line.tally, apply_at_tick, self};
}

static bool is_held(const viewer *self, role button)
{
    const pinball_state *state = self->game_state;
    size_t row = ROWS_OF_A_BUTTON * (size_t)button;
    bool is_down = control_is_held(self, row) || control_is_held(self, row + 1);
    for (const finger *touch = state->fingers; touch < state->fingers + MOST_FINGERS; touch++) {
        is_down |= touch->is_down && touch->button == button;
    }
    return is_down;
}

void follow_buttons(const viewer *self, const game_editor *editor)
{
    const pinball_tally *tally = editor->tally;
    hold_button(editor, ROLE_LEFT_FLIPPER, is_held(self, ROLE_LEFT_FLIPPER));
    hold_button(editor, ROLE_RIGHT_FLIPPER, is_held(self, ROLE_RIGHT_FLIPPER));
    if (!tally->ball.launches_itself) {
        bool may_draw = carom_time(editor->world) >= timeline_start(&self->line) + STARTING_TAP;
        hold_button(editor, ROLE_PLUNGER, may_draw && is_held(self, ROLE_PLUNGER));
    }
}
