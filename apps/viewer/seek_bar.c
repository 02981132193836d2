#include "viewer/seek_bar.h"

#include "draw/text.h"
#include "viewer/layout.h"
#include "viewer/playback.h"

/* In points. */
#define MARGIN 12
#define BADGE_WIDTH 58
#define TIMES_WIDTH 76

static rect track_of(const viewer *self)
{
    rect area = viewer_seek_area(self);
    double left = area.min.x + MARGIN + BADGE_WIDTH + 14;
    return rect_at(left, middle_of(area).y - 2, fmax(area.max.x - MARGIN - TIMES_WIDTH - 8 - left, 1), 4);
}

void seek_to_pointer(viewer *self)
{
    rect track = track_of(self);
    double share = (self->pointer.x - track.min.x) / width_of(track);
    double start = timeline_start(&self->line);
    viewer_seek(self, share >= 1 ? self->replay.end : start + fmax(share, 0) * (self->replay.end - start));
}

static phrase clock_text(double seconds)
{
    return phrase_of("%.0f:%02.0f", floor(round(seconds) / 60), fmod(round(seconds), 60));
}

void draw_seek_bar(draw_list *list, const viewer *self)
{
    if (self->replay.purpose != REPLAY_WATCHING) {
        return;
    }
    rect track = track_of(self);
    double y = middle_of(track).y;
    double start = timeline_start(&self->line);
    double length = self->replay.end - start;
    double played = timeline_now(&self->line) - start;
    point knob = {track.min.x + (length > 0 ? fmin(played / length, 1) : 1) * width_of(track), y};
    draw_box(list, rect_at(MARGIN, y - 11, BADGE_WIDTH, 22), 5, COLOR_WARM);
    draw_text(list, (point){MARGIN + BADGE_WIDTH / 2.0, y}, ANCHOR_MIDDLE, (font){11, true}, COLOR_BACKGROUND,
              "REPLAY");
    draw_box(list, track, 2, COLOR_RIM);
    draw_box(list, (rect){track.min, {knob.x, track.max.y}}, 2, COLOR_WARM);
    draw_disc(list, knob, 7, COLOR_WARM);
    draw_text(list, (point){self->size.x - MARGIN, y}, ANCHOR_RIGHT, FONT_BODY, COLOR_TEXT,
              phrase_of("%s / %s", clock_text(played).text, clock_text(length).text).text);
}
