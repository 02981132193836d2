#include "viewer/commands.h"

#include "draw/text.h"
#include "viewer/editing.h"
#include "viewer/gesture.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/picking.h"
#include "viewer/playback.h"
#include "viewer/replay.h"
#include "viewer/sandbox.h"
#include "viewer/undo.h"

#define HIT_HORIZON 60.0 /* simulated seconds in which the next hit is looked for */
#define HOLD_DELAY 0.25  /* real seconds: a shorter press is a tap */
#define ZOOM_STEP 1.25
#define SIZE_STEP 1.25

/* The radius of new balls, in shares of the fitted view's shorter side. */
#define LARGEST_BALL 0.25
#define SMALLEST_BALL 1e-4

static void toggle_pause(viewer *self)
{
    self->moving = self->moving == MOTION_PAUSED ? MOTION_PLAYING : MOTION_PAUSED;
    if (self->replay.purpose == REPLAY_WATCHING && timeline_now(&self->line) >= self->replay.end) {
        viewer_reset(self);
    }
}

/* Presses that come faster than a heavy scene can step add up. */
static void step(viewer *self)
{
    self->goal =
        (self->moving == MOTION_STEPPING ? self->goal : timeline_now(&self->line)) + FRAME_SECONDS * self->rate;
    self->moving = MOTION_STEPPING;
}

static void seek_next_hit(viewer *self)
{
    if (self->moving != MOTION_TO_NEXT_HIT) {
        self->search_start = timeline_now(&self->line);
        self->goal = self->search_start + HIT_HORIZON;
        self->moving = MOTION_TO_NEXT_HIT;
    }
}

static void start_rewinding(viewer *self)
{
    self->rewinding = true;
    self->rewind_wait = HOLD_DELAY;
    self->moving = MOTION_PAUSED;
    viewer_rewind(self, timeline_now(&self->line) - FRAME_SECONDS * self->rate);
}

static void stop_rewinding(viewer *self)
{
    self->rewinding = false;
}

static void jump_back(viewer *self)
{
    viewer_rewind(self, timeline_now(&self->line) - self->rate);
}

static void slow_down(viewer *self)
{
    self->rate = fmax(self->rate / 2, SLOWEST);
}

static void speed_up(viewer *self)
{
    self->rate = fmin(self->rate * 2, FASTEST);
}

static bool is_always_shown(tool which)
{
    return which == TOOL_SELECT || which == TOOL_ERASE;
}

/* What was said of the last tool is not true of this one. */
static void take_tool(viewer *self, tool taken)
{
    if (taken != self->in_hand && !self->message_is_error) {
        self->message_seconds = 0;
    }
    self->in_hand = taken;
    self->shows_more_tools = is_always_shown(taken) ? self->shows_more_tools : taken >= TOOL_ZONE;
    self->settings_are_closed = false;
}

static void take_ball_tool(viewer *self)
{
    take_tool(self, TOOL_BALL);
}

static void take_wall_tool(viewer *self)
{
    take_tool(self, TOOL_WALL);
}

static void take_arc_tool(viewer *self)
{
    take_tool(self, TOOL_ARC);
}

static void take_peg_tool(viewer *self)
{
    take_tool(self, TOOL_PEG);
}

static void take_zone_tool(viewer *self)
{
    take_tool(self, TOOL_ZONE);
}

static void take_rope_tool(viewer *self)
{
    take_tool(self, TOOL_ROPE);
}

static void take_attractor_tool(viewer *self)
{
    take_tool(self, TOOL_ATTRACTOR);
}

static void swap_tools(viewer *self)
{
    self->shows_more_tools = !self->shows_more_tools;
}

static void take_select_tool(viewer *self)
{
    take_tool(self, TOOL_SELECT);
    begin_building(self);
}

static void toggle_snapping(viewer *self)
{
    self->snaps = !self->snaps;
    viewer_say(self, "Snapping %s", self->snaps ? "on" : "off");
}

static void delete_pointed(viewer *self)
{
    erase_at_pointer(self, true);
}

static void take_eraser(viewer *self)
{
    take_tool(self, TOOL_ERASE);
}

