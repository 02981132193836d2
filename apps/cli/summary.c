#include "cli/summary.h"

#include "cli/figures.h"
#include "cli/report.h"

#include <carom/carom.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

reading take_reading(const carom_world *world)
{
    reading now = {.time = carom_time(world)};
    carom_get_stats(world, &now.stats);
    carom_measure(world, &now.measures);
    return now;
}

/* In a box, the force on the sides over their length. In a periodic box, from the virial theorem. */
static double mean_pressure(const carom_world_def *settings, const reading *start, const reading *end)
{
    double width = settings->bounds_max.x - settings->bounds_min.x;
    double height = settings->bounds_max.y - settings->bounds_min.y;
    double elapsed = end->time - start->time;
    if (settings->bounds == CAROM_BOUNDS_PERIODIC) {
        double travel_energy = end->measures.kinetic_energy - end->measures.spin_energy;
        double from_hits = elapsed > 0 ? (end->stats.virial - start->stats.virial) / (2 * elapsed) : 0;
        return (travel_energy + from_hits) / (width * height);
    }
    if (settings->bounds == CAROM_BOUNDS_BOX && elapsed > 0) {
        return (end->stats.bounds_impulse - start->stats.bounds_impulse) / elapsed / (2 * (width + height));
    }
    return 0;
}

/* To the engine they are walls. */
static void count_zones(const carom_world *world, summary *figures)
{
    size_t count = carom_wall_count(world);
    carom_wall_id *ids = calloc(count + 1, sizeof *ids);
    count = ids && carom_list_walls(world, ids, count, NULL) == CAROM_OK ? count : 0;
    for (size_t i = 0; i < count; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, ids[i], &wall) == CAROM_OK && wall.zone) {
            bool attracts = wall.zone->strength != 0 || wall.zone->endless;
            figures->attractors += attracts;
            figures->zones += !attracts;
        }
    }
    free(ids);
}

summary summarize(const carom_world *world, const reading *start, const outcome *result, const run_game *game)
{
    carom_world_def settings = carom_world_defaults();
    carom_get_world(world, &settings);
    reading end = take_reading(world);
    summary figures = {
        .start = *start,
        .end = end,
        .result = *result,
        .balls = carom_ball_count(world),
        .tethers = carom_tether_count(world),
        .ball_hits = end.stats.ball_hits - start->stats.ball_hits,
        .wall_hits = end.stats.wall_hits - start->stats.wall_hits,
        .stalls = end.stats.stalls - start->stats.stalls,
        .jams = end.stats.jams - start->stats.jams,
        .ticks = end.stats.ticks - start->stats.ticks,
        .pocketed = end.stats.pocketed - start->stats.pocketed,
        .off_table = end.stats.off_table - start->stats.off_table,
        .max_overlap = carom_max_overlap(world),
        .pressure = mean_pressure(&settings, start, &end),
        .at_rest = carom_at_rest(world),
        .has_bounds = settings.bounds != CAROM_BOUNDS_OPEN,
        .hash = carom_hash(world),
        .game = game,
    };
    count_zones(world, &figures);
    return figures;
}

/* xx, xy, yx or yy. */
static double total_stress(const summary *figures, int part)
{
    return figures->stress->kinetic[part] + figures->stress->contact[part];
}

static void print_research_json(FILE *stream, const summary *figures)
{
    const carom_packing *packing = figures->packing;
    if (figures->stress) {
        fprintf(stream, ", \"stress\": [[%s, %s], [%s, %s]]", exact(total_stress(figures, 0)).text,
                exact(total_stress(figures, 1)).text, exact(total_stress(figures, 2)).text,
                exact(total_stress(figures, 3)).text);
    }
    if (packing) {
        fprintf(stream, ", \"packing\": {\"scale\": %s, \"area_fraction\": %s, \"rattlers\": %zu, \"contacts\": %zu",
                exact(packing->scale).text, exact(packing->area_fraction).text, packing->rattlers, packing->contacts);
        fprintf(stream, ", \"coordination\": %s, \"contact_gap\": %s}", exact(packing->coordination).text,
                exact(packing->contact_gap).text);
    }
}

static void print_research_text(FILE *stream, const summary *figures)
{
    const carom_packing *packing = figures->packing;
    if (figures->stress) {
        fprintf(stream, "  stress    xx %.6g, xy %.6g, yx %.6g, yy %.6g\n", total_stress(figures, 0),
                total_stress(figures, 1), total_stress(figures, 2), total_stress(figures, 3));
    }
    if (packing) {
        fprintf(stream, "  packing   %.6f of the area; %s loose, and the others have %.4g contacts each\n",
                packing->area_fraction, grouped(packing->rattlers).text, packing->coordination);
    }
}

