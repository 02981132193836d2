#include "viewer/toolbar.h"

#include "draw/marks.h"
#include "viewer/keys.h"
#include "viewer/layout.h"

#include <string.h>

#define BUTTON_HEIGHT 32
#define GROUP_GAP 10
#define GROUP_COUNT 6
#define RATE_LABEL COMMAND_COUNT /* stands between two buttons, and does nothing */
#define FONT_BUTTON ((font){12, false})

/* Groups are numbered from the most needed. A narrow window leaves out those with the highest numbers. */
typedef struct button {
    command does;
    int group;
    double width;
    const char *label; /* NULL: an icon */
} button;

static const button BUTTONS[] = {
    {DO_RESET, 0, 34, NULL},
    {DO_REWIND, 0, 34, NULL},
    {DO_PAUSE, 0, 40, NULL},
    {DO_STEP, 0, 34, NULL},
    {DO_NEXT_HIT, 0, 66, "Next hit"},
    {DO_SLOWER, 3, 28, "−"},
    {RATE_LABEL, 3, 50, NULL},
    {DO_FASTER, 3, 28, "+"},
    {DO_SELECT_TOOL, 2, 54, "Select"},
    {DO_BALL_TOOL, 2, 46, "Ball"},
    {DO_WALL_TOOL, 2, 46, "Wall"},
    {DO_ARC_TOOL, 2, 40, "Arc"},
    {DO_PEG_TOOL, 2, 42, "Peg"},
    {DO_ERASE_TOOL, 2, 52, "Erase"},
    {DO_UNDO, 2, 50, "Undo"},
    {DO_REDO, 2, 50, "Redo"},
    {DO_TRAILS, 5, 52, "Trails"},
    {DO_COLORS, 5, 56, "Colour"},
    {DO_ARROWS, 5, 60, "Arrows"},
    {DO_PLOTS, 5, 50, "Plots"},
    {DO_SOUND, 5, 56, "Sound"},
    {DO_PREVIOUS_SCENE, 4, 28, "‹"},
    {DO_NEXT_SCENE, 4, 94, "Next scene ›"},
    {DO_HELP, 1, 34, "?"},
};

/* These follow a game's own, which are group 0. */
static const button GAME_BUTTONS[] = {
    {DO_PAUSE, 3, 40, NULL},
    {DO_SLOWER, 4, 28, "−"},
    {RATE_LABEL, 4, 50, NULL},
    {DO_FASTER, 4, 28, "+"},
    {DO_SOUND, 2, 56, "Sound"},
    {DO_PREVIOUS_SCENE, 5, 28, "‹"},
    {DO_NEXT_SCENE, 5, 94, "Next scene ›"},
    {DO_HELP, 1, 34, "?"},
};

static const button REPLAY_BUTTONS[] = {
    {DO_RESET, 0, 34, NULL},
    {DO_PAUSE, 0, 40, NULL},
    {DO_STEP, 0, 34, NULL},
    {DO_SLOWER, 2, 28, "−"},
    {RATE_LABEL, 2, 50, NULL},
    {DO_FASTER, 2, 28, "+"},
    {DO_TAKE_OVER, 1, 104, "Play from here"},
    {DO_SOUND, 3, 56, "Sound"},
    {DO_HELP, 4, 34, "?"},
};

#define MOST_BUTTONS (COUNT_OF(BUTTONS) + MOST_GAME_CONTROLS)

typedef struct row {
    button all[MOST_BUTTONS];
    rect places[MOST_BUTTONS];
    size_t count;
} row;

static void choose_buttons(const viewer *self, row *bar)
{
    bar->count = 0;
    if (self->replay.purpose == REPLAY_WATCHING) {
        memcpy(bar->all, REPLAY_BUTTONS, sizeof REPLAY_BUTTONS);
        bar->count = COUNT_OF(REPLAY_BUTTONS);
        return;
    }
    for (command which = DO_GAME; which < commands_end(self); which++) {
        const char *label = control_of(self, which)->button;
        if (label) {
            bar->all[bar->count++] = (button){which, 0, 22 + 6 * (double)strlen(label), label};
        }
    }
    for (size_t i = 0; i < (self->played ? COUNT_OF(GAME_BUTTONS) : COUNT_OF(BUTTONS)); i++) {
        bar->all[bar->count++] = (self->played ? GAME_BUTTONS : BUTTONS)[i];
    }
}

/* Returns the width of the row. */
static double place_buttons(row *bar, point corner, int groups)
{
    double x = corner.x;
    for (size_t i = 0; i < bar->count; i++) {
        bar->places[i] = no_rect();
        if (bar->all[i].group < groups) {
            x += i > 0 && bar->all[i].group != bar->all[i - 1].group ? GROUP_GAP : 0;
            bar->places[i] = rect_at(x, corner.y, bar->all[i].width, BUTTON_HEIGHT);
            x += bar->all[i].width;
        }
    }
    return x - corner.x;
}