/* Their mass changes with their area. */
static void resize_new_balls(viewer *self, double factor)
{
    double share = self->new_radius * factor / fmin(width_of(self->label.subject), height_of(self->label.subject));
    if (factor > 1 ? share < LARGEST_BALL : share > SMALLEST_BALL) {
        self->new_radius *= factor;
        self->new_mass *= factor * factor;
    }
    self->drag.aim_is_stale = true;
    viewer_say(self, "New balls: radius %s, mass %s", number_text(self->new_radius).text,
               number_text(self->new_mass).text);
}

static void shrink(viewer *self)
{
    resize_new_balls(self, 1 / SIZE_STEP);
}

static void enlarge(viewer *self)
{
    resize_new_balls(self, SIZE_STEP);
}

static bool has_gravity(const viewer *self)
{
    return length_of(self->artist.now.settings.gravity) > 0;
}

static void toggle_gravity(viewer *self)
{
    bool was_on = has_gravity(self);
    edit change = edit_of(CAROM_ACTION_SET_GRAVITY, CAROM_NO_ID);
    change.action.gravity = was_on ? (point){0, 0} : self->gravity;
    if (viewer_do_deed(self, change)) {
        viewer_say(self, "Gravity %s", was_on ? "off" : "on");
    }
}

static void zoom_in(viewer *self)
{
    viewer_zoom(self, middle_of(viewer_camera(self).viewport), ZOOM_STEP);
}

static void zoom_out(viewer *self)
{
    viewer_zoom(self, middle_of(viewer_camera(self).viewport), 1 / ZOOM_STEP);
}

static void toggle_trails(viewer *self)
{
    double usual = self->wishes.trails > 0 ? self->wishes.trails : USUAL_TRAIL;
    self->artist.looks.trails = self->artist.looks.trails > 0 ? 0 : usual;
    trails_free(&self->artist.paths);
}

static void cycle_colors(viewer *self)
{
    self->artist.looks.colors = (self->artist.looks.colors + 1) % COLORING_COUNT;
    viewer_say(self, "Colour by %s", COLORING_NAMES[self->artist.looks.colors]);
}

static void toggle_arrows(viewer *self)
{
    self->wishes.arrows = self->artist.looks.arrows = !self->artist.looks.arrows;
}

static void toggle_labels(viewer *self)
{
    self->artist.looks.labels = !self->artist.looks.labels;
}

static void toggle_plots(viewer *self)
{
    self->wishes.plots = self->artist.looks.plots = !self->artist.looks.plots;
}

static void toggle_sound(viewer *self)
{
    self->muted = !self->muted;
    viewer_say(self, "Sound %s", self->muted ? "off" : "on");
}

static void toggle_help(viewer *self)
{
    self->showing_help = !self->showing_help;
}

static void cancel(viewer *self)
{
    viewer_cancel_gesture(self);
    self->picked = NOTHING_PICKED;
    self->showing_help = self->rewinding = false;
    self->message_seconds = 0;
}

