#include "draw/list.h"

#include <stdlib.h>
#include <string.h>

/* Cairo's coordinates overflow at eight million pixels. A circle this large is straight to within a point on screen. */
#define LARGEST_RADIUS 5e5
#define FEWEST_CORNER_STEPS 6
#define MOST_CORNER_STEPS 24

void list_begin(draw_list *list, double width, double height, color background)
{
    list->canvas = list->clip = rect_at(0, 0, width, height);
    list->background = background;
    list->items.count = list->points.count = list->balls.count = list->letters.count = 0;
    list->incomplete = false;
}

void list_free(draw_list *list)
{
    free(list->items.items);
    free(list->points.items);
    free(list->balls.items);
    free(list->letters.items);
    *list = (draw_list){0};
}

void list_add(draw_list *list, draw_item item)
{
    list->incomplete |= !APPEND(list->items, item);
}

static void add_points(draw_list *list, draw_item item, const point *points, size_t count)
{
    if (!MAKE_ROOM(list->points, count)) {
        list->incomplete = true;
        return;
    }
    item.first = list->points.count;
    item.count = count;
    for (size_t i = 0; i < count; i++) {
        list->points.items[list->points.count++] = points[i];
    }
    list_add(list, item);
}

void draw_clip(draw_list *list, rect area)
{
    list->clip = common_part(area, list->canvas);
    if (width_of(list->clip) < 0 || height_of(list->clip) < 0) {
        list->clip = rect_at(0, 0, 0, 0);
    }
    list_add(list, (draw_item){.kind = ITEM_CLIP, .clip = list->clip});
}

/* Replaces a huge circle with one of LARGEST_RADIUS, which touches it at its nearest point to the screen. */
static void shrink_circle(const draw_list *list, draw_item *item)
{
    point outwards = direction_of(towards(item->circle.center, middle_of(list->clip)));
    double inside = item->circle.radius - distance(item->circle.center, middle_of(list->clip));
    double stretch = item->circle.radius / LARGEST_RADIUS;
    if (item->circle.sweep < FULL_TURN) {
        double nearest = atan2(outwards.y, outwards.x);
        double middle = remainder(item->circle.start + item->circle.sweep / 2 - nearest, FULL_TURN);
        double start = within((middle - item->circle.sweep / 2) * stretch, -1, 1);
        item->circle.sweep = within((middle + item->circle.sweep / 2) * stretch, -1, 1) - start;
        item->circle.start = nearest + start;
    }
    item->circle.center = along(middle_of(list->clip), outwards, fmin(inside - LARGEST_RADIUS, 0));
    item->circle.radius = LARGEST_RADIUS;
}

static void add_circle(draw_list *list, draw_item item)
{
    item.width = fmin(item.width, LARGEST_RADIUS);
    if (item.circle.radius > LARGEST_RADIUS) {
        shrink_circle(list, &item);
    }
    if (touches(list->clip, square_around(item.circle.center, item.circle.radius + item.width / 2 + 1))) {
        list_add(list, item);
    }
}

void draw_disc(draw_list *list, point center, double radius, color paint)
{
    add_circle(list, (draw_item){.kind = ITEM_DISC, .paint = paint, .circle = {center, radius, 0, FULL_TURN}});
}

void draw_glow(draw_list *list, point center, double radius, color paint)
{
    add_circle(list, (draw_item){.kind = ITEM_GLOW, .paint = paint, .circle = {center, radius, 0, FULL_TURN}});
}

void draw_arc(draw_list *list, point center, double radius, double start, double sweep, double width, color paint)
{
    add_circle(list,
               (draw_item){.kind = ITEM_ARC, .paint = paint, .width = width, .circle = {center, radius, start, sweep}});
}

/* Cuts off the part of a segment where dot(point, side) is above `limit`; false if that is all of it. `side` is a unit
 * step along x or y. */
static bool clip_to_side(point *from, point *to, point side, double limit)
{
    double from_past = dot(*from, side) - limit;
    double to_past = dot(*to, side) - limit;
    if (from_past <= 0 && to_past <= 0) {
        return true;
    }
    if (!(from_past <= 0 || to_past <= 0)) {
        return false;
    }
    point crossing = between(*from, *to, from_past / (from_past - to_past));
    /* With far ends that loses precision, so the one coordinate that is known exactly is set. */
    crossing = side.x != 0 ? (point){limit * side.x, crossing.y} : (point){crossing.x, limit * side.y};
    *(from_past <= 0 ? to : from) = crossing;
    return true;
}

bool clip_segment(rect area, point *from, point *to)
{
    return clip_to_side(from, to, (point){1, 0}, area.max.x) && clip_to_side(from, to, (point){-1, 0}, -area.min.x) &&
           clip_to_side(from, to, (point){0, 1}, area.max.y) && clip_to_side(from, to, (point){0, -1}, -area.min.y) &&
           contains(padded(area, 1), *from) && contains(padded(area, 1), *to);
}

void draw_line(draw_list *list, const point *points, size_t count, double width, color paint)
{
    draw_item item = {.kind = ITEM_LINE, .paint = paint, .width = fmin(width, LARGEST_RADIUS)};
    rect area = padded(list->clip, item.width / 2 + 2);
    bool continuing = false;
    for (size_t i = 1; i < count && !list->incomplete; i++) {
        point ends[2] = {points[i - 1], points[i]};
        if (!clip_segment(area, &ends[0], &ends[1])) {
            continuing = false;
            continue;
        }
        if (!continuing) {
            add_points(list, item, ends, 2);
        } else if (APPEND(list->points, ends[1])) {
            LAST(list->items).count++;
        } else {
            list->incomplete = true;
        }
        continuing = contains(area, points[i]);
    }
}

