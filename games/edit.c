#include "games/edit.h"

#include <stdio.h>

edit edit_of(carom_action_type type, int64_t target)
{
    edit change = {.action = carom_action_defaults(),
                   .ball = carom_ball_defaults(),
                   .wall = carom_wall_defaults(),
                   .strike = carom_strike_defaults()};
    change.action.type = type;
    change.action.id = target;
    return change;
}

edit edit_to_move(carom_wall_id wall, wall_move move, double time)
{
    edit change = edit_of(CAROM_ACTION_SET_WALL, wall);
    change.action.time = time;
    change.action.fields = CAROM_WALL_ROUTE;
    change.move = move;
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
    if (change->move.max_speed > 0) {
        change->move_route = (carom_route){.type = CAROM_ROUTE_TARGET,
                                           .target = change->move.offset,
                                           .arrival = change->action.time + change->move.duration,
                                           .speed = change->move.max_speed};
        change->wall.route = &change->move_route;
    }
    carom_action action = change->action;
    action.ball = action.type == CAROM_ACTION_ADD_BALL || action.type == CAROM_ACTION_SET_BALL ? &change->ball : NULL;
    action.wall = action.type == CAROM_ACTION_ADD_WALL || action.type == CAROM_ACTION_SET_WALL ? &change->wall : NULL;
    action.strike = action.type == CAROM_ACTION_STRIKE ? &change->strike : NULL;
    return action;
}