static const control CONTROLS[COMMAND_COUNT] = {
    [DO_PAUSE] = {" ", "k", "Space", "Pause or play", .act = toggle_pause},
    [DO_STEP] = {"ArrowRight", ".", "→", "Step one frame", .repeats = true, .act = step},
    [DO_NEXT_HIT] = {"n", "Enter", "N", "Step to the next collision", .repeats = true, .act = seek_next_hit},
    [DO_REWIND] = {"ArrowLeft", "j", "←", "Step back; hold to rewind", .act = start_rewinding,
                   .release = stop_rewinding},
    [DO_JUMP_BACK] = {"Backspace", NULL, "Backspace", "Go back a second", .repeats = true, .act = jump_back},
    [DO_UNDO] = {"z", "Ctrl+Z", "Z", "Undo", .act = viewer_undo, .is_deed = true},
    [DO_REDO] = {"y", "Ctrl+Y", "Y", "Redo", .act = viewer_redo, .is_deed = true},
    [DO_RESET] = {"r", "Home", "R", "Back to the start", .act = viewer_reset},
    [DO_CLEAR] = {"u", NULL, "U", "Clear away all that you added", .act = viewer_clear, .is_sandbox = true},
    [DO_TAKE_OVER] = {"o", NULL, "O", "Leave the replay, and go on from here", .act = viewer_take_over},
    [DO_SLOWER] = {"ArrowDown", "<", "↓", "Slower", .act = slow_down},
    [DO_FASTER] = {"ArrowUp", ">", "↑", "Faster", .act = speed_up},
    [DO_SELECT_TOOL] = {"a", NULL, "A", "Tool: select and move, at the start", .act = take_select_tool,
                        .is_sandbox = true},
    [DO_BALL_TOOL] = {"b", NULL, "B", "Tool: add and fling balls", .act = take_ball_tool, .is_sandbox = true},
    [DO_WALL_TOOL] = {"w", NULL, "W", "Tool: draw walls", .act = take_wall_tool, .is_sandbox = true},
    [DO_ARC_TOOL] = {"d", NULL, "D", "Tool: draw arcs", .act = take_arc_tool, .is_sandbox = true},
    [DO_PEG_TOOL] = {"i", NULL, "I", "Tool: add pegs", .act = take_peg_tool, .is_sandbox = true},
    [DO_ZONE_TOOL] = {"1", NULL, "1", "Tool: draw zones", .act = take_zone_tool, .is_sandbox = true},
    [DO_ROPE_TOOL] = {"2", NULL, "2", "Tool: tie ropes to balls", .act = take_rope_tool, .is_sandbox = true},
    [DO_ATTRACTOR_TOOL] = {"3", NULL, "3", "Tool: add attractors", .act = take_attractor_tool, .is_sandbox = true},
    [DO_MORE_TOOLS] = {"4", NULL, "4", "The other tools, in a narrow window", .act = swap_tools, .is_sandbox = true},
    [DO_SNAP] = {"#", NULL, "#", "Snap to the grid and to walls", .act = toggle_snapping, .is_sandbox = true},
    [DO_ERASE_TOOL] = {"e", NULL, "E", "Tool: erase", .act = take_eraser, .is_sandbox = true},
    [DO_DELETE] = {"Delete", "x", "Delete", "Delete what is pointed at or selected", .act = delete_pointed,
                   .is_sandbox = true},
    [DO_SMALLER] = {"[", NULL, "[", "Smaller new balls", .repeats = true, .act = shrink, .is_sandbox = true},
    [DO_LARGER] = {"]", NULL, "]", "Larger new balls", .repeats = true, .act = enlarge, .is_sandbox = true},
    [DO_GRAVITY] = {"g", NULL, "G", "Gravity on or off", .act = toggle_gravity, .is_sandbox = true},
    [DO_ZOOM_IN] = {"+", "=", "+", "Zoom in", .repeats = true, .act = zoom_in},
    [DO_ZOOM_OUT] = {"-", NULL, "−", "Zoom out", .repeats = true, .act = zoom_out},
    [DO_FIT] = {"f", "0", "F", "Fit the view", .act = viewer_fit},
    [DO_TRAILS] = {"t", NULL, "T", "Trails", .act = toggle_trails},
    [DO_COLORS] = {"c", NULL, "C", "Colour by ball, mass or speed", .act = cycle_colors, .is_sandbox = true},
    [DO_ARROWS] = {"v", NULL, "V", "Velocity arrows", .act = toggle_arrows},
    [DO_LABELS] = {"l", NULL, "L", "Names and masses", .act = toggle_labels},
    [DO_PLOTS] = {"p", NULL, "P", "Plots", .act = toggle_plots},
    [DO_SOUND] = {"m", NULL, "M", "Mute", .act = toggle_sound},
    [DO_NEXT_SCENE] = {"Tab", "PageDown", "Page Down", "Next scene", .asks = REQUEST_NEXT_SCENE},
    [DO_PREVIOUS_SCENE] = {"Shift+Tab", "PageUp", "Page Up", "Previous scene", .asks = REQUEST_PREVIOUS_SCENE},
    [DO_SAVE] = {"s", "F2", "S", "Save the present state", .asks = REQUEST_SAVE},
    [DO_FULL_SCREEN] = {"F11", NULL, "F11", "Full screen", .asks = REQUEST_FULL_SCREEN},
    [DO_HELP] = {"?", "F1", "?", "List the keys", .act = toggle_help},
    [DO_CANCEL] = {"Escape", NULL, "Esc", "Cancel a drag, or close this", .act = cancel},
    [DO_QUIT] = {"q", NULL, "Q", "Quit", .asks = REQUEST_QUIT},
};

const control *control_of(const viewer *self, command which)
{
    return which < DO_GAME ? &CONTROLS[which] : &self->played->controls[which - DO_GAME];
}

