#include "viewer/cue/input.h"

#include "viewer/commands.h"
#include "viewer/cue/overlay.h"
#include "viewer/cue/panel.h"
#include "viewer/cue/play.h"
#include "viewer/layout.h"
#include "viewer/playback.h"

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
#define FASTEST_TURN 10 /* times that */
#define LEAST_PULL 8.0  /* points */
#define BALL_REACH 14.0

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
        set_elevation(turn, turn->strike.elevation + (which == CUE_RAISE ? ELEVATION_STEP : -ELEVATION_STEP) * steps);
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
        double pace = speeds_up ? fmin(0.5 + 4 * holding * holding, turn->is_placing ? 3 : FASTEST_TURN) : 1;
        if (control_is_held(self, which)) {
            adjust(self, which, elapsed * STEPS_PER_SECOND * pace);
        }
    }
    unsigned flags = turn_update(self, elapsed);
    turn->is_hurried &= !turn->is_ready && !turn->is_over;
    return flags | (turn->keys_seen ? GAME_IS_BUSY : 0U) | (turn->is_hurried ? GAME_HURRIES : 0U);
}

static void center_cue(viewer *self)
{
    if (turn_of(self)->is_ready) {
        set_tip(turn_of(self), (point){0, 0});
        set_elevation(turn_of(self), 0);
    }
}

static void rack_again(viewer *self)
{
    viewer_reset(self);
    self->moving = MOTION_PLAYING;
}

static void shoot_or_hurry(viewer *self)
{
    cue_turn *turn = turn_of(self);
    turn->is_hurried = !turn->is_ready && !turn->is_over && self->moving == MOTION_PLAYING;
    self->moving = MOTION_PLAYING;
    turn_shoot(self);
}

static bool is_placing(const viewer *self)
{
    return turn_of(self)->is_placing;
}

static bool is_searching(const viewer *self)
{
    return hint_is_searching(&turn_of(self)->search);
}

static void toggle_hand(viewer *self)
{
    (is_placing(self) ? turn_drop_ball : turn_lift_ball)(self);
}

#define ADJUSTS .act = press_adjusting_key, .release = release_adjusting_key

const control CUE_CONTROLS[CUE_CONTROL_COUNT] = {
    [CUE_HELP_AIM] = {.key_label = "Click, drag", .help = "Aim there"},
    [CUE_HELP_PULL] = {.key_label = "Drag the cue", .help = "Pull back, and let go to shoot"},
    [CUE_LEFT] = {"ArrowLeft", NULL, "← →", "Aim", ADJUSTS},
    [CUE_RIGHT] = {"ArrowRight", ADJUSTS},
    [CUE_HARDER] = {"ArrowUp", NULL, "↑ ↓", "Power", ADJUSTS},
    [CUE_SOFTER] = {"ArrowDown", ADJUSTS},
    [CUE_TIP_UP] = {"w", NULL, "W S", "Tip: follow, draw", ADJUSTS},
    [CUE_TIP_DOWN] = {"s", ADJUSTS},
    [CUE_TIP_LEFT] = {"a", NULL, "A D", "Tip: left side, right side", ADJUSTS},
    [CUE_TIP_RIGHT] = {"d", ADJUSTS},
    [CUE_RAISE] = {"e", NULL, "E C", "Raise and lower the butt", ADJUSTS},
    [CUE_LOWER] = {"c", ADJUSTS},
    [CUE_FINELY] = {"ShiftLeft", "ShiftRight", "Shift", .help = "With those keys: finely"},
    [CUE_CENTER] = {"x", NULL, "X", "Level cue, through the centre", .act = center_cue},
    [CUE_SHOOT] = {" ", "Enter", "Space", "Shoot; or hurry the balls on", .act = shoot_or_hurry,
                   .while_replaying = true},
    [CUE_HINT] = {"h", NULL, "H", "Find a good shot", .act = turn_ask_hint, .button = "Hint", .is_on = is_searching},
    [CUE_IN_HAND] = {"b", NULL, "B", "Take the ball in hand", .act = toggle_hand, .button = "Move ball",
                     .is_on = is_placing},
    [CUE_UNDO] = {"z", NULL, "Z", "Take the last shot back", .act = turn_undo, .button = "Undo"},
    [CUE_RACK] = {"r", "Home", "R", "Rack up and start again", .act = rack_again, .button = "Restart",
                  .while_replaying = true},
};

