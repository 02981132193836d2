#include "draw/walls.h"

#include "draw/marks.h"

#include <stdlib.h>

#define THINNEST 2.0
#define CHEVRON_SPACING 22.0
#define STUD_SPACING 30.0
#define MOST_ORNAMENTS 2000 /* on one arc */

/* A wall's middle line on the screen: a chain of points, or else an arc. */
typedef struct outline {
    const point *points;
    size_t count;
    point center;
    double radius, start, sweep;
    double width;
    color paint;
} outline;

/* Draws one of a row of small figures. `left` is towards the side on which a one-way wall blocks. */
typedef void (*ornament)(draw_list *list, const outline *line, point place, point left);

static bool is_round(const carom_wall_def *wall)
{
    return wall->shape != CAROM_WALL_SEGMENT && wall->shape != CAROM_WALL_CHAIN;
}

static bool is_moving(const carom_wall_def *wall)
{
    return wall->spin != 0 || wall->velocity.x != 0 || wall->velocity.y != 0;
}

static size_t point_count(const carom_wall_def *wall)
{
    return is_round(wall) ? 1 : wall->shape == CAROM_WALL_SEGMENT ? 2 : wall->point_count;
}

static point posed(const carom_wall_def *wall, point place)
{
    carom_pose_points(wall, &place, 1);
    return place;
}

static point posed_point(const carom_wall_def *wall, size_t index)
{
    if (wall->shape == CAROM_WALL_SEGMENT) {
        return posed(wall, index == 0 ? wall->from : wall->to);
    }
    return posed(wall, is_round(wall) ? wall->center : wall->points[index]);
}

static double sweep_of(const carom_wall_def *wall)
{
    double sweep = wall->shape == CAROM_WALL_ARC ? fmod(wall->to_angle - wall->from_angle, FULL_TURN) : 0;
    return sweep > 0 ? sweep : sweep + FULL_TURN;
}

static rect arc_extent(const carom_wall_def *wall)
{
    enum {
        STEPS = 64
    };
    rect extent = no_rect();
    point center = posed_point(wall, 0);
    for (int step = 0; step <= STEPS; step++) {
        point place =
            along(center, heading(wall->angle + wall->from_angle + sweep_of(wall) * step / STEPS), wall->radius);
        extent = joined(extent, square_around(place, wall->thickness / 2));
    }
    return extent;
}

rect wall_extent(const carom_wall_def *wall)
{
    if (wall->shape == CAROM_WALL_ARC && wall->spin == 0) {
        return arc_extent(wall);
    }
    rect extent = no_rect();
    point pivot = posed(wall, wall->pivot);
    double reach = wall->thickness / 2 + (is_round(wall) ? wall->radius : 0);
    for (size_t i = 0; i < point_count(wall); i++) {
        point place = posed_point(wall, i);
        extent = joined(extent, wall->spin == 0 ? square_around(place, reach)
                                                : square_around(pivot, distance(pivot, place) + reach));
    }
    return extent;
}

static color color_of(const carom_wall_def *wall)
{
    return wall->color       ? wall->color
           : wall->sensor    ? COLOR_SENSOR
           : wall->kick > 0  ? COLOR_BUMPER
           : wall->one_way   ? COLOR_ONE_WAY
           : is_moving(wall) ? COLOR_MOVING_WALL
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
    for (int i = 0; i < count; i++) {
        point outwards = heading(line->start + line->sweep * (i + 0.5) / count);
        draw(list, line, along(line->center, outwards, line->radius), times(outwards, -1));
    }
}

static void decorate_chain(draw_list *list, const outline *line, double spacing, ornament draw)
{
    double walked = 0;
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
    bool sunk = line->width >= 5;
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
    if (line->radius < 5) {
        return;
    }
    draw_disc(list, line->center, line->radius - rim, mixed(line->paint, COLOR_FLOOR, 0.68 - 0.5 * light));
    if (wall->kick > 0) {
        draw_disc(list, line->center, 0.42 * line->radius, line->paint);
    }
    for (int spoke = 0; spoke < 3 && wall->spin != 0; spoke++) {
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
    if (is_moving(wall)) {
        decorate(list, line, STUD_SPACING, stud);
    } else if (line->width >= 7) {
        stroke(list, line, line->width - 3, mixed(line->paint, COLOR_FLOOR, 0.68 - 0.5 * light));
    }
    if (wall->one_way) {
        decorate(list, line, CHEVRON_SPACING, chevron);
    }
}

static void draw_outline(draw_list *list, const carom_wall_def *wall, const outline *line, double light)
{
    (wall->sensor ? draw_sensor : wall->shape == CAROM_WALL_CIRCLE ? draw_peg : draw_rail)(list, wall, line, light);
}

static void draw_chain(draw_list *list, const camera *view, const carom_wall_def *wall, outline line, double light)
{
    size_t count = point_count(wall);
    point *points = calloc(count + 1, sizeof *points);
    if (!points) {
        list->incomplete = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = to_screen(view, posed_point(wall, i));
    }
    points[count] = points[0];
    line.points = points;
    line.count = count + (wall->shape == CAROM_WALL_CHAIN && wall->closed);
    draw_outline(list, wall, &line, light);
    free(points);
}

void draw_wall(draw_list *list, const camera *view, const carom_wall_def *wall, double light)
{
    outline line = {.width = fmax(wall->thickness * view->scale, THINNEST),
                    .paint = mixed(color_of(wall), COLOR_WHITE, 0.6 * light)};
    if (!is_round(wall)) {
        draw_chain(list, view, wall, line, light);
        return;
    }
    line.center = to_screen(view, posed_point(wall, 0));
    line.radius = (wall->radius + (wall->shape == CAROM_WALL_CIRCLE ? wall->thickness / 2 : 0)) * view->scale;
    line.sweep = sweep_of(wall);
    /* The screen's y runs down, so the arc runs the other way. */
    line.start = remainder(-(wall->angle + wall->from_angle + line.sweep), FULL_TURN);
    draw_outline(list, wall, &line, light);
}
