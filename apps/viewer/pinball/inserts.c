#include "viewer/pinball/inserts.h"

#include "draw/parts.h"
#include "draw/text.h"
#include "games/pinball/lamps.h"
#include "games/pinball/words.h"
#include "viewer/pinball/blink.h"

#define COLOR_AMBER 0xffffc933U
#define AFTERGLOW 0.8    /* seconds */
#define SMALLEST_PRINT 5 /* points */
#define LARGEST_PRINT 200
#define LETTER_WIDTH 0.58 /* ball radii */
#define ARROWS_IN_A_ROW 3

/* Places are in the world, and lengths in ball radii. */
typedef struct board {
    draw_list *list;
    const camera *view;
    const pinball_tally *tally;
    double time, radius, unit; /* the ball's radius in the world, and on the screen */
} board;

static color lens(color paint, double light)
{
    return mixed(mixed(paint, COLOR_HOLE, 0.72), mixed(paint, COLOR_WHITE, 0.3), light);
}

static void draw_label(const board *on, point place, double size, color paint, const char *text)
{
    font face = {round(size * on->unit), true};
    if (face.size >= SMALLEST_PRINT && face.size <= LARGEST_PRINT) {
        draw_text(on->list, to_screen(on->view, place), ANCHOR_MIDDLE, face, paint, text);
    }
}

/* A lens with round ends, whose centres are `length` apart. */
static void draw_lens(const board *on, point place, double length, double size, color paint, double light,
                      const char *text)
{
    point center = to_screen(on->view, place);
    point half = {length * on->unit / 2, 0};
    double radius = size * on->unit;
    if (light > 0) {
        draw_glow(on->list, center, 3.2 * radius + 1.5 * half.x, faded(paint, 0.75 * light));
    }
    rect area = {along(center, half, -1), along(center, half, 1)};
    double rim = 0.11 * on->unit;
    draw_box(on->list, padded(area, radius), radius, mixed(paint, COLOR_HOLE, 0.4 * (1 - light)));
    draw_box(on->list, padded(area, radius - rim), radius - rim, lens(paint, light));
    draw_label(on, place, (text[0] && text[1] ? 1.1 : 1.3) * size,
               light > 0.5 ? COLOR_HOLE : mixed(paint, COLOR_HOLE, 0.15), text);
}

/* A row that points at what it is for, or else away from the flippers. Light runs along it if it is `urgent`. */
static void draw_arrows(const board *on, const rule_thing *lamp, color paint, double light, bool is_urgent)
{
    point way = towards(on->tally->table.home, lamp->place);
    if (lamp->lamp.shows != NO_THING) {
        way = towards(lamp->place, on->tally->rules.things[lamp->lamp.shows].place);
    }
    way = length_of(way) > 0 ? direction_of(way) : (point){0, 1};
    point forward = step_to_screen(on->view, times(way, on->radius));
    for (int i = 0; i < ARROWS_IN_A_ROW; i++) {
        point middle = to_screen(on->view, along(lamp->place, way, ARROW_PITCH * (1 - i) * on->radius));
        double shine = is_urgent ? fmax(0.25, 1 - fmod(fabs(2 * on->time + i / 3.0), 1)) : light;
        point tail = along(middle, forward, -0.45);
        point chevron[] = {along(tail, across(forward), 0.8), along(middle, forward, 0.45),
                           along(tail, across(forward), -0.8)};
        if (shine > 0) {
            draw_glow(on->list, middle, 2.6 * on->unit, faded(paint, 0.7 * shine));
        }
        draw_line(on->list, chevron, COUNT_OF(chevron), 0.62 * on->unit, mixed(paint, COLOR_HOLE, 0.4 * (1 - shine)));
        draw_line(on->list, chevron, COUNT_OF(chevron), 0.4 * on->unit, lens(paint, shine));
    }
}

static void draw_lamp(const board *on, int index)
{
    const pinball_tally *tally = on->tally;
    const rule_thing *lamp = &tally->rules.things[index];
    color paint = lamp->lamp.color ? lamp->lamp.color : COLOR_AMBER;
    int letters = lamp_letters(tally, lamp);
    bool flashes = lamp_flashes(tally, index);
    /* A lamp that can be lit does not glow, or it would seem to be. */
    bool glows =
        lamp->lamp.shows != NO_THING && (lamp->lamp.is_arrows || (letters == 0 && !lamp->name && !lamp->lamp.lit));
    double afterglow = glows ? within(1 - (on->time - tally->thing_times[lamp->lamp.shows]) / AFTERGLOW, 0, 1) : 0;
    double light = lamp_is_on(tally, index) ? 1 : afterglow;
    if (lamp->lamp.is_arrows) {
        draw_arrows(on, lamp, paint, light, flashes);
        return;
    }
    double size = letters == 0 && glows ? 0.55 : letters == 2 ? 1.05 : 0.85;
    draw_lens(on, lamp->place, letters > 2 ? LETTER_WIDTH * letters : 0, size, paint, flashes ? blink(on->time) : light,
              words_of(tally, lamp->text).text);
}

static double elevation_of(const pinball_tally *tally, const carom_world *world, const rule_thing *lamp)
{
    carom_wall_def wall;
    bool has_part = lamp->lamp.shows != NO_THING &&
                    carom_get_wall(world, first_wall_of(tally, lamp->lamp.shows), &wall) == CAROM_OK;
    return has_part && !wall.ramp ? wall.elevation : 0;
}

void draw_inserts(draw_list *list, const camera *view, const pinball_tally *tally, const carom_world *world,
                  double elevation)
{
    double radius = tally->table.ball.radius;
    const board on = {list, view, tally, carom_time(world), radius, radius * view->scale};
    for (int i = 0; i < tally->rules.thing_count; i++) {
        if (tally->rules.things[i].kind == CAROM_THING_LAMP &&
            elevation_of(tally, world, &tally->rules.things[i]) == elevation) {
            draw_lamp(&on, i);
        }
    }
}
