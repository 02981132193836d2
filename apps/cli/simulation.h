/* The loop of carom run: advances a world in slices, and writes its trace and its events on the way. */
#ifndef CAROM_CLI_SIMULATION_H
#define CAROM_CLI_SIMULATION_H

#include "cli/run_game.h"
#include "common/output_file.h"
#include "draw/history.h"

#include <carom/scene.h>

typedef struct simulation {
    const char *source; /* the scene's name, for messages */
    carom_world *world;
    double duration;
    bool until_rest;
    bool open_ended;                   /* `duration` is only a guard, and no measure of progress */
    double fps;                        /* 0: no frames */
    const output_file *trace, *events; /* not open where they are not wanted */
    carom_format trace_format, events_format;
    uint32_t event_mask; /* of the events to write */
    run_game *game;
    history *log; /* for plots; NULL where they are not wanted */
} simulation;

typedef struct outcome {
    bool interrupted;
    double cpu_seconds;
} outcome;

/* The events that the world must be able to hold, so that none is lost within a slice. */
enum {
    SIMULATION_EVENT_CAPACITY = 1 << 26
};

/* Prints the error and returns false on failure. */
bool simulate(const simulation *plan, outcome *result);

#endif
