#include "viewer/sdl/mesh.h"

#include <stdlib.h>
#include <string.h>

#define FLATNESS 0.08   /* pixels by which a chord may miss its arc */
#define SHARP_TURN 0.85 /* the cosine of a turn that gets a round joint, and not a mitre */

void mesh_free(mesh *shapes)
{
    free(shapes->vertices.items);
    free(shapes->indices.items);
    free(shapes->outline.items);
    *shapes = (mesh){0};
}

static bool make_room(mesh *shapes, size_t vertices, size_t triangles)
{
    return MAKE_ROOM(shapes->vertices, vertices) && MAKE_ROOM(shapes->indices, 3 * triangles);
}

static int add_vertex(mesh *shapes, point place, color paint, point texel)
{
    SDL_Color tint = {channel_of(paint, RED), channel_of(paint, GREEN), channel_of(paint, BLUE),
                      channel_of(paint, ALPHA)};
    shapes->vertices.items[shapes->vertices.count] =
        (SDL_Vertex){{(float)place.x, (float)place.y}, tint, {(float)texel.x, (float)texel.y}};
    return (int)shapes->vertices.count++;
}

static void add_triangle(mesh *shapes, int first, int second, int third)
{
    int *next = shapes->indices.items + shapes->indices.count;
    next[0] = first;
    next[1] = second;
    next[2] = third;
    shapes->indices.count += 3;
}

/* Fills the band between two rows of two vertices, each given by its first. */
static void add_band(mesh *shapes, int row, int next_row)
{
    add_triangle(shapes, row, row + 1, next_row + 1);
    add_triangle(shapes, row, next_row + 1, next_row);
}

static color clear(color paint)
{
    return paint & ~COLOR_BLACK;
}

void mesh_sprite(mesh *shapes, point center, point half_side, rect image, color tint)
{
    if (!make_room(shapes, 4, 2)) {
        return;
    }
    point top = along(center, across(half_side), -1);
    point bottom = along(center, across(half_side), 1);
    int first = add_vertex(shapes, along(top, half_side, -1), tint, image.min);
    add_vertex(shapes, along(top, half_side, 1), tint, (point){image.max.x, image.min.y});
    add_vertex(shapes, along(bottom, half_side, -1), tint, (point){image.min.x, image.max.y});
    add_vertex(shapes, along(bottom, half_side, 1), tint, image.max);
    add_band(shapes, first, first + 2);
}

/* The step from a corner to where the edges meet if each moves out by one. */
static point mitre(point before, point corner, point after)
{
    point normal_in = across(direction_of(towards(before, corner)));
    point normal_out = across(direction_of(towards(corner, after)));
    return times(along(normal_in, normal_out, 1), 1 / fmax(1 + dot(normal_in, normal_out), 0.25));
}

/* Fills the outline of a polygon. A texture's coordinates are `image_origin` plus `image_scale` times the place. */
static void fill_outline(mesh *shapes, color paint, point image_origin, point image_scale)
{
    const point *corners = shapes->outline.items;
    int count = (int)shapes->outline.count;
    if (count < 3 || !make_room(shapes, 2 * (size_t)count, 3 * (size_t)count)) {
        return;
    }
    double area = 0;
    for (int i = 2; i < count; i++) {
        area += dot(across(towards(corners[0], corners[i - 1])), towards(corners[0], corners[i]));
    }
    double perimeter = 0;
    for (int i = 0; i < count; i++) {
        perimeter += distance(corners[i], corners[(i + 1) % count]);
    }
    /* A sliver has no room for the inner half of its fringe, and is drawn fainter instead. */
    double solidity = fmin(1.1 * fabs(area) / perimeter, 1);
    paint = faded(paint, solidity);
    int first = (int)shapes->vertices.count;
    for (int i = 0; i < count; i++) {
        point inwards =
            times(mitre(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]), area > 0 ? 1 : -1);
        point texel = {image_origin.x + image_scale.x * corners[i].x, image_origin.y + image_scale.y * corners[i].y};
        add_vertex(shapes, along(corners[i], inwards, 0.5 * solidity), paint, texel);
        add_vertex(shapes, along(corners[i], inwards, 0.5 * solidity - 1), clear(paint), texel);
        add_band(shapes, first + 2 * i, first + 2 * ((i + 1) % count));
    }
    /* From side to side, which suits a curved band as well as a convex shape. */
    for (int low = 0, high = count - 1; high - low >= 2;) {
        bool is_low_next = low + high < count;
        add_triangle(shapes, first + 2 * low, first + 2 * (is_low_next ? low + 1 : high - 1), first + 2 * high);
        low += is_low_next;
        high -= !is_low_next;
    }
}

