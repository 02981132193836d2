/* The rules of a packing space, which all the ways of packing share. */
#ifndef CAROM_PACKING_GEOMETRY_H
#define CAROM_PACKING_GEOMETRY_H

#include "base/tuning.h"
#include "packing/packing.h"

#include <float.h>

enum {
    MAX_OBSTACLES = 32, /* that one disc heeds at a time */
};

/* How many usual searches one in this space costs. Allowances shrink by it, so that a refusal takes no longer. */
static inline double search_cost(const packing_space *space)
{
    return clamp(space->clutter / PACKING_USUAL_CLUTTER, 1, PACKING_MOST_COST);
}

static inline uint64_t search_work(const packing_space *space)
{
    return (uint64_t)(PACKING_SEARCH_WORK * search_cost(space));
}

static inline bool discs_collide(const disc *a, const disc *b)
{
    return (a->layers & b->collides_with) != 0 && (b->layers & a->collides_with) != 0;
}

static inline double disc_area(double radius)
{
    return PI * radius * radius;
}

/* The region if the space is confined, and else the period. */
static inline box area_of(const packing_space *space)
{
    return space->confined ? space->region : space->period;
}

/* A gap or an overlap this small counts as touching. */
static inline double touching_margin(vec2 position, double radius, double other_radius)
{
    return PACKING_TOUCH_GAP * lesser(radius, other_radius) +
           2 * DBL_EPSILON * (vec2_taxicab(position) + radius + other_radius);
}

static inline double shortest_way(double offset, double period)
{
    return offset > 0.5 * period ? offset - period : offset < -0.5 * period ? offset + period : offset;
}

/* to - from, by the shortest way where space wraps round. */
static inline vec2 offset_between(const packing_space *space, vec2 from, vec2 to)
{
    vec2 offset = vec2_sub(to, from);
    if (!space->periodic) {
        return offset;
    }
    vec2 size = box_size(space->period);
    return (vec2){shortest_way(offset.x, size.x), shortest_way(offset.y, size.y)};
}

static inline vec2 wrap_into_period(const packing_space *space, vec2 position)
{
    box period = space->period;
    return !space->periodic ? position
                            : (vec2){wrap_coordinate(position.x, period.min.x, period.max.x),
                                     wrap_coordinate(position.y, period.min.y, period.max.y)};
}

/* Narrows a range by `radius` at each end, rounding inwards. If nothing would be left, its middle is. */
static inline void narrow_range(double *low, double *high, double radius)
{
    double from = *low + radius;
    double to = *high - radius;
    from += from - radius < *low || from - *low < radius ? DBL_EPSILON * (fabs(from) + radius) : 0;
    to -= to + radius > *high || *high - to < radius ? DBL_EPSILON * (fabs(to) + radius) : 0;
    double middle = 0.5 * (*low + *high);
    *low = lesser(from, middle);
    *high = greater(to, middle);
}

/* Where the centre of a disc may be: in the region if the space is confined, else in the period. */
static inline box room_for_center(const packing_space *space, double radius)
{
    if (!space->confined) {
        return space->period;
    }
    box room = space->region;
    narrow_range(&room.min.x, &room.max.x, radius);
    narrow_range(&room.min.y, &room.max.y, radius);
    return room;
}

/* The nearest place to `position` at which a disc is wholly inside the region. */
static inline vec2 confine(const packing_space *space, vec2 position, double radius)
{
    if (!space->confined || box_holds(box_grow(space->region, -PACKING_WELL_INSIDE * radius), position)) {
        return position;
    }
    return box_clamp(room_for_center(space, radius), position);
}

/* The margin for a disc against an obstacle or the region's edge. */
static inline double own_margin(const disc *subject)
{
    return touching_margin(subject->position, subject->radius, subject->radius);
}

static inline size_t obstacles_near(const packing_space *space, const disc *subject, double margin,
                                    obstacle found[MAX_OBSTACLES])
{
    return space->find_obstacles != NULL ? space->find_obstacles(space->context, subject, margin, found, MAX_OBSTACLES)
                                         : 0;
}

/* True if the gap to every obstacle is at least `gap`. */
static inline bool clear_of_obstacles(const packing_space *space, const disc *subject, double gap)
{
    obstacle found[MAX_OBSTACLES];
    size_t count = obstacles_near(space, subject, greater(gap, 0), found);
    for (size_t i = 0; i < count; i++) {
        if (found[i].gap < gap) {
            return false;
        }
    }
    return true;
}

/* What a set of discs amounts to. */
typedef struct disc_census {
    double smallest, largest; /* radii */
    double fraction; /* of the space that they cover; 0 if it is endless or if some of them may overlap others */
} disc_census;

disc_census crm_take_census(const packing_space *space, const disc *discs, size_t count);

/* Fails with CAROM_NO_ROOM where sizes alone show that the discs cannot fit. */
carom_status crm_check_room(const packing_space *space, disc_census census);

/* Moves a disc by `step`, or as far that way as it can without its centre crossing an obstacle. The result is not
 * wrapped or confined. */
vec2 crm_guarded_move(const packing_space *space, disc subject, vec2 step);

#endif
