#include "viewer/toolbar.h"

#include "draw/marks.h"
#include "viewer/icons.h"
#include "viewer/keys.h"
#include "viewer/layout.h"

#include <string.h>

/* In points. */
#define EDGE_GAP 4
#define CARD_GAP 4
#define NARROW 34      /* the least width of a button with an icon */
#define LETTER_WIDTH 6 /* of a game's label */
#define LABEL_PADDING 16
#define ALL_TOOLS_IN_ONE_ROW 860 /* the width of window from which all tools are shown at once */
#define ALL_TOOLS_IN_TWO_ROWS 520
#define ICON_RISE 7 /* above the middle of its button */
#define LABEL_DROP 11

/* Times their least widths. */
#define MOST_STRETCH 1.4
#define FINGER_STRETCH 1.25 /* that spare buttons must leave the others, on a touch screen */

#define FONT_BUTTON ((font){12, false})
#define FONT_UNDER_ICON ((font){10, false})

/* Neighbours of one group share a card. The first few groups make the upper row, where there are two. */
typedef enum group {
    GROUP_GAME,
    GROUP_TOOLS,
    GROUP_UNDO,
    LAST_UPPER_GROUP = GROUP_UNDO,
    GROUP_CLEAR,
    GROUP_TIME,
    GROUP_SPEED,
    GROUP_TAKE_OVER,
    GROUP_LOOKS,
    GROUP_SCENES,
    GROUP_HELP,
    GROUP_COUNT,
} group;

/* A button of rank 0 is always there. The others are spare, and are added in the order of their ranks while they fit.
 */
#define LAST_RANK 5

typedef struct button {
    command does;
    group card;
    int rank;
    double width; /* at least */
    icon picture;
    const char *label;
} button;

static const button SANDBOX_BUTTONS[] = {
    {DO_SELECT_TOOL, GROUP_TOOLS, 0, 38, ICON_SELECT, "Select"},
    {DO_BALL_TOOL, GROUP_TOOLS, 0, NARROW, ICON_BALL, "Ball"},
    {DO_WALL_TOOL, GROUP_TOOLS, 0, NARROW, ICON_WALL, "Wall"},
    {DO_ARC_TOOL, GROUP_TOOLS, 0, NARROW, ICON_ARC, "Arc"},
    {DO_PEG_TOOL, GROUP_TOOLS, 0, NARROW, ICON_PEG, "Peg"},
    {DO_ZONE_TOOL, GROUP_TOOLS, 0, NARROW, ICON_ZONE, "Zone"},
    {DO_ROPE_TOOL, GROUP_TOOLS, 0, NARROW, ICON_ROPE, "Rope"},
    {DO_ATTRACTOR_TOOL, GROUP_TOOLS, 0, NARROW, ICON_ATTRACTOR, "Pull"},
    {DO_SNAP, GROUP_TOOLS, 0, NARROW, ICON_SNAP, "Snap"},
    {DO_MORE_TOOLS, GROUP_TOOLS, 0, NARROW, ICON_MORE, "More"},
    {DO_ERASE_TOOL, GROUP_TOOLS, 0, NARROW, ICON_ERASE, "Erase"},
    {DO_UNDO, GROUP_UNDO, 0, NARROW, ICON_UNDO, "Undo"},
    {DO_REDO, GROUP_UNDO, 0, NARROW, ICON_REDO, "Redo"},
    {DO_CLEAR, GROUP_CLEAR, 0, NARROW, ICON_CLEAR, "Clear"},
    {DO_RESET, GROUP_TIME, 0, NARROW, ICON_RESET, "Reset"},
    {DO_REWIND, GROUP_TIME, 0, 38, ICON_REWIND, "Rewind"},
    {DO_PAUSE, GROUP_TIME, 0, 38, ICON_PAUSE, "Pause"},
    {DO_STEP, GROUP_TIME, 0, NARROW, ICON_STEP, "Step"},
    {DO_NEXT_HIT, GROUP_TIME, 0, 44, ICON_HIT, "Next hit"},
    {DO_SLOWER, GROUP_SPEED, 0, NARROW, ICON_MINUS, ""},
    {DO_FASTER, GROUP_SPEED, 0, NARROW, ICON_PLUS, ""},
    {DO_TRAILS, GROUP_LOOKS, 4, NARROW, ICON_TRAILS, "Trails"},
    {DO_COLORS, GROUP_LOOKS, 4, 38, ICON_COLORS, "Colour"},
    {DO_ARROWS, GROUP_LOOKS, 4, 40, ICON_ARROWS, "Arrows"},
    {DO_PLOTS, GROUP_LOOKS, 2, NARROW, ICON_PLOTS, "Plots"},
    {DO_SOUND, GROUP_LOOKS, 3, 38, ICON_SOUND, "Sound"},
    {DO_PREVIOUS_SCENE, GROUP_SCENES, 5, NARROW, ICON_PREVIOUS, ""},
    {DO_NEXT_SCENE, GROUP_SCENES, 5, NARROW, ICON_NEXT, ""},
    {DO_HELP, GROUP_HELP, 1, NARROW, ICON_NONE, "?"},
};

