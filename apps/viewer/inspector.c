#include "viewer/inspector.h"

#include "draw/marks.h"
#include "draw/text.h"
#include "games/base/wall_shape.h"
#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/picking.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In points. */
#define MARGIN 14
#define CARD_WIDTH 230
#define BOX_WIDTH 100
#define ROW_HEIGHT 28

typedef struct setting {
    const char *label;
    size_t offset; /* of its double in an edit */
    uint32_t field;
    bool may_inherit;
} setting;

static const setting BALL_SETTINGS[] = {
    {"Mass", offsetof(edit, ball.mass), CAROM_BALL_MASS, false},
    {"Radius", offsetof(edit, ball.radius), CAROM_BALL_RADIUS, false},
    {"Velocity x", offsetof(edit, ball.velocity.x), CAROM_BALL_VELOCITY, false},
    {"Velocity y", offsetof(edit, ball.velocity.y), CAROM_BALL_VELOCITY, false},
    {"Spin", offsetof(edit, ball.spin.z), CAROM_BALL_SPIN, false},
    {"Restitution", offsetof(edit, ball.restitution), CAROM_BALL_RESTITUTION, true},
    {"Friction", offsetof(edit, ball.friction), CAROM_BALL_FRICTION, true},
};

/* The last is for round walls only. A chain lacks the last two, since an edit holds no list of points. */
static const setting WALL_SETTINGS[] = {
    {"Spin", offsetof(edit, wall.spin), CAROM_WALL_SPIN, false},
    {"Restitution", offsetof(edit, wall.restitution), CAROM_WALL_RESTITUTION, true},
    {"Friction", offsetof(edit, wall.friction), CAROM_WALL_FRICTION, true},
    {"Kick", offsetof(edit, wall.kick), CAROM_WALL_KICK, false},
    {"Thickness", offsetof(edit, wall.thickness), CAROM_WALL_SHAPE, false},
    {"Radius", offsetof(edit, wall.radius), CAROM_WALL_SHAPE, false},
};

typedef struct card {
    edit values; /* an edit that holds all that the thing is now */
    const setting *settings;
    int count; /* 0: there is no card */
    rect area;
} card;

static card card_of(const viewer *self)
{
    thing picked = self->picked;
    card made = {.values = edit_of(picked.is_wall ? CAROM_ACTION_SET_WALL : CAROM_ACTION_SET_BALL, picked.id)};
    const carom_wall_def *wall = &made.values.wall;
    point place = {0, 0};
    if (!is_building(self) || picked.id == CAROM_NO_ID || self->showing_help) {
        return made;
    }
    if (picked.is_wall && carom_get_wall(self->line.world, picked.id, &made.values.wall) == CAROM_OK) {
        made.settings = WALL_SETTINGS;
        made.count = (int)COUNT_OF(WALL_SETTINGS) - !wall_is_round(wall) - (wall->shape == CAROM_WALL_CHAIN);
        place = wall_point(wall, 0);
    } else if (!picked.is_wall && carom_get_ball(self->line.world, picked.id, &made.values.ball) == CAROM_OK) {
        made.settings = BALL_SETTINGS;
        made.count = (int)COUNT_OF(BALL_SETTINGS);
        place = made.values.ball.position;
    }
    made.values.ball.name = made.values.wall.name = NULL;
    camera view = viewer_camera(self);
    rect room = padded(view.viewport, -MARGIN);
    bool would_cover = to_screen(&view, place).x > room.max.x - CARD_WIDTH - 2 * MARGIN;
    made.area = rect_at(would_cover ? room.min.x : room.max.x - CARD_WIDTH, room.min.y, CARD_WIDTH,
                        ROW_HEIGHT * (made.count + 1) + MARGIN);
    return made;
}

static rect box_of(const card *shown, int row)
{
    return rect_at(shown->area.max.x - MARGIN - BOX_WIDTH, shown->area.min.y + ROW_HEIGHT * (row + 1) + 6, BOX_WIDTH,
                   ROW_HEIGHT - 4);
}

static double *value_of(card *shown, int row)
{
    return (double *)((char *)&shown->values + shown->settings[row].offset);
}

