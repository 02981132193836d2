#include "draw/world_layers.h"

#include "draw/backdrop.h"
#include "draw/height.h"
#include "draw/levels.h"
#include "draw/marks.h"
#include "draw/parts.h"
#include "draw/rolling_ball.h"
#include "draw/tethers.h"
#include "draw/text.h"
#include "draw/walls.h"
#include "draw/zones.h"

#include <stdlib.h>

#define MOST_ROLLING 1000 /* a larger crowd on a table is drawn plainly */
#define MOST_LABELS 500

/* In points. */
#define SMALLEST_RADIUS 0.7  /* so that no ball vanishes */
#define SMALLEST_LABELLED 14 /* the radius of a ball that has room for its mass */
#define SMALLEST_PRINT 9

#define LARGEST_CORE 0.6      /* of a ball's radius */
#define FULL_CORE_RATIO 10    /* times as heavy as the lightest that a ball must be, at least, to get that */
#define LEAST_CORE_SHARE 0.33 /* of the way there, by logarithm, below which a ball has no core */

/* The size of the dark core that marks a heavy ball. Where masses differ little all cores are small, so that a large
 * one always means a ball that is far heavier. */
static double core_of(const sample *now, size_t index)
{
    if (!masses_differ(now)) {
        return 0;
    }
    double share =
        log(now->balls.masses[index] / now->lightest) / log(fmax(now->heaviest / now->lightest, FULL_CORE_RATIO));
    return share > LEAST_CORE_SHARE ? LARGEST_CORE * sqrt(share) : 0;
}

/* A velocity's arrow reaches to where the ball would be after this long. */
static double arrow_seconds(const painter *artist, const camera *view)
{
    double length = within(4 * artist->now.mean_radius * view->scale, 8, 110);
    return 2 * length / view->scale / painter_top_speed(artist);
}

static void draw_walls(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                       const carom_wall_id *ids, size_t count, bool raised)
{
    const sample *now = &artist->now;
    for (size_t i = 0; i < count; i++) {
        carom_wall_def wall;
        carom_wall_id id = ids[i];
        if (carom_get_wall(world, id, &wall) != CAROM_OK || wall.zone || wall.ramp || is_raised(&wall) != raised) {
            continue;
        }
        double light = wall_light(&artist->lights, id, now->settings.time);
        if (wall.part != CAROM_PART_NONE) {
            draw_part(list, view, world, id, &wall, light);
        } else if (!(artist->has_table && is_plain_wall(&wall))) {
            draw_route(list, view, &wall);
            draw_wall(list, view, &wall, light);
            draw_workings(list, view, &wall, now->settings.time);
        }
    }
}

static inline void draw_plain_ball(draw_list *list, const camera *view, const painter *artist, size_t i, double swell)
{
    const sample *now = &artist->now;
    drawn_ball look = {.angle = (float)-now->balls.angles[i],
                       .core = (float)core_of(now, i),
                       .paint = ball_color(artist, i),
                       .marked = artist->shows_spin};
    double radius = within(now->balls.radii[i] * swell * view->scale, SMALLEST_RADIUS, INFINITY);
    point shifts[MOST_IMAGES];
    size_t images = image_shifts(now, square_around(now->balls.positions[i], now->balls.radii[i]), shifts);
    for (size_t image = 0; image < images; image++) {
        draw_ball(list, to_screen(view, along(now->balls.positions[i], shifts[image], 1)), radius, look);
    }
}

static void draw_plain_balls(draw_list *list, const camera *view, const painter *artist)
{
    const sample *now = &artist->now;
    for (size_t i = 0; i < now->count; i++) {
        draw_plain_ball(list, view, artist, i, swell_at(now->balls.heights[i], now->balls.radii[i]));
    }
}

typedef struct level_context {
    const painter *artist;
    const carom_world *world;
} level_context;

static void draw_level_walls(draw_list *list, const camera *view, const void *context, const carom_wall_id *ids,
                             size_t count, bool is_overhead)
{
    const level_context *shown = context;
    if (!is_overhead) {
        draw_walls(list, view, shown->artist, shown->world, ids, count, true);
    }
}

static void draw_level_ball(draw_list *list, const camera *view, const void *context, size_t index, double swell)
{
    draw_plain_ball(list, view, ((const level_context *)context)->artist, index, swell);
}

typedef struct stacked_ball {
    double height;
    size_t index;
} stacked_ball;

static int lowest_first(const void *first, const void *second)
{
    const stacked_ball *one = first;
    const stacked_ball *other = second;
    return one->height != other->height ? (one->height > other->height ? 1 : -1)
                                        : (one->index > other->index) - (one->index < other->index);
}

