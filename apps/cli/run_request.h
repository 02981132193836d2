/* The command line of carom run. */
#ifndef CAROM_CLI_RUN_REQUEST_H
#define CAROM_CLI_RUN_REQUEST_H

#include <carom/scene.h>

enum {
    OUTPUT_STATE,
    OUTPUT_TRACE,
    OUTPUT_EVENTS,
    OUTPUT_PLOT,
    OUTPUT_COUNT
};

/* How long --until-rest waits without --time, in simulated seconds after the last action. */
#define REST_PATIENCE 1000

/* How long --games waits for each without --time, in simulated seconds. */
#define GAME_PATIENCE 3600.0

/* What follows the name of a trace or an event log until a run with checkpoints has ended. */
#define DRAFT_ENDING ".part"

typedef struct run_request {
    const char *scene, *ball_table, *encoding;
    double time; /* negative: not given */
    double fps;  /* 0: no frames */
    bool until_rest, json, stress, pack;
    const char *checkpoint;  /* NULL: none */
    double checkpoint_every; /* seconds by the clock */
    int threads;
    bool autoplay, machine, print_rules;
    int players, games;                /* 0: not given */
    int seed;                          /* negative: not given */
    const char *outputs[OUTPUT_COUNT]; /* NULL where not wanted */
    carom_format trace_format, events_format;
    uint32_t event_mask;
} run_request;

/* As parse_options(). */
bool parse_run_request(int count, char **arguments, run_request *request, int *status);

#endif
