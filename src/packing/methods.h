/* The ways of finding room for discs: darts, a lattice, springs, and a spiral for heaps. */
#ifndef CAROM_PACKING_METHODS_H
#define CAROM_PACKING_METHODS_H

#include "packing/disc_tree.h"

typedef enum darts_outcome {
    DARTS_CLEAR,    /* nothing overlaps */
    DARTS_CROWDED,  /* free places ran out, and the last discs went where they overlap least */
    DARTS_HOPELESS, /* some discs found no place even so */
} darts_outcome;

/* Places the discs whose x is NAN among the others, and reorders them all. It adds to `work`, in visits to a pair, and
 * fails only for want of memory. */
carom_status crm_throw_darts(memory *heap, const packing_space *space, random_state *random, disc *discs, size_t count,
                             darts_outcome *outcome, uint64_t *work);

/* Puts the discs on random sites of the roomiest lattice that has enough of them clear of obstacles, each shaken as
 * far as the room allows. False if there is none for discs of `radius`, the largest. Neighbours may come out touching,
 * with an error of rounding either way. */
bool crm_place_on_lattice(const packing_space *space, random_state *random, disc *discs, size_t count, double radius);

/* Lays out in spirals those of the `overlapping` discs that lie in heaps. False if memory ran out. */
bool crm_spread_heaps(memory *heap, disc_tree *tree, disc *discs, const uint32_t *overlapping, size_t count);

typedef struct relax_goal {
    double least_gap; /* in touching margins: -1 allows touching to within rounding, and 1 leaves a true gap */
    double margin;    /* the gap that springs push for, in radii. Without one, the last overlap would never end */
    bool gentle;      /* the places were asked for: spread heaps, and first try next to no margin */
    unsigned shakes;  /* of a jam, each harder than the last, before it is given up */
} relax_goal;

typedef struct relax_outcome {
    bool solved;
    uint64_t work;      /* visits to a disc or a pair; added to */
    size_t stuck_count; /* the discs that still overlap, with their indices first in `stuck` */
} relax_outcome;

/* Removes the overlaps among at least one disc. `stuck` must have room for all. It fails only for want of memory. */
carom_status crm_relax(memory *heap, const packing_space *space, disc *discs, size_t count, relax_goal goal,
                       uint32_t *stuck, relax_outcome *outcome);

static inline void swap_discs(disc *a, disc *b)
{
    disc held = *a;
    *a = *b;
    *b = held;
}

#endif
