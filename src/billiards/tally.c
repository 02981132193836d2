/* Counting up a shot from its events. */
#include <carom/shots.h>

void carom_begin_shot(carom_shot_result *result)
{
    *result = (carom_shot_result){.first_ball = CAROM_NO_ID, .second_ball = CAROM_NO_ID};
}

void carom_tally_shot(carom_shot_result *result, carom_ball_id struck, const carom_event *event)
{
    if (event->type == CAROM_EVENT_POCKET) {
        result->pocketed++;
    } else if (event->type == CAROM_EVENT_OFF_TABLE) {
        result->off_table++;
    } else if (event->type == CAROM_EVENT_WALL) {
        result->wall_hits++;
        result->cushions += event->ball == struck;
        result->cushions_before_first += event->ball == struck && result->first_ball == CAROM_NO_ID;
        result->cushions_before_second += event->ball == struck && result->second_ball == CAROM_NO_ID;
    } else if (event->type == CAROM_EVENT_BALL) {
        result->ball_hits++;
        carom_ball_id met = event->ball == struck ? event->other : event->other == struck ? event->ball : CAROM_NO_ID;
        if (result->first_ball == CAROM_NO_ID) {
            result->first_ball = met;
        } else if (result->second_ball == CAROM_NO_ID && met != result->first_ball) {
            result->second_ball = met;
        }
    }
}
