#include "games/cue/verdict.h"

#define CUSHIONS_TO_SCORE 3
#define LAST_NINE_BALL_RANK 9

void judge_hits(verdict *ruling, const balls_on *on, const carom_shot_result *facts)
{
    ruling->hit_a_ball = facts->first_ball != CAROM_NO_ID;
    ruling->left_table = facts->off_table > 0;
    if (on->kind == CUE_THREE_CUSHION) {
        ruling->is_carom = !ruling->left_table && facts->second_ball != CAROM_NO_ID &&
                           facts->cushions_before_second >= CUSHIONS_TO_SCORE;
        ruling->points = ruling->is_carom;
    }
}

bool judge_pot(verdict *ruling, const balls_on *on, int rank)
{
    bool is_on = is_rank_on(on, rank);
    ruling->potted_ball_on |= is_on;
    ruling->potted_wrong_ball |= !is_on && on->kind != CUE_NINE_BALL;
    if (on->kind == CUE_SNOOKER) {
        ruling->points += is_on ? rank : 0;
        ruling->pots += is_on;
        ruling->potted_red |= is_on && rank == RED_RANK;
        /* A colour stays down only in its turn, once the reds are gone. */
        return rank > RED_RANK && (on->colour_is_on || !is_on);
    }
    /* The ball that ends a rack comes back if it goes down early. */
    bool is_early = !is_on && (on->kind == CUE_POOL || rank == LAST_NINE_BALL_RANK);
    ruling->pots += !is_early;
    return is_early;
}

bool judge_cue_ball_pot(verdict *ruling, const balls_on *on)
{
    ruling->holed = on->kind == CUE_MINIGOLF;
    ruling->scratched = !ruling->holed;
    ruling->pots += ruling->holed;
    return ruling->scratched;
}

/* It scores nothing, and stays down unless the game needs it. */
bool judge_ball_off_table(const balls_on *on, int rank)
{
    switch (on->kind) {
    case CUE_THREE_CUSHION:
        return true;
    case CUE_NINE_BALL:
        return rank == LAST_NINE_BALL_RANK;
    default: /* the 8 in pool, and a colour in snooker */
        return rank > FIRST_RANK;
    }
}

bool judge_cue_ball_off_table(verdict *ruling)
{
    ruling->scratched = true;
    return true;
}

verdict judge_batch_shot(const balls_on *on, const batch_balls *balls, const carom_shots_def *batch, size_t index)
{
    const carom_wall_id *pockets = batch->pockets + index * balls->count;
    verdict ruling = {0};
    judge_hits(&ruling, on, &batch->results[index]);
    for (size_t i = 0; i < balls->count; i++) {
        if (pockets[i] == CAROM_OFF_TABLE && i == balls->struck) {
            judge_cue_ball_off_table(&ruling);
        } else if (pockets[i] != CAROM_NO_ID && i == balls->struck) {
            judge_cue_ball_pot(&ruling, on);
        } else if (pockets[i] != CAROM_NO_ID && pockets[i] != CAROM_OFF_TABLE) {
            judge_pot(&ruling, on, balls->ranks ? balls->ranks[i] : FIRST_RANK);
        }
    }
    return ruling;
}

bool shot_scores(const verdict *ruling, const balls_on *on, bool hit_ball_on)
{
    switch (on->kind) {
    case CUE_MINIGOLF:
        return ruling->holed;
    case CUE_THREE_CUSHION:
        return ruling->is_carom;
    default:
        return hit_ball_on && ruling->potted_ball_on && !ruling->potted_wrong_ball && !is_foul(ruling);
    }
}