void draw_segment(draw_list *list, point from, point to, double width, color paint)
{
    draw_line(list, (point[]){from, to}, 2, width, paint);
}

/* True if some of the shape may be seen, and none of it is far away. */
static bool is_near(const draw_list *list, const point *points, size_t count, double width)
{
    rect extent = no_rect();
    for (size_t i = 0; i < count; i++) {
        if (!contains(padded(list->clip, LARGEST_RADIUS - width), points[i])) {
            return false;
        }
        extent = joined(extent, square_around(points[i], width));
    }
    return touches(list->clip, extent);
}

void draw_polygon(draw_list *list, const point *points, size_t count, color paint)
{
    if (count >= 3 && is_near(list, points, count, 0)) {
        add_points(list, (draw_item){.kind = ITEM_POLYGON, .paint = paint}, points, count);
    }
}

/* Replaces the list's points from `first` on, a polygon, with its part where dot(point, side) is at most `limit`. */
static void cut_polygon(draw_list *list, size_t first, point side, double limit)
{
    size_t count = list->points.count - first;
    if (!MAKE_ROOM(list->points, 2 * count)) {
        list->incomplete = true;
        return;
    }
    point *corners = list->points.items + first;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        point from = corners[i];
        point to = corners[(i + 1) % count];
        bool leaves = dot(to, side) > limit;
        if (clip_to_side(&from, &to, side, limit)) {
            corners[count + kept++] = from;
            corners[count + kept] = to;
            kept += leaves;
        }
    }
    memmove(corners, corners + count, kept * sizeof *corners);
    list->points.count = first + kept;
}

void draw_area(draw_list *list, const point *points, size_t count, color paint)
{
    size_t first = list->points.count;
    for (size_t i = 0; i < count; i++) {
        list->incomplete |= !APPEND(list->points, points[i]);
    }
    rect area = padded(list->clip, 2);
    cut_polygon(list, first, (point){1, 0}, area.max.x);
    cut_polygon(list, first, (point){-1, 0}, -area.min.x);
    cut_polygon(list, first, (point){0, 1}, area.max.y);
    cut_polygon(list, first, (point){0, -1}, -area.min.y);
    count = list->points.count - first;
    if (count >= 3 && is_near(list, list->points.items + first, count, 0)) {
        list_add(list, (draw_item){
                           .kind = ITEM_POLYGON, .paint = paint, .first = first, .count = count, .is_intricate = true});
    } else {
        list->points.count = first;
    }
}

void draw_box(draw_list *list, rect area, double corner_radius, color paint)
{
    area = common_part(area, padded(list->canvas, corner_radius + 2));
    if (!(width_of(area) > 0 && height_of(area) > 0)) {
        return;
    }
    double radius = fmin(corner_radius, fmin(width_of(area), height_of(area)) / 2);
    rect inner = padded(area, -radius);
    point centers[] = {inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}};
    int steps = (int)within(2 * sqrt(radius), FEWEST_CORNER_STEPS, MOST_CORNER_STEPS);
    point outline[4 * (MOST_CORNER_STEPS + 1)];
    size_t count = 0;
    for (int corner = 0; corner < 4; corner++) {
        for (int step = 0; step <= (radius > 0 ? steps : 0); step++) {
            double angle = (corner + (double)step / steps) * HALF_TURN / 2;
            outline[count++] = along(centers[corner], heading(angle), radius);
        }
    }
    draw_polygon(list, outline, count, paint);
}

void draw_streak(draw_list *list, const point *points, size_t count, double width, taper ends, color paint)
{
    if (count >= 2 && is_near(list, points, count, width)) {
        add_points(list, (draw_item){.kind = ITEM_STREAK, .paint = paint, .width = width, .taper = ends}, points,
                   count);
    }
}

double streak_edges(const draw_list *list, const draw_item *streak, size_t index, point *left, point *right)
{
    const point *points = list->points.items + streak->first;
    size_t last = streak->count - 1;
    point chord = towards(points[0], points[last]);
    double share = within(dot(towards(points[0], points[index]), chord) / fmax(dot(chord, chord), 1e-12), 0, 1);
    double width = streak->width * (streak->taper.width[0] * (1 - share) + streak->taper.width[1] * share);
    point side = across(direction_of(towards(points[index - (index > 0)], points[index + (index < last)])));
    *left = along(points[index], side, width / 2);
    *right = along(points[index], side, -width / 2);
    return share;
}

point streak_corner(const draw_list *list, const draw_item *streak, size_t corner)
{
    point left;
    point right;
    bool outward = corner < streak->count;
    streak_edges(list, streak, outward ? corner : 2 * streak->count - 1 - corner, &left, &right);
    return outward ? left : right;
}

void draw_ball(draw_list *list, point center, double radius, drawn_ball look)
{
    if (!touches(list->clip, square_around(center, radius + 1))) {
        return;
    }
    if (radius > LARGEST_RADIUS) {
        draw_disc(list, center, radius, look.paint);
        return;
    }
    if (list->items.count == 0 || LAST(list->items).kind != ITEM_BALLS) {
        list_add(list, (draw_item){.kind = ITEM_BALLS, .first = list->balls.count});
    }
    look.x = (float)center.x;
    look.y = (float)center.y;
    look.radius = (float)radius;
    if (!list->incomplete && APPEND(list->balls, look)) {
        LAST(list->items).count++;
    } else {
        list->incomplete = true;
    }
}
