#include "draw/backdrop.h"

#include "draw/marks.h"
#include "draw/text.h"

#define GRID_SPACING 44 /* points, at the least */
#define RIM_WIDTH 3

static void draw_grid(draw_list *list, const camera *view, rect ground)
{
    double step = round_step(GRID_SPACING / view->scale);
    rect seen = rect_to_world(view, ground);
    point first = to_screen(view, (point){ceil(seen.min.x / step) * step, floor(seen.max.y / step) * step});
    double spacing = step * view->scale;
    for (int line = 0; line * spacing < fmax(width_of(ground), height_of(ground)); line++) {
        /* On whole points, so that the lines are sharp. */
        point at = {round(first.x + line * spacing), round(first.y + line * spacing)};
        draw_box(list, common_part(ground, rect_at(at.x, ground.min.y, 1, height_of(ground))), 0, COLOR_GRID);
        draw_box(list, common_part(ground, rect_at(ground.min.x, at.y, width_of(ground), 1)), 0, COLOR_GRID);
    }
}

void draw_backdrop(draw_list *list, const camera *view, const sample *now)
{
    rect ground = view->viewport;
    if (now->settings.bounds != CAROM_BOUNDS_OPEN) {
        ground = rect_to_screen(view, sample_bounds(now));
    }
    if (now->settings.bounds == CAROM_BOUNDS_BOX) {
        draw_box(list, padded(ground, RIM_WIDTH), RIM_WIDTH + 1, COLOR_RIM);
    }
    if (now->settings.bounds == CAROM_BOUNDS_PERIODIC) {
        point corners[4];
        corners_of(padded(ground, 1.5), corners);
        for (size_t i = 0; i < 4; i++) {
            draw_dashes(list, corners[i], corners[(i + 1) % 4], 1.5, COLOR_RIM);
        }
    }
    ground = common_part(ground, view->viewport);
    draw_box(list, ground, 0, COLOR_FLOOR);
    draw_grid(list, view, ground);
}

rect stage_on_screen(const camera *view, const sample *now)
{
    if (now->settings.bounds != CAROM_BOUNDS_PERIODIC) {
        return view->viewport;
    }
    return common_part(view->viewport, rect_to_screen(view, sample_bounds(now)));
}
