#include "viewer/pinball/art.h"

#include "draw/marks.h"
#include "viewer/pinball/sea_art.h"

#define COLOR_NIGHT 0xff120d33U
#define COLOR_VIOLET 0xff7a3cffU
#define COLOR_ROSE 0xffff3d8bU
#define COLOR_TEAL 0xff12c4e0U
#define COLOR_GOLD 0xffffc65cU
#define STARS 130
#define RAYS 9
#define RAY_STEPS 12
#define RING_STEPS 24
#define PLANET_BANDS 5

static void draw_stars(draw_list *list, rect field, double time)
{
    for (int i = 1; i <= STARS; i++) {
        /* Squares times irrational numbers scatter evenly, with no pattern to be seen. */
        point share = {fmod(i * i * 0.7548776662, 1), fmod(i * 0.6180339887, 1)};
        point place = {field.min.x + share.x * width_of(field), field.min.y + share.y * height_of(field)};
        double size = width_of(field) * (i % 9 == 0 ? 0.0036 : 0.002);
        draw_disc(list, place, size, faded(COLOR_WHITE, 0.42 + 0.2 * sin(1.7 * time + i)));
    }
}

static void draw_rays(draw_list *list, point source, double length, color paint)
{
    const double step = 0.27;
    for (int ray = 0; ray < RAYS; ray++) {
        double angle = -HALF_TURN / 2 + step * (ray - (RAYS - 1) / 2.0);
        /* A back end may blend only from point to point. */
        point points[RAY_STEPS + 1];
        for (int i = 0; i <= RAY_STEPS; i++) {
            points[i] = along(source, heading(angle), length * i / RAY_STEPS);
        }
        draw_streak(list, points, COUNT_OF(points), 0.5 * step * length, (taper){{0, 1}, {1, 0}}, paint);
    }
}

/* The far half of a ring, or the near one. */
static void draw_half_ring(draw_list *list, point center, double radius, bool is_near, double width, color paint)
{
    point wide = times(heading(-0.3), radius);
    point points[RING_STEPS + 1];
    for (int i = 0; i <= RING_STEPS; i++) {
        point turn = heading(HALF_TURN * ((double)i / RING_STEPS + !is_near));
        points[i] = along(along(center, wide, turn.x), across(wide), 0.27 * turn.y);
    }
    draw_line(list, points, COUNT_OF(points), width, paint);
}

static void draw_rings(draw_list *list, point center, double radius, bool is_near)
{
    draw_half_ring(list, center, 1.55 * radius, is_near, 0.11 * radius, mixed(COLOR_GOLD, COLOR_NIGHT, 0.35));
    draw_half_ring(list, center, 1.95 * radius, is_near, 0.04 * radius, mixed(COLOR_TEAL, COLOR_NIGHT, 0.25));
}

static void draw_planet(draw_list *list, point center, double radius)
{
    draw_glow(list, center, 2.6 * radius, faded(COLOR_VIOLET, 0.7));
    draw_rings(list, center, radius, false);
    draw_disc(list, center, radius, mixed(COLOR_VIOLET, COLOR_NIGHT, 0.25));
    for (int band = 0; band < PLANET_BANDS; band++) {
        double height = 0.33 * (band - (PLANET_BANDS - 1) / 2.0) - 0.1;
        point middle = along(center, across(heading(-0.3)), height * radius);
        draw_half_ring(list, middle, radius * (sqrt(1 - height * height) - 0.07), true, 0.1 * radius,
                       faded(band % 2 ? COLOR_TEAL : COLOR_ROSE, 0.4));
    }
    draw_ball(list, center, radius, (drawn_ball){.paint = GLAZE});
    draw_disc(list, center, radius, faded(COLOR_NIGHT, 0.25));
    draw_rings(list, center, radius, true);
}

void draw_art(draw_list *list, const camera *view, const pinball_tally *tally, double time)
{
    rect field = rect_to_screen(view, tally->table.area);
    point home = to_screen(view, tally->table.home);
    point top = {home.x, field.min.y};
    double size = fmin(width_of(field), 0.6 * distance(home, top));
    double excitement = tally->game.in_multiball ? 0.5 + 0.5 * sin(6 * time) : 0;
    if (tally->rules.art == ART_SEA) {
        draw_sea(list, field, home, size, time, excitement);
        return;
    }
    draw_box(list, field, 0, COLOR_NIGHT);
    draw_glow(list, between(home, top, 0.8), 0.75 * size, faded(COLOR_VIOLET, 0.6));
    draw_glow(list, between(home, top, 0.45), 0.8 * size, faded(COLOR_TEAL, 0.16 + 0.2 * excitement));
    draw_glow(list, home, 0.6 * size, faded(COLOR_ROSE, 0.42));
    draw_rays(list, between(home, top, -0.06), 0.66 * distance(home, top),
              faded(mixed(COLOR_ROSE, COLOR_GOLD, excitement), 0.4));
    draw_stars(list, field, time);
    point planet = between(home, top, 0.31);
    draw_ring(list, planet, 0.27 * size, 0.003 * size, faded(COLOR_TEAL, 0.25));
    draw_disc(list, along(planet, heading(-2.5), 0.27 * size), 0.012 * size, faded(COLOR_TEAL, 0.7));
    draw_planet(list, planet, 0.1 * size);
}
