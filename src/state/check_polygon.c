/* Whether a list of points outlines an area. Sides may touch. */
#include "state/check.h"

/* Twice the area of a triangle; positive if its corners go anticlockwise. */
static double turn(vec2 a, vec2 b, vec2 c)
{
    return vec2_cross(vec2_sub(b, a), vec2_sub(c, a));
}

/* Whether the ends of a side are on either hand of a line, by more than rounding. */
static bool straddles(vec2 from, vec2 to, vec2 first, vec2 second)
{
    double rounding = POSITION_ROUNDING * vec2_taxicab(vec2_sub(to, from)) *
                      (vec2_taxicab(from) + vec2_taxicab(first) + vec2_taxicab(second));
    double turns[] = {turn(from, to, first), turn(from, to, second)};
    return lesser(turns[0], turns[1]) < -rounding && greater(turns[0], turns[1]) > rounding;
}

static bool has_area(const vec2 *points, size_t count)
{
    double area = 0;
    double rounding = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        double reach = vec2_taxicab(vec2_sub(points[i], points[0])) + vec2_taxicab(vec2_sub(points[i + 1], points[0]));
        area += turn(points[0], points[i], points[i + 1]);
        rounding += ROUNDINGS(4) * reach * (reach + vec2_taxicab(points[0]));
    }
    return fabs(area) > rounding;
}

carom_status crm_check_polygon(const vec2 *points, size_t count)
{
    size_t reach = MOST_SIDE_PAIRS / count;
    for (size_t i = 0; i < count; i++) {
        vec2 from = points[i];
        vec2 to = points[(i + 1) % count];
        for (size_t j = i + 2; j < count && j - i <= reach; j++) {
            vec2 next = points[j + 1 < count ? j + 1 : 0];
            if (straddles(from, to, points[j], next) && straddles(points[j], next, from, to)) {
                return crm_fail(CAROM_INVALID,
                                "points make a polygon that crosses itself, on the sides after points[%zu] and "
                                "points[%zu]; list the corners in their order round it",
                                i, j);
            }
        }
    }
    return has_area(points, count) ? CAROM_OK : crm_fail(CAROM_INVALID, "points make a polygon that has no area");
}
