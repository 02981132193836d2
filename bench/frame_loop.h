/* carom as a game would drive it. */
#ifndef CAROM_BENCH_FRAME_LOOP_H
#define CAROM_BENCH_FRAME_LOOP_H

#include "runner.h"

#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

static inline void require(carom_status status)
{
    if (status != CAROM_OK) {
        fprintf(stderr, "carom: %s\n", carom_error_message());
        exit(1);
    }
}

/* Advances to the end of a step, and takes its events so that recording them is paid for. */
static inline void run_frame(carom_world *world, long step)
{
    carom_event events[256];
    require(carom_advance_to(world, (double)step / STEPS_PER_SECOND));
    while (carom_take_events(world, events, 256) == 256) {
    }
}

#endif
