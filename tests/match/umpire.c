#include "match/umpire.h"

#include "games/match/watch.h"

#include <carom/world.h>

carom_match racked(carom_game game)
{
    carom_match_def def = carom_match_defaults();
    carom_match match;
    def.game = game;
    assert_ok(carom_begin_match(&def, &match));
    return match;
}

carom_match under_way(carom_game game, carom_ball_set balls)
{
    carom_match match = racked(game);
    match.is_break = false;
    match.hand = CAROM_HAND_NONE;
    match.on_table &= balls | only(CUE_BALL);
    return match;
}

carom_shot_facts told(const carom_match *match, int first, carom_ball_set potted)
{
    carom_shot_facts facts = {.pocketed = potted, .first_hit = only(first), .hit = only(first), .left_head_area = true};
    facts.railed = first == CAROM_NONE ? 0 : only(CUE_BALL);
    for (int ball = 0; ball < CAROM_MATCH_BALLS; ball++) {
        facts.positions[ball] = match->positions[ball];
        facts.pockets[ball] = has(potted, ball) ? POCKET : CAROM_NONE;
    }
    return facts;
}

carom_verdict judged(carom_match *match, carom_call call, carom_shot_facts facts)
{
    carom_verdict verdict;
    assert_ok(carom_judge_shot(match, &call, &facts, &verdict));
    assert_ok(carom_check_match(match));
    assert_true(strlen(verdict.reason) > 0 && verdict.reason[strlen(verdict.reason) - 1] == '.');
    return verdict;
}

carom_verdict shoot(carom_match *match, int first, carom_ball_set potted)
{
    return judged(match, NO_CALL, told(match, first, potted));
}

void choose(carom_match *match, carom_choice choice)
{
    assert_ok(carom_choose(match, choice, NULL));
    assert_ok(carom_check_match(match));
}

uint32_t options(const carom_match *match)
{
    return match->choices & ~(uint32_t)CAROM_CHOICE_CONCEDE;
}

carom_shot_facts watched(const carom_match *match, carom_strike strike)
{
    carom_world *world = NULL;
    carom_watch watch;
    assert_ok(carom_create_match_world(match, &world));
    assert_ok(carom_begin_watch(&watch, match, world));
    assert_ok(carom_strike_ball(world, watch.ids[watch.cue], &strike));
    assert_ok(crm_watch_to_rest(&watch, world));
    carom_destroy_world(world);
    return watch.facts;
}
