/* A match on a world: keeping the balls of the two alike, and playing a whole move. */
#include "games/match/rack.h"
#include "games/match/refusal.h"
#include "games/match/rules.h"
#include "games/match/watch.h"

#include <carom/world.h>

/* Metres. A world parts balls that overlap by rounding, and that must not call for another edit. */
#define SAME_PLACE 2e-5

static carom_action edit_of_ball(carom_action_type type, const char *name, const carom_ball_def *ball)
{
    carom_action action = carom_action_defaults();
    action.type = type;
    action.name = name;
    action.ball = ball;
    action.fields = type == CAROM_ACTION_SET_BALL ? CAROM_BALL_POSITION : 0;
    return action;
}

carom_status carom_match_edits(const carom_match *match, const carom_world *world, carom_action *actions,
                               carom_ball_def *balls, size_t *count)
{
    REQUIRE(world);
    REQUIRE(actions);
    REQUIRE(balls);
    REQUIRE(count);
    TRY(carom_check_match(match));
    const game_rules *rules = rules_of(match->def.game);
    carom_ball_set misplaced = 0;
    carom_ball_set wanted = match->on_table;
    for (int ball = 0; ball < rules->ball_count; ball++) {
        carom_ball_id id = carom_find_ball(world, rules->ball_names[ball]);
        carom_ball_def now;
        if (id != CAROM_NO_ID && carom_get_ball(world, id, &now) == CAROM_OK) {
            bool is_right = has(wanted, ball) && distance(now.position, match->positions[ball]) <= SAME_PLACE;
            wanted &= is_right ? ~only(ball) : ~0U;
            misplaced |= is_right ? 0 : only(ball);
        }
    }
    *count = 0;
    if (wanted) {
        TRY(crm_racked_balls(match, balls));
    }
    /* One ball is simply moved. Several are first taken off, since one may be going where another lies. */
    bool is_one_move = count_of(wanted) == 1 && wanted == misplaced;
    FOR_EACH_BALL (ball, is_one_move ? 0 : misplaced) {
        actions[(*count)++] = edit_of_ball(CAROM_ACTION_REMOVE_BALL, rules->ball_names[ball], NULL);
    }
    FOR_EACH_BALL (ball, wanted) {
        balls[ball].position = match->positions[ball];
        actions[(*count)++] = is_one_move ? edit_of_ball(CAROM_ACTION_SET_BALL, rules->ball_names[ball], &balls[ball])
                                          : edit_of_ball(CAROM_ACTION_ADD_BALL, NULL, &balls[ball]);
    }
    return CAROM_OK;
}

carom_status carom_arrange_balls(const carom_match *match, carom_world *world)
{
    carom_action actions[CAROM_MATCH_EDITS];
    carom_ball_def balls[CAROM_MATCH_EDITS];
    size_t count = 0;
    TRY(carom_match_edits(match, world, actions, balls, &count));
    for (size_t i = 0; i < count; i++) {
        TRY(carom_apply_action(world, &actions[i], NULL));
    }
    return CAROM_OK;
}

static carom_status furnish(const carom_match *match, carom_world *world)
{
    carom_table_def table = carom_table_defaults(match->def.preset);
    TRY(carom_set_table(world, &table));
    TRY(carom_add_rails(world, NULL));
    return carom_arrange_balls(match, world);
}

carom_status carom_create_match_world(const carom_match *match, carom_world **world)
{
    REQUIRE(world);
    TRY(carom_check_match(match));
    carom_world_def def = carom_world_defaults();
    def.event_mask |= WATCHED_EVENTS;
    carom_world *made = NULL;
    TRY(carom_create_world(&def, &made));
    carom_status status = furnish(match, made);
    if (status != CAROM_OK) {
        carom_destroy_world(made);
        return status;
    }
    *world = made;
    return CAROM_OK;
}

static carom_status play_stroke(carom_match *match, carom_world *world, const carom_move *move, carom_verdict *verdict)
{
    carom_world_def settings;
    TRY(carom_check_strike(world, &move->strike));
    TRY(carom_get_world(world, &settings));
    if ((settings.event_mask & WATCHED_EVENTS) != WATCHED_EVENTS) {
        settings.event_mask |= WATCHED_EVENTS;
        TRY(carom_set_world(world, &settings));
    }
    TRY(carom_arrange_balls(match, world));
    if (move->places) {
        match->positions[CUE_BALL] = move->place;
        TRY(carom_arrange_balls(match, world));
    }
    for (carom_event earlier; carom_next_event(world, &earlier);) {
    }
    carom_watch watch;
    TRY(carom_begin_watch(&watch, match, world));
    TRY(carom_strike_ball(world, watch.ids[watch.cue], &move->strike));
    TRY(crm_watch_to_rest(&watch, world));
    return carom_judge_shot(match, &move->call, &watch.facts, verdict);
}

carom_status carom_play_move(carom_match *match, carom_world *world, const carom_move *move, carom_verdict *verdict)
{
    TRY(carom_check_move(match, move));
    carom_match after = *match;
    carom_verdict given;
    carom_world *own = NULL;
    if (!world && move->choice == CAROM_CHOICE_NONE) {
        TRY(carom_create_match_world(match, &own));
    }
    carom_status status = move->choice != CAROM_CHOICE_NONE ? carom_choose(&after, move->choice, &given)
                                                            : play_stroke(&after, world ? world : own, move, &given);
    carom_destroy_world(own);
    TRY(status);
    if (world) {
        TRY(carom_arrange_balls(&after, world));
    }
    *match = after;
    if (verdict) {
        *verdict = given;
    }
    return CAROM_OK;
}
