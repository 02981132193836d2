/* A game that plays itself and keeps no past: for pictures, soak tests and benchmarks. */
#ifndef CAROM_GAMES_DEMO_H
#define CAROM_GAMES_DEMO_H

#include "games/referee.h"

typedef struct demo {
    carom_world *world;
    game_referee referee; /* the caller empties its events */
    void *tally;
    void *player;        /* NULL if the game cannot play itself, or if the scene has actions, which play instead */
    carom_status status; /* of the first edit that failed */
} demo;

/* `rules` and `scene_rules`, from the scene's info, may be NULL. The world stays the caller's. Call demo_free() also on
 * failure. */
carom_status demo_begin(demo *show, const rulebook *rules, const char *scene_rules, carom_world *world);

/* Makes the edits that are due, and goes some of the way to `time`, with at most about `max_work` (0: any). Call it
 * until the world is there. The game is the same however the way is cut into steps. */
carom_status demo_step(demo *show, double time, uint64_t max_work);

void demo_free(demo *show);

#endif
