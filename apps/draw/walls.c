#include "draw/walls.h"

#include "draw/marks.h"
#include "games/base/wall_shape.h"

#include <stdlib.h>

#define THINNEST 2.0 /* points, like the next three */
#define CHEVRON_SPACING 22.0
#define STUD_SPACING 30.0
#define BELT_SPACING 16.0
#define CAPSULE_STEPS 20    /* round each end */
#define MOST_ORNAMENTS 2000 /* on one arc */

/* In points: what is smaller is drawn solid. */
#define SMALLEST_HOLLOW_PEG 5 /* its radius */
#define THINNEST_HOLLOW_RAIL 7
#define THINNEST_WITH_SUNK_STUDS 5

/* A wall's middle line on the screen: a chain of points, or else an arc. */
typedef struct outline {
    point *points;
    size_t count;
    point center;
    double radius, start, sweep;
    double width;
    color paint;
    double shift; /* of its ornaments, along it */
} outline;

/* Draws one of a row of small figures. `left` is towards the side on which a one-way wall blocks. */
typedef void (*ornament)(draw_list *list, const outline *line, point place, point left);

static color color_of(const carom_wall_def *wall)
{
    return wall->color                                                                      ? wall->color
           : wall->pocket                                                                   ? COLOR_BLACK
           : wall->sensor                                                                   ? COLOR_SENSOR
           : wall->kick > 0                                                                 ? COLOR_BUMPER
           : wall->one_way                                                                  ? COLOR_ONE_WAY
           : wall_is_moving(wall) || wall->route || wall->hinge || wall->surface_speed != 0 ? COLOR_MOVING_WALL
                                                                                            : COLOR_WALL;
}

static void stroke(draw_list *list, const outline *line, double width, color paint)
{
    if (line->points) {
        draw_line(list, line->points, line->count, width, paint);
    } else {
        draw_arc(list, line->center, line->radius, line->start, line->sweep, width, paint);
    }
}

static void decorate_arc(draw_list *list, const outline *line, double spacing, ornament draw)
{
    int count = (int)within(round(line->sweep * line->radius / spacing), 3, MOST_ORNAMENTS);
    double phase = 0.5 + line->shift * count / fmax(line->sweep * line->radius, 1);
    for (int i = 0; i < count; i++) {
        point outwards = heading(line->start + line->sweep * (i + phase - floor(phase)) / count);
        draw(list, line, along(line->center, outwards, line->radius), times(outwards, -1));
    }
}

static void decorate_chain(draw_list *list, const outline *line, double spacing, ornament draw)
{
    double walked = spacing - fmod(line->shift, spacing);
    for (size_t i = 1; i < line->count; i++) {
        point from = line->points[i - 1];
        point to = line->points[i];
        point forward = direction_of(towards(from, to));
        if (clip_segment(padded(list->clip, spacing), &from, &to)) {
            double first = spacing - fmod(walked + distance(line->points[i - 1], from) + spacing / 2, spacing);
            for (int step = 0; first + step * spacing < distance(from, to); step++) {
                draw(list, line, along(from, forward, first + step * spacing), times(across(forward), -1));
            }
        }
        walked += distance(line->points[i - 1], line->points[i]);
    }
}

static void decorate(draw_list *list, const outline *line, double spacing, ornament draw)
{
    (line->points ? decorate_chain : decorate_arc)(list, line, fmax(spacing, 1.5 * fmin(line->width, 40)), draw);
}

static void dash(draw_list *list, const outline *line, point place, point left)
{
    point half = times(across(left), DASH_PERIOD / 4.4);
    draw_segment(list, along(place, half, -1), along(place, half, 1), THINNEST, line->paint);
}

/* It points the way that balls may pass. */
static void chevron(draw_list *list, const outline *line, point place, point left)
{
    point tip = along(place, left, -(line->width / 2 + 3));
    point tail = along(tip, left, -4);
    draw_line(list, (point[]){along(tail, across(left), 4), tip, along(tail, across(left), -4)}, 3, 1.5,
              faded(line->paint, 0.8));
}

/* Without these a ring that spins, or a belt that slides, would seem to stand still. */
static void stud(draw_list *list, const outline *line, point place, point left)
{
    (void)left;
    bool sunk = line->width >= THINNEST_WITH_SUNK_STUDS;
    draw_disc(list, place, sunk ? 0.22 * line->width : line->width / 2 + 1.2,
              sunk ? mixed(line->paint, COLOR_BACKGROUND, 0.7) : line->paint);
}

