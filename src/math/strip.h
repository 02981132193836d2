/* A turned box round a stretch of a parabola, to sift what a ball may meet on it. */
#ifndef CAROM_MATH_STRIP_H
#define CAROM_MATH_STRIP_H

#include "math/roots.h"

typedef struct strip {
    vec2 origin, along; /* `along` is a unit vector */
    box extent;         /* x along, and y to its left */
} strip;

/* Holds every point within `reach` of the path until `time`, with room for rounding. */
static inline strip strip_along(path motion, double time, double reach)
{
    /* A parabola lies in the triangle of its ends and the meeting of their tangents, and half as far from its chord. */
    vec2 apex = vec2_scale(motion.velocity, 0.5 * time);
    vec2 chord = vec2_scale(vec2_add_scaled(motion.velocity, motion.acceleration, 0.5 * time), time);
    double length = vec2_length(chord);
    vec2 along = length > SHORTEST_DIRECTION ? vec2_scale(chord, 1 / length) : (vec2){1, 0};
    apex = vec2_unrotate(apex, along);
    box extent = {{lesser(apex.x, 0), lesser(0.5 * apex.y, 0)}, {greater(apex.x, length), greater(0.5 * apex.y, 0)}};
    double rounding = PATH_SIFT_ROUNDING * (reach + length) + PATH_SIFT_PLACE_ROUNDING * vec2_taxicab(motion.position);
    return (strip){motion.position, along, box_grow(extent, reach + rounding)};
}

/* An upright box round a strip. */
static inline box box_of_strip(const strip *way)
{
    vec2 middle = vec2_add(way->origin, vec2_rotate(vec2_midpoint(way->extent.min, way->extent.max), way->along));
    vec2 half = vec2_scale(box_size(way->extent), 0.5);
    vec2 turn = {fabs(way->along.x), fabs(way->along.y)};
    vec2 reach = {vec2_dot(half, turn), half.x * turn.y + half.y * turn.x};
    return (box){vec2_sub(middle, reach), vec2_add(middle, reach)};
}

/* False only if nothing within `girth` of the line from `from` to `to` is in the strip. */
static inline bool strip_meets(const strip *way, vec2 from, vec2 to, double girth)
{
    vec2 a = vec2_unrotate(vec2_sub(from, way->origin), way->along);
    vec2 b = vec2_unrotate(vec2_sub(to, way->origin), way->along);
    double outside = greater(greater(lesser(a.x, b.x) - way->extent.max.x, way->extent.min.x - greater(a.x, b.x)),
                             greater(lesser(a.y, b.y) - way->extent.max.y, way->extent.min.y - greater(a.y, b.y)));
    return !(outside > girth);
}

/* The same for a point. */
static inline bool strip_holds(const strip *way, vec2 point, double girth)
{
    vec2 a = vec2_unrotate(vec2_sub(point, way->origin), way->along);
    double outside = greater(greater(a.x - way->extent.max.x, way->extent.min.x - a.x),
                             greater(a.y - way->extent.max.y, way->extent.min.y - a.y));
    return !(outside > girth);
}

/* False only if a path cannot come within `reach` of the origin by `time`. */
static inline bool may_pass_within(path relative, double reach, double time)
{
    strip way = strip_along(relative, time, reach);
    return strip_holds(&way, (vec2){0, 0}, 0);
}

#endif
