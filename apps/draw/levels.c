#include "draw/levels.h"

#include "draw/floors.h"
#include "draw/height.h"
#include "draw/ramps.h"
#include "draw/zones.h"

#include <stdlib.h>

#define USUAL_BALL_RADIUS 0.0135 /* where there is no ball to tell */
#define OVERHEAD_HEIGHT 1.5      /* ball radii over its level, of what balls pass under */

/* At one height they are painted in this order. */
typedef enum sheet_kind {
    SHEET_LEVEL,
    SHEET_SLICE,
    SHEET_BALL,
    SHEET_OVERHEAD,
} sheet_kind;

/* One thing to paint. A ball counts as being at the height of its centre, so it is over the slope that it rolls on. */
typedef struct sheet {
    double height;
    sheet_kind kind;
    size_t first, count; /* a ramp and its slice; a run of `ids`; a ball */
} sheet;

typedef struct placed_wall {
    double elevation;
    carom_wall_id id;
} placed_wall;

typedef struct stack {
    draw_list *list;
    const camera *view;
    const painter *artist;
    const carom_world *world;
    double ball_radius;
    VECTOR(placed_wall) walls;
    VECTOR(carom_wall_id) ids; /* of those, in the order of their elevations */
    VECTOR(ramp_figure) ramps;
    VECTOR(sheet) sheets;
} stack;

static int compare(double first, double second)
{
    return (first > second) - (first < second);
}

static int lowest_wall_first(const void *first, const void *second)
{
    const placed_wall *one = first;
    const placed_wall *other = second;
    return one->elevation != other->elevation ? compare(one->elevation, other->elevation)
                                              : (one->id > other->id) - (one->id < other->id);
}

static int lowest_sheet_first(const void *first, const void *second)
{
    const sheet *one = first;
    const sheet *other = second;
    return one->height != other->height ? compare(one->height, other->height)
           : one->kind != other->kind   ? compare(one->kind, other->kind)
           : one->first != other->first ? compare((double)one->first, (double)other->first)
                                        : compare((double)one->count, (double)other->count);
}

static bool add_ramp(stack *all, carom_wall_id id)
{
    if (!APPEND(all->ramps, (ramp_figure){0}) ||
        !begin_ramp_figure(&LAST(all->ramps), all->view, all->world, id, all->ball_radius)) {
        return false;
    }
    const ramp_figure *ramp = &LAST(all->ramps);
    draw_ramp_shadow(all->list, ramp);
    bool has_room = true;
    for (size_t i = 0; i < ramp->slices.count && has_room; i++) {
        has_room = APPEND(all->sheets, (sheet){ramp->slices.items[i].height, SHEET_SLICE, all->ramps.count - 1, i});
    }
    return has_room;
}

/* Each of these also draws the shadows of what it adds. */
static bool add_walls(stack *all, const carom_wall_id *ids, size_t count)
{
    bool has_room = true;
    for (size_t i = 0; i < count && has_room; i++) {
        carom_wall_def wall;
        if (carom_get_wall(all->world, ids[i], &wall) != CAROM_OK) {
            continue;
        }
        if (wall.zone && wall.zone->floor && is_raised(&wall)) {
            draw_floor_shadow(all->list, all->view, &wall);
        }
        has_room = wall.ramp ? add_ramp(all, ids[i]) : APPEND(all->walls, (placed_wall){wall.elevation, ids[i]});
    }
    return has_room;
}

static bool add_balls(stack *all)
{
    const sample *now = &all->artist->now;
    double scale = all->view->scale;
    bool has_room = true;
    for (size_t i = 0; i < now->count && has_room; i++) {
        double height = now->balls.heights[i];
        double radius = now->balls.radii[i];
        if (height > 0) {
            point place = shadow_of(to_screen(all->view, now->balls.positions[i]), (height + radius / 2) * scale);
            draw_glow(all->list, place, 1.9 * radius * scale, faded(COLOR_BLACK, 0.8 * fmin(height / radius, 1)));
        }
        has_room = APPEND(all->sheets, (sheet){height + radius, SHEET_BALL, i, 1});
    }
    return has_room;
}

static bool add_levels(stack *all)
{
    const placed_wall *walls = all->walls.items;
    if (walls) {
        qsort(all->walls.items, all->walls.count, sizeof *walls, lowest_wall_first);
    }
    bool has_room = true;
    for (size_t i = 0, first = 0; walls && i < all->walls.count && has_room; i++) {
        double elevation = walls[i].elevation;
        has_room = APPEND(all->ids, walls[i].id);
        if (has_room && (i + 1 == all->walls.count || walls[i + 1].elevation != elevation)) {
            sheet overhead = {elevation + OVERHEAD_HEIGHT * all->ball_radius, SHEET_OVERHEAD, first, i + 1 - first};
            has_room = APPEND(all->sheets, overhead) &&
                       (elevation == 0 || APPEND(all->sheets, (sheet){elevation, SHEET_LEVEL, first, overhead.count}));
            first = i + 1;
        }
    }
    return has_room;
}

static void draw_sheet(const stack *all, const sheet *next, const level_style *looks)
{
    const carom_ball_arrays *balls = &all->artist->now.balls;
    if (next->kind == SHEET_SLICE) {
        draw_ramp_slice(all->list, &all->ramps.items[next->first], next->count);
    } else if (next->kind == SHEET_BALL) {
        looks->draw_ball(all->list, all->view, looks->context, next->first,
                         raised_swell(balls->heights[next->first], balls->radii[next->first]));
    } else {
        const carom_wall_id *ids = all->ids.items + next->first;
        if (next->kind == SHEET_LEVEL) {
            draw_floors(all->list, all->view, all->world, ids, next->count, all->ball_radius);
            draw_raised_zones(all->list, all->view, all->artist, all->world, ids, next->count);
        }
        looks->draw_walls(all->list, all->view, looks->context, ids, next->count, next->kind == SHEET_OVERHEAD);
    }
}

void draw_levels(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                 const level_style *looks)
{
    const sample *now = &artist->now;
    stack all = {list, view, artist, world, .ball_radius = now->count > 0 ? now->mean_radius : USUAL_BALL_RADIUS};
    bool has_room = add_walls(&all, now->walls.items, now->walls.count) &&
                    add_walls(&all, now->zones.items, now->zones.count) && add_balls(&all) && add_levels(&all);
    list->incomplete |= !has_room;
    if (has_room && all.sheets.items) {
        qsort(all.sheets.items, all.sheets.count, sizeof *all.sheets.items, lowest_sheet_first);
        for (size_t i = 0; i < all.sheets.count; i++) {
            draw_sheet(&all, &all.sheets.items[i], looks);
        }
    }
    for (size_t i = 0; i < all.ramps.count; i++) {
        end_ramp_figure(&all.ramps.items[i]);
    }
    free(all.walls.items);
    free(all.ids.items);
    free(all.ramps.items);
    free(all.sheets.items);
}
