#include "viewer/cue/pointer.h"

#include "viewer/cue/panel_layout.h"
#include "viewer/cue/play.h"
#include "viewer/cue/stick.h"
#include "viewer/layout.h"

#define LEAST_PULL 8.0 /* points by which the stick must be drawn back to shoot */

/* A press picks the cue ball within the larger of these from its centre. */
#define BALL_REACH 14.0 /* points */
#define BALL_REACH_RADII 1.4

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
    bool is_on_ball = distance(place, to_screen(&view, turn->cue.position)) <
                      fmax(BALL_REACH_RADII * turn->cue.radius * view.scale, BALL_REACH);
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
        (turn->is_over ? turn_restart : turn_shoot_or_hurry)(self);
    }
}

void cue_on_pointer(viewer *self, const pointer_input *input)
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
