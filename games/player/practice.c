#include "games/player/practice.h"

#include "games/match/referee.h"
#include "games/match/refusal.h"
#include "games/match/watch.h"

#include <carom/world.h>

#define STEEPEST_CUE (50 * DEGREE)
#define SPARE_DEVIATIONS 2  /* that are kept between a stroke and a miscue, or the cue and what it must clear */
#define LEAST_TIP_SHARE 0.5 /* of the table's limit, that even a poor player uses */

carom_status crm_begin_practice(practice *table, const carom_match *match, const carom_world *world, double noise)
{
    table->match = *match;
    TRY(world ? carom_clone_world(world, &table->world) : carom_create_match_world(match, &table->world));
    TRY(carom_get_table(table->world, &table->table));
    TRY(carom_cancel_actions(table->world));
    TRY(carom_arrange_balls(match, table->world));
    carom_world_def settings;
    TRY(carom_get_world(table->world, &settings));
    settings.event_mask = WATCHED_EVENTS;
    settings.event_capacity = carom_world_defaults().event_capacity;
    settings.threads = 1;
    TRY(carom_set_world(table->world, &settings));
    for (carom_event earlier; carom_next_event(table->world, &earlier);) {
    }
    TRY(carom_clone_world(table->world, &table->fitting));
    TRY(carom_begin_watch(&table->watch, match, table->world));
    TRY(crm_survey_table(&table->view.eye, match, table->world, noise));
    double limit = table->table.max_tip_offset;
    table->tip_limit =
        most(limit - SPARE_DEVIATIONS * noise * TIP_NOISE / table->watch.layout.ball_radius, LEAST_TIP_SHARE * limit);
    return CAROM_OK;
}

void crm_end_practice(practice *table)
{
    carom_destroy_world(table->world);
    carom_destroy_world(table->fitting);
}

/* A stroke that is too wild to follow is passed over, but a lack of memory ends the search. */
static bool went_well(practice *table, carom_status status)
{
    if (status == CAROM_NO_MEMORY) {
        table->status = status;
    }
    return status == CAROM_OK;
}

bool crm_fit_cue(practice *table, carom_move *move)
{
    carom_ball_id cue = table->watch.ids[table->watch.cue];
    if (move->places && !went_well(table, carom_set_ball_position(table->fitting, cue, move->place.x, move->place.y))) {
        return false;
    }
    /* It must still fit if the tip is a little low, and off to either side. */
    double spare = SPARE_DEVIATIONS * least(table->view.eye.noise, 1);
    double highest = 0;
    for (int side = spare > 0 ? -1 : 0; side <= (spare > 0); side++) {
        slip error = {.aim = -side, .side = side, .top = side == 0 ? 0 : -1};
        carom_strike strike =
            crm_slipped(move->strike, error, spare, table->watch.layout.ball_radius, table->table.max_tip_offset);
        double elevation = 0;
        if (carom_least_elevation(table->fitting, cue, &strike, &elevation) != CAROM_OK) {
            return false;
        }
        highest = most(highest, elevation);
    }
    move->strike.elevation = highest + spare * ELEVATION_NOISE;
    return move->strike.elevation <= STEEPEST_CUE;
}

carom_world *crm_try_stroke(practice *table, const carom_move *move)
{
    carom_ball_id cue = table->watch.ids[table->watch.cue];
    carom_world *world = NULL;
    table->shots++;
    if (went_well(table, carom_clone_world(table->world, &world)) &&
        (!move->places || went_well(table, carom_set_ball_position(world, cue, move->place.x, move->place.y))) &&
        went_well(table, carom_strike_ball(world, cue, &move->strike))) {
        return world;
    }
    carom_destroy_world(world);
    return NULL;
}

bool crm_try_to_rest(practice *table, const carom_move *move, carom_shot_facts *facts)
{
    carom_watch watch = table->watch;
    crm_watch_from(&watch, watch.cue, cue_ball_of(table, move));
    carom_world *world = crm_try_stroke(table, move);
    bool is_at_rest = world && went_well(table, crm_watch_to_rest(&watch, world));
    carom_destroy_world(world);
    *facts = watch.facts;
    return is_at_rest;
}

outcome crm_outcome_of(practice *table, const carom_move *move, const carom_shot_facts *facts)
{
    carom_match before = table->match;
    carom_match after;
    carom_verdict verdict;
    before.positions[table->watch.cue] = cue_ball_of(table, move);
    crm_judge_stroke(&(judged_stroke){&before, &move->call, facts}, &after, &verdict);
    bool is_foul = verdict.foul != CAROM_FOUL_NONE;
    double worth = crm_worth_of(&table->view, &before, &after);
    /* A foul is never played for, even where it would cost nothing or end a frame that is won. */
    bool could_pay = before.def.game == CAROM_GAME_THREE_CUSHION || after.winner == before.player;
    worth = is_foul && could_pay ? crm_worth_of_miss(&before) : worth;
    return (outcome){worth, verdict.ruling == CAROM_RULING_SCORED, is_foul};
}
