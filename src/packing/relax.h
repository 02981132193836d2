/* Removes overlaps by letting the discs push on each other as soft springs. Only the discs that are pushed cost time.
 */
#ifndef CAROM_PACKING_RELAX_H
#define CAROM_PACKING_RELAX_H

#include "packing/disc_tree.h"

/* The reach factor of the tree. Pairs are listed this far ahead, so that a list serves for many steps. */
#define RELAX_REACH 1.3

typedef struct relax_goal {
    double least_gap; /* in touching margins: -1 allows touching to within rounding, and 1 leaves a true gap */
    double margin;    /* the gap that springs push for, in radii. Without one, the last overlap would never end */
    bool gentle;      /* first try next to no margin, which leaves simple cases just touching */
    unsigned shakes;  /* of a jam, each harder than the last, before it is given up */
} relax_goal;

typedef struct relax_outcome {
    bool solved;
    uint64_t work;      /* visits to a disc or a pair; added to */
    size_t stuck_count; /* the discs that still overlap, with their indices first in `pushed` */
} relax_outcome;

/* True if two discs have less than `least_gap` between them. */
static inline bool discs_too_near(const packing_space *space, const disc *a, const disc *b, double least_gap)
{
    double gap = vec2_length(offset_between(space, a->position, b->position)) - (a->radius + b->radius);
    return gap < least_gap * touching_margin(a->position, a->radius, b->radius);
}

/* Writes the indices of the discs that are too near to another, an obstacle or the edge, and returns how many. */
size_t crm_find_overlapping(disc_tree *tree, double least_gap, uint32_t *found);

/* Moves the tree's discs, starting with the first `count` in `pushed`, which has room for all of them. It fails only
 * for want of memory. */
carom_status crm_relax(memory *heap, disc_tree *tree, disc *discs, uint32_t *pushed, size_t count, relax_goal goal,
                       relax_outcome *outcome);

#endif