/* These follow a game's own. */
static const button GAME_BUTTONS[] = {
    {DO_PAUSE, GROUP_TIME, 0, 38, ICON_PAUSE, "Pause"},
    {DO_SLOWER, GROUP_SPEED, 3, NARROW, ICON_MINUS, ""},
    {DO_FASTER, GROUP_SPEED, 3, NARROW, ICON_PLUS, ""},
    {DO_SOUND, GROUP_LOOKS, 2, 38, ICON_SOUND, "Sound"},
    {DO_PREVIOUS_SCENE, GROUP_SCENES, 4, NARROW, ICON_PREVIOUS, ""},
    {DO_NEXT_SCENE, GROUP_SCENES, 4, NARROW, ICON_NEXT, ""},
    {DO_HELP, GROUP_HELP, 1, NARROW, ICON_NONE, "?"},
};

static const button REPLAY_BUTTONS[] = {
    {DO_RESET, GROUP_TIME, 0, NARROW, ICON_RESET, "Reset"},
    {DO_PAUSE, GROUP_TIME, 0, 38, ICON_PAUSE, "Pause"},
    {DO_STEP, GROUP_TIME, 0, NARROW, ICON_STEP, "Step"},
    {DO_SLOWER, GROUP_SPEED, 0, NARROW, ICON_MINUS, ""},
    {DO_FASTER, GROUP_SPEED, 0, NARROW, ICON_PLUS, ""},
    {DO_TAKE_OVER, GROUP_TAKE_OVER, 0, 100, ICON_NONE, "Play from here"},
    {DO_SOUND, GROUP_LOOKS, 2, 38, ICON_SOUND, "Sound"},
    {DO_HELP, GROUP_HELP, 1, NARROW, ICON_NONE, "?"},
};

#define MOST_BUTTONS (COUNT_OF(SANDBOX_BUTTONS) + MOST_GAME_CONTROLS)

typedef struct toolbar {
    button all[MOST_BUTTONS];
    rect places[MOST_BUTTONS]; /* no_rect() for those that are left out */
    size_t count;
} toolbar;

/* A game's own Undo and Redo look like those of the sandbox. */
static button game_button(command which, const char *label)
{
    icon picture = strcmp(label, "Undo") == 0 ? ICON_UNDO : strcmp(label, "Redo") == 0 ? ICON_REDO : ICON_NONE;
    double width = picture == ICON_NONE ? LABEL_PADDING + LETTER_WIDTH * (double)strlen(label) : NARROW;
    return (button){which, GROUP_GAME, 0, fmax(width, NARROW), picture, label};
}

static void add_buttons(toolbar *bar, const button *buttons, size_t count)
{
    memcpy(bar->all + bar->count, buttons, count * sizeof *buttons);
    bar->count += count;
}

/* In a narrow window two sets of four tools share their places, and More goes from one to the other. */
static bool is_put_away(const viewer *self, command which)
{
    if (self->size.x >= (viewer_toolbar_rows(self) == 1 ? ALL_TOOLS_IN_ONE_ROW : ALL_TOOLS_IN_TWO_ROWS)) {
        return which == DO_MORE_TOOLS;
    }
    return self->shows_more_tools ? which >= DO_BALL_TOOL && which <= DO_PEG_TOOL
                                  : (which >= DO_ZONE_TOOL && which <= DO_ATTRACTOR_TOOL) || which == DO_SNAP;
}

