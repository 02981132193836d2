#include "viewer/screen.h"

#include "draw/caption.h"
#include "draw/marks.h"
#include "draw/plots.h"
#include "draw/text.h"
#include "viewer/help.h"
#include "viewer/playback.h"
#include "viewer/replay.h"
#include "viewer/sandbox_overlay.h"
#include "viewer/seek_bar.h"
#include "viewer/toolbar.h"

#define MARGIN 18
#define WIDEST_MESSAGE 720
#define SLOW_PACE 0.9 /* below which the player is told that the scene runs slowly */

#define CRAWLING_PACE 0.2 /* below which the figure is given to 1%, and not to 10% */

/* A card of text, which hangs from `anchor` (side 1) or stands on it (side -1). */
static void draw_notice(draw_list *list, point anchor, double side, color edge, const char *text)
{
    double room = fmin(WIDEST_MESSAGE, width_of(list->canvas) - 4 * MARGIN);
    double width = fmin(ceil(text_width(list, text, FONT_BODY)), room);
    double height = draw_paragraph(list, anchor, room, 8, FONT_BODY, 0, text) * line_height(FONT_BODY) + 16;
    rect card = rect_at(round(anchor.x - width / 2 - 14), side > 0 ? anchor.y : anchor.y - height, width + 28, height);
    draw_card(list, card, edge);
    draw_paragraph(list, (point){card.min.x + 14, card.min.y + 17}, room, 8, FONT_BODY, COLOR_TEXT, text);
}

static void draw_notices(draw_list *list, const viewer *self, rect stage)
{
    point top = {middle_of(stage).x, stage.min.y + MARGIN};
    point bottom = {self->size.x / 2, stage.max.y - 28};
    if (viewer_is_opening(self)) {
        double start = timeline_start(&self->line);
        double share = (timeline_now(&self->line) - start) / (self->replay.end - start);
        draw_notice(list, top, 1, COLOR_RIM, phrase_of("Opening… %.0f%%", 100 * fmin(share, 1)).text);
    } else if (self->replay.purpose == REPLAY_WATCHING && self->replay.is_foreign) {
        draw_notice(list, top, 1, COLOR_WARM, foreign_notice(&self->replay));
    } else if (self->line.seeker && !self->rewinding) {
        draw_notice(list, top, 1, COLOR_RIM, "Rewinding…");
    } else if (self->moving == MOTION_PLAYING && self->pace < SLOW_PACE) {
        double percent = fmax(1, self->pace < CRAWLING_PACE ? round(100 * self->pace) : 10 * round(10 * self->pace));
        draw_notice(list, top, 1, COLOR_RIM, phrase_of("Heavy scene: slowed to %.0f%%", percent).text);
    }
    if (self->message_seconds > 0) {
        draw_notice(list, bottom, -1, self->message_is_error ? COLOR_ALARM : COLOR_RIM, self->message);
    }
}

void draw_screen(draw_list *list, viewer *self)
{
    const carom_world *world = self->line.world;
    camera view = viewer_camera(self);
    list_begin(list, self->size.x, self->size.y, COLOR_BACKGROUND);
    draw_game(list, self->played,
              &(game_view){view, viewer_panel_area(self), &self->artist, world, self->line.tally, self});
    if (self->shown_hit.ball_count > 0) {
        draw_hit(list, &view, &self->shown_hit, &self->artist, world);
    }
    draw_gesture(list, self);
    if (self->artist.looks.plots) {
        draw_plots(list, viewer_plots_area(self), &self->artist.log, &self->artist.now);
    }
    double width = self->size.x - 2 * MARGIN;
    draw_caption(list, rect_at(MARGIN, 1, width, CAPTION_HEIGHT), self->label.title, &self->artist, world);
    draw_paragraph(list, (point){MARGIN, CAPTION_HEIGHT + 3}, width, 1, FONT_BODY, COLOR_FAINT_TEXT,
                   self->label.description);
    draw_notices(list, self, view.viewport);
    draw_seek_bar(list, self);
    draw_toolbar(list, self);
    if (self->showing_help) {
        draw_help(list, self);
    }
}