/* For at most MOST_ROLLING balls. */
static void draw_table_balls(draw_list *list, const camera *view, const painter *artist, const carom_world *world)
{
    const sample *now = &artist->now;
    stacked_ball stack[MOST_ROLLING];
    for (size_t i = 0; i < now->count; i++) {
        stack[i] = (stacked_ball){now->balls.heights[i], i};
        draw_ball_shadow(list, to_screen(view, now->balls.positions[i]), now->balls.radii[i] * view->scale,
                         now->balls.heights[i] * view->scale);
    }
    qsort(stack, now->count, sizeof *stack, lowest_first);
    for (size_t place = 0; place < now->count; place++) {
        size_t i = stack[place].index;
        carom_ball_def ball;
        if (carom_get_ball(world, now->balls.ids[i], &ball) == CAROM_OK) {
            ball_face face = face_of(&ball, now->balls.ids[i]);
            face.paint = ball_color(artist, i);
            double radius = ball.radius * swell_at(ball.height, ball.radius) * view->scale;
            draw_rolling_ball(list, to_screen(view, ball.position), fmax(radius, SMALLEST_RADIUS), &face, view->turned);
        }
    }
}

static void draw_velocities(draw_list *list, const camera *view, const painter *artist)
{
    const sample *now = &artist->now;
    double seconds = arrow_seconds(artist, view);
    double width = within(now->mean_radius * view->scale / 6, 0.8, 2);
    for (size_t i = 0; i < now->count; i++) {
        point center = to_screen(view, now->balls.positions[i]);
        draw_arrow(list, center, along(center, step_to_screen(view, now->balls.velocities[i]), seconds), width,
                   COLOR_TEXT);
    }
}

/* False if the ball is out of sight, or has neither a name nor a mass worth showing. */
static bool draw_label(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                       size_t index)
{
    const sample *now = &artist->now;
    point center = to_screen(view, now->balls.positions[index]);
    double radius = now->balls.radii[index] * view->scale;
    carom_ball_def ball;
    if (!contains(list->clip, center) || carom_get_ball(world, now->balls.ids[index], &ball) != CAROM_OK ||
        !(ball.name || (masses_differ(now) && radius >= SMALLEST_LABELLED))) {
        return false;
    }
    phrase mass = ball.mass >= 1 && ball.mass < 99.5 ? phrase_of("%.2g", ball.mass) : number_text(ball.mass);
    const char *text = ball.name ? ball.name : mass.text;
    double core = core_of(now, index);
    font face = {round(within(0.56 * radius, SMALLEST_PRINT, 20)), true};
    double room = (core > 0 ? 1.7 * core : 1.5) * radius;
    face.size = fmin(face.size, floor(face.size * room / text_width(list, text, face)));
    if (face.size >= SMALLEST_PRINT) {
        color ink = core > 0 ? COLOR_TEXT : faded(ink_on(ball_color(artist, index)), 0.85);
        draw_text(list, center, ANCHOR_MIDDLE, face, ink, text);
    } else if (ball.name) {
        draw_text(list, (point){center.x, center.y - radius - 9}, ANCHOR_MIDDLE, FONT_SMALL, COLOR_TEXT, text);
    }
    return true;
}

void draw_ground(draw_list *list, const camera *view, const painter *artist, const carom_world *world)
{
    const sample *now = &artist->now;
    draw_clip(list, view->viewport);
    if (artist->has_table) {
        draw_table(list, view, &artist->table, world, now);
    } else {
        draw_backdrop(list, view, now);
    }
    draw_clip(list, stage_on_screen(view, now));
    draw_zones(list, view, artist, world);
    if (artist->has_table) {
        draw_clip(list, view->viewport);
        draw_table_walls(list, view, &artist->table, world, now);
        draw_clip(list, stage_on_screen(view, now));
    }
    for (size_t i = 0; i < artist->paths.all.count; i++) {
        draw_trail(list, view, &artist->paths, now, i, ball_color(artist, i));
    }
    draw_walls(list, view, artist, world, now->walls.items, now->walls.count, false);
    draw_tethers(list, view, now, world);
}

void draw_balls(draw_list *list, const camera *view, const painter *artist, const carom_world *world)
{
    draw_departures(list, view, &artist->leavers, artist->now.settings.time);
    if (artist->has_table && artist->now.count <= MOST_ROLLING) {
        draw_table_balls(list, view, artist, world);
        return;
    }
    if (artist->now.has_levels) {
        const level_context context = {artist, world};
        draw_levels(list, view, artist, world, &(level_style){&context, draw_level_walls, draw_level_ball});
    } else {
        draw_plain_balls(list, view, artist);
    }
    draw_flashes(list, view, &artist->lights, artist->now.settings.time);
}

void draw_annotations(draw_list *list, const camera *view, const painter *artist, const carom_world *world)
{
    for (size_t i = 0, labels = 0; artist->looks.labels && i < artist->now.count && labels < MOST_LABELS; i++) {
        labels += draw_label(list, view, artist, world, i);
    }
    if (artist->looks.arrows) {
        draw_velocities(list, view, artist);
    }
}

void draw_world(draw_list *list, const camera *view, const painter *artist, const carom_world *world)
{
    draw_ground(list, view, artist, world);
    draw_balls(list, view, artist, world);
    draw_annotations(list, view, artist, world);
    draw_clip(list, list->canvas);
}
