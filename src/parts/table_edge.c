#include "parts/table_edge.h"

#include "detect/predict.h"
#include "handover/handover.h"
#include "motion/air.h"
#include "parts/pocket.h"
#include "parts/rail_layout.h"

/* From a cushion's nose to the outside of the table, in widths of the cushion. */
#define RAIL_WIDTH 3

static box inside_of_bounds(const carom_world *world)
{
    bool is_boxed = world->settings.bounds == CAROM_BOUNDS_BOX;
    box bounds = {world->settings.bounds_min, world->settings.bounds_max};
    return is_boxed ? box_grow(bounds, -POSITION_ROUNDING * (vec2_taxicab(bounds.min) + vec2_taxicab(bounds.max)))
                    : box_around((vec2){0, 0}, INFINITY);
}

box crm_open_cloth(const carom_world *world)
{
    const standard_table *table = crm_preset_of(world);
    return table != NULL ? box_intersection(inside_of_bounds(world), (box){{0, 0}, table->layout.play_area})
                         : inside_of_bounds(world);
}

static bool is_over_rail(const carom_world *world, vec2 point)
{
    const carom_table_layout *layout = &crm_preset_of(world)->layout;
    return box_holds(box_grow((box){{0, 0}, layout->play_area}, RAIL_WIDTH * layout->cushion_width), point);
}

bool crm_come_down(carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    double top = top_of_walls(world, slot);
    bool is_high = course->height > 0.5 * top;
    bool is_behind = crm_is_behind_rails(world, subject->position);
    if (course->props > MOST_PROPS || !box_holds(inside_of_bounds(world), subject->position) ||
        (is_behind && !(is_high && is_over_rail(world, subject->position)))) {
        return crm_take_ball(world, slot, NO_PIECE);
    }
    if (!is_high || is_behind) {
        crm_land_ball(world, slot, is_high ? top : 0);
    } else {
        /* It falls on. Time must pass, even if it has only been let go here, or is short of the bounds by rounding. */
        crm_start_segment(world, slot);
        course->segment.end = time_after(world, course->segment.end - world->clock.now);
    }
    crm_predict(world, slot);
    return true;
}
