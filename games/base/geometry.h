/* Points and rectangles. A point also serves as a step from one place to another. */
#ifndef CAROM_GAMES_BASE_GEOMETRY_H
#define CAROM_GAMES_BASE_GEOMETRY_H

#include <carom/types.h>

#include <math.h>

#define HALF_TURN 3.14159265358979323846
#define FULL_TURN (2 * HALF_TURN)
#define DEGREE (HALF_TURN / 180)

typedef carom_vec2 point;

typedef struct rect {
    point min, max;
} rect;

/* `value`, clamped to the range. */
static inline double within(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* `from`, moved `amount` times `step`. */
static inline point along(point from, point step, double amount)
{
    return (point){from.x + amount * step.x, from.y + amount * step.y};
}

/* The step that leads from one point to another. */
static inline point towards(point from, point to)
{
    return along(to, from, -1);
}

static inline point between(point from, point to, double share)
{
    return along(from, towards(from, to), share);
}

static inline point times(point step, double factor)
{
    return along((point){0, 0}, step, factor);
}

static inline double dot(point first, point second)
{
    return first.x * second.x + first.y * second.y;
}

static inline double length_of(point step)
{
    return sqrt(dot(step, step));
}

static inline double distance(point from, point to)
{
    return length_of(towards(from, to));
}

static inline double distance_to_segment(point place, point from, point to)
{
    point step = towards(from, to);
    double share = dot(step, step) > 0 ? dot(towards(from, place), step) / dot(step, step) : 0;
    return distance(place, along(from, step, within(share, 0, 1)));
}

/* A step of length 1, or along x if there is no direction. */
static inline point direction_of(point step)
{
    double length = length_of(step);
    return length > 0 ? times(step, 1 / length) : (point){1, 0};
}

/* The step of length 1 at this angle from x. */
static inline point heading(double angle)
{
    return (point){cos(angle), sin(angle)};
}

/* The step after a quarter turn from x towards y. */
static inline point across(point step)
{
    return (point){-step.y, step.x};
}

static inline double width_of(rect area)
{
    return area.max.x - area.min.x;
}

static inline double height_of(rect area)
{
    return area.max.y - area.min.y;
}

static inline point middle_of(rect area)
{
    return between(area.min, area.max, 0.5);
}

static inline rect rect_at(double x, double y, double width, double height)
{
    return (rect){{x, y}, {x + width, y + height}};
}

/* The corners in order, starting at `min` and going along x first. */
static inline void corners_of(rect area, point corners[4])
{
    corners[0] = area.min;
    corners[1] = (point){area.max.x, area.min.y};
    corners[2] = area.max;
    corners[3] = (point){area.min.x, area.max.y};
}

/* Holds nothing, and adds nothing when it is joined to another. */
static inline rect no_rect(void)
{
    return (rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline rect padded(rect area, double margin)
{
    return (rect){along(area.min, (point){1, 1}, -margin), along(area.max, (point){1, 1}, margin)};
}

static inline rect square_around(point center, double reach)
{
    return padded((rect){center, center}, reach);
}

/* The least rectangle that holds both. */
static inline rect joined(rect first, rect second)
{
    return (rect){{fmin(first.min.x, second.min.x), fmin(first.min.y, second.min.y)},
                  {fmax(first.max.x, second.max.x), fmax(first.max.y, second.max.y)}};
}

/* Its width or height is negative if the two do not meet. */
static inline rect common_part(rect first, rect second)
{
    return (rect){{fmax(first.min.x, second.min.x), fmax(first.min.y, second.min.y)},
                  {fmin(first.max.x, second.max.x), fmin(first.max.y, second.max.y)}};
}

static inline bool touches(rect first, rect second)
{
    return first.max.x >= second.min.x && first.min.x <= second.max.x && first.max.y >= second.min.y &&
           first.min.y <= second.max.y;
}

static inline bool contains(rect area, point place)
{
    return touches(area, (rect){place, place});
}

/* The place in `area` that is nearest to `place`. */
static inline point kept_in(rect area, point place)
{
    return (point){within(place.x, area.min.x, area.max.x), within(place.y, area.min.y, area.max.y)};
}

#endif
