/* Places discs at random, the largest first, by trying places until one is free. */
#ifndef CAROM_PACKING_DARTS_H
#define CAROM_PACKING_DARTS_H

#include "packing/geometry.h"

typedef enum darts_outcome {
    DARTS_CLEAR,    /* nothing overlaps */
    DARTS_CROWDED,  /* free places ran out, and the last discs went where they overlap least */
    DARTS_HOPELESS, /* some discs found no place even so */
} darts_outcome;

/* Marks a disc as one to be placed. */
static inline void lift_disc(disc *subject)
{
    subject->position.x = NAN;
}

/* Places the lifted discs among the others, and reorders them all. It adds to `work`, in visits to a pair, and fails
 * only for want of memory. */
carom_status crm_throw_darts(memory *heap, const packing_space *space, random_state *random, disc *discs, size_t count,
                             darts_outcome *outcome, uint64_t *work);

#endif
