#include "viewer/cue/keys.h"

#include "games/cue/contest_edits.h"
#include "viewer/commands.h"
#include "viewer/cue/button.h"
#include "viewer/cue/offers.h"
#include "viewer/cue/play.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/undo.h"

/* For one press of a key. With Shift, each is a fraction of this. */
#define AIM_STEP (0.5 * DEGREE)
#define POWER_STEP 0.02
#define TIP_STEP 0.05
#define ELEVATION_STEP (2 * DEGREE)
#define PLACE_STEP 0.5 /* radii */
#define FINE_SHARE 0.25
#define FINE_AIM_SHARE 0.04

#define HOLD_DELAY 0.25 /* real seconds, after which a key goes on by itself */
#define STEPS_PER_SECOND 20

/* A held key that aims or carries the ball speeds up with the square of the time. In times STEPS_PER_SECOND. */
#define FIRST_PACE 0.5
#define PACE_GAIN 4 /* after one second */
#define FASTEST_TURN 10
#define FASTEST_CARRY 3

static void carry_by_key(viewer *self, cue_control which, double steps)
{
    cue_turn *turn = turn_of(self);
    camera view = viewer_camera(self);
    point way = {(which == CUE_RIGHT) - (which == CUE_LEFT), (which == CUE_SOFTER) - (which == CUE_HARDER)};
    turn_carry_ball(self,
                    along(turn->place, step_to_world(&view, way), steps * PLACE_STEP * turn->cue.radius * view.scale));
}

static void adjust(viewer *self, cue_control which, double steps)
{
    cue_turn *turn = turn_of(self);
    bool finely = control_is_held(self, CUE_FINELY);
    bool is_aim = which == CUE_LEFT || which == CUE_RIGHT;
    if (!turn->is_ready) {
        return;
    }
    if (turn->is_placing) {
        carry_by_key(self, which, finely ? FINE_SHARE * steps : steps);
        return;
    }
    steps *= !finely ? 1 : is_aim ? FINE_AIM_SHARE : FINE_SHARE;
    if (is_aim) {
        set_aim(turn, turn->strike.aim + (which == CUE_LEFT ? AIM_STEP : -AIM_STEP) * steps);
    } else if (which == CUE_HARDER || which == CUE_SOFTER) {
        set_power(turn, power_of(turn) + (which == CUE_HARDER ? POWER_STEP : -POWER_STEP) * steps);
    } else if (which == CUE_RAISE || which == CUE_LOWER) {
        double from = which == CUE_RAISE ? played_strike(turn).elevation : turn->strike.elevation;
        set_elevation(turn, from + (which == CUE_RAISE ? ELEVATION_STEP : -ELEVATION_STEP) * steps);
    } else {
        point way = {(which == CUE_TIP_RIGHT) - (which == CUE_TIP_LEFT),
                     (which == CUE_TIP_UP) - (which == CUE_TIP_DOWN)};
        set_tip(turn, along((point){turn->strike.side, turn->strike.top}, way, TIP_STEP * steps));
    }
}

/* Takes one step for each key that has just gone down. */
static void press_adjusting_key(viewer *self)
{
    cue_turn *turn = turn_of(self);
    for (cue_control which = CUE_LEFT; which <= CUE_LOWER; which++) {
        if (control_is_held(self, which) && !(turn->keys_seen >> which & 1)) {
            turn->keys_seen |= 1U << which;
            turn->key_seconds = 0;
            adjust(self, which, 1);
        }
    }
}

static void release_adjusting_key(viewer *self)
{
    for (cue_control which = CUE_LEFT; which <= CUE_LOWER; which++) {
        turn_of(self)->keys_seen &= control_is_held(self, which) ? ~0U : ~(1U << which);
    }
}

unsigned cue_update(viewer *self, double elapsed)
{
    cue_turn *turn = turn_of(self);
    turn->key_seconds += elapsed;
    double holding = turn->key_seconds - HOLD_DELAY;
    for (cue_control which = CUE_LEFT; which <= CUE_LOWER && holding > 0; which++) {
        bool speeds_up = which <= CUE_RIGHT || turn->is_placing;
        double pace = speeds_up ? fmin(FIRST_PACE + PACE_GAIN * holding * holding,
                                       turn->is_placing ? FASTEST_CARRY : FASTEST_TURN)
                                : 1;
        if (control_is_held(self, which)) {
            adjust(self, which, elapsed * STEPS_PER_SECOND * pace);
        }
    }
    unsigned flags = turn_update(self, elapsed);
    turn->is_hurried &= !has_begun(turn) || rival_is_at_table(turn);
    return flags | (turn->keys_seen ? GAME_IS_BUSY : 0U) | (turn->is_hurried ? GAME_HURRIES : 0U);
}

static void center_cue(viewer *self)
{
    if (turn_of(self)->is_ready) {
        set_tip(turn_of(self), (point){0, 0});
        set_elevation(turn_of(self), 0);
    }
}

static bool is_placing(const viewer *self)
{
    return turn_of(self)->is_placing;
}