command commands_end(const viewer *self)
{
    return (command)(DO_GAME + (self->played ? self->played->control_count : 0));
}

bool control_is_absent(const viewer *self, command which)
{
    const control *entry = control_of(self, which);
    return entry->is_absent && entry->is_absent(self);
}

bool command_is_offered(const viewer *self, command which)
{
    bool is_replay = self->replay.purpose != REPLAY_NONE;
    if (which >= COMMAND_COUNT) {
        return which >= DO_GAME && which < commands_end(self) && !is_replay && !control_is_absent(self, which);
    }
    const control *entry = &CONTROLS[which];
    if (viewer_is_opening(self)) {
        return entry->asks != 0 || which == DO_HELP || which == DO_CANCEL;
    }
    return which == DO_TAKE_OVER ? is_replay
           : which == DO_COLORS  ? !self->played
                                : !(entry->is_sandbox && (self->played || is_replay)) && !(entry->is_deed && is_replay);
}

bool control_is_held(const viewer *self, size_t index)
{
    return ((self->held[0] | self->held[1]) >> index) & 1;
}

bool command_is_on(const viewer *self, command which)
{
    if (which >= DO_GAME) {
        const control *entry = control_of(self, which);
        return entry->is_on ? entry->is_on(self) : control_is_held(self, which - DO_GAME);
    }
    const style *looks = &self->artist.looks;
    const bool states[COMMAND_COUNT] = {
        [DO_REWIND] = self->rewinding,
        [DO_BALL_TOOL] = self->in_hand == TOOL_BALL,
        [DO_WALL_TOOL] = self->in_hand == TOOL_WALL,
        [DO_ARC_TOOL] = self->in_hand == TOOL_ARC,
        [DO_PEG_TOOL] = self->in_hand == TOOL_PEG,
        [DO_ZONE_TOOL] = self->in_hand == TOOL_ZONE,
        [DO_ROPE_TOOL] = self->in_hand == TOOL_ROPE,
        [DO_ATTRACTOR_TOOL] = self->in_hand == TOOL_ATTRACTOR,
        [DO_MORE_TOOLS] = !is_always_shown(self->in_hand) && self->shows_more_tools != (self->in_hand >= TOOL_ZONE),
        [DO_SELECT_TOOL] = self->in_hand == TOOL_SELECT,
        [DO_SNAP] = self->snaps,
        [DO_ERASE_TOOL] = self->in_hand == TOOL_ERASE,
        [DO_GRAVITY] = has_gravity(self),
        [DO_TRAILS] = looks->trails > 0,
        [DO_ARROWS] = looks->arrows,
        [DO_LABELS] = looks->labels,
        [DO_PLOTS] = looks->plots,
        [DO_SOUND] = !self->muted,
        [DO_HELP] = self->showing_help,
    };
    return states[which];
}

void begin_command(viewer *self, command which, key_slot slot)
{
    const control *entry = control_of(self, which);
    if (!command_is_offered(self, which) ||
        (which >= DO_GAME && viewer_is_replaying(self) && !entry->while_replaying)) {
        return;
    }
    self->held[slot] |= which >= DO_GAME ? 1U << (which - DO_GAME) : 0;
    self->requests |= entry->asks;
    if (entry->act) {
        entry->act(self);
    }
}

void end_command(viewer *self, command which, key_slot slot)
{
    if (which >= DO_GAME) {
        bool was_held = control_is_held(self, which - DO_GAME);
        self->held[slot] &= ~(1U << (which - DO_GAME));
        if (!was_held || control_is_held(self, which - DO_GAME)) {
            return;
        }
    }
    if (control_of(self, which)->release) {
        control_of(self, which)->release(self);
    }
}

void viewer_do(viewer *self, command which)
{
    begin_command(self, which, MAIN_KEY);
}

void viewer_stop_doing(viewer *self, command which)
{
    if (which < commands_end(self)) {
        end_command(self, which, MAIN_KEY);
    }
}

void viewer_cancel_gesture(viewer *self)
{
    if (self->drag.kind == GESTURE_SEEK) {
        self->drag.kind = GESTURE_NONE;
    } else if (self->drag.kind == GESTURE_BUTTON) {
        self->drag.kind = GESTURE_NONE;
        viewer_stop_doing(self, (command)self->drag.button);
    } else {
        cancel_stage_gesture(self);
    }
}