static void choose_buttons(const viewer *self, toolbar *bar)
{
    bar->count = 0;
    if (self->replay.purpose == REPLAY_WATCHING) {
        add_buttons(bar, REPLAY_BUTTONS, COUNT_OF(REPLAY_BUTTONS));
    } else if (self->played) {
        for (command which = DO_GAME; which < commands_end(self); which++) {
            const control *own = control_of(self, which);
            if (own->button && !control_is_absent(self, which) && !(own->is_not_for_fingers && self->speaks_of_touch)) {
                bar->all[bar->count++] = game_button(which, own->button);
            }
        }
        add_buttons(bar, GAME_BUTTONS, COUNT_OF(GAME_BUTTONS));
    } else {
        for (size_t i = 0; i < COUNT_OF(SANDBOX_BUTTONS); i++) {
            add_buttons(bar, &SANDBOX_BUTTONS[i], !is_put_away(self, SANDBOX_BUTTONS[i].does));
        }
    }
}

/* A run of the toolbar's buttons, of which those up to a rank are shown. */
typedef struct row {
    size_t first, end;
    int rank;
} row;

/* Places the row from the left end of `area`, with its buttons stretched. Returns its width. */
static double place_row(toolbar *bar, row run, rect area, double stretch)
{
    double x = area.min.x;
    const button *last = NULL;
    for (size_t i = run.first; i < run.end; i++) {
        const button *entry = &bar->all[i];
        bar->places[i] = no_rect();
        if (entry->rank <= run.rank) {
            x += last && last->card != entry->card ? CARD_GAP : 0;
            bar->places[i] = (rect){{round(x), area.min.y}, {round(x + stretch * entry->width), area.max.y}};
            x += stretch * entry->width;
            last = entry;
        }
    }
    return x - area.min.x;
}

static void fit_row(const viewer *self, toolbar *bar, row run, rect area)
{
    double least_stretch = self->speaks_of_touch ? FINGER_STRETCH : 1;
    while (run.rank > 0 && place_row(bar, run, area, least_stretch) > width_of(area)) {
        run.rank--;
    }
    double gaps = place_row(bar, run, area, 0);
    double stretch = within((width_of(area) - gaps) / (place_row(bar, run, area, 1) - gaps), 0, MOST_STRETCH);
    area.min.x += (width_of(area) - place_row(bar, run, area, stretch)) / 2;
    place_row(bar, run, area, stretch);
}

static void lay_out(const viewer *self, toolbar *bar)
{
    choose_buttons(self, bar);
    rect area = viewer_toolbar_area(self);
    double margin = (TOOLBAR_HEIGHT - BUTTON_HEIGHT) / 2.0;
    double width = width_of(area) - 2 * EDGE_GAP;
    size_t upper_count = 0;
    if (viewer_toolbar_rows(self) > 1) {
        while (upper_count < bar->count && bar->all[upper_count].card <= LAST_UPPER_GROUP) {
            upper_count++;
        }
        fit_row(self, bar, (row){0, upper_count, LAST_RANK},
                rect_at(EDGE_GAP, round(area.min.y + margin), width, BUTTON_HEIGHT));
    }
    fit_row(self, bar, (row){upper_count, bar->count, LAST_RANK},
            rect_at(EDGE_GAP, round(area.max.y - margin - BUTTON_HEIGHT), width, BUTTON_HEIGHT));
}

rect toolbar_button(const viewer *self, command which)
{
    toolbar bar;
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
    toolbar bar;
    lay_out(self, &bar);
    for (size_t i = 0; i < bar.count; i++) {
        if (contains(bar.places[i], place)) {
            return bar.all[i].does;
        }
    }
    return COMMAND_COUNT;
}

/* The deeds of an earlier visit can be undone too, though they have left only their edits. */
static bool can_undo(const viewer *self)
{
    bool found = self->undoable.count > 0;
    for (size_t i = 0; i < self->line.edits.count && !found; i++) {
        found = self->line.edits.items[i].begins_deed;
    }
    return found;
}

static bool would_act(const viewer *self, const button *entry)
{
    return command_is_offered(self, entry->does) && (entry->picture != ICON_UNDO || can_undo(self)) &&
           (entry->picture != ICON_REDO || self->redoable.count > 0);
}

