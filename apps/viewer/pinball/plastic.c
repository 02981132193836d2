#include "viewer/pinball/plastic.h"

#include "draw/parts.h"
#include "draw/walls.h"

#include <string.h>

#define MOST_CORNERS 64
#define HATCH_SPACING 0.8 /* ball radii */
#define MOST_HATCHES 200

bool is_plastic(const carom_wall_def *wall)
{
    return wall->shape == CAROM_WALL_CHAIN && wall->closed && wall->color && wall->point_count <= MOST_CORNERS;
}

/* Twice that of the triangle. Its sign tells which way round the corners go. */
static double signed_area(point first, point second, point third)
{
    return dot(across(towards(first, second)), towards(first, third));
}

/* True if the corner sticks out, and its triangle holds no other. `sense` has the sign of the outline's area. */
static bool is_ear(const point *corners, size_t count, size_t index, double sense)
{
    point before = corners[(index + count - 1) % count];
    point tip = corners[index];
    point after = corners[(index + 1) % count];
    bool is_clear = sense * signed_area(before, tip, after) >= 0;
    for (size_t i = 2; i + 1 < count && is_clear; i++) {
        point other = corners[(index + i) % count];
        is_clear = sense * signed_area(before, tip, other) < 0 || sense * signed_area(tip, after, other) < 0 ||
                   sense * signed_area(after, before, other) < 0;
    }
    return is_clear;
}

/* The draw list fills only convex shapes, so this cuts the outline into triangles, by ear clipping. A line along each
 * cut hides the seam. */
static void fill_outline(draw_list *list, const point *outline, size_t count, color paint)
{
    point corners[MOST_CORNERS];
    memcpy(corners, outline, count * sizeof *corners);
    double sense = 0;
    for (size_t i = 2; i < count; i++) {
        sense += signed_area(corners[0], corners[i - 1], corners[i]);
    }
    for (size_t i = 0; count >= 3 && i < count;) {
        if (!is_ear(corners, count, i, sense)) {
            i++;
            continue;
        }
        point ear[] = {corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]};
        draw_polygon(list, ear, COUNT_OF(ear), paint);
        draw_segment(list, ear[0], ear[2], 2, paint);
        memmove(corners + i, corners + i + 1, (--count - i) * sizeof *corners);
        i = 0;
    }
}

/* Draws the stretches of a straight line that are inside the outline. The line is where dot(point, normal) is `level`.
 */
static void draw_hatch(draw_list *list, const point *outline, size_t count, point normal, double level, double width,
                       color paint)
{
    double crossings[MOST_CORNERS];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        double from = dot(outline[i], normal) - level;
        double to = dot(outline[i + 1], normal) - level;
        if ((from < 0) != (to < 0)) {
            double crossing = dot(between(outline[i], outline[i + 1], from / (from - to)), across(normal));
            size_t place = found++;
            for (; place > 0 && crossings[place - 1] > crossing; place--) {
                crossings[place] = crossings[place - 1];
            }
            crossings[place] = crossing;
        }
    }
    for (size_t i = 0; i + 1 < found; i += 2) {
        draw_segment(list, along(times(normal, level), across(normal), crossings[i]),
                     along(times(normal, level), across(normal), crossings[i + 1]), width, paint);
    }
}

void draw_plastic(draw_list *list, const camera *view, const carom_wall_def *wall, double ball_radius, double light)
{
    point outline[MOST_CORNERS + 1];
    size_t count = wall->point_count;
    double unit = ball_radius * view->scale;
    memcpy(outline, wall->points, count * sizeof *outline);
    carom_pose_points(wall, outline, count);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        outline[i] = to_screen(view, outline[i]);
        low = fmin(low, outline[i].y);
        high = fmax(high, outline[i].y);
    }
    outline[count] = outline[0];
    color sheet = mixed(wall->color, 0xff0c0820, 0.68 - 0.4 * light);
    fill_wall(list, view, wall, 0.3 * unit, faded(wall->color, 0.18 + 0.4 * light));
    fill_wall(list, view, wall, 0, wall->color);
    fill_outline(list, outline, count, sheet);
    /* Stripes that grow brighter towards the top, as the light of a lamp does. */
    int hatches = (int)within((high - low) / (HATCH_SPACING * unit), 1, MOST_HATCHES);
    for (int i = 1; i < hatches; i++) {
        double share = (double)i / hatches;
        draw_hatch(list, outline, count, (point){0, 1}, low + share * (high - low), (0.3 - 0.2 * share) * unit,
                   mixed(sheet, wall->color, 0.5 - 0.35 * share));
    }
    draw_line(list, outline, count + 1, 0.24 * unit, wall->color);
    draw_line(list, outline, count + 1, 0.08 * unit, mixed(wall->color, COLOR_WHITE, 0.7));
}
