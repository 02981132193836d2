#include "viewer/pinball/inserts.h"

#include "draw/parts.h"
#include "draw/text.h"
#include "games/pinball/machine.h"
#include "viewer/pinball/blink.h"

#define COLOR_AMBER 0xffffc933U
#define COLOR_GREEN 0xff4dff9aU
#define COLOR_BLUE 0xff3dd6ffU
#define COLOR_RED 0xffff4d5eU
#define AFTERGLOW 0.8 /* seconds */
#define SAVER_WARNING 3.0
#define SMALLEST_PRINT 5 /* points */
#define LARGEST_PRINT 200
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

/* A row that points at a part from the flippers. Light runs along it if it is `urgent`. */
static void draw_arrows(const board *on, const fixture *part, double first, color paint, double light, bool is_urgent)
{
    point back = direction_of(towards(part->place, on->tally->table.home));
    point forward = step_to_screen(on->view, times(back, -on->radius));
    for (int i = 0; i < ARROWS_IN_A_ROW; i++) {
        point middle = to_screen(on->view, along(part->place, back, (first + 1.5 * i) * on->radius));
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

static void draw_kicker_inserts(const board *on, const fixture *part, double afterglow)
{
    const game_tally *play = &on->tally->game;
    bool is_lit = play->multiball_is_lit || play->jackpot_is_lit;
    color paint = play->in_multiball ? COLOR_RED : COLOR_GREEN;
    point back = direction_of(towards(part->place, on->tally->table.home));
    draw_arrows(on, part, 3.6, paint, afterglow, is_lit);
    draw_lens(on, along(part->place, back, 8.6 * on->radius), 5.2, 0.85, paint, is_lit * blink(on->time),
              play->in_multiball ? "JACKPOT" : "MULTIBALL");
}

static void draw_fixture_inserts(const board *on, int index)
{
    const pinball_tally *tally = on->tally;
    const fixture *part = &tally->table.fixtures[index];
    const lamp *own = &tally->lamps[index];
    double afterglow = within(1 - (on->time - own->time) / AFTERGLOW, 0, 1);
    const char letter[] = {part->letter, 0};
    point above = along(part->place, (point){0, 1}, on->radius * (part->kind == ROLE_LANE ? 3.3 : 1.8));
    if (part->kind == ROLE_LANE) {
        bool is_skill = index == skill_lane(tally);
        draw_lens(on, above, 0, 0.85, is_skill ? COLOR_AMBER : COLOR_GREEN, is_skill ? blink(on->time) : own->lit,
                  letter);
    } else if (part->kind == ROLE_INLANE || part->kind == ROLE_OUTLANE) {
        draw_lens(on, above, 0, 0.55, part->kind == ROLE_INLANE ? COLOR_GREEN : COLOR_RED, afterglow, "");
    } else if (part->kind == ROLE_TARGET) {
        double side = dot(part->facing, towards(part->place, tally->table.home)) > 0 ? 1 : -1;
        draw_lens(on, along(part->place, part->facing, 1.8 * side * on->radius), 0, 0.85, COLOR_AMBER, own->lit,
                  letter);
    } else if (part->kind == ROLE_ORBIT) {
        bool lights_jackpot = tally->game.in_multiball && !tally->game.jackpot_is_lit;
        draw_arrows(on, part, 7.5, COLOR_BLUE, afterglow, lights_jackpot || combo_is_on(tally, on->time));
    } else if (part->kind == ROLE_KICKER) {
        draw_kicker_inserts(on, part, afterglow);
    }
}

void draw_inserts(draw_list *list, const camera *view, const pinball_tally *tally, const carom_world *world)
{
    double time = carom_time(world);
    double radius = tally->table.ball.radius;
    const board on = {list, view, tally, time, radius, radius * view->scale};
    for (int i = 0; i < tally->table.count; i++) {
        draw_fixture_inserts(&on, i);
    }
    for (int factor = 2; factor <= HIGHEST_MULTIPLIER && tally->table.counts[ROLE_LANE] > 0; factor++) {
        double aside = factor - (2 + HIGHEST_MULTIPLIER) / 2.0;
        point place = along(tally->table.home, (point){2.7 * aside, 10 - 0.45 * aside * aside}, radius);
        draw_lens(&on, place, 0, 1.05, COLOR_BLUE, tally->ball.multiplier >= factor, phrase_of("%d×", factor).text);
    }
    double saver_left = saver_time_left(tally, world);
    double saver = saver_left > SAVER_WARNING ? 1 : saver_left > 0 ? blink(2 * time) : 0;
    draw_lens(&on, along(tally->table.home, (point){0, 4.6}, radius), 5.2, 0.85, COLOR_RED, saver, "BALL SAVE");
}
