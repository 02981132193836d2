#include "games/player/outlook.h"

#include "games/match/rules.h"
#include "games/match/snooker.h"

/* Pool. */
#define AFTER_FAILED_RUN 0.2 /* what the table is worth to a player who cannot clear it */
#define CAUTION 0.4          /* the share of a safety's worth that counts. Under 1, the player would rather attack */
#define BREAK_CHANCE 0.5     /* of a run from a full rack */
#define FOUL_COST 0.02       /* and as much again for each foul in a row */

/* Snooker, in points. */
#define POINTS_IN_ALL 200.0 /* between a worth of 0 and of 1 */
#define LIKELY_BREAK 36.0   /* from a position where the next three pots are sure */
#define SNOOKER_GAIN 4.0    /* from leaving no ball on in sight, or from a free ball */
#define FRAME_GAIN 40.0

/* Three-cushion. */
#define POINT_WORTH 0.8
#define CORNER_WORTH 0.05 /* of an object ball in a corner, where it is a big target */

static double run_at_pool(outlook *view, const carom_match *match, bool is_own)
{
    if (match->is_break) {
        return BREAK_CHANCE;
    }
    if (match->def.game == CAROM_GAME_NINE_BALL) {
        return crm_chance_of_run(&view->runs[is_own], &view->eye, match, 0);
    }
    carom_group group = match->groups[match->player];
    double chance = 0;
    if (group != CAROM_GROUP_STRIPES) {
        chance = crm_chance_of_run(&view->runs[0], &view->eye, match, match->on_table & SOLIDS);
    }
    if (group != CAROM_GROUP_SOLIDS) {
        chance = most(chance, crm_chance_of_run(&view->runs[1], &view->eye, match, match->on_table & STRIPES));
    }
    return chance;
}

static double worth_at_pool(outlook *view, const carom_match *before, const carom_match *after)
{
    int player = before->player;
    if (after->phase == CAROM_PHASE_OVER) {
        /* With little noise the 9 could be made on every break, and nobody would get a game. So that is not sought. */
        return after->winner != player ? -AFTER_FAILED_RUN : before->is_break ? AFTER_FAILED_RUN : 1;
    }
    bool is_own = after->player == player;
    if (before->is_break && !is_own) { /* else a break that leaves the rack tight would pass for a safety */
        return after->hand == CAROM_HAND_NONE && after->phase == CAROM_PHASE_SHOOT ? FOUL_COST : 0;
    }
    double to_shooter = AFTER_FAILED_RUN + (1 - AFTER_FAILED_RUN) * run_at_pool(view, after, is_own);
    return (is_own ? to_shooter : CAUTION * (1 - to_shooter)) - FOUL_COST * after->fouls[player] -
           (!is_own && after->hand != CAROM_HAND_NONE ? FOUL_COST : 0);
}

static double worth_at_snooker(outlook *view, const carom_match *before, const carom_match *after)
{
    int player = before->player;
    int other = opponent_of(player);
    double points = after->scores[player] - before->scores[player] - after->scores[other] + before->scores[other];
    if (after->phase == CAROM_PHASE_OVER) {
        points += after->winner == player ? FRAME_GAIN : -FRAME_GAIN;
    } else {
        bool is_own = after->player == player;
        double gain = least(crm_points_remaining(after), LIKELY_BREAK) *
                      crm_chance_of_run(&view->runs[is_own], &view->eye, after, 0);
        bool is_hooked = after->hand == CAROM_HAND_NONE && crm_is_hooked(&view->eye, after);
        gain += after->free_ball ? 2 * SNOOKER_GAIN : is_hooked ? -SNOOKER_GAIN : 0;
        points += (is_own ? gain : -gain) - SNOOKER_GAIN * after->fouls[player] * after->fouls[player];
    }
    return 0.5 + points / POINTS_IN_ALL;
}

static double worth_at_three_cushion(const outlook *view, const carom_match *before, const carom_match *after)
{
    point half = times(view->eye.layout.play_area, 0.5);
    double nearness = 0;
    FOR_EACH_BALL (ball, after->on_table & ~only(carom_match_cue_ball(after))) {
        point offset = towards(half, after->positions[ball]);
        nearness = most(nearness, 1 - distance((point){fabs(offset.x), fabs(offset.y)}, half) / half.x);
    }
    bool has_scored = after->scores[before->player] > before->scores[before->player];
    return has_scored ? POINT_WORTH + CORNER_WORTH * nearness : CORNER_WORTH * (1 - nearness);
}

static double worth_to_play(outlook *view, const carom_match *before, const carom_match *after)
{
    switch (after->def.game) {
    case CAROM_GAME_SNOOKER:
        return worth_at_snooker(view, before, after);
    case CAROM_GAME_THREE_CUSHION:
        return worth_at_three_cushion(view, before, after);
    default:
        return worth_at_pool(view, before, after);
    }
}

double crm_worth_of(outlook *view, const carom_match *before, const carom_match *after)
{
    double worth = worth_to_play(view, before, after);
    if (!(after->choices & CAROM_CHOICE_PASS_BACK)) {
        return worth;
    }
    /* The opponent will take what suits this player least. */
    carom_match passed = *after;
    pass_turn(&passed);
    passed.free_ball = false;
    return least(worth, worth_to_play(view, before, &passed));
}

double crm_worth_of_miss(const carom_match *match)
{
    return match->def.game == CAROM_GAME_SNOOKER         ? 0.5 - LIKELY_BREAK / 2 / POINTS_IN_ALL
           : match->def.game == CAROM_GAME_THREE_CUSHION ? 0
                                                         : CAUTION * (1 - AFTER_FAILED_RUN) * (1 - BREAK_CHANCE);
}

double crm_worth_of_safety(const carom_match *match)
{
    return match->def.game == CAROM_GAME_SNOOKER ? 0.5 + SNOOKER_GAIN / POINTS_IN_ALL : CAUTION;
}
