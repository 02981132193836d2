#include "viewer/hockey/play.h"

#include "games/base/beat.h"
#include "games/hockey/mallet.h"
#include "games/hockey/rulebook.h"
#include "viewer/commands.h"
#include "viewer/editing.h"
#include "viewer/layout.h"

/* A move lasts a little longer than a beat, so that the mallet does not stop between two. */
#define HAND ((grip){0.04, 3})
#define KEY_SPEED 0.9 /* table lengths a second */

/* The first rows of the controls. */
static const point KEY_STEPS[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};

bool hockey_waits(const viewer *self)
{
    const hockey_state *state = self->game_state;
    return !state->has_begun && !viewer_is_replaying(self);
}

bool hockey_invites(const viewer *self)
{
    const hockey_tally *tally = self->line.tally;
    return hockey_is_over(tally) && carom_time(self->line.world) > tally->since + LAST_LOOK &&
           !viewer_is_replaying(self);
}

/* The first edit is a deed, which is what marks a game as worth keeping. */
static void join_in(viewer *self)
{
    if (hockey_invites(self)) {
        start_arcade_game(self);
    }
    hockey_state *state = self->game_state;
    self->deed_is_new |= self->line.edits.count == 0;
    self->game_flags = 0;
    state->has_begun = true;
    play_on(self);
}

static void press_arrow(viewer *self)
{
    hockey_state *state = self->game_state;
    state->has_aim = false;
    if (!hockey_is_over(self->line.tally)) {
        join_in(self);
    }
}

static void start_or_pause(viewer *self)
{
    if (self->moving == MOTION_PLAYING && !hockey_waits(self) && !hockey_invites(self)) {
        self->moving = MOTION_PAUSED;
    } else {
        join_in(self);
    }
}

static void press_new_game(viewer *self)
{
    const hockey_tally *tally = self->line.tally;
    ask_for_arcade_game(self, tally->goals[SIDE_PLAYER] + tally->goals[SIDE_OPPONENT] > 0 && !hockey_is_over(tally));
}

const control HOCKEY_CONTROLS[HOCKEY_CONTROL_COUNT] = {
    {"ArrowLeft", NULL, "← → ↑ ↓", "Move the mallet", .act = press_arrow},
    {"ArrowRight", NULL, .act = press_arrow},
    {"ArrowUp", NULL, .act = press_arrow},
    {"ArrowDown", NULL, .act = press_arrow},
    {" ", "Enter", "Space", "Start, pause or go on", .act = start_or_pause},
    {"n", "F2", "N", "New game", .act = press_new_game, .button = "New game"},
    {.key_label = "Point or drag", .help = "The mallet follows"},
};

void hockey_on_pointer(viewer *self, const pointer_input *input)
{
    if (input->finger != MAIN_POINTER || input->phase == POINTER_CANCEL) {
        return;
    }
    if (input->phase == POINTER_DOWN) {
        join_in(self);
    }
    if (input->place.x >= 0 || input->place.y >= 0 || self->drag.kind == GESTURE_GAME) { /* or it has left the window */
        hockey_state *state = self->game_state;
        camera view = viewer_camera(self);
        state->aim = to_world(&view, input->place);
        state->has_aim = true;
    }
}

static void follow_player(const viewer *self, const game_editor *editor)
{
    const hockey_state *state = self->game_state;
    const hockey_tally *tally = editor->tally;
    point step = {0, 0};
    for (size_t i = 0; i < COUNT_OF(KEY_STEPS); i++) {
        step = along(step, KEY_STEPS[i], control_is_held(self, i));
    }
    if (length_of(step) > 0) {
        double way = KEY_SPEED * height_of(tally->table.area) * HAND.duration;
        point mallet = mallet_place(&tally->table, editor->world, SIDE_PLAYER);
        send_mallet(editor, SIDE_PLAYER, along(mallet, direction_of(step), way), HAND);
    } else if (state->has_aim) {
        send_mallet(editor, SIDE_PLAYER, state->aim, HAND);
    }
}

double hockey_react(viewer *self)
{
    hockey_state *state = self->game_state;
    game_editor editor = viewer_editor(self);
    bool is_beat = is_on_beat(carom_time(editor.world), HOCKEY_BEAT);
    state->has_begun = true; /* a step of one frame also begins it */
    double alarm = run_hockey(&editor);
    if (isfinite(alarm) && is_beat) {
        follow_player(self, &editor);
    }
    return alarm;
}

void hockey_rewound(viewer *self)
{
    hockey_state *state = self->game_state;
    arcade_rewound(self);
    state->has_begun = self->line.edits.count > 0 || !timeline_is_at_start(&self->line);
    state->has_aim = false;
}

static void play_tunes(viewer *self, const hockey_tally *tally)
{
    static const char GOAL_FOR[] = {22, 27, 31, 0}, GOAL_AGAINST[] = {15, 10, 0}, TOO_SLOW[] = {7, 7, 0};
    static const char WON[] = {15, 19, 22, 27, 22, 27, 31, 0}, LOST[] = {22, 19, 15, 10, 3, 0};
    bool has_gained = tally->holder == SIDE_OPPONENT; /* who let the goal in has the puck */
    const char *tune = hockey_is_over(tally)      ? (has_gained ? WON : LOST)
                       : tally->call == CALL_GOAL ? (has_gained ? GOAL_FOR : GOAL_AGAINST)
                                                  : TOO_SLOW;
    play_tune_for(self, tally->since, tune, 0.12);
}

unsigned hockey_update(viewer *self, double elapsed)
{
    (void)elapsed;
    const hockey_tally *tally = self->line.tally;
    if (tally->puck == CAROM_NO_ID) {
        play_tunes(self, tally);
    }
    if (hockey_is_over(tally)) {
        offer_best_score(self, tally->goals[SIDE_PLAYER] - tally->goals[SIDE_OPPONENT]);
    }
    return hockey_waits(self) || hockey_invites(self) ? GAME_HOLDS_TIME : 0;
}
