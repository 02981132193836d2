#include "games/golf/putt.h"

#define DETOUR 3 /* times as far, with a wall in between */

static carom_status follow(carom_world *world, const golf_hole *hole, carom_ball_id ball, const carom_strike *strike,
                           putt_end *end)
{
    carom_world_def settings;
    carom_get_world(world, &settings);
    settings.event_mask = CAROM_EVENT_POCKET | CAROM_EVENT_LAND | CAROM_EVENT_OFF_TABLE;
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    stop.ball = ball;
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    carom_status status = carom_set_world(world, &settings);
    status = status == CAROM_OK ? carom_strike_ball(world, ball, strike) : status;
    status = status == CAROM_OK ? carom_advance_until(world, carom_time(world) + LONGEST_PUTT, &stop, &reason) : status;
    *end = (putt_end){.pocket = CAROM_NO_ID, .is_lost = reason != CAROM_STOPPED_AT_REST};
    for (carom_event event; carom_next_event(world, &event);) {
        if (event.ball != ball) {
            continue;
        }
        if (event.type == CAROM_EVENT_POCKET) {
            *end = (putt_end){event.point, event.wall, false};
        } else if (event.type == CAROM_EVENT_OFF_TABLE ||
                   (event.type == CAROM_EVENT_LAND && is_out_of_bounds(world, hole, event.point))) {
            *end = (putt_end){event.point, CAROM_NO_ID, true};
            return status;
        }
    }
    carom_ball_def now;
    if (end->pocket == CAROM_NO_ID && carom_get_ball(world, ball, &now) == CAROM_OK) {
        end->place = now.position;
    }
    return status;
}

carom_status try_putt(const carom_world *world, const golf_hole *hole, carom_ball_id ball, const carom_strike *strike,
                      putt_end *end)
{
    carom_world *copy = NULL;
    carom_status status = carom_clone_world(world, &copy);
    status = status == CAROM_OK ? follow(copy, hole, ball, strike, end) : status;
    carom_destroy_world(copy);
    return status;
}

double way_to_cup(const carom_world *world, const golf_hole *hole, carom_ball_id ball, point place)
{
    carom_cast_def sight = carom_cast_between(place.x, place.y, hole->flag.x, hole->flag.y);
    sight.ignore = ball;
    carom_cast_hit hit;
    bool is_hidden = carom_cast(world, &sight, &hit) == CAROM_OK && hit.found && hit.wall != hole->cup;
    return distance(place, hole->flag) * (is_hidden ? DETOUR : 1);
}
