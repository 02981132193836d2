#include "games/cue/table_plan.h"

#include "games/base/wall_shape.h"

#include <stdlib.h>

#define RAIL_WIDTH 2 /* in widths of the cushion: the wood on which the engine lets a ball land */

/* In radii of a preset's ball. */
#define WIDEST_RAIL 6.0
#define NOSE_TOLERANCE 1e-3 /* by which rounding may put a cushion inside the play area */

#define FRAME_SHARE 0.04 /* the frame's width over the longer side, on a table with no preset */

bool is_plain_wall(const carom_wall_def *wall)
{
    return !wall->sensor && !wall->one_way && wall->kick == 0 && wall->spin == 0 && length_of(wall->velocity) == 0 &&
           wall->part == CAROM_PART_NONE && !wall->zone && !wall->route && !wall->hinge && wall->surface_speed == 0;
}

bool is_cushion(const table_plan *plan, const carom_wall_def *wall)
{
    point trace[MOST_TRACE_POINTS];
    bool may_be = plan->preset != CAROM_TABLE_CUSTOM && is_plain_wall(wall) && !wall->pocket;
    size_t count = may_be ? trace_wall(wall, trace) : 0;
    rect inside = padded(plan->play, -NOSE_TOLERANCE * plan->layout.ball_radius);
    for (size_t i = 0; i < count; i++) {
        if (contains(inside, trace[i]) || !contains(plan->frame, trace[i]) ||
            (i > 0 && contains(inside, between(trace[i - 1], trace[i], 0.5)))) {
            return false;
        }
    }
    return count > 0;
}

/* Lays out a preset, with a frame that is wide enough for its pockets. False if the world has none of its cushions. */
static bool fit_rails(table_plan *plan, const carom_world *world)
{
    size_t count = carom_wall_count(world);
    carom_wall_id *ids = calloc(count + 1, sizeof *ids);
    bool has_cushions = false;
    double radius = plan->layout.ball_radius;
    plan->play = (rect){{0, 0}, plan->layout.play_area};
    plan->bed = padded(plan->play, plan->layout.cushion_width);
    double rail = RAIL_WIDTH * plan->layout.cushion_width;
    plan->frame = padded(plan->bed, rail);
    count = ids && carom_list_walls(world, ids, count, NULL) == CAROM_OK ? count : 0;
    for (size_t i = 0; i < count; i++) {
        carom_wall_def wall;
        carom_get_wall(world, ids[i], &wall);
        has_cushions = has_cushions || is_cushion(plan, &wall);
        if (wall.pocket && !wall.zone && touches(plan->bed, wall_extent(&wall))) {
            rail = within(plan->bed.min.x - wall_extent(&wall).min.x + 2 * POCKET_PLATE * radius, rail,
                          WIDEST_RAIL * radius);
        }
    }
    free(ids);
    plan->frame = padded(plan->bed, rail);
    return has_cushions;
}

bool plan_table(table_plan *plan, const carom_world *world)
{
    carom_table_def table;
    *plan = (table_plan){0};
    if (carom_get_table(world, &table) != CAROM_OK) {
        return false;
    }
    plan->preset = table.preset;
    plan->is_framed = table.preset != CAROM_TABLE_CUSTOM &&
                      carom_get_table_layout(table.preset, &plan->layout) == CAROM_OK && fit_rails(plan, world);
    if (!plan->is_framed) {
        carom_world_def settings;
        carom_get_world(world, &settings);
        rect box = {settings.bounds_min, settings.bounds_max};
        *plan = (table_plan){.is_framed = settings.bounds == CAROM_BOUNDS_BOX,
                             .play = box,
                             .bed = box,
                             .frame = padded(box, FRAME_SHARE * fmax(width_of(box), height_of(box)))};
    }
    plan->jumps = table.jumps;
    return true;
}
