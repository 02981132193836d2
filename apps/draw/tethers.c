#include "draw/tethers.h"

#define COLOR_ROPE 0xffd8c39aU
#define COLOR_ROD 0xffb9c6e2U

#define LEAST_SLACK 1e-4 /* of its length: a rope with less is straight */
#define SIDEWAYS 0.45    /* how far aside a rope hangs whose ends are one above the other, for each unit of sag */
#define SAG_HALVINGS 12

/* A parabola whose middle is `sag` from that of the straight line. Returns its length. */
static double hang(point from, point to, point sag, point line[TETHER_POINTS])
{
    double length = 0;
    line[0] = from;
    for (int i = 1; i < TETHER_POINTS; i++) {
        double share = (double)i / (TETHER_POINTS - 1);
        line[i] = along(between(from, to, share), sag, 4 * share * (1 - share));
        length += distance(line[i - 1], line[i]);
    }
    return length;
}

bool trace_tether(const sample *now, const carom_tether_def *tether, point line[TETHER_POINTS])
{
    size_t ball = sample_index(now, tether->ball);
    size_t other = sample_index(now, tether->other);
    if (ball == NOT_SAMPLED || (other == NOT_SAMPLED && tether->other != CAROM_NO_ID)) {
        return false;
    }
    point from = now->balls.positions[ball];
    point to = nearest_image(now, other == NOT_SAMPLED ? tether->anchor : now->balls.positions[other], from);
    if (tether->rigid || distance(from, to) >= (1 - LEAST_SLACK) * tether->length) {
        hang(from, to, (point){0, 0}, line);
        return true;
    }
    point chord = direction_of(towards(from, to));
    point down = length_of(now->settings.gravity) > 0 ? direction_of(now->settings.gravity) : across(chord);
    down = direction_of(along(down, across(down), SIDEWAYS * fabs(dot(down, chord))));
    /* The sag at which it is as long as the rope. */
    double sag = tether->length / 2;
    for (int halving = 2; halving < SAG_HALVINGS + 2; halving++) {
        bool is_short = hang(from, to, times(down, sag), line) < tether->length;
        sag += ldexp(is_short ? tether->length : -tether->length, -halving);
    }
    return true;
}

void draw_tether(draw_list *list, const camera *view, const sample *now, const carom_tether_def *tether)
{
    point line[TETHER_POINTS];
    if (!trace_tether(now, tether, line)) {
        return;
    }
    color paint = tether->color ? tether->color : tether->rigid ? COLOR_ROD : COLOR_ROPE;
    point shifts[MOST_IMAGES];
    size_t images = image_shifts(now, square_around(line[0], tether->length), shifts);
    for (size_t image = 0; image < images; image++) {
        point places[TETHER_POINTS];
        for (size_t i = 0; i < TETHER_POINTS; i++) {
            places[i] = to_screen(view, along(line[i], shifts[image], 1));
        }
        point end = places[TETHER_POINTS - 1];
        if (tether->rigid) {
            draw_segment(list, places[0], end, 4.5, mixed(paint, COLOR_BACKGROUND, 0.45));
            draw_segment(list, places[0], end, 2, paint);
        } else {
            draw_line(list, places, TETHER_POINTS, 1.6, paint);
        }
        if (tether->other == CAROM_NO_ID) {
            draw_disc(list, end, ANCHOR_SIZE, paint);
            draw_disc(list, end, 0.5 * ANCHOR_SIZE, COLOR_BACKGROUND);
        }
    }
}

void draw_tethers(draw_list *list, const camera *view, const sample *now, const carom_world *world)
{
    for (size_t i = 0; i < now->tethers.count; i++) {
        carom_tether_def tether;
        if (carom_get_tether(world, now->tethers.items[i], &tether) == CAROM_OK) {
            draw_tether(list, view, now, &tether);
        }
    }
}
