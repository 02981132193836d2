#include "draw/marks.h"

#define SHORTEST_ARROW 2 /* points */
#define MOST_DASHES 1000 /* round a ring: a larger one is unbroken */

void draw_dashes(draw_list *list, point from, point to, double width, color paint)
{
    point start = from;
    if (!clip_segment(padded(list->clip, DASH_PERIOD), &from, &to)) {
        return;
    }
    /* The dashes are counted from the true start, so that they keep still while the view moves. */
    point forward = direction_of(towards(from, to));
    double phase = fmod(distance(start, from), DASH_PERIOD);
    double length = distance(from, to);
    for (int dash = 0; dash * DASH_PERIOD - phase < length; dash++) {
        double begin = dash * DASH_PERIOD - phase;
        draw_segment(list, along(from, forward, begin), along(from, forward, fmin(begin + DASH_PERIOD / 2.2, length)),
                     width, paint);
    }
}

void draw_arrow(draw_list *list, point from, point to, double width, color paint)
{
    double length = distance(from, to);
    if (length < SHORTEST_ARROW) {
        return;
    }
    double head = fmin(3 + 3 * width, 0.7 * length);
    point forward = direction_of(towards(from, to));
    point neck = along(to, forward, -head);
    draw_segment(list, from, neck, fmin(width, head / 2), paint);
    draw_polygon(list,
                 (point[]){to, along(neck, across(forward), 0.42 * head), along(neck, across(forward), -0.42 * head)},
                 3, paint);
}

void draw_ring(draw_list *list, point center, double radius, double width, color paint)
{
    draw_arc(list, center, radius, 0, FULL_TURN, width, paint);
}

void draw_dashed_ring(draw_list *list, point center, double radius, double width, color paint)
{
    double count = fmax(round(FULL_TURN * radius / DASH_PERIOD), 4);
    if (count > MOST_DASHES) {
        draw_ring(list, center, radius, width, paint);
        return;
    }
    for (int dash = 0; dash < (int)count; dash++) {
        draw_segment(list, along(center, heading(FULL_TURN * dash / count), radius),
                     along(center, heading(FULL_TURN * (dash + 0.45) / count), radius), width, paint);
    }
}

void draw_card(draw_list *list, rect area, color edge)
{
    draw_box(list, area, 9, edge);
    draw_box(list, padded(area, -1), 8, COLOR_PANEL);
}
