#include "draw/cushions.h"

#include "games/base/wall_shape.h"

#include <stdlib.h>

#define CUSHION_COUNT 8 /* each side in two halves */
#define MOST_CORNERS 160
#define SHADOW_LAYERS 4

#define HULL_GRID 1e-4 /* of a cushion's width */

typedef struct cushion {
    point corners[MOST_CORNERS];
    size_t count;
} cushion;

static const point OUTWARDS[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* How far a place is beyond the nose on one side. */
static double depth_in(rect area, point place, size_t side)
{
    point step = towards(middle_of(area), place);
    return dot(step, OUTWARDS[side]) - (side % 2 ? width_of(area) : height_of(area)) / 2;
}

static size_t side_of(rect area, point place)
{
    size_t deepest = 0;
    for (size_t side = 1; side < 4; side++) {
        deepest = depth_in(area, place, side) > depth_in(area, place, deepest) ? side : deepest;
    }
    return deepest;
}

static int compare_points(const void *first, const void *second)
{
    const point *one = first;
    const point *other = second;
    return one->x != other->x ? (one->x > other->x) - (one->x < other->x) : (one->y > other->y) - (one->y < other->y);
}

/* Keeps the corners of the convex hull, in order, by Andrew's monotone chain. They are first put on a grid, since
 * rounding would else shuffle those that lie in a line. */
static void keep_convex_hull(cushion *shape, double grid)
{
    point hull[2 * MOST_CORNERS];
    size_t count = 0;
    for (point *corner = shape->corners; corner < shape->corners + shape->count; corner++) {
        *corner = (point){round(corner->x / grid), round(corner->y / grid)};
    }
    qsort(shape->corners, shape->count, sizeof(point), compare_points);
    for (int pass = 0; pass < 2 && shape->count > 2; pass++) {
        size_t start = count;
        for (size_t i = 0; i < shape->count; i++) {
            point next = shape->corners[pass ? shape->count - 1 - i : i];
            while (count >= start + 2 &&
                   dot(across(towards(hull[count - 2], hull[count - 1])), towards(hull[count - 1], next)) <= 0) {
                count--;
            }
            hull[count++] = next;
        }
        count--;
    }
    for (shape->count = 0; shape->count < count && shape->count < MOST_CORNERS; shape->count++) {
        shape->corners[shape->count] = times(hull[shape->count], grid);
    }
}

/* Adds the part of an edge that is over the bed, and its foot against the wood. */
static void add_edge(cushion all[CUSHION_COUNT], const table_plan *plan, point from, point to)
{
    if (!clip_segment(plan->bed, &from, &to)) {
        return;
    }
    point middle = between(from, to, 0.5);
    size_t side = side_of(plan->play, middle);
    cushion *shape = &all[side + (side % 2 && middle.y > middle_of(plan->play).y ? 4 : 0)];
    for (int end = 0; end < 2 && shape->count + 2 <= MOST_CORNERS; end++) {
        point place = end ? to : from;
        shape->corners[shape->count++] = place;
        shape->corners[shape->count++] = along(place, OUTWARDS[side], -depth_in(plan->bed, place, side));
    }
}

/* Collects the corners of each cushion from the world's walls. True if the table has pockets. */
static bool gather(cushion all[CUSHION_COUNT], const table_plan *plan, const carom_world *world, const sample *now)
{
    bool has_pockets = false;
    for (size_t i = 0; i < now->walls.count; i++) {
        carom_wall_def wall;
        point trace[MOST_TRACE_POINTS];
        carom_get_wall(world, now->walls.items[i], &wall);
        has_pockets |= wall.pocket;
        size_t count = is_cushion(plan, &wall) ? trace_wall(&wall, trace) : 0;
        for (size_t j = 1; j < count; j++) {
            add_edge(all, plan, trace[j - 1], trace[j]);
        }
    }
    return has_pockets;
}

/* With no pockets, the cushions meet in mitres. */
static void mitre(cushion all[CUSHION_COUNT], const table_plan *plan)
{
    point inner[4];
    point outer[4];
    corners_of(plan->play, inner);
    corners_of(plan->bed, outer);
    for (size_t side = 0; side < 4; side++) {
        all[side] = (cushion){{inner[side], inner[(side + 1) % 4], outer[(side + 1) % 4], outer[side]}, 4};
        all[side + 4].count = 0;
    }
}

void draw_cushions(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                   const sample *now, color cloth)
{
    cushion *all = calloc(CUSHION_COUNT, sizeof *all);
    if (!all) {
        list->incomplete = true;
        return;
    }
    if (!gather(all, plan, world, now)) {
        mitre(all, plan);
    }
    double width = plan->layout.cushion_width;
    for (cushion *shape = all; shape < all + CUSHION_COUNT; shape++) {
        keep_convex_hull(shape, HULL_GRID * width);
        for (size_t i = 0; i < shape->count; i++) {
            shape->corners[i] = to_screen(view, shape->corners[i]);
        }
        if (shape->count > 0 && shape->count < MOST_CORNERS) {
            shape->corners[shape->count] = shape->corners[0];
            for (int layer = 1; layer <= SHADOW_LAYERS; layer++) {
                draw_line(list, shape->corners, shape->count + 1, 0.14 * layer * width * view->scale,
                          faded(COLOR_BLACK, 0.1));
            }
        }
    }
    for (size_t i = 0; i < CUSHION_COUNT; i++) {
        /* Those that face the lamp, at the top left, are lighter. */
        point facing = direction_of(step_to_screen(view, OUTWARDS[i % 4]));
        draw_polygon(list, all[i].corners, all[i].count,
                     mixed(cloth, COLOR_BLACK, 0.14 - 0.05 * facing.x - 0.08 * facing.y));
        if (all[i].count > 0 && all[i].count < MOST_CORNERS) {
            draw_line(list, all[i].corners, all[i].count + 1, 1, faded(mixed(cloth, COLOR_WHITE, 0.25), 0.55));
        }
    }
    free(all);
}
