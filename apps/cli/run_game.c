#include "cli/run_game.h"

#include "cli/figures.h"
#include "cli/report.h"

#include <jansson.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

bool begin_run_game(run_game *game, const run_request *request, carom_world *world, const carom_scene_info *info)
{
    *game = (run_game){.repeats = request->autoplay, .wanted = (uint64_t)request->games};
    /* A checkpoint holds no score, and packing is no play. */
    bool keeps_score = info->game && strcmp(info->game, "pinball") == 0 && !request->checkpoint && !request->pack;
    if (!request->autoplay && !request->machine && !keeps_score) {
        return true;
    }
    carom_machine_def def = carom_machine_defaults();
    def.control = request->autoplay  ? CAROM_CONTROL_AUTOMATIC
                  : request->machine ? CAROM_CONTROL_MANUAL
                                     : CAROM_CONTROL_NONE;
    def.players = request->players > 0 ? request->players : 1;
    def.seed = request->seed > 0 ? (uint64_t)request->seed : 0;
    carom_rules *rules = NULL;
    bool has_begun = carom_read_rules(info->rules, world, &rules) == CAROM_OK &&
                     carom_create_machine(world, rules, &def, &game->machine) == CAROM_OK;
    if (!has_begun) {
        report_error("%s: %s", request->scene, carom_error_message());
    }
    carom_destroy_rules(rules);
    return has_begun;
}

static carom_game_state state_of(const run_game *game)
{
    carom_game_state state = {0};
    carom_get_game(game->machine, &state);
    return state;
}

void follow_run_game(run_game *game)
{
    carom_game_state state = state_of(game);
    if (state.over && !game->is_counted) {
        game->games++;
        for (int player = 0; player < state.players; player++) {
            game->scores++;
            game->total += (double)state.scores[player];
            game->best = state.scores[player] > game->best ? state.scores[player] : game->best;
        }
    }
    game->is_counted = state.over;
}

carom_status resume_run_game(run_game *game)
{
    if (!game->repeats || !game->is_counted) {
        return CAROM_OK;
    }
    game->is_counted = false;
    return carom_new_game(game->machine);
}

bool has_played_enough(const run_game *game)
{
    return game->wanted > 0 && game->games >= game->wanted;
}

void warn_about_game(const run_game *game, const char *source)
{
    uint64_t overruns = game->machine ? state_of(game).overruns : 0;
    if (overruns > 0) {
        report_warning("%s: its rules set each other off without end, and were cut short %" PRIu64
                       " time%s; see which things have the highest counts in --json",
                       source, overruns, overruns == 1 ? "" : "s");
    }
    if (game->wanted > 0 && !has_played_enough(game)) {
        report_warning("%s: only %" PRIu64 " of the %" PRIu64 " games ended in that time", source, game->games,
                       game->wanted);
    }
}

static double mean_score(const run_game *game)
{
    return game->scores > 0 ? game->total / (double)game->scores : 0;
}

static json_t *things_as_json(const carom_machine *machine)
{
    json_t *things = json_object();
    for (size_t i = 0; i < carom_thing_count(machine); i++) {
        carom_thing thing;
        if (carom_get_thing(machine, i, &thing) == CAROM_OK && *thing.name) {
            json_object_set_new(things, thing.name,
                                json_pack("{ss sI sI sb sI}", "kind", carom_thing_kind_name(thing.kind), "value",
                                          (json_int_t)thing.value, "count", (json_int_t)thing.count, "lit", thing.lit,
                                          "worth", (json_int_t)thing.worth));
        }
    }
    return things;
}

void print_game_json(FILE *stream, const run_game *game)
{
    if (!game->machine) {
        return;
    }
    carom_game_state state = state_of(game);
    json_t *scores = json_array();
    for (int player = 0; player < state.players; player++) {
        json_array_append_new(scores, json_integer((json_int_t)state.scores[player]));
    }
    json_t *all =
        json_pack("{sI so si si si sI sI sI si si sf sb sb sb sb ss ss sI sI sf sI so}", "score",
                  (json_int_t)state.score, "scores", scores, "player", state.player, "ball", state.ball, "balls",
                  state.balls, "bonus", (json_int_t)state.bonus, "multiplier", (json_int_t)state.multiplier,
                  "extra_balls", (json_int_t)state.extra_balls, "in_play", state.in_play, "locked", state.locked,
                  "saver", state.saver, "waiting", state.waiting, "multiball", state.multiball, "tilted", state.tilted,
                  "over", state.over, "headline", state.headline, "advice", state.advice, "overruns",
                  (json_int_t)state.overruns, "games", (json_int_t)game->games, "mean_score", mean_score(game),
                  "best_score", (json_int_t)game->best, "things", things_as_json(game->machine));
    fputs(all ? ", \"pinball\": " : "", stream);
    json_dumpf(all, stream, 0);
    json_decref(all);
}

static void print_counts(FILE *stream, const carom_machine *machine, carom_thing_kind kind, const char *label)
{
    bool has_begun = false;
    for (size_t i = 0; i < carom_thing_count(machine); i++) {
        carom_thing thing;
        if (carom_get_thing(machine, i, &thing) == CAROM_OK && thing.kind == kind) {
            fputs(has_begun ? ", " : label, stream);
            print_text(stream, thing.name);
            fprintf(stream, " %s", grouped(thing.count).text);
            has_begun = true;
        }
    }
    fputs(has_begun ? "\n" : "", stream);
}

void print_game_text(FILE *stream, const run_game *game)
{
    if (!game->machine) {
        return;
    }
    carom_game_state state = state_of(game);
    for (int player = 0; player < state.players; player++) {
        fprintf(stream, "%s%s", player == 0 ? "  score     " : " : ", grouped(state.scores[player]).text);
    }
    if (state.over) {
        fputs(", game over\n", stream);
    } else {
        fprintf(stream, ", on ball %d of %d%s%s\n", state.ball, state.balls, state.multiball ? ", in multiball" : "",
                state.tilted ? ", tilted" : "");
    }
    if (game->repeats) {
        fprintf(stream, "  games     %s finished, mean score %s, best %s\n", grouped(game->games).text,
                grouped((uint64_t)round(mean_score(game))).text, grouped(game->best).text);
        print_counts(stream, game->machine, CAROM_THING_SHOT, "  shots     ");
        print_counts(stream, game->machine, CAROM_THING_MODE, "  modes     ");
        print_counts(stream, game->machine, CAROM_THING_AWARD, "  awards    ");
    }
}

int print_rules(const carom_world *world, const carom_scene_info *info)
{
    char *usual = NULL;
    if (!info->rules && carom_format_default_rules(world, &usual) != CAROM_OK) {
        return report_last_error();
    }
    puts(info->rules ? info->rules : usual);
    carom_free_text(usual);
    return flush_stdout() ? STATUS_DONE : STATUS_FAILED;
}
