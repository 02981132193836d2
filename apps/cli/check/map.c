#include "cli/check/map.h"

#include "cli/report.h"
#include "draw/marks.h"
#include "draw/picture/picture_file.h"
#include "draw/text.h"
#include "viewer/catalog.h"

/* In points. */
#define MARGIN 20
#define HEADING_HEIGHT 40
#define LONGEST_PANEL 800
#define NARROWEST_PANEL 260
#define FAULT_RING 14

#define PIXELS_TO_A_POINT 1.5
#define DIMMING 0.55 /* of the table */
#define DECADES 2.5  /* of traffic, from the busiest cell to the faintest that is shown */

static const char *const HEADINGS[STOREY_COUNT] = {"On the playfield", "Above the playfield"};

static double busiest(const traffic *map, storey level)
{
    double most = 0;
    for (int i = 0; i < map->columns * map->rows; i++) {
        most = fmax(most, map->ways[level][i]);
    }
    return most;
}

static void draw_traffic(draw_list *list, const camera *view, const traffic *map, storey level)
{
    double most = busiest(map, level);
    for (int i = 0; i < map->columns * map->rows; i++) {
        double heat = map->ways[level][i] > 0 ? 1 + log10(map->ways[level][i] / most) / DECADES : 0;
        if (map->ways[level][i] > 0) {
            /* Whole pixels, so that neighbours leave no seam. */
            rect cell = rect_to_screen(view, traffic_cell(map, i));
            point corners[4];
            corners_of(cell, corners);
            for (point *corner = corners; corner < corners + 4; corner++) {
                *corner = times((point){round(corner->x * PIXELS_TO_A_POINT), round(corner->y * PIXELS_TO_A_POINT)},
                                1 / PIXELS_TO_A_POINT);
            }
            heat = fmax(heat, 0);
            draw_polygon(list, corners, 4, faded(speed_color(heat), 0.25 + 0.7 * heat));
        }
    }
}

static void draw_faults(draw_list *list, const camera *view, const soak *run, storey level, bool is_only_panel)
{
    double radius = ((const pinball_tally *)run->show.tally)->table.ball.radius;
    for (size_t i = 0; i < run->faults.count; i++) {
        const fault *found = &run->faults.items[i];
        if (is_only_panel || (found->height > radius) == (level == ABOVE_PLAYFIELD)) {
            point place = to_screen(view, found->place);
            draw_disc(list, place, FAULT_RING, faded(COLOR_BLACK, 0.7));
            draw_ring(list, place, FAULT_RING, 3, COLOR_ALARM);
            draw_text(list, place, ANCHOR_MIDDLE, FONT_STRONG, COLOR_WHITE, count_text(found->count).text);
        }
    }
}

static void draw_panel(draw_list *list, rect panel, const soak *run, const painter *artist, storey level, int panels)
{
    camera view = camera_fitting(panel, run->map.area, 0);
    draw_clip(list, panel);
    const game *played = game_for(run->show.referee.rules);
    const game_view shown = {view, no_rect(), artist, run->show.world, run->show.tally, NULL};
    played->draw_under(list, &shown);
    if (level == ABOVE_PLAYFIELD || panels == 1) {
        played->draw_balls(list, &shown); /* with the ramps and the upper floors */
    }
    draw_clip(list, list->canvas);
    draw_box(list, panel, 0, faded(COLOR_BLACK, DIMMING));
    draw_traffic(list, &view, &run->map, level);
    draw_faults(list, &view, run, level, panels == 1);
    point start = {panel.min.x, HEADING_HEIGHT / 2.0};
    draw_text(list, start, ANCHOR_LEFT, FONT_STRONG, COLOR_TEXT, HEADINGS[level]);
    draw_text(list, (point){panel.max.x, start.y}, ANCHOR_RIGHT, FONT_SMALL, speed_color(1), "often");
    draw_text(list, (point){panel.max.x - 2 * MARGIN, start.y}, ANCHOR_RIGHT, FONT_SMALL, speed_color(0.1), "seldom");
}

bool write_map(const soak *run, const output_file *file)
{
    rect area = run->map.area;
    double scale = LONGEST_PANEL / fmax(width_of(area), height_of(area));
    point size = {round(fmax(scale * width_of(area), NARROWEST_PANEL)), ceil(scale * height_of(area))};
    int panels = busiest(&run->map, ABOVE_PLAYFIELD) > 0 ? STOREY_COUNT : 1;
    picture_shape shape = {.width = (int)(PIXELS_TO_A_POINT * (MARGIN + panels * (size.x + MARGIN))),
                           .height = (int)(PIXELS_TO_A_POINT * (HEADING_HEIGHT + size.y + MARGIN)),
                           .scale = PIXELS_TO_A_POINT};
    painter artist = {0};
    picture_file picture;
    bool is_sampled = painter_begin(&artist, run->show.world, NO_WISHES);
    artist.now.count = 0; /* the balls are left out */
    if (picture_begin(&picture, file, shape) && is_sampled) {
        draw_list *list = picture_new_frame(&picture);
        for (int i = 0; i < panels; i++) {
            rect panel = rect_at(MARGIN + i * (size.x + MARGIN), HEADING_HEIGHT, size.x, size.y);
            draw_panel(list, panel, run, &artist, (storey)i, panels);
        }
        picture_add_frame(&picture);
    }
    painter_free(&artist);
    if (!picture_finish(&picture) || !is_sampled) {
        report_error("%s: %s", file->path, is_sampled ? picture.problem : "out of memory");
        return false;
    }
    return true;
}