static void draw_button(draw_list *list, const viewer *self, button entry, rect place)
{
    bool is_live = would_act(self, &entry);
    bool is_on = is_live && command_is_on(self, entry.does);
    bool is_pointed_at = is_live && contains(place, self->pointer);
    /* Only the tool in hand is filled, so that it stands out from the switches that are on. */
    bool is_in_hand = is_on && entry.card == GROUP_TOOLS && entry.does != DO_SNAP;
    if (is_on || is_pointed_at) {
        double light = is_in_hand ? 1 : 0.2 * is_on + 0.1 * is_pointed_at;
        draw_box(list, padded(place, -2), 6, mixed(COLOR_PANEL, COLOR_ACCENT, light));
    }
    color paint = is_in_hand               ? COLOR_BACKGROUND
                  : is_on || is_pointed_at ? COLOR_TEXT
                  : is_live                ? mixed(COLOR_FAINT_TEXT, COLOR_TEXT, 0.4)
                                           : COLOR_RIM;
    if (entry.does == DO_PAUSE && self->moving != MOTION_PLAYING) {
        entry.picture = ICON_PLAY;
        entry.label = "Play";
        paint = is_live ? COLOR_WARM : paint;
    }
    point middle = middle_of(place);
    if (entry.picture == ICON_NONE) {
        draw_text(list, middle, ANCHOR_MIDDLE, FONT_BUTTON, paint, entry.label);
    } else {
        draw_icon(list, entry.picture, (point){middle.x, middle.y - ICON_RISE}, paint);
        draw_text(list, (point){middle.x, middle.y + LABEL_DROP}, ANCHOR_MIDDLE, FONT_UNDER_ICON, paint, entry.label);
    }
}

/* The two buttons for the speed share a label, and so do those for the scenes. */
static void draw_shared_labels(draw_list *list, const viewer *self, const rect cards[GROUP_COUNT])
{
    double rate = self->rate;
    phrase speed = phrase_of(rate < 1 ? "Speed 1/%.0f×" : "Speed %.0f×", rate < 1 ? 1 / rate : rate);
    const char *labels[GROUP_COUNT] = {[GROUP_SPEED] = speed.text, [GROUP_SCENES] = "Scene"};
    for (group card = 0; card < GROUP_COUNT; card++) {
        if (labels[card] && width_of(cards[card]) > 0) {
            color paint = card == GROUP_SPEED && rate != 1 ? COLOR_WARM : mixed(COLOR_FAINT_TEXT, COLOR_TEXT, 0.4);
            draw_text(list, along(middle_of(cards[card]), (point){0, LABEL_DROP}, 1), ANCHOR_MIDDLE, FONT_UNDER_ICON,
                      paint, labels[card]);
        }
    }
}

static void draw_tooltip(draw_list *list, const viewer *self, command which)
{
    const char *help = control_of(self, which)->help;
    if (!help) {
        return;
    }
    phrase key = key_label_of(self, which);
    phrase text = key.text[0] ? phrase_of("%s  (%s)", help, key.text) : phrase_of("%s", help);
    double width = ceil(text_width(list, text.text, FONT_BUTTON)) + 20;
    double left = within(middle_of(toolbar_button(self, which)).x - width / 2, 4, self->size.x - width - 4);
    rect card = rect_at(round(left), viewer_seek_area(self).min.y - 26, width, 26);
    draw_card(list, card, COLOR_RIM);
    draw_text(list, middle_of(card), ANCHOR_MIDDLE, FONT_BUTTON, COLOR_TEXT, text.text);
}

void draw_toolbar(draw_list *list, const viewer *self)
{
    toolbar bar;
    lay_out(self, &bar);
    rect cards[GROUP_COUNT];
    for (group card = 0; card < GROUP_COUNT; card++) {
        cards[card] = no_rect();
        for (size_t i = 0; i < bar.count; i++) {
            cards[card] = bar.all[i].card == card ? joined(cards[card], bar.places[i]) : cards[card];
        }
        draw_card(list, cards[card], COLOR_PANEL_EDGE);
    }
    for (size_t i = 0; i < bar.count; i++) {
        if (width_of(bar.places[i]) > 0) {
            draw_button(list, self, bar.all[i], bar.places[i]);
        }
    }
    draw_shared_labels(list, self, cards);
    command pointed = toolbar_command_at(self, self->pointer);
    if (pointed != COMMAND_COUNT && self->drag.kind == GESTURE_NONE && !self->is_touched && !self->speaks_of_touch) {
        draw_tooltip(list, self, pointed);
    }
}