static void lay_out(const viewer *self, row *bar)
{
    choose_buttons(self, bar);
    int groups = GROUP_COUNT;
    while (groups > 1 && place_buttons(bar, (point){0, 0}, groups) > self->size.x - 2 * GROUP_GAP) {
        groups--;
    }
    double width = place_buttons(bar, (point){0, 0}, groups);
    place_buttons(bar, (point){round((self->size.x - width) / 2), round(self->size.y - TOOLBAR_HEIGHT + 8)}, groups);
}

rect toolbar_button(const viewer *self, command which)
{
    row bar;
    lay_out(self, &bar);
    for (size_t i = 0; i < bar.count; i++) {
        if (bar.all[i].does == which) {
            return bar.places[i];
        }
    }
    return no_rect();
}

command toolbar_command_at(const viewer *self, point place)
{
    row bar;
    lay_out(self, &bar);
    for (size_t i = 0; i < bar.count; i++) {
        if (contains(bar.places[i], place)) {
            return bar.all[i].does;
        }
    }
    return COMMAND_COUNT;
}

/* From x = `base` to x = `tip`, measured from the button's middle. */
static void draw_wedge(draw_list *list, point middle, double base, double tip, color paint)
{
    point corners[] = {{middle.x + base, middle.y - 6}, {middle.x + tip, middle.y}, {middle.x + base, middle.y + 6}};
    draw_polygon(list, corners, 3, paint);
}

static void draw_bar(draw_list *list, point middle, double left, double width, color paint)
{
    draw_box(list, rect_at(middle.x + left, middle.y - 6, width, 12), 0, paint);
}

static phrase rate_text(double rate)
{
    return phrase_of(rate < 1 ? "1/%.0f×" : "%.0f×", rate < 1 ? 1 / rate : rate);
}

static void draw_icon(draw_list *list, const viewer *self, command which, point middle, color paint)
{
    if (which == DO_RESET) {
        draw_bar(list, middle, -6, 2, paint);
        draw_wedge(list, middle, 6, -4, paint);
    } else if (which == DO_REWIND) {
        draw_wedge(list, middle, 0, -8, paint);
        draw_wedge(list, middle, 7, -1, paint);
    } else if (which == DO_STEP) {
        draw_wedge(list, middle, -6, 4, paint);
        draw_bar(list, middle, 4, 2, paint);
    } else if (which == DO_PAUSE && self->moving == MOTION_PLAYING) {
        draw_bar(list, middle, -5, 4, paint);
        draw_bar(list, middle, 2, 4, paint);
    } else if (which == DO_PAUSE) {
        draw_wedge(list, middle, -4, 7, COLOR_WARM);
    } else {
        draw_text(list, middle, ANCHOR_MIDDLE, FONT_BUTTON, self->rate == 1 ? paint : COLOR_WARM,
                  rate_text(self->rate).text);
    }
}

static void draw_button(draw_list *list, const viewer *self, const button *entry, rect place)
{
    bool is_real = entry->does != RATE_LABEL;
    bool is_on = is_real && command_is_on(self, entry->does);
    bool is_pointed_at = is_real && contains(place, self->pointer);
    if (is_on || is_pointed_at) {
        draw_box(list, padded(place, -3), 6, mixed(COLOR_PANEL, COLOR_ACCENT, 0.2 * is_on + 0.1 * is_pointed_at));
    }
    color paint = is_on || is_pointed_at ? COLOR_TEXT : mixed(COLOR_FAINT_TEXT, COLOR_TEXT, 0.4);
    if (entry->label) {
        draw_text(list, middle_of(place), ANCHOR_MIDDLE, FONT_BUTTON, paint, entry->label);
    } else {
        draw_icon(list, self, entry->does, middle_of(place), paint);
    }
}

static void draw_tooltip(draw_list *list, const viewer *self, command which)
{
    phrase text = phrase_of("%s  (%s)", control_of(self, which)->help, key_label_of(self, which).text);
    rect place = toolbar_button(self, which);
    double width = ceil(text_width(list, text.text, FONT_BUTTON)) + 20;
    rect card = rect_at(round(within(middle_of(place).x - width / 2, 4, self->size.x - width - 4)), place.min.y - 32,
                        width, 26);
    draw_card(list, card, COLOR_RIM);
    draw_text(list, middle_of(card), ANCHOR_MIDDLE, FONT_BUTTON, COLOR_TEXT, text.text);
}

void draw_toolbar(draw_list *list, const viewer *self)
{
    row bar;
    lay_out(self, &bar);
    for (int group = 0; group < GROUP_COUNT; group++) {
        rect card = no_rect();
        for (size_t i = 0; i < bar.count; i++) {
            card = bar.all[i].group == group ? joined(card, bar.places[i]) : card;
        }
        draw_card(list, card, COLOR_PANEL_EDGE);
    }
    for (size_t i = 0; i < bar.count; i++) {
        if (width_of(bar.places[i]) > 0) {
            draw_button(list, self, &bar.all[i], bar.places[i]);
        }
    }
    command pointed = toolbar_command_at(self, self->pointer);
    if (pointed != COMMAND_COUNT && control_of(self, pointed)->help && self->drag.kind == GESTURE_NONE) {
        draw_tooltip(list, self, pointed);
    }
}