/* Sets what was typed, and goes on to another row or to none. A value that is refused stays, to be mended. */
static void enter(viewer *self, card *shown, int next_row)
{
    number_entry *typed = &self->typed;
    if (typed->is_open && typed->is_changed && shown->settings && typed->row < shown->count) {
        char *end = NULL;
        double value = strtod(typed->text, &end);
        bool inherits = typed->text[0] == '\0' && shown->settings[typed->row].may_inherit;
        *value_of(shown, typed->row) = inherits ? CAROM_INHERIT : value;
        shown->values.action.fields = shown->settings[typed->row].field;
        if (!inherits && (end == typed->text || *end != '\0')) {
            viewer_say(self, "%s needs a number", shown->settings[typed->row].label);
            return;
        }
        if (!viewer_do_deed(self, shown->values)) {
            return;
        }
    }
    *typed = (number_entry){.is_open = next_row >= 0, .row = next_row};
}

bool inspector_takes_press(viewer *self)
{
    card shown = card_of(self);
    bool is_on_card = shown.count > 0 && contains(shown.area, self->pointer);
    int pressed = -1;
    for (int row = 0; row < shown.count; row++) {
        pressed = contains(box_of(&shown, row), self->pointer) ? row : pressed;
    }
    enter(self, &shown, pressed);
    self->typed.is_open &= is_on_card;
    return is_on_card;
}

bool inspector_takes_key(viewer *self, const char *key)
{
    number_entry *typed = &self->typed;
    card shown = card_of(self);
    size_t length = strlen(typed->text);
    typed->is_open &= typed->row < shown.count;
    if (!typed->is_open || shown.count == 0 || key[0] == '\0') {
        return false;
    }
    if (key[1] == '\0' && strchr("0123456789.,+-e", key[0])) {
        snprintf(typed->text + length, sizeof typed->text - length, "%s", key[0] == ',' ? "." : key);
        typed->is_changed = true;
    } else if (strcmp(key, "Backspace") == 0 || strcmp(key, "Delete") == 0) {
        typed->text[length > 0 ? length - 1 : 0] = '\0';
        typed->is_changed = true;
    } else if (strcmp(key, "Tab") == 0 || strcmp(key, "Shift+Tab") == 0) {
        enter(self, &shown, (typed->row + (key[0] == 'T' ? 1 : shown.count - 1)) % shown.count);
    } else if (strcmp(key, "Escape") == 0) {
        typed->is_open = false;
    } else if (strcmp(key, "ShiftLeft") != 0 && strcmp(key, "ShiftRight") != 0) {
        enter(self, &shown, -1);
        return typed->is_open || strcmp(key, "Enter") == 0;
    }
    return true;
}

void draw_inspector(draw_list *list, const viewer *self)
{
    card shown = card_of(self);
    const number_entry *typed = &self->typed;
    if (shown.count == 0) {
        return;
    }
    double left = shown.area.min.x + MARGIN;
    draw_card(list, shown.area, COLOR_RIM);
    draw_text(list, (point){left, shown.area.min.y + 19}, ANCHOR_LEFT, FONT_STRONG, COLOR_TEXT,
              self->picked.is_wall ? "Wall" : "Ball");
    for (int row = 0; row < shown.count; row++) {
        rect box = box_of(&shown, row);
        double value = *value_of(&shown, row);
        bool is_open = typed->is_open && typed->row == row;
        bool inherits = shown.settings[row].may_inherit && value == CAROM_INHERIT;
        phrase text = is_open && typed->is_changed ? phrase_of("%s|", typed->text)
                      : inherits                   ? phrase_of("as the scene")
                                                   : phrase_of("%.6g", value);
        draw_text(list, (point){left, middle_of(box).y}, ANCHOR_LEFT, FONT_BODY, COLOR_FAINT_TEXT,
                  shown.settings[row].label);
        draw_card(list, box, is_open ? COLOR_ACCENT : COLOR_RIM);
        draw_paragraph(list, (point){box.min.x + 8, middle_of(box).y}, BOX_WIDTH - 12, 1, FONT_BODY,
                       inherits && !is_open ? COLOR_FAINT_TEXT : COLOR_TEXT, text.text);
    }
}
