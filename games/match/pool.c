#include "games/match/pool.h"

#define BALLS_TO_A_RAIL 4 /* on a break that pots nothing */

const char *const crm_pool_ball_names[] = {"cue", "1", "2",  "3",  "4",  "5",  "6",  "7",
                                           "8",   "9", "10", "11", "12", "13", "14", "15"};

static bool was_played_backwards(const judged_stroke *stroke)
{
    const carom_match *before = stroke->before;
    if (before->hand != CAROM_HAND_BEHIND_HEAD_STRING || stroke->facts->left_head_area) {
        return false;
    }
    return before->positions[lowest_of(stroke->facts->first_hit)].y < layout_of(before).head_string;
}

void crm_call_pool_fouls(carom_verdict *verdict, const judged_stroke *stroke, carom_ball_set on)
{
    const carom_shot_facts *facts = stroke->facts;
    call_lost_balls(verdict, facts);
    if (!facts->first_hit) {
        call_foul(verdict, CAROM_FOUL_NO_HIT, CAROM_NONE);
    } else if (!(facts->first_hit & on)) { /* of two that are hit together, the legal one counts */
        call_foul(verdict, CAROM_FOUL_WRONG_BALL_FIRST, lowest_of(facts->first_hit));
    } else if (was_played_backwards(stroke)) {
        call_foul(verdict, CAROM_FOUL_BEHIND_HEAD_STRING, lowest_of(facts->first_hit));
    } else if (!facts->pocketed && !facts->railed && !stroke->before->is_break) {
        call_foul(verdict, CAROM_FOUL_NO_RAIL, CAROM_NONE);
    }
}

bool crm_is_weak_break(const carom_shot_facts *facts)
{
    /* A ball that leaves the table counts as driven to a rail. */
    carom_ball_set objects = ~only(CUE_BALL);
    return !(facts->pocketed & objects) && count_of((facts->railed | facts->off_table) & objects) < BALLS_TO_A_RAIL;
}

void crm_spot_if_down(carom_match *match, int ball, carom_verdict *verdict)
{
    if (!has(match->on_table, ball)) {
        crm_spot_ball(match, ball, layout_of(match).foot_spot, 0);
        verdict->spotted |= only(ball);
    }
}
