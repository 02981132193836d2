/* A rope or a rod. */
#ifndef CAROM_BODY_TETHER_H
#define CAROM_BODY_TETHER_H

#include "math/vec2.h"
#include <carom/tether.h>

typedef struct tether {
    carom_tether_def def; /* owns `name`. While `taut` is set its ends may be planned together */
    carom_tether_id id;
    uint32_t ends[2]; /* slots; the second is 0 for an anchor */
    uint32_t next[2]; /* in each end's list of tethers, which 0 ends */
    double tension;   /* in the last tick, to start the next from */
    bool is_tangled;  /* with too many others to be solved exactly, so the solver takes it */
    bool removed;
} tether;

static inline uint32_t other_end(const tether *tie, uint32_t slot)
{
    return tie->ends[tie->ends[0] == slot];
}

#endif