static void fill_plain(mesh *shapes, color paint)
{
    fill_outline(shapes, paint, (point){0, 0}, (point){0, 0});
}

static int by_y(const void *first, const void *second)
{
    double difference = ((const point *)first)->y - ((const point *)second)->y;
    return (difference > 0) - (difference < 0);
}

/* An edge that crosses a strip is kept as a point: its x at the strip's top, and its x at the bottom. */
static int by_middle(const void *first, const void *second)
{
    double difference = dot(towards(*(const point *)second, *(const point *)first), (point){1, 1});
    return (difference > 0) - (difference < 0);
}

/* Fills any outline, by level strips from each corner to the next lower. In a strip, its edges pair off. */
static void fill_by_strips(mesh *shapes, color paint)
{
    size_t count = shapes->outline.count;
    if (count < 3 || !MAKE_ROOM(shapes->outline, 2 * count)) {
        return;
    }
    const point *corners = shapes->outline.items;
    point *levels = memcpy(shapes->outline.items + count, corners, count * sizeof *corners);
    point *edges = levels + count;
    qsort(levels, count, sizeof *levels, by_y);
    for (size_t level = 1; level < count; level++) {
        double top = levels[level - 1].y;
        double bottom = levels[level].y;
        size_t crossing = 0;
        for (size_t i = 0; i < count && top < bottom; i++) {
            point from = corners[i];
            point step = towards(from, corners[(i + 1) % count]);
            if ((from.y <= top) != (corners[(i + 1) % count].y <= top)) {
                edges[crossing++] =
                    (point){from.x + step.x * (top - from.y) / step.y, from.x + step.x * (bottom - from.y) / step.y};
            }
        }
        qsort(edges, crossing, sizeof *edges, by_middle);
        for (size_t i = 0; i + 1 < crossing && make_room(shapes, 4, 2); i += 2) {
            int row = add_vertex(shapes, (point){edges[i].x, top}, paint, (point){0, 0});
            add_vertex(shapes, (point){edges[i + 1].x, top}, paint, (point){0, 0});
            add_vertex(shapes, (point){edges[i].y, bottom}, paint, (point){0, 0});
            add_vertex(shapes, (point){edges[i + 1].y, bottom}, paint, (point){0, 0});
            add_band(shapes, row, row + 2);
        }
    }
}

/* A point that repeats the last would have no direction. */
static void add_corner(mesh *shapes, point place)
{
    if (shapes->outline.count == 0 || distance(LAST(shapes->outline), place) > 0.01) {
        (void)APPEND(shapes->outline, place);
    }
}

static int steps_for(double radius, double sweep)
{
    return (int)ceil(within(sweep * sqrt(radius / (8 * FLATNESS)), 1 + 2 * sweep, 1e4));
}

static void trace_arc(mesh *shapes, point center, double radius, double start, double sweep, bool with_end)
{
    int steps = steps_for(radius, sweep);
    shapes->outline.count = 0;
    for (int step = 0; step < steps + with_end; step++) {
        add_corner(shapes, along(center, heading(start + sweep * step / steps), radius));
    }
}

void mesh_round_sprite(mesh *shapes, point center, double radius, rect image, color tint)
{
    point scale = {width_of(image) / (2 * radius), height_of(image) / (2 * radius)};
    trace_arc(shapes, center, radius, 0, FULL_TURN, false);
    fill_outline(shapes, tint, towards((point){scale.x * center.x, scale.y * center.y}, middle_of(image)), scale);
}

/* Four vertices across a line, from fringe to fringe, joined to the row before unless this is the first. A line thinner
 * than a pixel is drawn fainter instead. */
