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

/* In points. */
#define WIDEST_NOTICE 720
#define NOTICE_MARGIN 4
#define NOTICE_PADDING 12
#define DESCRIPTION_RISE 6 /* into the caption's margin */
#define SMALLEST_PRINT 9

#define MOST_NOTICE_LINES 12
#define SLOW_PACE 0.9     /* below which the player is told that the scene runs slowly */
#define CRAWLING_PACE 0.2 /* below which the figure is given to 1%, and not to 10% */

/* The card for a text, in the middle of `area` and hanging from its top. */
static rect notice_card(draw_list *list, rect area, font face, const char *text)
{
    double room = fmin(WIDEST_NOTICE, width_of(area) - 2 * (NOTICE_MARGIN + NOTICE_PADDING));
    double width = fmin(ceil(text_width(list, text, face)) + 1, room) + 2 * NOTICE_PADDING;
    int lines = draw_paragraph(list, area.min, room, MOST_NOTICE_LINES, face, 0, text);
    return rect_at(round(middle_of(area).x - width / 2), area.min.y, width, lines * line_height(face) + 8);
}

static void draw_notice(draw_list *list, rect card, font face, color edge, const char *text)
{
    draw_card(list, card, edge);
    draw_paragraph(list, (point){card.min.x + NOTICE_PADDING, card.min.y + 4 + line_height(face) / 2},
                   width_of(card) - 2 * NOTICE_PADDING, MOST_NOTICE_LINES, face, COLOR_TEXT, text);
}

/* Empty if the world runs as it should. */
static phrase progress_text(const viewer *self)
{
    if (viewer_is_opening(self)) {
        double start = timeline_start(&self->line);
        double share = (timeline_now(&self->line) - start) / (self->replay.end - start);
        return phrase_of("Opening… %.0f%%", 100 * fmin(share, 1));
    }
    if (self->line.seeker && !self->rewinding) {
        return phrase_of("Rewinding…");
    }
    if (self->moving == MOTION_PLAYING && self->pace < SLOW_PACE) {
        double percent = fmax(1, self->pace < CRAWLING_PACE ? round(100 * self->pace) : 10 * round(10 * self->pace));
        return phrase_of("Heavy scene: slowed to %.0f%%", percent);
    }
    return (phrase){""};
}

static void draw_progress(draw_list *list, const viewer *self, rect stage)
{
    phrase progress = progress_text(self);
    if (progress.text[0]) {
        draw_notice(list, notice_card(list, stage, FONT_SMALL, progress.text), FONT_SMALL, COLOR_RIM, progress.text);
    }
}

/* Its print is made smaller where the layout has given it too few lines. */
static void draw_description(draw_list *list, const header *top, const char *text)
{
    rect area = top->description;
    font face = top->face;
    int lines = (int)(height_of(area) / line_height(face));
    while (face.size > SMALLEST_PRINT &&
           draw_paragraph(list, area.min, width_of(area), lines + 1, face, 0, text) > lines) {
        face.size--;
        lines = (int)(height_of(area) / line_height(face));
    }
    draw_paragraph(list, (point){area.min.x, area.min.y - DESCRIPTION_RISE + line_height(face) / 2}, width_of(area),
                   lines, face, COLOR_FAINT_TEXT, text);
}

/* A message takes the description's place, and the caption's too if it needs that, so that it leaves the stage clear.
 */
static void draw_header(draw_list *list, const viewer *self)
{
    header top = viewer_header(self);
    bool has_message = self->message_seconds > 0;
    bool is_foreign = self->replay.purpose == REPLAY_WATCHING && self->replay.is_foreign;
    const char *notice = has_message ? self->message : is_foreign ? foreign_notice(&self->replay) : "";
    rect card = no_rect();
    if (*notice) {
        rect area = {{0, top.description.min.y - DESCRIPTION_RISE}, {self->size.x - self->lent.x, self->size.y}};
        if (notice_card(list, area, top.face, notice).max.y > top.description.max.y + NOTICE_MARGIN) {
            area.min.y = NOTICE_MARGIN;
        }
        card = notice_card(list, area, top.face, notice);
    }
    if (!*notice || card.min.y > NOTICE_MARGIN) {
        draw_caption(list, top.caption, self->label.title, &self->artist, self->line.world);
    }
    if (*notice) {
        color edge = !has_message ? COLOR_WARM : self->message_is_error ? COLOR_ALARM : COLOR_ACCENT;
        draw_notice(list, card, top.face, edge, notice);
    } else {
        draw_description(list, &top, self->label.description);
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
    draw_progress(list, self, view.viewport);
    draw_header(list, self);
    draw_seek_bar(list, self);
    draw_toolbar(list, self);
    if (self->showing_help) {
        draw_help(list, self);
    }
}