void print_summary_json(FILE *stream, const summary *figures)
{
    const carom_measures *measures = &figures->end.measures;
    fprintf(stream, "{\"time\": %s, \"balls\": %zu", exact(figures->end.time).text, figures->balls);
    fprintf(stream, ", \"zones\": %zu, \"attractors\": %zu, \"tethers\": %zu", figures->zones, figures->attractors,
            figures->tethers);
    fprintf(stream, ", \"ball_hits\": %" PRIu64 ", \"wall_hits\": %" PRIu64, figures->ball_hits, figures->wall_hits);
    fprintf(stream, ", \"pocketed\": %" PRIu64 ", \"off_table\": %" PRIu64, figures->pocketed, figures->off_table);
    fprintf(stream, ", \"kinetic_energy\": %s", exact(measures->kinetic_energy).text);
    fprintf(stream, ", \"energy\": %s", exact(measures->energy).text);
    fprintf(stream, ", \"momentum\": [%s, %s]", exact(measures->momentum.x).text, exact(measures->momentum.y).text);
    fprintf(stream, ", \"max_overlap\": %s", exact(figures->max_overlap).text);
    fprintf(stream, ", \"at_rest\": %s", figures->at_rest ? "true" : "false");
    fprintf(stream, ", \"stalls\": %" PRIu64 ", \"jams\": %" PRIu64, figures->stalls, figures->jams);
    fprintf(stream, ", \"ticks\": %" PRIu64 ", \"pressure\": %s", figures->ticks, exact(figures->pressure).text);
    print_game_json(stream, figures->game);
    print_research_json(stream, figures);
    fprintf(stream, ", \"hash\": \"%016" PRIx64 "\"", figures->hash);
    fprintf(stream, ", \"interrupted\": %s", figures->result.interrupted ? "true" : "false");
    fprintf(stream, ", \"cpu_seconds\": %.9f}\n", figures->result.cpu_seconds);
}

static void print_extras(FILE *stream, const summary *figures)
{
    const struct {
        size_t count;
        const char *noun;
    } kinds[] = {{figures->zones, "zone"}, {figures->attractors, "attractor"}, {figures->tethers, "tether"}};
    bool has_begun = false;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].count > 0) {
            fprintf(stream, "%s%s %s%s", has_begun ? ", " : "  with      ", grouped(kinds[i].count).text, kinds[i].noun,
                    kinds[i].count == 1 ? "" : "s");
            has_begun = true;
        }
    }
    fputs(has_begun ? "\n" : "", stream);
}

static void print_energy(FILE *stream, const summary *figures)
{
    double before = figures->start.measures.energy;
    double after = figures->end.measures.energy;
    fprintf(stream, "  energy    %.10g", after);
    if (after == before) {
        fputs(" (unchanged)", stream);
    } else if (fabs(after - before) < 1e-6 * fabs(before)) {
        fprintf(stream, " (changed by %.1e of itself)", fabs((after - before) / before));
    } else {
        fprintf(stream, " (%.10g at the start)", before);
    }
    if (figures->end.measures.kinetic_energy != after) {
        fprintf(stream, ", of which %.6g is kinetic", figures->end.measures.kinetic_energy);
    }
    putc('\n', stream);
}

static void print_speed(FILE *stream, const summary *figures)
{
    double seconds = figures->result.cpu_seconds;
    fprintf(stream, "  cpu       %s", time_span(seconds).text);
    double ratio = seconds > 0 ? (figures->end.time - figures->start.time) / seconds : 0;
    if (ratio >= 100 && ratio < 1e18) {
        fprintf(stream, " (%s times real time)", grouped((uint64_t)ratio).text);
    } else if (ratio > 0) {
        fprintf(stream, " (%.3g times real time)", ratio);
    }
    putc('\n', stream);
}

void print_summary_text(FILE *stream, const summary *figures, const char *title)
{
    const carom_vec2 momentum = figures->end.measures.momentum;
    print_text(stream, title);
    fprintf(stream, ": %s ball%s, from %.10g to %.10g s%s%s\n", grouped(figures->balls).text,
            figures->balls == 1 ? "" : "s", figures->start.time, figures->end.time, figures->at_rest ? ", at rest" : "",
            figures->result.interrupted ? " (interrupted)" : "");
    print_extras(stream, figures);
    fprintf(stream, "  hits      %s between balls, %s on walls\n", grouped(figures->ball_hits).text,
            grouped(figures->wall_hits).text);
    if (figures->pocketed > 0) {
        fprintf(stream, "  pocketed  %s ball%s\n", grouped(figures->pocketed).text, figures->pocketed == 1 ? "" : "s");
    }
    if (figures->off_table > 0) {
        fprintf(stream, "  off table %s ball%s\n", grouped(figures->off_table).text,
                figures->off_table == 1 ? "" : "s");
    }
    print_game_text(stream, figures->game);
    print_energy(stream, figures);
    fprintf(stream, "  momentum  (%.6g, %.6g)\n", momentum.x, momentum.y);
    if (figures->has_bounds) {
        fprintf(stream, "  pressure  %.6g\n", figures->pressure);
    }
    print_research_text(stream, figures);
    if (figures->max_overlap > 0) {
        fprintf(stream, "  overlap   %.2g radii at the deepest\n", figures->max_overlap);
    } else {
        fputs("  overlap   none\n", stream);
    }
    if (figures->ticks > 0) {
        fprintf(stream, "  contact   solver ticks %s, stalls %s, jams %s\n", grouped(figures->ticks).text,
                grouped(figures->stalls).text, grouped(figures->jams).text);
    }
    fprintf(stream, "  hash      %016" PRIx64 "\n", figures->hash);
    print_speed(stream, figures);
}
