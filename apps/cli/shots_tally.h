/* The summary of carom shots, for people or as JSON. */
#ifndef CAROM_CLI_SHOTS_TALLY_H
#define CAROM_CLI_SHOTS_TALLY_H

#include <carom/shots.h>

#include <stdio.h>

/* Start with all zero. */
typedef struct shots_tally {
    uint64_t shots;
    uint64_t pots;      /* shots that pocket another ball, and not the struck one */
    uint64_t scratches; /* that pocket the struck ball, or drive it off the table */
    uint64_t off_table; /* that drive any ball off the table */
    uint64_t misses;    /* in which it hits no ball */
    uint64_t cut_off;
    uint64_t hash;                    /* of where every ball ends in every shot */
    double cpu_seconds, wall_seconds; /* simulating only */
    bool interrupted;
} shots_tally;

/* `struck` is the place of the struck ball among the world's `ball_count`. */
void tally_shots(shots_tally *tally, const carom_shots_def *played, size_t ball_count, size_t struck);

void print_tally_json(FILE *stream, const shots_tally *tally);

void print_tally_text(FILE *stream, const shots_tally *tally, const char *title);

#endif
