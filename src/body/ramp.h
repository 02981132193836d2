/* The shape of a ramp: a cross-section of rails, swept along straight stretches and bends. */
#ifndef CAROM_BODY_RAMP_H
#define CAROM_BODY_RAMP_H

#include "base/error.h"
#include "base/memory.h"
#include "math/vec3.h"

#include <carom/ramp.h>

/* A part of the middle line that is straight or round as seen from above. Distances along it are measured so too. */
typedef struct ramp_stretch {
    vec2 start, heading;
    double curvature; /* positive to the left */
    double length;
    double heights[4]; /* the coefficients of its height, as a cubic in the distance */
    box bounds;        /* these three hold all its rails */
    double low, high;
} ramp_stretch;

enum {
    MOST_RAILS = 6
};

/* One block of memory with no pointer in it. The points that were given follow the stretches. */
typedef struct ramp {
    size_t size;
    carom_ramp_def def;    /* its name, labels and material are the wall's */
    box rails[MOST_RAILS]; /* a floor, a wall, a lid or a wire's axis, in the upright section: x to the left, y up */
    double padding;        /* a wire's radius */
    double low, high;
    size_t rail_count, stretch_count;
    ramp_stretch stretches[];
} ramp;

static inline vec3 *points_of_ramp(const ramp *shape)
{
    return (vec3 *)(shape->stretches + 2 * shape->def.point_count);
}

/* Checks a def's shape, and makes the block, which the caller frees. */
carom_status crm_build_ramp(memory *heap, const carom_ramp_def *def, ramp **built);

/* The same for a ramp like another, a step away from it. */
carom_status crm_shift_ramp(memory *heap, const ramp *shape, vec2 step, ramp **built);

/* The middle of a stretch, so far along it. */
vec3 crm_point_on_stretch(const ramp_stretch *stretch, double distance);

/* Where a point is beside a stretch, as seen from above. The point may be past an end. */
typedef struct stretch_place {
    double distance, left, height;
} stretch_place;

stretch_place crm_place_by_stretch(const ramp_stretch *stretch, vec3 point);

/* Where a rail is nearest to a point. */
typedef struct rail_point {
    vec3 offset;   /* from there to the point */
    int end;       /* -1 or 1 if that is at the start or the end of the stretch, and else 0 */
    unsigned edge; /* tells its face from each of its edges */
} rail_point;

/* `scale` is the size of the ball that asks. */
rail_point crm_nearest_on_rail(const ramp_stretch *stretch, box rail, stretch_place place, double scale);

#endif
