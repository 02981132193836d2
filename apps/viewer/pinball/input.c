#include "viewer/pinball/input.h"

#include "viewer/commands.h"
#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/pinball/buttons.h"
#include "viewer/pinball/play.h"
#include "viewer/pinball/undo_button.h"
#include "viewer/undo.h"

#define SWIPE 48.0        /* points that a finger moves to nudge */
#define NEW_GAME_HOLD 0.7 /* real seconds, which no brush of a thumb lasts */

static void update_buttons(viewer *self)
{
    const pinball_state *state = self->game_state;
    if (state->is_human && !viewer_is_replaying(self)) {
        game_editor editor = editor_for_presses(self);
        follow_buttons(self, &editor);
    }
}

/* Call it as a button goes down. */
static void join_in(viewer *self, role button)
{
    if (button == ROLE_PLUNGER && invites_new_game(self)) {
        start_new_game(self);
    } else {
        take_buttons(self);
    }
}

static void press_flipper(viewer *self)
{
    take_buttons(self);
    update_buttons(self);
}

static void press_plunger(viewer *self)
{
    join_in(self, ROLE_PLUNGER);
    update_buttons(self);
}

/* A nudge that ends the demo leaves the new game still. */
static void nudge(viewer *self, point direction)
{
    const pinball_tally *tally = self->line.tally;
    bool is_in_game = !tally->game.is_demo && !tally->game.is_over;
    take_buttons(self);
    if (is_in_game) {
        game_editor editor = editor_for_presses(self);
        nudge_cabinet(&editor, direction);
    }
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

/* The toolbar is next to the thumbs, so while there is a score to lose its button must be held. */
static void press_new_game(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    bool is_from_toolbar = self->drag.kind == GESTURE_BUTTON && self->drag.button == DO_GAME + ROW_NEW_GAME;
    if (is_from_toolbar && (tally->game.score > 0 || tally->game.player > 0) && !invites_new_game(self)) {
        state->hold_left = NEW_GAME_HOLD;
        viewer_say(self, "Hold New game to leave this one");
    } else {
        start_new_game(self);
    }
}

unsigned follow_new_game_button(viewer *self, double elapsed)
{
    pinball_state *state = self->game_state;
    bool is_held = state->hold_left > 0 && control_is_held(self, ROW_NEW_GAME);
    state->hold_left = is_held ? fmax(0, state->hold_left - elapsed) : 0;
    if (is_held && state->hold_left == 0) {
        self->message_seconds = 0;
        start_new_game(self);
    }
    return state->hold_left > 0 ? GAME_IS_BUSY : 0;
}

static void toggle_auto_player(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    bool was_human = state->is_human;
    if (was_human && tally->game.is_over) {
        start_new_game(self);
    }
    take_buttons(self);
    state->is_human = !was_human;
    reset_auto_player(&state->player);
}

static bool is_on_auto(const viewer *self)
{
    const pinball_state *state = self->game_state;
    return !state->is_human;
}

const control PINBALL_CONTROLS[PINBALL_CONTROL_COUNT] = {
    [ROW_LEFT] = {"ShiftLeft", "ArrowLeft", "Shift, ←, Z", "Left flipper", .act = press_flipper,
                  .release = update_buttons},
    {"z", NULL, .act = press_flipper, .release = update_buttons},
    [ROW_RIGHT] = {"ShiftRight", "ArrowRight", "Shift, →, /", "Right flipper; also a right click", .act = press_flipper,
                   .release = update_buttons},
    /* While Shift holds the other flipper, the key "/" gives "?". */
    {"/", "?", .act = press_flipper, .release = update_buttons},
    [ROW_PLUNGER] = {" ", "ArrowDown", "Space, ↓", "Hold to draw the plunger", .act = press_plunger,
                     .release = update_buttons, .button = "Plunger", .is_not_for_fingers = true},
    {"Enter", NULL, .act = press_plunger, .release = update_buttons},
    [ROW_NEW_GAME] = {"n", "F2", "N", "New game", .act = press_new_game, .button = "New game"},
    {"a", NULL, "A", "Let the automatic player play", .act = toggle_auto_player, .button = "Auto", .is_on = is_on_auto},
    {"2", NULL, "2", "Add a player, up to four", .act = add_player, .button = "Players"},
    {"x", NULL, "X", "Nudge from the left", .act = nudge_from_left},
    {"c", NULL, "C", "Nudge from the right", .act = nudge_from_right},
    {"ArrowUp", NULL, "↑", "Nudge from the front", .act = nudge_forwards},
    {.key_label = "Press a side", .help = "The flipper on that side"},
    {.key_label = "Hold", .help = "The plunger, when it has a ball"},
    {.key_label = "Swipe", .help = "Nudge that way"},
};

/* The whole window is buttons, so that the thumbs need not hide the table. */
static role button_under(const viewer *self, const pointer_input *input)
{
    const pinball_tally *tally = self->line.tally;
    camera view = viewer_camera(self);
    if (input->kind == PRESS_ERASE) {
        return ROLE_RIGHT_FLIPPER;
    }
    if (invites_new_game(self) || waits_for_player(tally, self->line.world)) {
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

/* With both of the mouse's buttons down, the left one is the left flipper wherever it points. */
static void pair_mouse_buttons(pinball_state *state)
{
    finger *left = find_finger(state, MAIN_POINTER);
    const finger *right = find_finger(state, RIGHT_MOUSE_BUTTON);
    if (left && right && left->is_down && right->is_down && left->button == ROLE_RIGHT_FLIPPER) {
        left->button = ROLE_LEFT_FLIPPER;
    }
}

static void put_finger_down(viewer *self, const pointer_input *input)
{
    role button = button_under(self, input);
    gesture_kind under_way = self->drag.kind;
    join_in(self, button);
    self->drag.kind = under_way; /* a new game cancels it, but this press goes on into that game */
    finger *touch = find_finger(self->game_state, input->finger);
    if (touch) {
        *touch = (finger){true, false, input->finger, button, input->place};
        pair_mouse_buttons(self->game_state);
        update_buttons(self);
    }
}

static void follow_finger(viewer *self, const pointer_input *input)
{
    finger *touch = find_finger(self->game_state, input->finger);
    if (!touch || !touch->is_down) {
        return;
    }
    if (input->phase != POINTER_MOVE) {
        touch->is_down = false;
        update_buttons(self);
    } else if (touch->button != ROLE_PLUNGER && !touch->has_nudged && distance(touch->pressed, input->place) > SWIPE) {
        point swipe = direction_of(towards(touch->pressed, input->place));
        touch->has_nudged = true;
        nudge(self, (point){swipe.x, -swipe.y});
    }
}

void pinball_on_pointer(viewer *self, const pointer_input *input)
{
    if (input->phase != POINTER_DOWN) {
        follow_finger(self, input);
    } else if (input->kind == PRESS_TOOL && contains(undo_button_area(self), input->place)) {
        viewer_undo(self);
    } else {
        put_finger_down(self, input);
    }
}
