#include "viewer/pinball/sea_art.h"

#include <carom/ball.h>

#define COLOR_DEEP 0xff06182eU
#define COLOR_SWELL 0xff1177b8U
#define COLOR_FOAM 0xff8fe3f0U
#define COLOR_BEAM 0xffffd98aU
#define COLOR_PAINT 0xffc9d6e6U
#define COLOR_STRIPE 0xffb8323cU
#define COLOR_ROCK 0xff0a1220U

#define WAVE_ROWS 17
#define WAVE_STEPS 40
#define CRESTS 5.5 /* across the playfield */
#define BEAM_STEPS 12
#define BEAM_SPEED 0.5 /* radians a second */
#define STRIPES 5

static void draw_waves(draw_list *list, rect field, double size, double time)
{
    for (int row = 0; row < WAVE_ROWS; row++) {
        point points[WAVE_STEPS + 1];
        double level = field.min.y + (row + 0.5) / WAVE_ROWS * height_of(field);
        double phase = 2.4 * row + 0.6 * sin(0.7 * time + row);
        for (int i = 0; i <= WAVE_STEPS; i++) {
            double share = (double)i / WAVE_STEPS;
            points[i] = (point){field.min.x + share * width_of(field),
                                level + 0.011 * size * sin(FULL_TURN * CRESTS * share + phase)};
        }
        draw_line(list, points, COUNT_OF(points), 0.004 * size, faded(COLOR_FOAM, row % 2 ? 0.08 : 0.15));
    }
}

static void draw_beam(draw_list *list, point lantern, double angle, double length, double brightness)
{
    /* A back end may blend only from point to point. */
    point points[BEAM_STEPS + 1];
    for (int i = 0; i <= BEAM_STEPS; i++) {
        points[i] = along(lantern, heading(angle), length * i / BEAM_STEPS);
    }
    draw_streak(list, points, COUNT_OF(points), 0.42 * length, (taper){{0.03, 1}, {1, 0}},
                faded(COLOR_BEAM, brightness));
}

/* A band of the tower, between two depths below its lantern, at which it has these half widths. All are in `size`. */
static void draw_band(draw_list *list, point lantern, double size, carom_range depth, carom_range half, color paint)
{
    point corners[] = {
        {-half.low, depth.low}, {half.low, depth.low}, {half.high, depth.high}, {-half.high, depth.high}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = along(lantern, corners[i], size);
    }
    draw_polygon(list, corners, COUNT_OF(corners), paint);
}

static void draw_tower(draw_list *list, point lantern, double size)
{
    const carom_range depth = {0.045, 0.345};
    const carom_range half = {0.062, 0.1};
    draw_glow(list, along(lantern, (point){0, 0.38}, size), 0.3 * size, faded(COLOR_FOAM, 0.3));
    for (int i = 0; i < STRIPES; i++) {
        double top = (double)i / STRIPES;
        double bottom = (i + 1.0) / STRIPES;
        draw_band(
            list, lantern, size,
            (carom_range){depth.low + top * (depth.high - depth.low), depth.low + bottom * (depth.high - depth.low)},
            (carom_range){half.low + top * (half.high - half.low), half.low + bottom * (half.high - half.low)},
            mixed(i % 2 ? COLOR_PAINT : COLOR_STRIPE, COLOR_DEEP, 0.4));
    }
    draw_band(list, lantern, size, (carom_range){depth.high, 0.42}, (carom_range){0.125, 0.19}, COLOR_ROCK);
    draw_band(list, lantern, size, (carom_range){0.03, 0.047}, (carom_range){0.078, 0.07}, COLOR_ROCK);
    draw_band(list, lantern, size, (carom_range){-0.03, 0.03}, (carom_range){0.038, 0.038},
              mixed(COLOR_BEAM, COLOR_DEEP, 0.2));
    draw_band(list, lantern, size, (carom_range){-0.075, -0.03}, (carom_range){0.004, 0.055},
              mixed(COLOR_STRIPE, COLOR_DEEP, 0.25));
}

void draw_sea(draw_list *list, rect field, point home, double size, double time, double excitement)
{
    point top = {home.x, field.min.y};
    point lantern = between(home, top, 0.31);
    draw_box(list, field, 0, COLOR_DEEP);
    draw_glow(list, between(home, top, 0.8), 0.8 * size, faded(COLOR_SWELL, 0.6));
    draw_glow(list, between(home, top, 0.25), 0.9 * size, faded(COLOR_SWELL, 0.45));
    draw_waves(list, field, size, time);
    for (int side = 0; side < 2; side++) {
        draw_beam(list, lantern, BEAM_SPEED * time + side * HALF_TURN - 0.5, 0.85 * size, 0.35 + 0.3 * excitement);
    }
    draw_tower(list, lantern, size);
    draw_glow(list, lantern, (0.13 + 0.08 * excitement) * size, faded(COLOR_BEAM, 0.8));
}