static void add_row(mesh *shapes, point place, point side, double width, color paint, bool joined_up)
{
    if (!make_room(shapes, 4, 6)) {
        return;
    }
    double solid = fmax(width - 1, 0) / 2;
    paint = width < 1 ? faded(paint, width) : paint;
    int row = add_vertex(shapes, along(place, side, -solid - 1), clear(paint), place);
    add_vertex(shapes, along(place, side, -solid), paint, place);
    add_vertex(shapes, along(place, side, solid), paint, place);
    add_vertex(shapes, along(place, side, solid + 1), clear(paint), place);
    for (int i = 0; i < 3 && joined_up && row >= 4; i++) {
        add_band(shapes, row - 4 + i, row + i);
    }
}

/* Half a disc, to round off the end of a line. */
static void add_cap(mesh *shapes, point place, point outwards, double width, color paint)
{
    double solid = fmax(width - 1, 0) / 2;
    int steps = steps_for(solid + 1, HALF_TURN);
    if (!make_room(shapes, 2 * (size_t)steps + 3, 3 * (size_t)steps)) {
        return;
    }
    paint = width < 1 ? faded(paint, width) : paint;
    int hub = add_vertex(shapes, place, paint, place);
    for (int step = 0; step <= steps; step++) {
        point turn = heading(HALF_TURN * step / steps);
        point spoke = along(times(across(outwards), turn.x), outwards, turn.y);
        int row = add_vertex(shapes, along(place, spoke, solid), paint, place);
        add_vertex(shapes, along(place, spoke, solid + 1), clear(paint), place);
        if (step > 0) {
            add_triangle(shapes, hub, row - 2, row);
            add_band(shapes, row - 2, row);
        }
    }
}

static void stroke_outline(mesh *shapes, double width, color paint)
{
    const point *corners = shapes->outline.items;
    size_t count = shapes->outline.count;
    bool is_loop = count > 2 && distance(corners[0], corners[count - 1]) < 0.01;
    for (size_t i = 0; i < count; i++) {
        point before = i > 0 ? corners[i - 1] : corners[is_loop ? count - 2 : 0];
        point after = i + 1 < count ? corners[i + 1] : corners[is_loop ? 1 : i];
        point in = direction_of(towards(before, corners[i]));
        point out = direction_of(towards(corners[i], after));
        if ((is_loop || (i > 0 && i + 1 < count)) && dot(in, out) > SHARP_TURN) {
            add_row(shapes, corners[i], mitre(before, corners[i], after), width, paint, i > 0);
            continue;
        }
        if (i > 0) {
            add_row(shapes, corners[i], across(in), width, paint, true);
        }
        add_cap(shapes, corners[i], i > 0 ? in : times(out, -1), width, paint);
        if (i + 1 < count) {
            add_row(shapes, corners[i], across(out), width, paint, false);
        }
    }
}

static void add_streak(mesh *shapes, const draw_list *list, const draw_item *item, double scale)
{
    for (size_t i = 0; i < item->count; i++) {
        point left;
        point right;
        double share = streak_edges(list, item, i, &left, &right);
        color paint = faded(item->paint, item->taper.opacity[0] * (1 - share) + item->taper.opacity[1] * share);
        add_row(shapes, times(between(left, right, 0.5), scale), direction_of(towards(left, right)),
                scale * distance(left, right), paint, i > 0);
    }
}

void mesh_item(mesh *shapes, const draw_list *list, const draw_item *item, double scale)
{
    if (item->kind == ITEM_STREAK) {
        add_streak(shapes, list, item, scale);
        return;
    }
    if (item->kind == ITEM_DISC || item->kind == ITEM_ARC) {
        trace_arc(shapes, times(item->circle.center, scale), scale * item->circle.radius, item->circle.start,
                  item->circle.sweep, item->kind == ITEM_ARC);
    } else {
        shapes->outline.count = 0;
        for (size_t i = 0; i < item->count; i++) {
            add_corner(shapes, times(list->points.items[item->first + i], scale));
        }
    }
    if (item->kind == ITEM_ARC || item->kind == ITEM_LINE) {
        stroke_outline(shapes, scale * item->width, item->paint);
        return;
    }
    if (shapes->outline.count > 1 && distance(shapes->outline.items[0], LAST(shapes->outline)) <= 0.01) {
        shapes->outline.count--;
    }
    (item->kind == ITEM_POLYGON && item->is_intricate ? fill_by_strips : fill_plain)(shapes, item->paint);
}