static bool is_searching(const viewer *self)
{
    return hint_is_searching(&turn_of(self)->search);
}

static bool is_played_as_it_lies(const viewer *self)
{
    return is_on_course(self->line.tally, self->line.world);
}

static bool has_no_matches(const viewer *self)
{
    return !can_hold_match(self->line.tally);
}

static bool shows_menu(const viewer *self)
{
    return turn_of(self)->shows_menu;
}

static bool hides_menu(const viewer *self)
{
    return !shows_menu(self);
}

/* The key that has just gone down is forgotten at once, since it may be absent by the time that it comes up. */
static void press_number(viewer *self)
{
    for (size_t index = 0; index < MOST_OFFERS; index++) {
        if (control_is_held(self, CUE_OFFER + index)) {
            viewer_stop_doing(self, (command)(DO_GAME + CUE_OFFER + index));
            take_offer(self, index);
        }
    }
}

static void toggle_hand(viewer *self)
{
    if (turn_of(self)->is_ready && !may_lift_ball(self)) {
        viewer_say(self, "In a match the ball is moved only when it is in hand");
    }
    (is_placing(self) ? turn_drop_ball : turn_lift_ball)(self);
}

/* Its key hides the viewer's own, whose work it does too. */
static void call_off(viewer *self)
{
    if (!self->showing_help) {
        turn_of(self)->is_placing = turn_of(self)->shows_menu = false;
    }
    viewer_do(self, DO_CANCEL);
}

#define ADJUSTS .act = press_adjusting_key, .release = release_adjusting_key
#define NUMBERED .act = press_number, .is_absent = has_no_matches

_Static_assert(CUE_CONTROL_COUNT - CUE_OFFER == MOST_OFFERS && CUE_CONTROL_COUNT <= MOST_GAME_CONTROLS,
               "a key for each offer");

const control CUE_CONTROLS[CUE_CONTROL_COUNT] = {
    [CUE_HELP_AIM] = {.key_label = "The table", .help = "Press or drag to aim there"},
    [CUE_HELP_PULL] = {.key_label = "The cue", .help = "Pull it back, and let go to shoot"},
    [CUE_LEFT] = {"ArrowLeft", NULL, "← →", "Aim", ADJUSTS},
    [CUE_RIGHT] = {"ArrowRight", ADJUSTS},
    [CUE_HARDER] = {"ArrowUp", NULL, "↑ ↓", "Power", ADJUSTS},
    [CUE_SOFTER] = {"ArrowDown", ADJUSTS},
    [CUE_TIP_UP] = {"w", NULL, "W S", "Tip: follow, draw", ADJUSTS},
    [CUE_TIP_DOWN] = {"s", ADJUSTS},
    [CUE_TIP_LEFT] = {"a", NULL, "A D", "Tip: left side, right side", ADJUSTS},
    [CUE_TIP_RIGHT] = {"d", ADJUSTS},
    [CUE_RAISE] = {"e", NULL, "E C", "Raise the butt to jump; lower it", ADJUSTS},
    [CUE_LOWER] = {"c", ADJUSTS},
    [CUE_FINELY] = {"ShiftLeft", "ShiftRight", "Shift", .help = "With those keys: finely"},
    [CUE_CENTER] = {"x", NULL, "X", "Level cue, through the centre", .act = center_cue},
    [CUE_SHOOT] = {" ", "Enter", "Space", "Shoot; or hurry the balls on", .act = press_button_key,
                   .while_replaying = true},
    [CUE_HINT] = {"h", NULL, "H", "Find a good shot", .act = turn_ask_hint, .button = "Hint", .is_on = is_searching},
    [CUE_IN_HAND] = {"b", NULL, "B", "Take the ball in hand", .act = toggle_hand, .button = "Move ball",
                     .is_on = is_placing, .is_absent = is_played_as_it_lies},
    [CUE_CALL_OFF] = {"Escape", NULL, "Esc", "Call off a pull or a move", .act = call_off, .while_replaying = true},
    /* Only buttons: the keys and the lines of help are the viewer's. */
    [CUE_UNDO] = {.act = viewer_undo, .button = "Undo", .while_replaying = true},
    [CUE_REDO] = {.act = viewer_redo, .button = "Redo", .while_replaying = true},
    [CUE_RACK] = {"r", "Home", "R", "Rack up and start again", .act = turn_restart, .button = "Restart",
                  .while_replaying = true},
    [CUE_NEW_GAME] = {"g", NULL, "G", "Play the computer or a friend", .act = toggle_menu, .button = "New game",
                      .is_on = shows_menu, .is_absent = has_no_matches},
    [CUE_OFFER] = {"1", NULL, "1 2 3", "The first choice on offer; the next", NUMBERED},
    {"2", NUMBERED},
    {"3", NUMBERED},
    {"4", NUMBERED},
    {"5", NUMBERED},
    {"6", NUMBERED},
    {"7", NUMBERED},
    {"8", NUMBERED},
    {"9", NUMBERED},
    {"0", .act = press_number, .is_absent = hides_menu},
};