static void draw_sensor(draw_list *list, const carom_wall_def *wall, const outline *line, double light)
{
    color wash = faded(line->paint, 0.1 + 0.35 * light);
    if (wall->shape == CAROM_WALL_CIRCLE) {
        draw_disc(list, line->center, line->radius, wash);
    } else {
        stroke(list, line, fmax(line->width, 8), wash);
    }
    outline thin = *line;
    thin.width = THINNEST;
    decorate(list, &thin, DASH_PERIOD, dash);
}

static void draw_peg(draw_list *list, const carom_wall_def *wall, const outline *line, double light)
{
    double rim = within(0.14 * line->radius, 1.2, 5);
    if (wall->kick > 0) {
        draw_glow(list, line->center, 2 * line->radius, faded(line->paint, 0.45 + 0.55 * light));
    }
    draw_disc(list, line->center, fmax(line->radius, 1), line->paint);
    if (line->radius < SMALLEST_HOLLOW_PEG) {
        return;
    }
    draw_disc(list, line->center, line->radius - rim, mixed(line->paint, COLOR_FLOOR, 0.68 - 0.5 * light));
    if (wall->kick > 0) {
        draw_disc(list, line->center, 0.42 * line->radius, line->paint);
    }
    for (int spoke = 0; spoke < 3 && (wall->spin != 0 || wall->hinge); spoke++) {
        point end = along(line->center, heading(line->start + spoke * FULL_TURN / 3), line->radius - rim);
        draw_segment(list, line->center, end, rim, line->paint);
    }
}

static void draw_rail(draw_list *list, const carom_wall_def *wall, const outline *line, double light)
{
    if (wall->kick > 0) {
        stroke(list, line, line->width + 12, faded(line->paint, 0.08 + 0.15 * light));
        stroke(list, line, line->width + 5, faded(line->paint, 0.18 + 0.3 * light));
    }
    stroke(list, line, line->width, line->paint);
    if (wall->surface_speed == 0 && (wall_is_moving(wall) || wall->route || wall->hinge)) {
        decorate(list, line, STUD_SPACING, stud);
    } else if (line->width >= THINNEST_HOLLOW_RAIL) {
        stroke(list, line, line->width - 3, mixed(line->paint, COLOR_FLOOR, 0.68 - 0.5 * light));
    }
    if (wall->one_way) {
        decorate(list, line, CHEVRON_SPACING, chevron);
    }
}

static void trace_capsule(const camera *view, const carom_wall_def *wall, double margin,
                          point corners[2 * CAPSULE_STEPS + 2])
{
    point ends[] = {to_screen(view, wall_point(wall, 0)), to_screen(view, wall_point(wall, 1))};
    point forward = direction_of(towards(ends[0], ends[1]));
    double length = fmax(distance(ends[0], ends[1]), 1e-9);
    double tip_reach = acos(within((wall->radius - wall->tip_radius) * view->scale / length, -1, 1));
    for (size_t end = 0; end < 2; end++) {
        double radius = fmax((wall_radius_at(wall, end) + wall->thickness / 2) * view->scale + margin, 0);
        double start = end ? -tip_reach : tip_reach;
        double sweep = end ? 2 * tip_reach : FULL_TURN - 2 * tip_reach;
        for (size_t step = 0; step <= CAPSULE_STEPS; step++) {
            point turn = heading(start + sweep * (double)step / CAPSULE_STEPS);
            *corners++ = along(ends[end], along(times(forward, turn.x), across(forward), turn.y), radius);
        }
    }
}

/* False if memory ran out. The caller frees the points. */
static bool outline_of(const camera *view, const carom_wall_def *wall, outline *line)
{
    *line = (outline){.width = fmax(wall->thickness * view->scale, THINNEST)};
    if (wall_is_round(wall)) {
        line->center = to_screen(view, wall_point(wall, 0));
        line->radius = (wall->radius + (wall->shape == CAROM_WALL_CIRCLE ? wall->thickness / 2 : 0)) * view->scale;
        line->sweep = wall_sweep(wall);
        /* The screen's y runs down, so the arc runs the other way. */
        line->start = remainder(angle_to_screen(view, wall->angle + wall->from_angle + line->sweep), FULL_TURN);
        return true;
    }
    size_t count = wall_point_count(wall);
    line->points = calloc(count + 1, sizeof *line->points);
    if (!line->points) {
        return false;
    }
    for (size_t i = 0; i <= count; i++) {
        line->points[i] = to_screen(view, wall_point(wall, i < count ? i : 0));
    }
    line->count = count + (wall->shape == CAROM_WALL_CHAIN && wall->closed);
    return true;
}

