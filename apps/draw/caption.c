#include "draw/caption.h"

#include "draw/text.h"

#include <ctype.h>

#define GAP 20
#define SCALE_WIDTH 72

#define LONGEST_PLAIN_TIME 1e12 /* seconds; a later time is written with an exponent */

/* The free part of the line, which is filled from the right. */
typedef struct line_space {
    double left, right, y;
} line_space;

/* The width that a number takes whatever its digits are, so that its neighbours do not jitter as it runs. */
static double steady_width(const draw_list *list, phrase number)
{
    for (char *letter = number.text; *letter; letter++) {
        *letter = isdigit((unsigned char)*letter) ? '0' : *letter;
    }
    return text_width(list, number.text, FONT_STRONG);
}

static void add_figure(draw_list *list, line_space *space, phrase number, const char *unit)
{
    double unit_start = space->right - text_width(list, unit, FONT_BODY);
    double start = unit_start - 4 - steady_width(list, number);
    if (start >= space->left) {
        draw_text(list, (point){unit_start - 4, space->y}, ANCHOR_RIGHT, FONT_STRONG, COLOR_TEXT, number.text);
        draw_text(list, (point){unit_start, space->y}, ANCHOR_LEFT, FONT_BODY, COLOR_FAINT_TEXT, unit);
        space->right = start - GAP;
    }
}

static void add_scale(draw_list *list, line_space *space, const char *name, carom_range range, color (*scale)(double))
{
    phrase low = phrase_of("%s  %s", name, number_text(range.low).text);
    phrase high = number_text(range.high);
    double start = round(space->left + text_width(list, low.text, FONT_SMALL) + 6);
    if (start + SCALE_WIDTH + 6 + text_width(list, high.text, FONT_SMALL) > space->right) {
        return;
    }
    draw_text(list, (point){space->left, space->y}, ANCHOR_LEFT, FONT_SMALL, COLOR_FAINT_TEXT, low.text);
    for (int x = 0; x < SCALE_WIDTH; x += 3) {
        draw_box(list, rect_at(start + x, space->y - 3, SCALE_WIDTH - x, 6), 3, scale((double)x / (SCALE_WIDTH - 3)));
    }
    draw_text(list, (point){start + SCALE_WIDTH + 6, space->y}, ANCHOR_LEFT, FONT_SMALL, COLOR_FAINT_TEXT, high.text);
}

void draw_caption(draw_list *list, rect area, const char *title, const painter *artist, const carom_world *world)
{
    const sample *now = &artist->now;
    line_space space = {area.min.x, area.max.x, round(middle_of(area).y)};
    if (title && *title) {
        double room = 0.55 * width_of(area);
        draw_paragraph(list, (point){space.left, space.y}, room, 1, FONT_TITLE, COLOR_TEXT, title);
        space.left += fmin(text_width(list, title, FONT_TITLE), room) + GAP;
    }
    carom_stats stats;
    carom_get_stats(world, &stats);
    uint64_t hits = stats.ball_hits + stats.wall_hits;
    double time = now->settings.time;
    add_figure(list, &space, fabs(time) < LONGEST_PLAIN_TIME ? phrase_of("%.2f", time) : number_text(time), "s");
    add_figure(list, &space, count_text(hits), hits == 1 ? "hit" : "hits");
    add_figure(list, &space, count_text(now->count), now->count == 1 ? "ball" : "balls");
    if (artist->looks.colors == COLOR_BY_SPEED) {
        add_scale(list, &space, "speed", (carom_range){0, painter_top_speed(artist)}, speed_color);
    } else if (artist->looks.colors == COLOR_BY_MASS && now->heaviest > now->lightest) {
        add_scale(list, &space, "mass", (carom_range){now->lightest, now->heaviest}, mass_color);
    }
}
