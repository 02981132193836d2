#include "games/edit.h"

#include <stdio.h>
#include <string.h>

edit edit_of(carom_action_type type, int64_t target)
{
    edit change = {.action = carom_action_defaults(),
                   .ball = carom_ball_defaults(),
                   .wall = carom_wall_defaults(),
                   .strike = carom_strike_defaults(),
                   .tether = carom_tether_defaults(),
                   .zone = carom_zone_defaults(),
                   .route = carom_route_defaults(),
                   .hinge = carom_hinge_defaults()};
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

void keep_parts(edit *change)
{
    carom_wall_def *wall = &change->wall;
    uint32_t fields = change->action.type == CAROM_ACTION_ADD_WALL ? UINT32_MAX : change->action.fields;
    keep_name(change);
    if (wall->zone && (fields & CAROM_WALL_ZONE)) {
        change->has_zone = true;
        change->zone = *wall->zone;
    }
    if (change->zone.portal && change->zone.portal != change->name) {
        snprintf(change->name, sizeof change->name, "%s", change->zone.portal);
    }
    if (wall->route && (fields & CAROM_WALL_ROUTE)) {
        change->has_route = true;
        change->route = *wall->route;
    }
    if (wall->hinge && (fields & CAROM_WALL_HINGE)) {
        change->has_hinge = true;
        change->hinge = *wall->hinge;
    }
    if (wall->points && wall->point_count <= MOST_EDIT_CORNERS && (fields & CAROM_WALL_SHAPE)) {
        change->corner_count = wall->point_count;
        memmove(change->corners, wall->points, wall->point_count * sizeof *wall->points);
    }
    wall->name = change->tether.name = change->zone.portal = NULL;
    wall->points = change->route.points = NULL;
    wall->point_count = change->route.point_count = 0;
    wall->zone = NULL;
    wall->route = NULL;
    wall->hinge = NULL;
}

carom_action action_of(edit *change)
{
    change->ball.name = change->name[0] ? change->name : change->ball.name;
    if (change->move.max_speed > 0) {
        change->route = (carom_route){.type = CAROM_ROUTE_TARGET,
                                      .target = change->move.offset,
                                      .arrival = change->action.time + change->move.duration,
                                      .speed = change->move.max_speed};
        change->wall.route = &change->route;
    }
    carom_wall_def *wall = &change->wall;
    change->zone.portal = change->name[0] ? change->name : change->zone.portal;
    wall->zone = change->has_zone ? &change->zone : wall->zone;
    wall->route = change->has_route ? &change->route : wall->route;
    wall->hinge = change->has_hinge ? &change->hinge : wall->hinge;
    if (change->corner_count > 0 && change->corner_count <= MOST_EDIT_CORNERS) {
        wall->points = change->corners;
        wall->point_count = change->corner_count;
    }
    carom_action action = change->action;
    action.tether =
        action.type == CAROM_ACTION_ADD_TETHER || action.type == CAROM_ACTION_SET_TETHER ? &change->tether : NULL;
    action.ball = action.type == CAROM_ACTION_ADD_BALL || action.type == CAROM_ACTION_SET_BALL ? &change->ball : NULL;
    action.wall = action.type == CAROM_ACTION_ADD_WALL || action.type == CAROM_ACTION_SET_WALL ? &change->wall : NULL;
    action.strike = action.type == CAROM_ACTION_STRIKE ? &change->strike : NULL;
    return action;
}
