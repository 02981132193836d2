#include "viewer/layout.h"

#include "draw/caption.h"
#include "draw/plots.h"

/* In points. */
#define DESCRIPTION_HEIGHT 18
#define STAGE_MARGIN 10
#define PLOTS_MARGIN 16

#define MOST_ZOOM 1e4

static double header_height(const viewer *self)
{
    return CAPTION_HEIGHT + (self->description[0] ? DESCRIPTION_HEIGHT : 0);
}

rect viewer_plots_area(const viewer *self)
{
    /* Without plots the area is turned inside out, so that its left edge is the window's right one. */
    double width = self->artist.looks.plots ? fmin(PLOTS_WIDTH, round(self->size.x / 2)) : -PLOTS_MARGIN;
    return (rect){{self->size.x - PLOTS_MARGIN - width, header_height(self) + STAGE_MARGIN - 3},
                  {self->size.x - PLOTS_MARGIN, self->size.y - TOOLBAR_HEIGHT - STAGE_MARGIN + 3}};
}

/* Cuts the game's panel off what is left between the header, the plots and the toolbar. */
static rect stage_area(const viewer *self, rect *panel)
{
    rect stage = {{0, header_height(self)}, {viewer_plots_area(self).min.x, self->size.y - TOOLBAR_HEIGHT}};
    stage.max = (point){fmax(stage.max.x, 1), fmax(stage.max.y, stage.min.y + 1)};
    *panel = cut_off(&stage, game_panel_size(self->played, towards(stage.min, stage.max), false));
    return stage;
}

rect viewer_panel_area(const viewer *self)
{
    rect panel;
    stage_area(self, &panel);
    return panel;
}

camera viewer_camera(const viewer *self)
{
    rect panel;
    camera view = painter_camera(&self->artist, stage_area(self, &panel), self->subject, STAGE_MARGIN);
    view.center = self->center;
    view.scale *= self->zoom;
    return view;
}

void viewer_zoom(viewer *self, point pivot, double factor)
{
    camera before = viewer_camera(self);
    self->zoom = within(self->zoom * factor, 1 / MOST_ZOOM, MOST_ZOOM);
    self->drag.aim_is_stale = true;
    camera after = viewer_camera(self);
    self->center = along(self->center, towards(to_world(&after, pivot), to_world(&before, pivot)), 1);
}

void viewer_fit(viewer *self)
{
    self->center = middle_of(self->subject);
    self->zoom = 1;
    self->drag.aim_is_stale = true;
}
