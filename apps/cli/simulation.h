/* The loop of carom run: advances a world in slices, and writes its trace and its events on the way. */
#ifndef CAROM_CLI_SIMULATION_H
#define CAROM_CLI_SIMULATION_H

#include "cli/run_game.h"
#include "common/output_file.h"
#include "draw/history.h"

#include <carom/scene.h>

/* How far a run has come. With the world and the files, it is all that the loop needs to go on. */
typedef struct run_place {
    double start;       /* the time at which the run began */
    double frame;       /* the number of the next; 0 before the first */
    double traced;      /* the time of the last frame of the trace */
    double cpu_seconds; /* of simulating */
} run_place;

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
    /* NULL, or called between slices: at the start, then so often by the clock, and when the run is interrupted. It
     * prints the error and returns false on failure. */
    bool (*keep)(void *keeper);
    void *keeper;
    double keep_every;
} simulation;

typedef struct outcome {
    bool interrupted;
    double cpu_seconds;
} outcome;

/* The events that the world must be able to hold, so that none is lost within a slice. */
enum {
    SIMULATION_EVENT_CAPACITY = 1 << 26
};

/* Goes on from `place`, which it keeps up to date. Prints the error and returns false on failure. */
bool simulate(const simulation *plan, run_place *place, outcome *result);

#endif
