/* Which balls are neighbours, and packing balls until they jam. These are in the library carom-scene. */
#ifndef CAROM_PACKING_H
#define CAROM_PACKING_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

typedef struct carom_pair {
    carom_ball_id ball, other; /* the first is the lower */
    carom_vec2 offset;         /* from the centre of `ball` to that of `other`; in periodic bounds, the shortest */
    double gap;                /* between their surfaces in the plane; negative if they overlap */
} carom_pair;

/* Finds the pairs of balls, on any layers, whose gap is at most `max_gap`. `count` gets their number, and `pairs` the
 * first `capacity` of them, by `ball` and then by `other`. */
CAROM_API carom_status carom_find_pairs(const carom_world *world, double max_gap, carom_pair *pairs, size_t capacity,
                                        size_t *count);

typedef struct carom_packing {
    double scale;         /* by which every radius was multiplied */
    double area_fraction; /* of the bounds, that the balls cover */
    size_t rattlers;      /* balls that are loose in their cages */
    size_t contacts;      /* among the other balls, and between them and the sides of a closed box */
    double coordination;  /* the mean number of contacts that one of those balls has */
    double contact_gap;   /* no contact has a wider gap: some 1e-6 radii */
} carom_packing;

/* Grows all balls in proportion, from where they are, until they jam. It leaves them at rest and with no overlap, and
 * takes no simulated time. The world must have bounds, and no walls or tethers. Forces and layers count for nothing.
 * The result is the same on every machine. `packing` may be NULL. */
CAROM_API carom_status carom_pack(carom_world *world, carom_packing *packing);

CAROM_END_DECLS

#endif
