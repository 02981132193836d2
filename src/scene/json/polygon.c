#include "scene/json/polygon.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    TRIES_PER_SIDE = 500 /* on average */
};

/* It runs from points[index] to the next point, and `from` is its left end. */
typedef struct side {
    carom_vec2 from, to;
    size_t index;
} side;

static int by_left_end(const void *first, const void *second)
{
    const side *a = first;
    const side *b = second;
    if (a->from.x != b->from.x) {
        return a->from.x < b->from.x ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

/* Twice the area of a triangle; positive if its corners go anticlockwise. */
static double turn(carom_vec2 a, carom_vec2 b, carom_vec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool straddles(const side *line, const side *other)
{
    return turn(line->from, line->to, other->from) * turn(line->from, line->to, other->to) < 0;
}

static bool share_heights(const side *a, const side *b)
{
    return fmin(a->from.y, a->to.y) <= fmax(b->from.y, b->to.y) && fmin(b->from.y, b->to.y) <= fmax(a->from.y, a->to.y);
}

/* The sides are sorted, so each need be tried only against those that begin before it ends. */
static carom_status check_crossings(const value *at, const side *sides, size_t count)
{
    uint64_t tries_left = (uint64_t)TRIES_PER_SIDE * count;
    for (const side *a = sides; a < sides + count; a++) {
        for (const side *b = a + 1; b < sides + count && b->from.x <= a->to.x && tries_left > 0; b++, tries_left--) {
            if (straddles(a, b) && straddles(b, a) && share_heights(a, b)) {
                return REFUSE(at,
                              "make a polygon that crosses itself, on the sides after points[%zu] and points[%zu]; "
                              "list the corners in their order round it",
                              a->index < b->index ? a->index : b->index, a->index < b->index ? b->index : a->index);
            }
        }
    }
    return CAROM_OK;
}

/* More than rounding gives to points on one line. */
static bool has_area(const carom_vec2 *points, size_t count)
{
    double area = 0;
    double rounding = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        double reach = fabs(points[i].x - points[0].x) + fabs(points[i].y - points[0].y) +
                       fabs(points[i + 1].x - points[0].x) + fabs(points[i + 1].y - points[0].y);
        area += turn(points[0], points[i], points[i + 1]);
        rounding += 4 * DBL_EPSILON * reach * (reach + fabs(points[0].x) + fabs(points[0].y));
    }
    return fabs(area) > rounding;
}

carom_status crs_check_polygon(const value *at, const carom_vec2 *points, size_t count)
{
    if (count < 3) {
        return REFUSE(at, "must hold three or more corners");
    }
    side *sides = calloc(count, sizeof *sides);
    CHECK(sides ? CAROM_OK : OUT_OF_MEMORY());
    for (size_t i = 0; i < count; i++) {
        carom_vec2 next = points[(i + 1) % count];
        sides[i] = points[i].x <= next.x ? (side){points[i], next, i} : (side){next, points[i], i};
    }
    qsort(sides, count, sizeof *sides, by_left_end);
    carom_status status = check_crossings(at, sides, count);
    free(sides);
    CHECK(status);
    return has_area(points, count) ? CAROM_OK : REFUSE(at, "make a polygon that has no area");
}
