#include "viewer/help.h"

#include "draw/marks.h"
#include "viewer/keys.h"

#define MARGIN 18
#define HELP_COLUMN 380
#define HELP_KEY_WIDTH 108

static const char *const POINTER_HELP[][2] = {
    {"Click", "Add a ball, or use the tool"},
    {"Drag", "Fling a ball, or a new one"},
    {"Select: drag", "Move a thing, or a rope's anchor"},
    {"Drag a handle", "Set a velocity, or a wall's end"},
    {"Arc: drag", "Draw it in one curved stroke"},
    {"Peg: drag", "Set its radius"},
    {"Rope: drag", "From a ball, to a point or a ball"},
    {"Shift drag", "Draw a wall"},
    {"Right click", "Delete"},
    {"Ctrl drag", "Pan; or drag with the wheel"},
    {"Wheel", "Zoom"},
};

typedef struct help_line {
    phrase key;
    const char *help;
} help_line;

#define MOST_HELP_LINES (COUNT_OF(POINTER_HELP) + COMMAND_COUNT + MOST_GAME_CONTROLS)
#define GAME_POINTER_HELP 9 /* the lines of POINTER_HELP before this one are for the sandbox only */

static size_t add_help(const viewer *self, help_line *lines, size_t count, command first, command end)
{
    for (command which = first; which < end; which++) {
        lines[count] = (help_line){key_label_of(self, which), control_of(self, which)->help};
        count += lines[count].key.text[0] && lines[count].help && command_is_offered(self, which);
    }
    return count;
}

static size_t list_help(const viewer *self, help_line lines[MOST_HELP_LINES])
{
    size_t count = add_help(self, lines, 0, DO_GAME, commands_end(self));
    bool is_sandbox = command_is_offered(self, DO_BALL_TOOL);
    for (size_t i = is_sandbox ? 0 : GAME_POINTER_HELP; i < COUNT_OF(POINTER_HELP); i++) {
        lines[count++] = (help_line){phrase_of("%s", POINTER_HELP[i][0]), POINTER_HELP[i][1]};
    }
    return add_help(self, lines, count, 0, COMMAND_COUNT);
}

void draw_help(draw_list *list, const viewer *self)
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
    draw_card(list, card, COLOR_RIM);
    for (size_t i = 0; i < count; i++) {
        point place = {card.min.x + (i >= rows ? step.x : 0) + HELP_KEY_WIDTH * scale,
                       card.min.y + MARGIN + ((double)(i >= rows ? i - rows : i) + 0.5) * step.y};
        draw_text(list, place, ANCHOR_RIGHT, (font){face.size, true}, COLOR_ACCENT, lines[i].key.text);
        draw_text(list, (point){place.x + face.size, place.y}, ANCHOR_LEFT, face, COLOR_TEXT, lines[i].help);
    }
}
