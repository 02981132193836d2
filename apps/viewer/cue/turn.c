#include "viewer/cue/turn.h"

#include "viewer/layout.h"

#define ROUNDING 1e-9 /* the share by which a value at its limit may miss it */

/* A player who sets up the cue has seen that it is their turn, so the big button need not wait. */
static void note_change(cue_turn *turn)
{
    turn->preview_is_stale = true;
    turn->button_wait = 0;
}

double power_of(const cue_turn *turn)
{
    return sqrt(turn->strike.speed / turn->top_speed);
}

double played_power(const cue_turn *turn)
{
    return sqrt(played_strike(turn).speed / turn->top_speed);
}

void set_power(cue_turn *turn, double power)
{
    power = within(power, LEAST_POWER, 1);
    turn->strike.speed = turn->top_speed * power * power;
    note_change(turn);
}

void set_aim(cue_turn *turn, double angle)
{
    turn->strike.aim = remainder(angle, FULL_TURN);
    note_change(turn);
}

void set_tip(cue_turn *turn, point offset)
{
    if (length_of(offset) > turn->tip_limit) {
        offset = times(direction_of(offset), turn->tip_limit);
    }
    turn->strike.side = offset.x;
    turn->strike.top = offset.y;
    note_change(turn);
}

void set_elevation(cue_turn *turn, double angle)
{
    turn->strike.elevation = allows_raising(turn) ? within(angle, 0, STEEPEST_CUE) : 0;
    note_change(turn);
}

void restore_strike(cue_turn *turn, carom_strike strike)
{
    if (strike.speed > 0 && strike.speed <= turn->top_speed && fabs(strike.aim) <= FULL_TURN &&
        hypot(strike.side, strike.top) <= (1 + ROUNDING) * turn->tip_limit && strike.elevation >= 0 &&
        strike.elevation <= (allows_raising(turn) ? STEEPEST_CUE : 0)) {
        turn->strike = strike;
        note_change(turn);
    }
}

bool follows_hint(const cue_turn *turn)
{
    const carom_strike *now = &turn->strike;
    const carom_strike *hinted = &turn->hinted;
    return turn->search.stage != HINT_NONE && now->aim == hinted->aim && now->speed == hinted->speed &&
           now->side == hinted->side && now->top == hinted->top && now->elevation == hinted->elevation;
}

bool tip_is_at_limit(const cue_turn *turn)
{
    return allows_spin(turn) && hypot(turn->strike.side, turn->strike.top) >= (1 - ROUNDING) * turn->tip_limit;
}

void end_turn(cue_turn *turn)
{
    turn->is_ready = turn->is_over = turn->is_placing = false;
    turn->waits_for = WAIT_NONE;
    turn->search.stage = HINT_NONE;
    turn->held = GRIP_NONE;
}

own_call *call_to_change(cue_turn *turn)
{
    if (turn->takes_hinted_call && follows_hint(turn)) {
        turn->said = turn->hinted_call;
    }
    turn->takes_hinted_call = false;
    return &turn->said;
}

panel_layout lay_out_for(const viewer *self)
{
    const cue_turn *turn = turn_of(self);
    return lay_out_panel(viewer_panel_area(self), allows_spin(turn), allows_raising(turn), is_match(contest_of(self)));
}
