#include "games/edit.h"

#include <stdio.h>

edit edit_of(carom_action_type type, int64_t target)
{
    edit change = {
        carom_action_defaults(), carom_ball_defaults(), carom_wall_defaults(), carom_strike_defaults(), "", false};
    change.action.type = type;
    change.action.id = target;
    return change;
}

void keep_name(edit *change)
{
    if (change->ball.name) {
        snprintf(change->name, sizeof change->name, "%s", change->ball.name);
        change->ball.name = NULL;
    }
}

carom_action action_of(edit *change)
{
    change->ball.name = change->name[0] ? change->name : change->ball.name;
    carom_action action = change->action;
    action.ball = action.type == CAROM_ACTION_ADD_BALL || action.type == CAROM_ACTION_SET_BALL ? &change->ball : NULL;
    action.wall = action.type == CAROM_ACTION_ADD_WALL || action.type == CAROM_ACTION_SET_WALL ? &change->wall : NULL;
    action.strike = action.type == CAROM_ACTION_STRIKE ? &change->strike : NULL;
    return action;
}
