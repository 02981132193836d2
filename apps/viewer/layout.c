#include "viewer/layout.h"

#include "draw/caption.h"
#include "draw/plots.h"

/* In points. */
#define DESCRIPTION_HEIGHT 18
#define STAGE_MARGIN 10
#define PLOTS_MARGIN 16
#define SEEK_BAR_HEIGHT 34

#define MOST_ZOOM 1e4
#define LONGEST_TRAIL 60 /* seconds */

static double header_height(const viewer *self)
{
    return CAPTION_HEIGHT + (self->label.description[0] ? DESCRIPTION_HEIGHT : 0);
}

rect viewer_seek_area(const viewer *self)
{
    double height = self->replay.purpose == REPLAY_WATCHING ? SEEK_BAR_HEIGHT : 0;
    return rect_at(0, self->size.y - TOOLBAR_HEIGHT - height, self->size.x, height);
}

rect viewer_plots_area(const viewer *self)
{
    /* Without plots the area is turned inside out, so that its left edge is the window's right one. */
    double width = self->artist.looks.plots ? fmin(PLOTS_WIDTH, round(self->size.x / 2)) : -PLOTS_MARGIN;
    return (rect){{self->size.x - PLOTS_MARGIN - width, header_height(self) + STAGE_MARGIN - 3},
                  {self->size.x - PLOTS_MARGIN, viewer_seek_area(self).min.y - STAGE_MARGIN + 3}};
}

/* Cuts the game's panel off what is left between the header, the plots and the toolbar. */
static rect stage_area(const viewer *self, rect *panel)
{
    rect stage = {{0, header_height(self)}, {viewer_plots_area(self).min.x, viewer_seek_area(self).min.y}};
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
    camera view = painter_camera(&self->artist, stage_area(self, &panel), self->label.subject, STAGE_MARGIN);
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
    self->center = middle_of(self->label.subject);
    self->zoom = 1;
    self->drag.aim_is_stale = true;
}

saved_view viewer_saved_view(const viewer *self)
{
    const painter *artist = &self->artist;
    return (saved_view){self->label.subject, self->center,       self->zoom,   self->rate,
                        artist->speed_scale, artist->shows_spin, artist->looks};
}

static bool is_in_range(double value, double low, double high)
{
    return value >= low && value <= high;
}

void viewer_take_view(viewer *self, saved_view view)
{
    const double most = CAROM_MAX_MAGNITUDE;
    if (is_in_range(width_of(view.subject), CAROM_MIN_MAGNITUDE, most) &&
        is_in_range(height_of(view.subject), CAROM_MIN_MAGNITUDE, most) && length_of(view.center) <= most &&
        is_in_range(view.zoom, 1 / MOST_ZOOM, MOST_ZOOM)) {
        self->label.subject = view.subject;
        self->center = view.center;
        self->zoom = view.zoom;
    }
    if ((unsigned)view.looks.colors < COLORING_COUNT && is_in_range(view.looks.trails, 0, LONGEST_TRAIL)) {
        self->artist.looks = view.looks;
    }
    self->rate = is_in_range(view.rate, SLOWEST, FASTEST) ? view.rate : 1;
    self->artist.speed_scale = is_in_range(view.speed_scale, 0, most) ? view.speed_scale : self->artist.speed_scale;
    self->artist.shows_spin |= view.shows_spin;
}
