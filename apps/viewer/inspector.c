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

#define MOST_SETTINGS 11

/* All that a thing is now. */
typedef struct thing_values {
    edit change;
    double rigid; /* of a tether, as a number */
} thing_values;

/* What a setting belongs to. */
enum {
    OF_BALL = 1 << 0,
    OF_WALL = 1 << 1,
    OF_ZONE = 1 << 2,
    OF_ATTRACTOR = 1 << 3,
    OF_TETHER = 1 << 4,
    OF_THICK = 1 << 5, /* a wall but for a chain, since an edit holds no long list of points */
    OF_ROUND = 1 << 6,
    OF_CLOTH = 1 << 7,   /* a zone on a table */
    OF_JUMPER = 1 << 8,  /* a ball that may leave the cloth */
    OF_FIXTURE = 1 << 9, /* a pinball part or a ramp */
    OF_LEVEL = 1 << 10,  /* a wall or a zone on a playfield */
};

typedef struct setting {
    const char *label;
    size_t offset; /* of its double in a thing_values */
    uint32_t field;
    unsigned owner;
    bool may_inherit;
} setting;

#define AT(member) offsetof(thing_values, change.member)

static const setting SETTINGS[] = {
    {"Mass", AT(ball.mass), CAROM_BALL_MASS, OF_BALL, false},
    {"Radius", AT(ball.radius), CAROM_BALL_RADIUS, OF_BALL, false},
    {"Velocity x", AT(ball.velocity.x), CAROM_BALL_VELOCITY, OF_BALL, false},
    {"Velocity y", AT(ball.velocity.y), CAROM_BALL_VELOCITY, OF_BALL, false},
    {"Height", AT(ball.height), CAROM_BALL_HEIGHT, OF_JUMPER, false},
    {"Vertical speed", AT(ball.vertical_speed), CAROM_BALL_VERTICAL_SPEED, OF_JUMPER, false},
    {"Spin", AT(ball.spin.z), CAROM_BALL_SPIN, OF_BALL, false},
    {"Restitution", AT(ball.restitution), CAROM_BALL_RESTITUTION, OF_BALL, true},
    {"Friction", AT(ball.friction), CAROM_BALL_FRICTION, OF_BALL, true},
    {"Drag", AT(ball.drag), CAROM_BALL_DRAG, OF_BALL, true},
    {"Gravity scale", AT(ball.gravity_scale), CAROM_BALL_GRAVITY_SCALE, OF_BALL, false},
    {"Spin", AT(wall.spin), CAROM_WALL_SPIN, OF_WALL, false},
    {"Restitution", AT(wall.restitution), CAROM_WALL_RESTITUTION, OF_WALL | OF_FIXTURE, true},
    {"Friction", AT(wall.friction), CAROM_WALL_FRICTION, OF_WALL | OF_FIXTURE, true},
    {"Kick", AT(wall.kick), CAROM_WALL_KICK, OF_WALL, false},
    {"Surface speed", AT(wall.surface_speed), CAROM_WALL_SURFACE_SPEED, OF_WALL, false},
    {"Hinge inertia", AT(hinge.inertia), CAROM_WALL_HINGE, OF_WALL, false},
    {"Thickness", AT(wall.thickness), CAROM_WALL_SHAPE, OF_THICK, false},
    {"Acceleration x", AT(zone.acceleration.x), CAROM_WALL_ZONE, OF_ZONE, false},
    {"Acceleration y", AT(zone.acceleration.y), CAROM_WALL_ZONE, OF_ZONE, false},
    {"Drag", AT(zone.drag), CAROM_WALL_ZONE, OF_ZONE, true},
    {"Rolling friction", AT(zone.roll_friction), CAROM_WALL_ZONE, OF_CLOTH, true},
    {"Strength", AT(zone.strength), CAROM_WALL_ZONE, OF_ATTRACTOR, false},
    {"Radius", AT(wall.radius), CAROM_WALL_SHAPE, OF_ROUND, false},
    {"Elevation", AT(wall.elevation), CAROM_WALL_ELEVATION, OF_LEVEL, false},
    {"Height", AT(wall.height), CAROM_WALL_HEIGHT, OF_LEVEL, false},
    {"Length", AT(tether.length), CAROM_TETHER_LENGTH, OF_TETHER, false},
    {"Rod (1 or 0)", offsetof(thing_values, rigid), CAROM_TETHER_RIGID, OF_TETHER, false},
    {"Restitution", AT(tether.restitution), CAROM_TETHER_RESTITUTION, OF_TETHER, true},
};

