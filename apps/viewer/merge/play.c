#include "viewer/merge/play.h"

#include "games/base/beat.h"
#include "viewer/commands.h"
#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/memory.h"
#include "viewer/undo.h"

/* In widths of the jar. */
#define KEY_STEP 0.01 /* for a press */
#define KEY_SPEED 0.6 /* in a second, while it is held */

#define GLOW_SECONDS 0.5 /* for which the world runs on after a drop or a merge, though it be at rest */

enum {
    ROW_LEFT,
    ROW_RIGHT
};

const saved_field MERGE_STATE_FIELDS[] = {
    SAVED_STRUCTS(merge_state, arcade, arcade_state, ARCADE_STATE_FIELDS),
    SAVED_DOUBLES(merge_state, aim),
    {0},
};

bool merge_invites(const viewer *self)
{
    return merge_is_over(self->line.tally, carom_time(self->line.world) - LAST_LOOK) && !viewer_is_replaying(self);
}

static void aim_at(viewer *self, double x)
{
    merge_state *state = self->game_state;
    const merge_tally *tally = self->line.tally;
    state->aim = within(x, tally->jar.area.min.x, tally->jar.area.max.x);
}

static void shift_aim(viewer *self, double widths)
{
    const merge_state *state = self->game_state;
    const merge_tally *tally = self->line.tally;
    rect room = padded(tally->jar.area, -rank_radius(&tally->jar, tally->held));
    aim_at(self, within(state->aim, room.min.x, room.max.x) + widths * width_of(tally->jar.area));
}

static void press_left(viewer *self)
{
    shift_aim(self, -KEY_STEP);
}

static void press_right(viewer *self)
{
    shift_aim(self, KEY_STEP);
}

static void press_drop(viewer *self)
{
    merge_state *state = self->game_state;
    const merge_tally *tally = self->line.tally;
    if (merge_invites(self)) {
        start_arcade_game(self);
        return;
    }
    if (tally->jar.is_complete && !merge_is_over(tally, carom_time(self->line.world)) && !state->wants_drop) {
        state->wants_drop = true;
        state->drop_aim = state->aim;
    }
    play_on(self);
}

static void press_new_game(viewer *self)
{
    const merge_tally *tally = self->line.tally;
    ask_for_arcade_game(self, tally->score > 0 && !merge_is_over(tally, carom_time(self->line.world)));
}

const control MERGE_CONTROLS[MERGE_CONTROL_COUNT] = {
    [ROW_LEFT] = {"ArrowLeft", NULL, "← →", "Aim", .act = press_left},
    [ROW_RIGHT] = {"ArrowRight", NULL, .act = press_right},
    {" ", "ArrowDown", "Space, ↓", "Drop the ball", .act = press_drop},
    {"Enter", NULL, .act = press_drop},
    {"n", "F2", "N", "New game", .act = press_new_game, .button = "New game"},
    {"z", NULL, "Z", "Take back a drop", .act = viewer_undo, .button = "Undo"},
    {.key_label = "Point or drag", .help = "Aim; let go to drop"},
};

void merge_on_pointer(viewer *self, const pointer_input *input)
{
    merge_state *state = self->game_state;
    camera view = viewer_camera(self);
    if (input->finger != MAIN_POINTER) {
        return;
    }
    if (state->is_pressed || contains(view.viewport, input->place)) {
        aim_at(self, to_world(&view, input->place).x);
    }
    bool drops = input->phase == POINTER_UP && state->is_pressed;
    if (input->phase != POINTER_MOVE) {
        state->is_pressed =
            input->phase == POINTER_DOWN && input->kind == PRESS_TOOL && contains(view.viewport, input->place);
    }
    if (drops) {
        press_drop(self);
    }
}

/* A drop that comes early waits for the next ball, and one that the pile is in the way of is forgotten. */
static void drop_if_wanted(viewer *self, const game_editor *editor)
{
    merge_state *state = self->game_state;
    const merge_tally *tally = editor->tally;
    double now = carom_time(editor->world);
    if (state->wants_drop && is_on_beat(now, MERGE_BEAT) && now >= tally->dropped + RELOAD_SECONDS) {
        state->wants_drop = false;
        if (can_drop(tally, editor->world, state->drop_aim)) {
            viewer_remember(self);
            drop_ball(editor, state->drop_aim);
        }
    }
}

double merge_react(viewer *self)
{
    game_editor editor = viewer_editor(self);
    merge_pairs(&editor);
    drop_if_wanted(self, &editor);
    offer_best_score(self, (double)((const merge_tally *)editor.tally)->score);
    return next_beat(carom_time(editor.world), MERGE_BEAT);
}

void merge_rewound(viewer *self)
{
    merge_state *state = self->game_state;
    arcade_rewound(self);
    state->is_pressed = state->wants_drop = false;
}

void merge_begin(viewer *self)
{
    const merge_tally *tally = self->line.tally;
    aim_at(self, middle_of(tally->jar.area).x);
    merge_rewound(self);
}

void merge_resumed(viewer *self, const void *saved)
{
    const merge_state *kept = saved;
    arcade_resumed(self, &kept->arcade);
    if (isfinite(kept->aim)) {
        aim_at(self, kept->aim);
    }
}

/* A larger ball has a deeper voice. */
static void play_tunes(viewer *self, const merge_tally *tally)
{
    static const char SCALE[RANK_COUNT] = {29, 27, 24, 22, 19, 17, 15, 12, 10, 7, 3};
    static const char GAME_OVER[] = {22, 19, 15, 10, 3, 0};
    char note = SCALE[tally->merged_rank];
    play_tune_for(self, tally->merged, (const char[]){note, (char)(note + 7), 0}, 0.05);
    if (merge_is_over(tally, carom_time(self->line.world))) {
        play_tune_for(self, tally->end, GAME_OVER, 0.2);
    }
}

static bool is_idle(const viewer *self)
{
    const merge_state *state = self->game_state;
    const merge_tally *tally = self->line.tally;
    return !state->wants_drop && tally->pair_count == 0 && !isfinite(tally->end) && carom_at_rest(self->line.world) &&
           carom_time(self->line.world) > fmax(tally->dropped, tally->merged) + GLOW_SECONDS &&
           !viewer_is_replaying(self);
}

unsigned merge_update(viewer *self, double elapsed)
{
    int way = control_is_held(self, ROW_RIGHT) - control_is_held(self, ROW_LEFT);
    if (way != 0) {
        shift_aim(self, way * KEY_SPEED * elapsed);
    }
    play_tunes(self, self->line.tally);
    return (is_idle(self) || merge_invites(self) ? GAME_HOLDS_TIME : 0) | (way != 0 ? GAME_IS_BUSY : 0);
}
