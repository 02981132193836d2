#include "viewer/toolbar.h"

#include "draw/marks.h"
#include "draw/text.h"

#define BUTTON_HEIGHT 32
#define GROUP_GAP 10
#define GROUP_COUNT 6
#define RATE_LABEL COMMAND_COUNT /* stands between two buttons, and does nothing */
#define FONT_BUTTON ((font){12, false})

/* The groups are numbered in order of need: a narrow window leaves out the last. */
static const struct button {
    command does;
    int group;
    double width;
    const char *label; /* NULL: an icon */
} BUTTONS[] = {
    {DO_RESET, 0, 34, NULL},       {DO_REWIND, 0, 34, NULL},         {DO_PAUSE, 0, 40, NULL},
    {DO_STEP, 0, 34, NULL},        {DO_NEXT_HIT, 0, 66, "Next hit"}, {DO_SLOWER, 3, 28, "−"},
    {RATE_LABEL, 3, 50, NULL},     {DO_FASTER, 3, 28, "+"},          {DO_BALL_TOOL, 2, 46, "Ball"},
    {DO_WALL_TOOL, 2, 46, "Wall"}, {DO_ERASE_TOOL, 2, 52, "Erase"},  {DO_TRAILS, 5, 52, "Trails"},
    {DO_COLORS, 5, 56, "Colour"},  {DO_ARROWS, 5, 60, "Arrows"},     {DO_PLOTS, 5, 50, "Plots"},
    {DO_SOUND, 5, 56, "Sound"},    {DO_PREVIOUS_SCENE, 4, 28, "‹"},  {DO_NEXT_SCENE, 4, 94, "Next scene ›"},
    {DO_HELP, 1, 34, "?"},
};

#define BUTTON_COUNT COUNT_OF(BUTTONS)

/* Returns the width of the row. */
static double place_buttons(rect places[BUTTON_COUNT], point corner, int groups)
{
    double x = corner.x;
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        places[i] = no_rect();
        if (BUTTONS[i].group < groups) {
            x += i > 0 && BUTTONS[i].group != BUTTONS[i - 1].group ? GROUP_GAP : 0;
            places[i] = rect_at(x, corner.y, BUTTONS[i].width, BUTTON_HEIGHT);
            x += BUTTONS[i].width;
        }
    }
    return x - corner.x;
}

static void lay_out(const viewer *self, rect places[BUTTON_COUNT])
{
    int groups = GROUP_COUNT;
    while (groups > 1 && place_buttons(places, (point){0, 0}, groups) > self->size.x - 2 * GROUP_GAP) {
        groups--;
    }
    double width = place_buttons(places, (point){0, 0}, groups);
    place_buttons(places, (point){round((self->size.x - width) / 2), round(self->size.y - TOOLBAR_HEIGHT + 8)}, groups);
}

rect toolbar_button(const viewer *self, command which)
{
    rect places[BUTTON_COUNT];
    lay_out(self, places);
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        if (BUTTONS[i].does == which) {
            return places[i];
        }
    }
    return no_rect();
}

command toolbar_command_at(const viewer *self, point place)
{
    command which = 0;
    while (which < COMMAND_COUNT && !contains(toolbar_button(self, which), place)) {
        which++;
    }
    return which;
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

static void draw_button(draw_list *list, const viewer *self, const struct button *entry, rect place)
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
    phrase text = phrase_of("%s  (%s)", CONTROLS[which].help, CONTROLS[which].key_label);
    rect button = toolbar_button(self, which);
    double width = ceil(text_width(list, text.text, FONT_BUTTON)) + 20;
    rect card = rect_at(round(within(middle_of(button).x - width / 2, 4, self->size.x - width - 4)), button.min.y - 32,
                        width, 26);
    draw_panel(list, card, COLOR_RIM);
    draw_text(list, middle_of(card), ANCHOR_MIDDLE, FONT_BUTTON, COLOR_TEXT, text.text);
}

void draw_toolbar(draw_list *list, const viewer *self)
{
    rect places[BUTTON_COUNT];
    lay_out(self, places);
    for (int group = 0; group < GROUP_COUNT; group++) {
        rect card = no_rect();
        for (size_t i = 0; i < BUTTON_COUNT; i++) {
            card = BUTTONS[i].group == group ? joined(card, places[i]) : card;
        }
        draw_panel(list, card, COLOR_PANEL_EDGE);
    }
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        if (width_of(places[i]) > 0) {
            draw_button(list, self, &BUTTONS[i], places[i]);
        }
    }
    command pointed = toolbar_command_at(self, self->pointer);
    if (pointed < COMMAND_COUNT && self->drag.kind == GESTURE_NONE) {
        draw_tooltip(list, self, pointed);
    }
}
