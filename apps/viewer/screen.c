#include "viewer/screen.h"

#include "draw/caption.h"
#include "draw/marks.h"
#include "draw/plots.h"
#include "draw/text.h"
#include "viewer/game.h"
#include "viewer/toolbar.h"

#define MARGIN 18
#define WIDEST_MESSAGE 720
#define SLOW_PACE 0.9
#define HELP_COLUMN 330
#define HELP_KEY_WIDTH 108

static const char *const POINTER_HELP[][2] = {
    {"Click", "Add a ball"},   {"Drag", "Fling a ball, or a new one"},       {"Shift drag", "Draw a wall"},
    {"Right click", "Delete"}, {"Ctrl drag", "Pan; or drag with the wheel"}, {"Wheel", "Zoom"},
};

/* A card of text, which hangs from `anchor` (side 1) or stands on it (side -1). */
static void draw_notice(draw_list *list, point anchor, double side, color edge, const char *text)
{
    double room = fmin(WIDEST_MESSAGE, width_of(list->canvas) - 4 * MARGIN);
    double width = fmin(ceil(text_width(list, text, FONT_BODY)), room);
    double height = draw_paragraph(list, anchor, room, 8, FONT_BODY, 0, text) * line_height(FONT_BODY) + 16;
    rect card = rect_at(round(anchor.x - width / 2 - 14), side > 0 ? anchor.y : anchor.y - height, width + 28, height);
    draw_panel(list, card, edge);
    draw_paragraph(list, (point){card.min.x + 14, card.min.y + 17}, room, 8, FONT_BODY, COLOR_TEXT, text);
}

static void draw_notices(draw_list *list, const viewer *self, rect stage)
{
    point top = {middle_of(stage).x, stage.min.y + MARGIN};
    point bottom = {self->size.x / 2, stage.max.y - 28};
    if (self->line.seeker && !self->rewinding) {
        draw_notice(list, top, 1, COLOR_RIM, "Rewinding…");
    } else if (self->moving == MOTION_PLAYING && self->pace < SLOW_PACE) {
        double percent = fmax(1, self->pace < 0.2 ? round(100 * self->pace) : 10 * round(10 * self->pace));
        draw_notice(list, top, 1, COLOR_RIM, phrase_of("Heavy scene: slowed to %.0f%%", percent).text);
    }
    if (self->message_seconds > 0) {
        draw_notice(list, bottom, -1, self->message_is_error ? COLOR_ALARM : COLOR_RIM, self->message);
    }
}

typedef struct help_line {
    phrase key;
    const char *help;
} help_line;

#define MOST_HELP_LINES (COUNT_OF(POINTER_HELP) + COMMAND_COUNT + MOST_GAME_CONTROLS)
#define GAME_POINTER_HELP 4 /* the first of those lines that holds in a game */

static size_t add_help(const viewer *self, help_line *lines, size_t count, command first, command end)
{
    for (command which = first; which < end; which++) {
        lines[count] = (help_line){key_label_of(self, which), control_of(self, which)->help};
        count += lines[count].key.text[0] && lines[count].help;
    }
    return count;
}

static size_t list_help(const viewer *self, help_line lines[MOST_HELP_LINES])
{
    size_t count = add_help(self, lines, 0, DO_GAME, commands_end(self));
    for (size_t i = self->played ? GAME_POINTER_HELP : 0; i < COUNT_OF(POINTER_HELP); i++) {
        lines[count++] = (help_line){phrase_of("%s", POINTER_HELP[i][0]), POINTER_HELP[i][1]};
    }
    return add_help(self, lines, count, 0, COMMAND_COUNT);
}

static void draw_help(draw_list *list, const viewer *self)
{
    help_line lines[MOST_HELP_LINES];
    size_t count = list_help(self, lines);
    size_t rows = (count + 1) / 2;
    /* A small window gets small print. */
    double scale =
        within(fmin(self->size.x / (2 * HELP_COLUMN + 50), self->size.y / (22.0 * (double)rows + 50)), 0.5, 1);
    font face = {floor(13 * scale), false};
    point step = {floor(HELP_COLUMN * scale), floor(22 * scale)};
    point size = {2 * step.x + MARGIN, (double)rows * step.y + 2 * MARGIN};
    rect card = rect_at(round((self->size.x - size.x) / 2), round((self->size.y - size.y) / 2), size.x, size.y);
    draw_box(list, list->canvas, 0, faded(COLOR_BACKGROUND, 0.6));
    draw_panel(list, card, COLOR_RIM);
    for (size_t i = 0; i < count; i++) {
        point place = {card.min.x + (i >= rows ? step.x : 0) + HELP_KEY_WIDTH * scale,
                       card.min.y + MARGIN + ((double)(i >= rows ? i - rows : i) + 0.5) * step.y};
        draw_text(list, place, ANCHOR_RIGHT, (font){face.size, true}, COLOR_ACCENT, lines[i].key.text);
        draw_text(list, (point){place.x + face.size, place.y}, ANCHOR_LEFT, face, COLOR_TEXT, lines[i].help);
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
    draw_caption(list, rect_at(MARGIN, 1, width, CAPTION_HEIGHT), self->title, &self->artist, world);
    draw_paragraph(list, (point){MARGIN, CAPTION_HEIGHT + 3}, width, 1, FONT_BODY, COLOR_FAINT_TEXT, self->description);
    draw_notices(list, self, view.viewport);
    draw_toolbar(list, self);
    if (self->showing_help) {
        draw_help(list, self);
    }
}
