#include "viewer/cue/pointer.h"

#include "viewer/cue/button.h"
#include "viewer/cue/offers.h"
#include "viewer/cue/panel_layout.h"
#include "viewer/cue/play.h"
#include "viewer/cue/stick.h"
#include "viewer/layout.h"

/* Points by which the stick must be drawn back to shoot. */
#define LEAST_PULL 8.0
#define LEAST_FINGER_PULL 14.0

#define WIDEST_PULL 0.6 /* points to the side for each one back, about 30 degrees, past which a drag is no pull */

/* A press picks the cue ball within the larger of these from its centre. */
#define BALL_REACH 14.0 /* points */
#define BALL_REACH_RADII 1.4

static grip grip_at(const viewer *self, const panel_layout *layout, point place)
{
    const cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    camera view = viewer_camera(self);
    if (offer_at(self, place) < MOST_OFFERS || turn->shows_menu || turn->waits_for == WAIT_CHOICE) {
        return GRIP_OFFER;
    }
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

/* A drag from the stick is a pull if it starts back along it, and else it aims. A pull that is taken back, or that
 * strays to the side, leaves the power as it was. */
static void drag_stick(viewer *self, const camera *view, point place)
{
    cue_turn *turn = turn_of(self);
    double least = self->is_touched ? LEAST_FINGER_PULL : LEAST_PULL;
    point step = towards(place, turn->pressed);
    point forward = direction_of(step_to_screen(view, heading(turn->strike.aim)));
    double back = dot(step, forward);
    bool is_along = fabs(dot(step, across(forward))) <= WIDEST_PULL * back;
    if (turn->held == GRIP_STICK && length_of(step) >= least) {
        turn->held = is_along ? GRIP_PULL : GRIP_AIM;
    }
    if (turn->held == GRIP_AIM) {
        aim_at(turn, view, place);
    } else if (turn->held == GRIP_PULL) {
        turn->pull = is_along && back >= least ? fmin(back, FULL_PULL) : 0;
        set_power(turn, turn->pull / FULL_PULL);
        turn->strike.speed = turn->pull > 0 ? turn->strike.speed : turn->gripped.speed;
    }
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
    case GRIP_PULL:
        drag_stick(self, &view, place);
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
    case GRIP_BALL:
        if (self->drag.dragged) {
            turn_carry_ball(self, to_world(&view, place));
        }
        break;
    default:
        break;
    }
}

static void take_hold(viewer *self, const panel_layout *layout, const pointer_input *input)
{
    cue_turn *turn = turn_of(self);
    camera view = viewer_camera(self);
    turn->held = input->kind == PRESS_ERASE ? GRIP_NONE : grip_at(self, layout, input->place);
    turn->gripped = turn->strike;
    turn->pressed = input->place;
    turn->pressed_offer = offer_at(self, input->place);
    if (turn->held == GRIP_BALL && turn->is_placing) {
        turn_carry_ball(self, to_world(&view, input->place));
    } else if (turn->held == GRIP_BALL) {
        turn_lift_ball(self);
    } else if (turn->held == GRIP_SHOOT) {
        press_button(self);
    }
}

static void let_go(viewer *self, const panel_layout *layout, point place)
{
    cue_turn *turn = turn_of(self);
    camera view = viewer_camera(self);
    if (turn->held == GRIP_BALL) {
        turn_drop_ball(self);
    } else if (turn->held == GRIP_PULL && turn->pull > 0) {
        turn_shoot(self);
    } else if (turn->held == GRIP_STICK && !self->drag.dragged) {
        aim_at(turn, &view, place);
    } else if (turn->held == GRIP_SHOOT) {
        release_button(self, contains(layout->shoot, place));
    } else if (turn->held == GRIP_OFFER && turn->pressed_offer < MOST_OFFERS) {
        take_offer(self, offer_at(self, place) == turn->pressed_offer ? turn->pressed_offer : MOST_OFFERS);
    } else if (turn->held == GRIP_OFFER && !contains(list_offers(self).menu, place)) {
        turn->shows_menu = false;
    }
}

void cue_on_pointer(viewer *self, const pointer_input *input)
{
    cue_turn *turn = turn_of(self);
    panel_layout layout = lay_out_for(self);
    if (input->finger != MAIN_POINTER) {
        return;
    }
    if (input->phase == POINTER_DOWN) {
        take_hold(self, &layout, input);
    }
    if (input->phase == POINTER_DOWN || input->phase == POINTER_MOVE) {
        drag_to(self, &layout, input->place);
        return;
    }
    if (input->phase == POINTER_UP) {
        let_go(self, &layout, input->place);
    } else if (turn->held == GRIP_BALL) {
        turn->is_placing = false;
    } else if (turn->held != GRIP_NONE && turn->held != GRIP_SHOOT && turn->held != GRIP_OFFER) {
        turn->strike = turn->gripped;
        turn->preview_is_stale = true;
    }
    turn->held = GRIP_NONE;
}
