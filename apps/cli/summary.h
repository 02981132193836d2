/* The figures of a finished run, for people or as JSON. */
#ifndef CAROM_CLI_SUMMARY_H
#define CAROM_CLI_SUMMARY_H

#include "cli/simulation.h"

#include <carom/packing.h>

/* A world's totals at one moment. */
typedef struct reading {
    double time;
    carom_stats stats;
    carom_measures measures;
} reading;

typedef struct summary {
    reading start, end;
    outcome result;
    size_t balls, zones, attractors, tethers;
    uint64_t ball_hits, wall_hits, stalls, jams, ticks, pocketed, off_table; /* of this run alone */
    double max_overlap, pressure;
    bool at_rest, has_bounds;
    uint64_t hash;
    const run_game *game;
    const carom_stress *stress;   /* NULL where it was not asked for */
    const carom_packing *packing; /* likewise */
} summary;

reading take_reading(const carom_world *world);

summary summarize(const carom_world *world, const reading *start, const outcome *result, const run_game *game);

void print_summary_json(FILE *stream, const summary *figures);

void print_summary_text(FILE *stream, const summary *figures, const char *title);

#endif