static grip grip_at(const viewer *self, const panel_layout *layout, point place)
{
    const cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    camera view = viewer_camera(self);
    const rect controls[] = {layout->tip, layout->elevation, layout->fine_aim, layout->power, layout->shoot};
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        if (contains(controls[i], place)) {
            return turn->is_ready || GRIP_TIP + i == GRIP_SHOOT ? (grip)(GRIP_TIP + i) : GRIP_NONE;
        }
    }
    if (!turn->is_ready || !contains(view.viewport, place)) {
        return GRIP_NONE;
    }
    bool is_on_ball =
        distance(place, to_screen(&view, turn->cue.position)) < fmax(1.4 * turn->cue.radius * view.scale, BALL_REACH);
    if (turn->is_placing || (is_on_ball && tally->in_hand)) {
        return GRIP_BALL;
    }
    return is_on_ball || is_on_stick(&view, turn, place) ? GRIP_STICK : GRIP_AIM;
}

static void aim_at(cue_turn *turn, const camera *view, point place)
{
    point step = towards(turn->cue.position, to_world(view, place));
    if (length_of(step) > turn->cue.radius) {
        set_aim(turn, atan2(step.y, step.x));
    }
}

/* A pull that is taken back leaves the power as it was. */
static void pull_stick(cue_turn *turn, const camera *view, point place)
{
    turn->pull =
        within(dot(towards(place, turn->pressed), direction_of(step_to_screen(view, heading(turn->strike.aim)))), 0,
               FULL_PULL);
    set_power(turn, turn->pull / FULL_PULL);
    turn->strike.speed = turn->pull < LEAST_PULL ? turn->gripped.speed : turn->strike.speed;
}

static void drag_to(viewer *self, const panel_layout *layout, point place)
{
    cue_turn *turn = turn_of(self);
    camera view = viewer_camera(self);
    switch (turn->held) {
    case GRIP_AIM:
        aim_at(turn, &view, place);
        break;
    case GRIP_STICK:
        pull_stick(turn, &view, place);
        break;
    case GRIP_TIP:
        set_tip(turn, tip_at(layout, place));
        break;
    case GRIP_ELEVATION:
        set_elevation(turn, elevation_at(layout, place));
        break;
    case GRIP_FINE_AIM:
        set_aim(turn, turn->gripped.aim - FINE_AIM_STEP * (place.x - turn->pressed.x));
        break;
    case GRIP_POWER:
        set_power(turn, power_at(layout, place));
        break;
    default:
        if (contains(view.viewport, place) || turn->held == GRIP_BALL) {
            turn_carry_ball(self, to_world(&view, place));
        }
    }
}

static void let_go(viewer *self, const panel_layout *layout, point place)
{
    cue_turn *turn = turn_of(self);
    camera view = viewer_camera(self);
    if (turn->held == GRIP_BALL) {
        turn_drop_ball(self);
    } else if (turn->held == GRIP_STICK && turn->pull >= LEAST_PULL) {
        turn_shoot(self);
    } else if (turn->held == GRIP_STICK && !self->drag.dragged) {
        aim_at(turn, &view, place);
    } else if (turn->held == GRIP_SHOOT && contains(layout->shoot, place)) {
        (turn->is_over ? rack_again : shoot_or_hurry)(self);
    }
}

void cue_point(viewer *self, const pointer_input *input)
{
    cue_turn *turn = turn_of(self);
    panel_layout layout = lay_out_panel(viewer_panel_area(self), allows_spin(turn));
    if (input->finger != MAIN_POINTER) {
        return;
    }
    if (input->phase == POINTER_DOWN) {
        turn->held = input->kind == PRESS_ERASE ? GRIP_NONE : grip_at(self, &layout, input->place);
        turn->gripped = turn->strike;
        turn->pressed = input->place;
        if (turn->held == GRIP_BALL) {
            turn_lift_ball(self);
        }
    }
    if (input->phase == POINTER_DOWN || input->phase == POINTER_MOVE) {
        drag_to(self, &layout, input->place);
        return;
    }
    if (input->phase == POINTER_UP) {
        let_go(self, &layout, input->place);
    } else if (turn->held != GRIP_NONE) {
        turn->strike = turn->gripped;
        turn->preview_is_stale = true;
        turn->place = turn->cue.position;
        turn_drop_ball(self);
    }
    turn->held = GRIP_NONE;
}
