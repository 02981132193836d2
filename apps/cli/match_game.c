#include "cli/match_game.h"

#include "cli/interrupt.h"
#include "games/base/scramble.h"
#include "games/match/refusal.h"

#include <carom/carom.h>

#include <math.h>
#include <stdio.h>

#define PAUSE 0.5           /* seconds at least between a shot, the placing of balls, and the next shot */
#define LONGEST_SHOT 600.0  /* seconds */
#define SLICE 500           /* shots of thinking between looks at Ctrl-C */
#define MOST_SHOTS 100000   /* in a game, after which it counts as unfinished */
#define WORK_PER_READ 20000 /* so that a shot's events never fill the world's buffer */

/* Unrelated seeds, from one. */
static uint64_t branch(uint64_t seed, uint64_t number)
{
    uint64_t mixed = seed ^ (uint64_t)scrambled(number) << 32 ^ scrambled(~number);
    return (uint64_t)scrambled(mixed) << 32 | scrambled(~mixed);
}

carom_status begin_game(match_game *game)
{
    carom_match_def def = game->request->match;
    game->seed = branch(def.seed, (uint64_t)game->number);
    def.seed = branch(game->seed, 0);
    TRY(carom_begin_match(&def, &game->match));
    TRY(carom_create_match_world(&game->match, &game->world));
    return carom_clone_world(game->world, &game->recording);
}

void end_game(match_game *game)
{
    carom_destroy_world(game->world);
    carom_destroy_world(game->recording);
}

static carom_status act(match_game *game, carom_action action)
{
    action.time = carom_time(game->world);
    TRY(carom_schedule(game->recording, &action));
    return carom_apply_action(game->world, &action, NULL);
}

static carom_status arrange(match_game *game)
{
    carom_action actions[CAROM_MATCH_EDITS];
    carom_ball_def balls[CAROM_MATCH_EDITS];
    size_t count = 0;
    TRY(carom_match_edits(&game->match, game->world, actions, balls, &count));
    for (size_t i = 0; i < count; i++) {
        TRY(act(game, actions[i]));
    }
    return CAROM_OK;
}

static carom_status pause_play(match_game *game)
{
    TRY(carom_advance_to(game->world, PAUSE * (ceil(carom_time(game->world) / PAUSE) + 1)));
    for (carom_event event; carom_next_event(game->world, &event);) {
    }
    return CAROM_OK;
}

static carom_status think(const match_game *game, carom_plan *plan)
{
    carom_player_def player = game->request->player;
    player.seed = branch(game->seed, 1);
    carom_search *search = NULL;
    TRY(carom_begin_search(&player, &game->match, game->world, &search));
    carom_status status = CAROM_OK;
    bool done = false;
    while (status == CAROM_OK && !done && !interrupted()) {
        status = carom_continue_search(search, SLICE, &done);
    }
    status = status == CAROM_OK && done ? carom_get_plan(search, plan) : status;
    carom_destroy_search(search);
    return status;
}

static carom_status follow_shot(match_game *game, carom_watch *watch)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    stop.max_work = WORK_PER_READ;
    double end = carom_time(game->world) + LONGEST_SHOT;
    for (carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK; reason == CAROM_STOPPED_AT_MAX_WORK;) {
        TRY(carom_advance_until(game->world, end, &stop, &reason));
        for (carom_event event; carom_next_event(game->world, &event);) {
            carom_watch_event(watch, &event);
        }
    }
    carom_end_watch(watch, game->world);
    return CAROM_OK;
}

static carom_status play_stroke(match_game *game, const carom_move *move, carom_verdict *verdict)
{
    carom_match *match = &game->match;
    if (move->places) {
        TRY(carom_place_cue_ball(match, move->place));
        TRY(arrange(game));
    }
    carom_strike strike = carom_add_noise(match, &move->strike, game->request->player.noise,
                                          branch(game->seed, 2 + (uint64_t)match->shots));
    carom_action action = carom_action_defaults();
    action.type = CAROM_ACTION_STRIKE;
    action.name = carom_match_ball_name(match->def.game, carom_match_cue_ball(match));
    action.strike = &strike;
    carom_watch watch;
    TRY(carom_begin_watch(&watch, match, game->world));
    TRY(act(game, action));
    TRY(follow_shot(game, &watch));
    return carom_judge_shot(match, &move->call, &watch.facts, verdict);
}

carom_status play_game(match_game *game, match_tally *tally)
{
    carom_match *match = &game->match;
    while (match->phase != CAROM_PHASE_OVER && match->shots < MOST_SHOTS) {
        carom_plan plan = {0};
        carom_verdict verdict;
        TRY(pause_play(game));
        TRY(think(game, &plan));
        if (interrupted()) {
            break;
        }
        TRY(plan.kind == CAROM_PLAN_CHOICE ? carom_choose(match, plan.move.choice, &verdict)
                                           : play_stroke(game, &plan.move, &verdict));
        TRY(pause_play(game));
        TRY(arrange(game));
        tally_move(tally, &plan, &verdict, match);
        if (game->request->verbose) {
            fprintf(stderr, "game %d, player %d, %s (%.0f%%): %s\n", game->number, verdict.player + 1,
                    carom_plan_kind_name(plan.kind), 100 * plan.chance, verdict.reason);
        }
    }
    return pause_play(game);
}