void fill_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double margin, color paint)
{
    outline line;
    if (wall->shape == CAROM_WALL_CAPSULE) {
        point corners[2 * CAPSULE_STEPS + 2];
        trace_capsule(view, wall, margin, corners);
        draw_polygon(list, corners, COUNT_OF(corners), paint);
    } else if (!outline_of(view, wall, &line)) {
        list->incomplete = true;
    } else {
        if (wall->shape == CAROM_WALL_CIRCLE && line.radius + margin > 0) {
            draw_disc(list, line.center, line.radius + margin, paint);
        } else if (wall->shape != CAROM_WALL_CIRCLE && line.width + 2 * margin > 0) {
            stroke(list, &line, line.width + 2 * margin, paint);
        }
        free(line.points);
    }
}

static void draw_capsule(draw_list *list, const camera *view, const carom_wall_def *wall, color paint, double light)
{
    double rim = within(0.2 * fmax(wall->radius, wall->tip_radius) * view->scale, 1.2, 5);
    if (wall->kick > 0) {
        fill_wall(list, view, wall, 4, faded(paint, 0.2 + 0.3 * light));
    }
    fill_wall(list, view, wall, 0, faded(paint, wall->sensor ? 0.2 + 0.35 * light : 1));
    if (!wall->sensor) {
        fill_wall(list, view, wall, -rim, mixed(paint, COLOR_FLOOR, 0.68 - 0.5 * light));
    }
}

void draw_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double light)
{
    color paint = mixed(color_of(wall), COLOR_WHITE, 0.6 * light);
    outline line;
    if (wall->shape == CAROM_WALL_CAPSULE) {
        draw_capsule(list, view, wall, paint, light);
    } else if (outline_of(view, wall, &line)) {
        line.paint = paint;
        (wall->sensor                       ? draw_sensor
         : wall->shape == CAROM_WALL_CIRCLE ? draw_peg
                                            : draw_rail)(list, wall, &line, light);
        free(line.points);
    } else {
        list->incomplete = true;
    }
}

/* Arrowheads that point along the outline, or against it. */
static void tread(draw_list *list, const outline *line, point place, point forward)
{
    double size = within(0.3 * line->width, 2.6, 7);
    point tail = along(place, forward, -size / 2);
    point bend[] = {along(tail, across(forward), size), along(place, forward, size / 2),
                    along(tail, across(forward), -size)};
    draw_line(list, bend, COUNT_OF(bend), 1.6, line->paint);
}

static void tread_onwards(draw_list *list, const outline *line, point place, point left)
{
    tread(list, line, place, times(across(left), line->points ? 1 : -1));
}

static void tread_backwards(draw_list *list, const outline *line, point place, point left)
{
    tread_onwards(list, line, place, times(left, -1));
}

void draw_workings(draw_list *list, const camera *view, const carom_wall_def *wall, double time)
{
    outline line;
    if (wall->surface_speed != 0 && outline_of(view, wall, &line)) {
        /* On the screen an arc's outline runs clockwise. */
        double speed = line.points ? wall->surface_speed : -wall->surface_speed;
        line.shift = speed * time * view->scale;
        line.paint = mixed(color_of(wall), COLOR_WHITE, 0.5);
        decorate(list, &line, BELT_SPACING, speed > 0 ? tread_onwards : tread_backwards);
        free(line.points);
    }
    if (wall->hinge) {
        point pin = to_screen(view, along(wall->pivot, wall->offset, 1));
        draw_disc(list, pin, 6.5, COLOR_BACKGROUND);
        draw_disc(list, pin, 5, COLOR_TEXT);
        draw_disc(list, pin, 2, COLOR_BACKGROUND);
    }
}

void draw_route(draw_list *list, const camera *view, const carom_wall_def *wall)
{
    size_t count = route_stop_count(wall);
    point home = count ? towards(wall->offset, wall_middle(wall)) : (point){0, 0};
    color paint = faded(wall->color ? wall->color : COLOR_MOVING_WALL, 0.3);
    for (size_t i = 0; i < count; i++) {
        point stop = to_screen(view, along(home, route_stop(wall, i), 1));
        draw_disc(list, stop, 2.2, paint);
        if (i > 0 || count > 2) {
            draw_dashes(list, to_screen(view, along(home, route_stop(wall, (i + count - 1) % count), 1)), stop, 1.2,
                        paint);
        }
    }
}
