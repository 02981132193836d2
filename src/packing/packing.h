/* Pure geometry: places for discs at which they overlap nothing. The same input gives the same bits everywhere. */
#ifndef CAROM_PACKING_PACKING_H
#define CAROM_PACKING_PACKING_H

#include "base/error.h"
#include "base/memory.h"
#include "math/random.h"
#include "math/vec2.h"

/* The share of the plane that equal discs cover at their densest, rounded up. */
#define HONEYCOMB_FRACTION 0.9069

typedef struct disc {
    vec2 position;
    double radius;
    uint32_t layers, collides_with; /* as for a ball: discs that would not collide may overlap */
    double level;                   /* the height of its centre, if it is a sphere; 0 if it is flat */
} disc;

/* The distance in the plane at which two discs touch, or less than 0 if one passes over the other. */
static inline double touching_distance(const disc *a, const disc *b)
{
    double reach = a->radius + b->radius;
    double apart = a->level > 0 && b->level > 0 ? a->level - b->level : 0;
    return apart == 0 ? reach : fabs(apart) < reach ? sqrt(reach * reach - apart * apart) : -reach;
}

/* Something fixed, as seen from a disc. */
typedef struct obstacle {
    vec2 away;  /* unit: the way in which the disc gets clear of it */
    double gap; /* between the two surfaces; negative where they overlap */
} obstacle;

typedef struct packing_space {
    bool confined; /* the discs must lie wholly inside `region` */
    bool periodic; /* space wraps round at `period`, and results come back inside it */
    box region, period;
    /* NULL, or writes the obstacles whose gap to `subject` is under `margin` (the nearest ones, if there are more than
     * `capacity`) in a reproducible order, and returns how many it wrote. No centre is moved across an obstacle. */
    size_t (*find_obstacles)(void *context, const disc *subject, double margin, obstacle *found, size_t capacity);
    void *context;
    double clutter; /* how many obstacles a search looks at, on average; 0 if few */
} packing_space;

/* Gives each disc a random place in the region, or in the period if the space is not confined. It may reorder the
 * discs, and leaves neighbours in space near each other in the array. Fails quickly with CAROM_NO_ROOM. */
carom_status crm_scatter_discs(memory *heap, const packing_space *space, random_state *random, disc *discs,
                               size_t count);

/* Moves discs, as little as it can, until none overlaps another or an obstacle. A disc that nothing pushes keeps its
 * exact position, and touching to within PACKING_TOUCH_GAP or to rounding is no overlap. The order is kept. On failure,
 * with CAROM_NO_ROOM or CAROM_NO_MEMORY, the positions are meaningless. */
carom_status crm_separate_discs(memory *heap, const packing_space *space, disc *discs, size_t count);

#endif
