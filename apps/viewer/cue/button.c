#include "viewer/cue/button.h"

#include "viewer/cue/play.h"

static button_role present_role(const cue_turn *turn)
{
    if (turn->waits_for == WAIT_SENDING) {
        return ROLE_SEND;
    }
    return turn->is_placing ? ROLE_PLACE : turn->is_ready ? ROLE_SHOOT : turn->is_over ? ROLE_AGAIN : ROLE_HURRY;
}

const char *button_label(const cue_turn *turn)
{
    static const char *const LABELS[] = {[ROLE_HURRY] = "Hurry",
                                         [ROLE_PLACE] = "Place",
                                         [ROLE_SHOOT] = "Shoot",
                                         [ROLE_AGAIN] = "Again",
                                         [ROLE_SEND] = "Send"};
    return LABELS[turn->held == GRIP_SHOOT ? turn->pressed_role : present_role(turn)];
}

static bool is_waiting(const cue_turn *turn)
{
    return turn->button_wait > 0 && present_role(turn) != ROLE_HURRY && present_role(turn) != ROLE_PLACE;
}

bool button_is_lit(const cue_turn *turn)
{
    return turn->held == GRIP_SHOOT ? turn->acts_on_release : present_role(turn) != ROLE_HURRY && !is_waiting(turn);
}

/* A press during the wait begins it again, so that no run of quick presses gets through. */
static void act(viewer *self, button_role role)
{
    cue_turn *turn = turn_of(self);
    if (role == present_role(turn) && !is_waiting(turn)) {
        turn->is_hurried = role == ROLE_HURRY && self->moving == MOTION_PLAYING;
        self->moving = MOTION_PLAYING;
        if (role == ROLE_PLACE) {
            turn_drop_ball(self);
        } else if (role == ROLE_SHOOT) {
            turn_shoot(self);
        } else if (role == ROLE_AGAIN) {
            turn_restart(self);
        } else if (role == ROLE_SEND) {
            self->requests |= REQUEST_SEND;
        }
    }
    turn->button_wait = BUTTON_WAIT;
}

void press_button(viewer *self)
{
    cue_turn *turn = turn_of(self);
    turn->pressed_role = present_role(turn);
    turn->acts_on_release = turn->pressed_role != ROLE_HURRY && !is_waiting(turn);
    if (!turn->acts_on_release) {
        act(self, ROLE_HURRY);
    }
}

void release_button(viewer *self, bool is_on_it)
{
    cue_turn *turn = turn_of(self);
    if (!turn->acts_on_release) {
        turn->button_wait = BUTTON_WAIT;
    } else if (is_on_it) {
        act(self, turn->pressed_role);
    }
}

void press_button_key(viewer *self)
{
    button_role role = present_role(turn_of(self));
    if (role != ROLE_AGAIN && !turn_of(self)->shows_menu) {
        act(self, role);
    }
}