typedef struct card {
    thing_values values;
    const char *title;
    setting settings[MOST_SETTINGS];
    int count; /* 0: there is no card */
    rect area;
} card;

static bool has_playfield(const viewer *self)
{
    carom_playfield_def playfield;
    return carom_get_playfield(self->line.world, &playfield) == CAROM_OK;
}

/* Returns which settings a wall, a zone or an attractor has. */
static unsigned fill_wall_card(const viewer *self, card *made)
{
    edit *change = &made->values.change;
    const carom_wall_def *wall = &change->wall;
    unsigned owners = wall_is_round(wall) && !(wall->zone && wall->zone->endless) ? OF_ROUND : 0;
    if (wall->part || wall->ramp) {
        made->title = wall->ramp ? "Ramp" : "Part";
        return OF_FIXTURE;
    }
    owners |= has_playfield(self) && !wall_is_attractor(wall) ? OF_LEVEL : 0;
    if (!wall->zone) {
        made->title = "Wall";
        change->hinge.inertia = 0;
        change->hinge = wall->hinge ? *wall->hinge : change->hinge;
        return owners | OF_WALL | (wall->shape == CAROM_WALL_CHAIN ? 0 : OF_THICK);
    }
    bool attracts = wall_is_attractor(wall);
    made->title = attracts ? "Attractor" : "Zone";
    change->zone = *wall->zone;
    change->has_zone = true;
    return owners | (attracts ? OF_ATTRACTOR : self->artist.has_table ? OF_ZONE | OF_CLOTH : OF_ZONE);
}

static card card_of(const viewer *self)
{
    card made = {.title = "Ball"};
    edit *change = &made.values.change;
    if (!is_building(self) || self->showing_help || !read_thing(self->line.world, self->picked, change)) {
        return made;
    }
    unsigned owners =
        (self->artist.table.jumps || has_playfield(self)) && !change->ball.puck ? OF_BALL | OF_JUMPER : OF_BALL;
    point place = change->ball.position;
    if (self->picked.kind == THING_WALL) {
        owners = fill_wall_card(self, &made);
        place = wall_point(&change->wall, 0);
    } else if (self->picked.kind == THING_TETHER) {
        owners = OF_TETHER;
        made.title = change->tether.rigid ? "Rod" : "Rope";
        made.values.rigid = change->tether.rigid;
        size_t ball = sample_index(&self->artist.now, change->tether.ball);
        place = ball == NOT_SAMPLED ? place : self->artist.now.balls.positions[ball];
    }
    for (size_t i = 0; i < COUNT_OF(SETTINGS) && made.count < MOST_SETTINGS; i++) {
        if (SETTINGS[i].owner & owners) {
            made.settings[made.count++] = SETTINGS[i];
        }
    }
    change->ball.name = NULL;
    change->wall.zone = NULL;
    change->wall.hinge = NULL;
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
    if (typed->is_open && typed->is_changed && typed->row < shown->count) {
        char *end = NULL;
        double value = strtod(typed->text, &end);
        bool inherits = typed->text[0] == '\0' && shown->settings[typed->row].may_inherit;
        *value_of(shown, typed->row) = inherits ? CAROM_INHERIT : value;
        edit *change = &shown->values.change;
        change->action.fields = shown->settings[typed->row].field;
        change->has_hinge = change->hinge.inertia != 0;
        change->tether.rigid = shown->values.rigid != 0;
        if (!inherits && (end == typed->text || *end != '\0')) {
            viewer_say(self, "%s needs a number", shown->settings[typed->row].label);
            return;
        }
        if (!viewer_do_deed(self, *change)) {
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
    draw_text(list, (point){left, shown.area.min.y + 19}, ANCHOR_LEFT, FONT_STRONG, COLOR_TEXT, shown.title);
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
