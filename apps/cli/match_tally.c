#include "cli/match_tally.h"

#include "cli/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void end_visit(match_tally *tally)
{
    uint64_t points = tally->visit_points;
    tally->visits++;
    tally->scoring_visits += points > 0;
    tally->points += points;
    tally->squared_points += points * points;
    tally->highest_break = points > tally->highest_break ? points : tally->highest_break;
    tally->visit_points = 0;
}

void tally_move(match_tally *tally, const carom_plan *plan, const carom_verdict *verdict, const carom_match *after)
{
    tally->plans[plan->kind]++;
    if (plan->kind == CAROM_PLAN_CHOICE) {
        return;
    }
    tally->shots++;
    tally->shots_tried += (uint64_t)plan->shots_tried;
    tally->fouls += verdict->foul != CAROM_FOUL_NONE;
    tally->visit_points += (uint64_t)verdict->points;
    bool goes_on =
        after->player == verdict->player && (after->run > 0 || verdict->ruling == CAROM_RULING_EIGHT_ON_BREAK);
    if (!goes_on || after->phase == CAROM_PHASE_OVER) {
        end_visit(tally);
    }
    for (int ball = 0; ball < CAROM_MATCH_BALLS; ball++) {
        if (after->on_table >> ball & 1) {
            tally->hash = stirred(stirred(tally->hash, after->positions[ball].x), after->positions[ball].y);
        }
    }
}

void tally_game(match_tally *tally, const carom_match *match)
{
    bool is_over = match->phase == CAROM_PHASE_OVER;
    bool breaker_won = match->winner == match->def.breaker;
    bool in_first_visit = breaker_won && match->visits - match->is_last_inning == 1;
    tally->games++;
    tally->unfinished += !is_over;
    tally->draws += is_over && match->winner == CAROM_NONE;
    tally->breaker_wins += breaker_won;
    tally->won_on_break += in_first_visit && match->shots - match->is_last_inning == match->racks;
    tally->break_and_run += in_first_visit && match->shots - match->is_last_inning > match->racks;
    tally->visit_points = 0;
}

typedef struct estimate {
    double mean, error; /* NAN where there are too few to tell */
} estimate;

/* Of the points in each of `count` visits, with its standard error. */
static estimate points_in_a_visit(const match_tally *tally, uint64_t count)
{
    double mean = count > 0 ? (double)tally->points / (double)count : NAN;
    double variance =
        count > 1 ? ((double)tally->squared_points - mean * (double)tally->points) / (double)(count - 1) : NAN;
    return (estimate){mean, sqrt(fabs(variance) / (double)count)};
}

void print_match_json(const match_tally *tally, const match_request *request)
{
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {
        {"games", tally->games},
        {"shots", tally->shots},
        {"fouls", tally->fouls},
        {"break_and_run", tally->break_and_run},
        {"won_on_break", tally->won_on_break},
        {"breaker_wins", tally->breaker_wins},
        {"draws", tally->draws},
        {"unfinished", tally->unfinished},
        {"visits", tally->visits},
        {"highest_break", tally->highest_break},
        {"shots_tried", tally->shots_tried},
        {"budget", (uint64_t)request->player.budget},
        {"seed", request->match.seed},
    };
    printf("{\"game\": \"%s\", \"noise\": %s", request->game_name, exact(request->player.noise).text);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        printf(", \"%s\": %" PRIu64, counts[i].key, counts[i].value);
    }
    estimate scoring = points_in_a_visit(tally, tally->scoring_visits);
    estimate all = points_in_a_visit(tally, tally->visits);
    printf(", \"mean_break\": %s, \"mean_break_error\": %s", exact(scoring.mean).text, exact(scoring.error).text);
    printf(", \"average\": %s, \"average_error\": %s, \"plans\": {", exact(all.mean).text, exact(all.error).text);
    for (carom_plan_kind kind = 0; carom_plan_kind_name(kind); kind++) {
        printf("%s\"%s\": %" PRIu64, kind > 0 ? ", " : "", carom_plan_kind_name(kind), tally->plans[kind]);
    }
    printf("}, \"hash\": \"%016" PRIx64 "\", \"interrupted\": %s", tally->hash, tally->interrupted ? "true" : "false");
    printf(", \"cpu_seconds\": %.9f, \"wall_seconds\": %.9f}\n", tally->cpu_seconds, tally->wall_seconds);
}

static void print_estimate(const char *name, estimate figure, uint64_t count, const char *counted)
{
    if (count > 0) {
        printf("  %-15s%.3g", name, figure.mean);
        if (count > 1) {
            printf(" +- %.2g", figure.error);
        }
        printf(" points, over %s %s%s\n", grouped(count).text, counted, count == 1 ? "" : "s");
    }
}

static void print_plans(const match_tally *tally)
{
    const char *separator = "  plans          ";
    for (carom_plan_kind kind = 0; carom_plan_kind_name(kind); kind++) {
        if (tally->plans[kind] > 0) {
            printf("%s%s %s", separator, carom_plan_kind_name(kind), grouped(tally->plans[kind]).text);
            separator = ", ";
        }
    }
    putchar('\n');
}

void print_match_text(const match_tally *tally, const match_request *request)
{
    printf("%s: %s game%s at noise %g, with a budget of %s%s\n", request->game_name, grouped(tally->games).text,
           tally->games == 1 ? "" : "s", request->player.noise, grouped((uint64_t)request->player.budget).text,
           tally->interrupted ? " (interrupted)" : "");
    if (tally->games == 0) {
        return;
    }
    printf("  shots          %s, with %s foul%s\n", grouped(tally->shots).text, grouped(tally->fouls).text,
           tally->fouls == 1 ? "" : "s");
    print_plans(tally);
    printf("  breaker wins   %s, with %s drawn\n", grouped(tally->breaker_wins).text, grouped(tally->draws).text);
    printf("  break and run  %s (%.3g%%): won in the breaker's first visit, not by the break alone\n",
           grouped(tally->break_and_run).text, 100 * (double)tally->break_and_run / (double)tally->games);
    if (request->match.game == CAROM_GAME_SNOOKER) {
        print_estimate("mean break", points_in_a_visit(tally, tally->scoring_visits), tally->scoring_visits, "break");
    } else if (request->match.game == CAROM_GAME_THREE_CUSHION) {
        print_estimate("average", points_in_a_visit(tally, tally->visits), tally->visits, "inning");
    }
    printf("  highest break  %s\n", grouped(tally->highest_break).text);
    printf("  hash           %016" PRIx64 "\n", tally->hash);
    printf("  cpu            %s (%s a shot), %s by the clock\n", time_span(tally->cpu_seconds).text,
           time_span(tally->cpu_seconds / (double)tally->shots).text, time_span(tally->wall_seconds).text);
}
