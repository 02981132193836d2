#include "viewer/layout.h"

#include "draw/caption.h"
#include "draw/plots.h"
#include "draw/text.h"

#include <string.h>

/* In points. */
#define NARROW_WINDOW 600 /* a window that is narrower, or lower, has small print and thin margins */
#define LOW_WINDOW 440
#define LOW_CAPTION_HEIGHT 32
#define LEAST_STAGE_HEIGHT 130 /* that a description leaves */
#define STAGE_MARGIN 10
#define SEEK_BAR_HEIGHT 40
#define ROW_GAP 4
#define SANDBOX_ROW_WIDTH 640 /* that the sandbox's buttons need, to stand in one row */
#define GAME_BUTTON_WIDTH 52  /* that each of a game's needs, on average */
#define PICKED_MARGIN 30

#define LETTER_WIDTH 0.52 /* of the font's size: a little more than the average in a sentence */
#define LONG_WORD 8       /* letters, by which a wrapped line may fall short */
#define PLOTS_SHARE 0.56  /* of the room, at most */

#define MOST_ZOOM 1e4
#define LONGEST_TRAIL 60 /* seconds */

int viewer_toolbar_rows(const viewer *self)
{
    if (self->replay.purpose == REPLAY_WATCHING) {
        return 1;
    }
    double needed = self->played ? GAME_BUTTON_WIDTH : SANDBOX_ROW_WIDTH; /* every game has Pause */
    for (size_t i = 0; self->played && i < self->played->control_count; i++) {
        const control *entry = &self->played->controls[i];
        needed += entry->button && !(entry->is_absent && entry->is_absent(self)) ? GAME_BUTTON_WIDTH : 0;
    }
    return self->size.x < needed ? 2 : 1;
}

rect viewer_toolbar_area(const viewer *self)
{
    double height = TOOLBAR_HEIGHT + (viewer_toolbar_rows(self) - 1) * (BUTTON_HEIGHT + ROW_GAP);
    return rect_at(0, self->size.y - height, self->size.x, height);
}

rect viewer_seek_area(const viewer *self)
{
    double height = self->replay.purpose == REPLAY_WATCHING ? SEEK_BAR_HEIGHT : 0;
    return rect_at(0, viewer_toolbar_area(self).min.y - height, self->size.x, height);
}

static bool is_small(const viewer *self)
{
    return self->size.x < NARROW_WINDOW || self->size.y < LOW_WINDOW;
}

/* An estimate, since the layout must be the same with no font at hand. */
static double lines_for(const char *text, font face, double width)
{
    double letters = (double)strlen(text);
    double in_a_line = fmax(width / (LETTER_WIDTH * face.size), LONG_WORD + 1);
    return letters == 0 ? 0 : 1 + ceil(fmax(letters - in_a_line, 0) / (in_a_line - LONG_WORD));
}

header viewer_header(const viewer *self)
{
    bool is_low = self->size.y < LOW_WINDOW;
    double margin = is_small(self) ? 12 : 18;
    double width = self->size.x - self->lent.x - 2 * margin;
    header top = {.caption = rect_at(margin, 1, width, (is_low ? LOW_CAPTION_HEIGHT : CAPTION_HEIGHT) - 1),
                  .face = is_low           ? FONT_SMALL
                          : is_small(self) ? (font){12, false}
                                           : FONT_BODY};
    double spare = fmax(viewer_seek_area(self).min.y - top.caption.max.y - LEAST_STAGE_HEIGHT, 0);
    double lines = fmin(lines_for(self->label.description, top.face, width), floor(spare / line_height(top.face)));
    top.description = rect_at(margin, top.caption.max.y, width, lines * line_height(top.face));
    return top;
}

/* Cuts the shell's panel and the plots off what is left between the header and the toolbar. */
static rect room_beside_plots(const viewer *self, rect *plots)
{
    rect room = {{0, viewer_header(self).description.max.y}, {self->size.x, viewer_seek_area(self).min.y}};
    room.max = (point){fmax(room.max.x, 1), fmax(room.max.y, room.min.y + 1)};
    cut_off(&room, self->lent);
    *plots = no_rect();
    if (self->artist.looks.plots) {
        double margin = is_small(self) ? 4 : 16;
        point size = {round(fmin(PLOTS_WIDTH + margin, PLOTS_SHARE * width_of(room))), 0};
        if (self->size.x < NARROW_WINDOW && self->size.x < self->size.y) {
            size = (point){0, round(PLOTS_SHARE * height_of(room))};
        }
        *plots = padded(cut_off(&room, size), is_small(self) ? -2 : -7);
        plots->min.x = size.x > 0 ? room.max.x : margin;
        plots->max.x = (size.x > 0 ? room.max.x + size.x : room.max.x) - margin;
    }
    return room;
}

rect viewer_plots_area(const viewer *self)
{
    rect plots;
    room_beside_plots(self, &plots);
    return plots;
}

static rect stage_area(const viewer *self, rect *panel)
{
    rect plots;
    rect stage = room_beside_plots(self, &plots);
    *panel = cut_off(&stage, game_panel_size(self->played, self->line.tally, towards(stage.min, stage.max), false));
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
    rect subject = game_subject(self->played, self->line.tally, self->line.world, self->label.subject);
    camera view = painter_camera(&self->artist, stage_area(self, &panel), subject, STAGE_MARGIN);
    /* A view that follows a game keeps the player's pan and zoom. */
    view.center = along(self->center, towards(middle_of(self->label.subject), middle_of(subject)), 1);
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

void viewer_lend_room(viewer *self, point size)
{
    self->lent = size;
    self->drag.aim_is_stale = true;
    camera view = viewer_camera(self);
    point pressed = to_screen(&view, self->drag.anchor);
    bool is_fitted = self->zoom == 1 && distance(self->center, middle_of(self->label.subject)) == 0;
    bool was_on_stage = self->drag.pressed.y < viewer_toolbar_area(self).min.y;
    if (length_of(size) > 0 && self->picked.id != CAROM_NO_ID && was_on_stage && !is_fitted &&
        !contains(view.viewport, pressed)) {
        point in_sight = kept_in(padded(view.viewport, -PICKED_MARGIN), pressed);
        self->center = along(self->center, step_to_world(&view, towards(in_sight, pressed)), 1);
    }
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
