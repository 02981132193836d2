#include "games/match/rack.h"

#include "games/match/refusal.h"
#include "games/match/rules.h"

#include <carom/world.h>

#define SEED_STEP UINT64_C(0x9e3779b97f4a7c15) /* from one rack of a match to the next */

carom_status crm_racked_balls(const carom_match *match, carom_ball_def balls[CAROM_MATCH_BALLS])
{
    const game_rules *rules = rules_of(match->def.game);
    carom_table_def table = carom_table_defaults(match->def.preset);
    carom_rack_def rack = carom_rack_defaults();
    rack.game = match->def.game;
    rack.seed = match->def.seed + SEED_STEP * (uint64_t)match->racks;
    carom_world *world = NULL;
    TRY(carom_create_world(NULL, &world));
    carom_status status = carom_set_table(world, &table);
    status = status == CAROM_OK ? carom_rack(world, &rack, NULL) : status;
    for (int ball = 0; status == CAROM_OK && ball < rules->ball_count; ball++) {
        status = carom_get_ball(world, ball, &balls[ball]);
        balls[ball].name = rules->ball_names[ball];
    }
    carom_destroy_world(world);
    return status;
}

carom_status crm_rack_match(carom_match *match)
{
    const game_rules *rules = rules_of(match->def.game);
    carom_ball_def balls[CAROM_MATCH_BALLS] = {0};
    TRY(crm_racked_balls(match, balls));
    /* At 9-ball it is the 9 that stands on the foot spot. */
    bool is_nine_ball = match->def.game == CAROM_GAME_NINE_BALL;
    point shift = is_nine_ball ? towards(balls[NINE_BALL].position, layout_of(match).foot_spot) : (point){0, 0};
    match->on_table = only(rules->ball_count) - 1;
    FOR_EACH_BALL (ball, match->on_table) {
        match->positions[ball] = along(balls[ball].position, shift, ball != CUE_BALL);
    }
    match->racks++;
    match->is_break = true;
    if (rules->opening_hand != CAROM_HAND_NONE) {
        crm_give_ball_in_hand(match, rules->opening_hand);
    }
    return CAROM_OK;
}
