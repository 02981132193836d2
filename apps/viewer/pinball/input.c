#include "viewer/pinball/input.h"

#include "games/pinball/rulebook.h"
#include "viewer/commands.h"
#include "viewer/editing.h"
#include "viewer/layout.h"

#define SWIPE 48.0    /* points that a finger moves to nudge */
#define LAST_LOOK 1.0 /* seconds after a game in which the plunger does not start the next */

/* Rows of PINBALL_CONTROLS. A row holds at most two keys, so each of the cabinet's buttons has two rows. */
enum {
    ROWS_OF_A_BUTTON = 2,
    ROW_LEFT = ROWS_OF_A_BUTTON * ROLE_LEFT_FLIPPER,
    ROW_RIGHT = ROWS_OF_A_BUTTON * ROLE_RIGHT_FLIPPER,
    ROW_PLUNGER = ROWS_OF_A_BUTTON * ROLE_PLUNGER,
};

static bool button_is_down(const viewer *self, role button)
{
    const pinball_state *state = self->game_state;
    size_t row = ROWS_OF_A_BUTTON * (size_t)button;
    bool is_down = control_is_held(self, row) || control_is_held(self, row + 1);
    for (const finger *touch = state->fingers; touch < state->fingers + MOST_FINGERS; touch++) {
        is_down |= touch->is_down && touch->button == button;
    }
    return is_down;
}

static void follow_flipper_buttons(viewer *self)
{
    game_editor editor = viewer_editor(self);
    hold_button(&editor, ROLE_LEFT_FLIPPER, button_is_down(self, ROLE_LEFT_FLIPPER));
    hold_button(&editor, ROLE_RIGHT_FLIPPER, button_is_down(self, ROLE_RIGHT_FLIPPER));
}

static void new_game(viewer *self)
{
    pinball_state *state = self->game_state;
    game_editor editor = viewer_editor(self);
    state->is_human = true;
    start_game(&editor, false);
}

/* Any button ends the demo. */
static void take_over(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    if (tally->game.is_demo) {
        new_game(self);
    }
    state->is_human = true;
}

static void press_flipper(viewer *self)
{
    take_over(self);
    follow_flipper_buttons(self);
}

static void release_flipper(viewer *self)
{
    const pinball_state *state = self->game_state;
    if (state->is_human && !viewer_is_replaying(self)) {
        follow_flipper_buttons(self);
    }
}

/* The press that starts a game does not draw the plunger, or a tap would send the ball a little way up its lane. */
static void press_plunger(viewer *self)
{
    const pinball_tally *tally = self->line.tally;
    game_editor editor = viewer_editor(self);
    if (tally->game.is_demo || (tally->game.is_over && carom_time(editor.world) > tally->latest.time + LAST_LOOK)) {
        new_game(self);
        return;
    }
    take_over(self);
    hold_button(&editor, ROLE_PLUNGER, true);
}

static void release_plunger(viewer *self)
{
    const pinball_state *state = self->game_state;
    game_editor editor = viewer_editor(self);
    if (state->is_human && !viewer_is_replaying(self)) {
        hold_button(&editor, ROLE_PLUNGER, button_is_down(self, ROLE_PLUNGER));
    }
}

static void nudge(viewer *self, point direction)
{
    game_editor editor = viewer_editor(self);
    take_over(self);
    nudge_cabinet(&editor, direction);
}

static void nudge_from_left(viewer *self)
{
    nudge(self, (point){1, 0});
}

static void nudge_from_right(viewer *self)
{
    nudge(self, (point){-1, 0});
}

static void nudge_forwards(viewer *self)
{
    nudge(self, (point){0, 1});
}

static void toggle_auto_player(viewer *self)
{
    pinball_state *state = self->game_state;
    if (state->is_human) {
        state->is_human = false;
        reset_auto_player(&state->player);
    } else {
        take_over(self);
    }
}

static bool is_on_auto(const viewer *self)
{
    const pinball_state *state = self->game_state;
    return !state->is_human;
}

