#include "viewer/controls.h"

#include "draw/text.h"
#include "viewer/pointer.h"

#include <string.h>

#define SLOWEST (1.0 / 1024)
#define FASTEST 64.0
#define HIT_HORIZON 60.0
#define HOLD_DELAY 0.25 /* real seconds: a shorter press is a tap */
#define ZOOM_STEP 1.25
#define SIZE_STEP 1.25

static void toggle_pause(viewer *self)
{
    self->moving = self->moving == MOTION_PAUSED ? MOTION_PLAYING : MOTION_PAUSED;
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

static void jump_back(viewer *self)
{
    viewer_rewind(self, timeline_now(&self->line) - self->rate);
}

static void reset(viewer *self)
{
    viewer_rewind(self, -INFINITY);
}

static void slow_down(viewer *self)
{
    self->rate = fmax(self->rate / 2, SLOWEST);
}

static void speed_up(viewer *self)
{
    self->rate = fmin(self->rate * 2, FASTEST);
}

static void take_ball_tool(viewer *self)
{
    self->in_hand = TOOL_BALL;
}

static void take_wall_tool(viewer *self)
{
    self->in_hand = TOOL_WALL;
}

static void take_eraser(viewer *self)
{
    self->in_hand = TOOL_ERASE;
}

/* The density stays. */
static void resize_new_balls(viewer *self, double factor)
{
    double share = self->new_radius * factor / fmin(width_of(self->subject), height_of(self->subject));
    if (factor > 1 ? share < 0.25 : share > 1e-4) {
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

static void toggle_gravity(viewer *self)
{
    bool was_on = command_is_on(self, DO_GRAVITY);
    edit change = edit_of(CAROM_ACTION_SET_GRAVITY, CAROM_NO_ID);
    change.action.gravity = was_on ? (point){0, 0} : self->gravity;
    if (viewer_edit(self, change)) {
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
    self->drag.kind = GESTURE_NONE;
    self->showing_help = self->rewinding = false;
    self->message_seconds = 0;
}

const control CONTROLS[COMMAND_COUNT] = {
    [DO_PAUSE] = {" ", NULL, "Space", "Pause or play", .act = toggle_pause},
    [DO_STEP] = {"ArrowRight", NULL, "→", "Step one frame", .repeats = true, .act = step},
    [DO_NEXT_HIT] = {"n", "Enter", "N", "Step to the next collision", .repeats = true, .act = seek_next_hit},
    [DO_REWIND] = {"ArrowLeft", NULL, "←", "Step back; hold to rewind", .act = start_rewinding},
    [DO_JUMP_BACK] = {"Backspace", NULL, "Backspace", "Go back a second", .repeats = true, .act = jump_back},
    [DO_UNDO] = {"z", NULL, "Z", "Undo the last change", .act = viewer_undo},
    [DO_RESET] = {"r", "Home", "R", "Reset", .act = reset},
    [DO_SLOWER] = {"ArrowDown", NULL, "↓", "Slower", .act = slow_down},
    [DO_FASTER] = {"ArrowUp", NULL, "↑", "Faster", .act = speed_up},
    [DO_BALL_TOOL] = {"b", NULL, "B", "Tool: add and fling balls", .act = take_ball_tool},
    [DO_WALL_TOOL] = {"w", NULL, "W", "Tool: draw walls", .act = take_wall_tool},
    [DO_ERASE_TOOL] = {"e", NULL, "E", "Tool: erase", .act = take_eraser},
    [DO_DELETE] = {"Delete", "x", "Delete", "Delete what is pointed at", .act = viewer_erase},
    [DO_SMALLER] = {"[", NULL, "[", "Smaller new balls", .repeats = true, .act = shrink},
    [DO_LARGER] = {"]", NULL, "]", "Larger new balls", .repeats = true, .act = enlarge},
    [DO_GRAVITY] = {"g", NULL, "G", "Gravity on or off", .act = toggle_gravity},
    [DO_ZOOM_IN] = {"+", "=", "+", "Zoom in", .repeats = true, .act = zoom_in},
    [DO_ZOOM_OUT] = {"-", NULL, "−", "Zoom out", .repeats = true, .act = zoom_out},
    [DO_FIT] = {"f", "0", "F", "Fit the view", .act = viewer_fit},
    [DO_TRAILS] = {"t", NULL, "T", "Trails", .act = toggle_trails},
    [DO_COLORS] = {"c", NULL, "C", "Colour by ball, mass or speed", .act = cycle_colors},
    [DO_ARROWS] = {"v", NULL, "V", "Velocity arrows", .act = toggle_arrows},
    [DO_LABELS] = {"l", NULL, "L", "Names and masses", .act = toggle_labels},
    [DO_PLOTS] = {"p", NULL, "P", "Plots", .act = toggle_plots},
    [DO_SOUND] = {"m", NULL, "M", "Mute", .act = toggle_sound},
    [DO_NEXT_SCENE] = {"Tab", "PageDown", "Tab", "Next scene", .asks = REQUEST_NEXT_SCENE},
    [DO_PREVIOUS_SCENE] = {"Shift+Tab", "PageUp", "Shift Tab", "Previous scene", .asks = REQUEST_PREVIOUS_SCENE},
    [DO_SAVE] = {"s", NULL, "S", "Save the present state", .asks = REQUEST_SAVE},
    [DO_FULL_SCREEN] = {"F11", NULL, "F11", "Full screen", .asks = REQUEST_FULL_SCREEN},
    [DO_HELP] = {"?", "F1", "?", "List the keys", .act = toggle_help},
    [DO_CANCEL] = {"Escape", NULL, "Esc", "Cancel a drag, or close this", .act = cancel},
    [DO_QUIT] = {"q", NULL, "Q", "Quit", .asks = REQUEST_QUIT},
};

bool command_is_on(const viewer *self, command which)
{
    const style *looks = &self->artist.looks;
    const bool states[COMMAND_COUNT] = {
        [DO_REWIND] = self->rewinding,
        [DO_BALL_TOOL] = self->in_hand == TOOL_BALL,
        [DO_WALL_TOOL] = self->in_hand == TOOL_WALL,
        [DO_ERASE_TOOL] = self->in_hand == TOOL_ERASE,
        [DO_GRAVITY] = length_of(self->artist.now.settings.gravity) > 0,
        [DO_TRAILS] = looks->trails > 0,
        [DO_ARROWS] = looks->arrows,
        [DO_LABELS] = looks->labels,
        [DO_PLOTS] = looks->plots,
        [DO_SOUND] = !self->muted,
        [DO_HELP] = self->showing_help,
    };
    return states[which];
}

void viewer_do(viewer *self, command which)
{
    self->requests |= CONTROLS[which].asks;
    if (CONTROLS[which].act) {
        CONTROLS[which].act(self);
    }
}

static command command_of(const char *key)
{
    command which = 0;
    while (which < COMMAND_COUNT && strcmp(key, CONTROLS[which].key) != 0 &&
           !(CONTROLS[which].other_key && strcmp(key, CONTROLS[which].other_key) == 0)) {
        which++;
    }
    return which;
}

void viewer_key_down(viewer *self, const char *key, bool is_repeat)
{
    command which = command_of(key);
    if (which < COMMAND_COUNT && (!is_repeat || CONTROLS[which].repeats)) {
        viewer_do(self, which);
    }
}

void viewer_key_up(viewer *self, const char *key)
{
    if (command_of(key) == DO_REWIND) {
        self->rewinding = false;
    }
}
