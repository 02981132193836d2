#include "draw/poster.h"

#include "draw/caption.h"
#include "draw/plots.h"
#include "draw/world_layers.h"

#define MARGIN 20
#define RIM_ROOM 4
#define FRAME ((point){2 * MARGIN, CAPTION_HEIGHT + RIM_ROOM + MARGIN})
#define WIDEST 920 /* points, like the next four: limits on the subject's size */
#define TALLEST 640
#define NARROWEST 480
#define LOWEST 120
#define LOWEST_WITH_PLOTS 480

#define CLEARLY_TALL 1.2 /* height over width, above which a subject that may lie down does so */

point poster_size(const poster *layout, bool plots)
{
    point sides = towards(layout->subject.min, layout->subject.max);
    sides = layout->lies_down && sides.y > CLEARLY_TALL * sides.x ? (point){sides.y, sides.x} : sides;
    double scale = fmin(WIDEST / sides.x, TALLEST / sides.y);
    point size = {fmax(scale * sides.x, layout->bare ? LOWEST : NARROWEST),
                  fmax(scale * sides.y, plots ? LOWEST_WITH_PLOTS : LOWEST)};
    if (!layout->bare) {
        size = along(along(size, FRAME, 1), layout->panel, 1);
    }
    return (point){size.x + (plots ? PLOTS_WIDTH + MARGIN : 0), size.y};
}

double poster_height(const poster *layout, bool plots, double width)
{
    point natural = poster_size(layout, plots);
    /* The caption and the margins do not shrink with a small picture. */
    point frame = layout->bare || width > natural.x || width < 8 * MARGIN + layout->panel.x
                      ? (point){0, 0}
                      : along(FRAME, layout->panel, 1);
    return frame.y + (natural.y - frame.y) * (width - frame.x) / (natural.x - frame.x);
}

void draw_poster(draw_list *list, const poster *layout, const painter *artist, const carom_world *world)
{
    rect stage = list->canvas;
    rect panel = no_rect();
    double rim = layout->bare ? 0 : RIM_ROOM;
    if (!layout->bare && height_of(stage) > 3 * CAPTION_HEIGHT && width_of(stage) > 6 * MARGIN) {
        stage = padded(stage, rim - MARGIN);
        stage.min.y = CAPTION_HEIGHT;
        draw_caption(list, rect_at(MARGIN - 2, 1, width_of(list->canvas) - 2 * MARGIN + 4, CAPTION_HEIGHT),
                     layout->title, artist, world);
        panel = cut_off(&stage, layout->panel);
    }
    if (artist->looks.plots) {
        rect plots = stage;
        plots.min.x = round(stage.max.x - fmin(PLOTS_WIDTH, width_of(stage) / 2));
        stage.max.x = plots.min.x - MARGIN;
        draw_plots(list, plots, &artist->log, &artist->now);
    }
    camera view = painter_camera(artist, stage, layout->subject, rim);
    if (layout->draw) {
        layout->draw(list, &view, panel, layout->context);
    } else {
        draw_world(list, &view, artist, world);
    }
}
