/* A game that plays itself with no viewer and keeps no past: for pictures, soak tests and benchmarks. */
#ifndef CAROM_VIEWER_DEMO_H
#define CAROM_VIEWER_DEMO_H

#include "viewer/game.h"

typedef struct demo {
    const game *played; /* or NULL */
    carom_world *world;
    referee judge; /* the caller empties its events */
    void *tally;
    void *state;         /* NULL if the game cannot play itself, or the scene has actions, which play instead */
    carom_status status; /* of the first edit that failed */
} demo;

/* The world stays the caller's. Call demo_free() also on failure. */
carom_status demo_begin(demo *show, const game *played, carom_world *world);

/* Makes the edits that are due, and goes some of the way to `time`, with at most about `max_work` (0: any). How the
 * way is sliced makes no difference. */
carom_status demo_step(demo *show, double time, uint64_t max_work);

void demo_free(demo *show);

#endif