const control PINBALL_CONTROLS[PINBALL_CONTROL_COUNT] = {
    [ROW_LEFT] = {"ShiftLeft", "ArrowLeft", "Shift, ←, Z", "Left flipper", .act = press_flipper,
                  .release = release_flipper},
    {"z", NULL, .act = press_flipper, .release = release_flipper},
    [ROW_RIGHT] = {"ShiftRight", "ArrowRight", "Shift, →, /", "Right flipper", .act = press_flipper,
                   .release = release_flipper},
    {"/", NULL, .act = press_flipper, .release = release_flipper},
    [ROW_PLUNGER] = {" ", "ArrowDown", "Space, ↓", "Hold to draw the plunger", .act = press_plunger,
                     .release = release_plunger, .button = "Plunger"},
    {"Enter", NULL, .act = press_plunger, .release = release_plunger},
    {"x", NULL, "X", "Nudge from the left", .act = nudge_from_left},
    {"c", NULL, "C", "Nudge from the right", .act = nudge_from_right},
    {"ArrowUp", NULL, "↑", "Nudge from the front", .act = nudge_forwards},
    {"n", "F2", "N", "New game", .act = new_game, .button = "New game"},
    {"a", NULL, "A", "Let the automatic player play", .act = toggle_auto_player, .button = "Auto", .is_on = is_on_auto},
    {.key_label = "Touch, click", .help = "The flipper on that side"},
    {.key_label = "Hold", .help = "The plunger, when it has a ball"},
    {.key_label = "Right click", .help = "Right flipper"},
    {.key_label = "Swipe", .help = "Nudge that way"},
};

/* A recording counts as played by a person, so that the automatic player does not take over at its end. */
void pinball_begin_input(viewer *self)
{
    pinball_state *state = self->game_state;
    state->is_human = viewer_is_replaying(self);
    state->heard_until = -INFINITY;
}

void pinball_rewound(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    reset_auto_player(&state->player);
    state->heard_until = tally->latest.time;
    if (state->is_human && tally->game.is_demo && !viewer_is_replaying(self)) {
        new_game(self);
    }
}

double pinball_react(viewer *self)
{
    pinball_state *state = self->game_state;
    game_editor editor = viewer_editor(self);
    if (is_on_auto(self)) {
        return PINBALL_RULEBOOK.play_alone(&state->player, &editor);
    }
    follow_flipper_buttons(self); /* a rewind may have left them otherwise */
    return run_machine(&editor);
}

/* The whole window is buttons, so that the thumbs need not hide the table. */
static role button_under(const viewer *self, const pointer_input *input)
{
    const pinball_tally *tally = self->line.tally;
    camera view = viewer_camera(self);
    if (input->kind == PRESS_ERASE) {
        return ROLE_RIGHT_FLIPPER;
    }
    if (tally->game.is_demo || tally->game.is_over ||
        (!tally->ball.launches_itself && plunger_is_loaded(tally, self->line.world))) {
        return ROLE_PLUNGER;
    }
    return input->place.x < to_screen(&view, tally->table.home).x ? ROLE_LEFT_FLIPPER : ROLE_RIGHT_FLIPPER;
}

/* The finger with this number that is down, or else a free one, or else NULL. */
static finger *find_finger(pinball_state *state, int64_t number)
{
    finger *found = NULL;
    for (finger *touch = state->fingers; touch < state->fingers + MOST_FINGERS; touch++) {
        if (touch->is_down && touch->number == number) {
            return touch;
        }
        found = touch->is_down ? found : touch;
    }
    return found;
}

void pinball_on_pointer(viewer *self, const pointer_input *input)
{
    finger *touch = find_finger(self->game_state, input->finger);
    if (!touch || (!touch->is_down && input->phase != POINTER_DOWN)) {
        return;
    }
    if (input->phase == POINTER_DOWN) {
        *touch = (finger){true, false, input->finger, button_under(self, input), input->place};
        (touch->button == ROLE_PLUNGER ? press_plunger : press_flipper)(self);
    } else if (input->phase != POINTER_MOVE) {
        touch->is_down = false;
        (touch->button == ROLE_PLUNGER ? release_plunger : release_flipper)(self);
    } else if (touch->button != ROLE_PLUNGER && !touch->has_nudged && distance(touch->pressed, input->place) > SWIPE) {
        point swipe = direction_of(towards(touch->pressed, input->place));
        touch->has_nudged = true;
        nudge(self, (point){swipe.x, -swipe.y});
    }
}
