#include "draw/floors.h"

#include "draw/height.h"
#include "draw/parts.h"
#include "games/base/wall_shape.h"

#include <stdlib.h>

#define COLOR_GLASS 0xff8a6cffU
#define COLOR_UNDERSIDE 0xff0a0c1eU
#define CIRCLE_CORNERS 48
#define STUD_SPACING 1.5       /* ball radii */
#define MOST_STUD_TESTS 200000 /* of a stud against an edge: a larger or more intricate floor has none */

/* A polygon on the screen, whose first corner is repeated at its end. */
typedef VECTOR(point) loop;

/* It runs clockwise or anticlockwise as `sense` is 1 or -1. False if memory ran out. */
static bool trace_edge(loop *edge, const camera *view, const carom_wall_def *zone, int sense)
{
    size_t count = wall_is_round(zone) ? CIRCLE_CORNERS : zone->point_count;
    edge->count = 0;
    if (!MAKE_ROOM(*edge, count + 1) || !edge->items) {
        return false;
    }
    double twice_area = 0;
    for (size_t i = 0; i <= count; i++) {
        size_t corner = i < count ? i : 0;
        point *at = &edge->items[edge->count++];
        *at = to_screen(
            view, wall_is_round(zone)
                      ? along(wall_middle(zone), heading(FULL_TURN * (double)corner / CIRCLE_CORNERS), zone->radius)
                      : wall_point(zone, corner));
        twice_area += i > 0 ? dot(across(at[-1]), *at) : 0;
    }
    for (size_t i = 0; twice_area * sense < 0 && i < count - i; i++) {
        point kept = edge->items[i];
        edge->items[i] = edge->items[count - i];
        edge->items[count - i] = kept;
    }
    return true;
}

void draw_floor_shadow(draw_list *list, const camera *view, const carom_wall_def *floor)
{
    loop edge = {0};
    list->incomplete |= !trace_edge(&edge, view, floor, 1);
    for (size_t i = 0; i < edge.count; i++) {
        edge.items[i] = shadow_of(edge.items[i], floor->elevation * view->scale);
    }
    draw_area(list, edge.items, edge.count, faded(COLOR_BLACK, 0.45));
    free(edge.items);
}

static point nearest_on_edge(const loop *edge, point place)
{
    point nearest = edge->items[0];
    for (size_t i = 1; i < edge->count; i++) {
        point step = towards(edge->items[i - 1], edge->items[i]);
        double share = dot(step, step) > 0 ? dot(towards(edge->items[i - 1], place), step) / dot(step, step) : 0;
        point found = along(edge->items[i - 1], step, within(share, 0, 1));
        nearest = distance(found, place) < distance(nearest, place) ? found : nearest;
    }
    return nearest;
}

/* Brings the corners of a hole that are outside a floor in to its edge. False if all of them were. */
static bool keep_within(loop *hole, const loop *edge)
{
    bool is_any_inside = false;
    for (size_t i = 0; i < hole->count; i++) {
        bool is_inside = depth_in_polygon(edge->items, edge->count - 1, hole->items[i]) > 0;
        hole->items[i] = is_inside ? hole->items[i] : nearest_on_edge(edge, hole->items[i]);
        is_any_inside |= is_inside;
    }
    return is_any_inside;
}

/* Goes round a loop, and back to the sheet's first corner. The ways there and back cancel, as do loops of opposite
 * senses. */
static bool add_loop(loop *sheet, const loop *edge)
{
    bool has_room = true;
    for (size_t i = 0; i < edge->count && has_room; i++) {
        has_room = APPEND(*sheet, edge->items[i]);
    }
    point start = has_room && sheet->count > 0 ? sheet->items[0] : (point){0, 0};
    return has_room && APPEND(*sheet, start);
}

static void draw_rim(draw_list *list, const loop *edge, double unit, color paint)
{
    draw_line(list, edge->items, edge->count, 0.7 * unit, faded(paint, 0.2));
    draw_line(list, edge->items, edge->count, 0.26 * unit, mixed(paint, COLOR_UNDERSIDE, 0.45));
    draw_line(list, edge->items, edge->count, 0.12 * unit, mixed(paint, COLOR_WHITE, 0.55));
}

/* Staggered rows of bright points, which show where there is glass. */
static void draw_studs(draw_list *list, const loop *sheet, double unit, color paint)
{
    rect extent = no_rect();
    for (size_t i = 0; i < sheet->count; i++) {
        extent = joined(extent, square_around(sheet->items[i], 0));
    }
    double step = STUD_SPACING * unit;
    double columns = width_of(extent) / step;
    double rows = height_of(extent) / step;
    for (int row = 0; row < rows && (rows + 1) * (columns + 1) * (double)sheet->count < MOST_STUD_TESTS; row++) {
        for (int column = 0; column < columns; column++) {
            point place = along(extent.min, (point){column + (row % 2 ? 0.75 : 0.25), row + 0.5}, step);
            if (depth_in_polygon(sheet->items, sheet->count, place) > 0) {
                draw_disc(list, place, 0.07 * unit, paint);
            }
        }
    }
}

static void draw_floor(draw_list *list, const camera *view, const carom_world *world, const carom_wall_def *floor,
                       const carom_wall_id *ids, size_t count, double unit)
{
    loop edge = {0};
    loop hole = {0};
    loop sheet = {0};
    bool has_room = trace_edge(&edge, view, floor, 1) && add_loop(&sheet, &edge);
    for (size_t i = 0; i < count && has_room; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, ids[i], &wall) == CAROM_OK && wall.zone && wall.zone->hole) {
            has_room = trace_edge(&hole, view, &wall, -1) && (!keep_within(&hole, &edge) || add_loop(&sheet, &hole));
        }
    }
    color paint = floor->color ? floor->color : COLOR_GLASS;
    if (has_room) {
        draw_area(list, sheet.items, sheet.count, faded(mixed(paint, COLOR_UNDERSIDE, 0.5), 0.72));
        draw_studs(list, &sheet, unit, faded(mixed(paint, COLOR_WHITE, 0.4), 0.45));
        draw_rim(list, &edge, unit, paint);
    }
    list->incomplete |= !has_room;
    free(edge.items);
    free(hole.items);
    free(sheet.items);
}

void draw_floors(draw_list *list, const camera *view, const carom_world *world, const carom_wall_id *ids, size_t count,
                 double ball_radius)
{
    double unit = ball_radius * view->scale;
    loop edge = {0};
    carom_wall_def wall;
    for (size_t i = 0; i < count; i++) {
        if (carom_get_wall(world, ids[i], &wall) == CAROM_OK && wall.zone && wall.zone->floor) {
            draw_floor(list, view, world, &wall, ids, count, unit);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (carom_get_wall(world, ids[i], &wall) == CAROM_OK && wall.zone && wall.zone->hole) {
            list->incomplete |= !trace_edge(&edge, view, &wall, 1);
            draw_area(list, edge.items, edge.count, faded(COLOR_HOLE, 0.3));
            draw_rim(list, &edge, unit, wall.color ? wall.color : COLOR_STEEL);
        }
    }
    free(edge.items);
}
