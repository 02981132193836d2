#include "draw/zones.h"

#include "draw/marks.h"
#include "draw/walls.h"
#include "games/base/wall_shape.h"

#include <stdlib.h>

#define COLOR_SAND 0xffd9c27eU
#define COLOR_ICE 0xffc4ecffU
#define COLOR_WATER 0xff3d8fe8U
#define COLOR_WIND 0xffb8e986U
#define COLOR_HOLE 0xff05070cU
#define COLOR_REPELLER 0xff7fd4ffU

/* In points. */
#define CLOSEST_MARKS 11.0
#define FARTHEST_MARKS 28.0
#define PULSE_REACH 22.0 /* of the rings round an attractor */

#define DRIFT 0.8          /* steps from mark to mark that arrows move in a second */
#define MOST_TESTS 2000000 /* of a mark against an edge, for one zone: a more intricate one has no marks */
#define PULSES 3

static const color PORTAL_COLORS[] = {0xffb18cff, 0xffff9d4d, 0xff3fe0d0, 0xffff7ab8, 0xffe6e65c};

/* A zone on the screen: a polygon, whose first corner is repeated at its end, or else a disc. */
typedef struct area {
    point *corners;
    size_t count;
    point middle;
    double radius; /* of a polygon: twice its area over its perimeter, which is about the room in it */
    rect extent;
} area;

/* Draws one of the figures that fill a zone. `forward` is as long as the figure is from its middle to its edge. */
typedef void (*mark)(draw_list *list, point place, point forward, color paint);

typedef struct look {
    color paint;
    double opacity;
    mark figure; /* or NULL */
} look;

static void grains(draw_list *list, point place, point forward, color paint)
{
    draw_disc(list, along(place, forward, -0.8), 1, paint);
    draw_disc(list, along(along(place, forward, 0.7), across(forward), 0.7), 0.8, paint);
}

static void glint(draw_list *list, point place, point forward, color paint)
{
    point slant = times(along(forward, across(forward), -1), 0.6);
    draw_segment(list, along(place, slant, -1), along(place, slant, 1), 1.2, paint);
}

static void wave(draw_list *list, point place, point forward, color paint)
{
    point crest[7];
    for (int i = 0; i < 7; i++) {
        crest[i] = along(along(place, forward, (i - 3) / 2.6), across(forward), 0.28 * sin(i * FULL_TURN / 6));
    }
    draw_line(list, crest, COUNT_OF(crest), 1.3, paint);
}

static void chevron(draw_list *list, point place, point forward, color paint)
{
    point tail = along(place, forward, -0.45);
    point bend[] = {along(tail, across(forward), 0.85), along(place, forward, 0.45),
                    along(tail, across(forward), -0.85)};
    draw_line(list, bend, COUNT_OF(bend), 1.7, paint);
}

/* Positive if the zone's floor holds a ball back more than the floor round it, and negative if less. */
static double roughness(const carom_world *world, const carom_zone *zone)
{
    carom_table_def table;
    carom_playfield_def field;
    double rolling = 0;
    double sliding = 0;
    if (carom_get_table(world, &table) == CAROM_OK) {
        rolling = table.roll_friction;
        sliding = table.slide_friction;
    } else if (carom_get_playfield(world, &field) == CAROM_OK) {
        rolling = field.roll_friction;
        sliding = field.friction;
    }
    return zone->roll_friction >= 0 && zone->roll_friction != rolling ? zone->roll_friction - rolling
           : zone->slide_friction >= 0                                ? zone->slide_friction - sliding
                                                                      : 0;
}

static look look_of(const carom_world *world, const carom_wall_def *wall)
{
    const carom_zone *zone = wall->zone;
    double rough = roughness(world, zone);
    bool is_thick = zone->drag > 0 || zone->air_drag > 0;
    bool is_thin = zone->drag == 0 || zone->air_drag == 0;
    look chosen = wall->pocket && wall->shape == CAROM_WALL_CIRCLE ? (look){COLOR_HOLE, 1, NULL}
                  : wall->pocket                                   ? (look){COLOR_HOLE, 0.9, wall->color ? wave : NULL}
                  : rough > 0                                      ? (look){COLOR_SAND, 0.8, grains}
                  : is_thick                                       ? (look){COLOR_WATER, 0.4, wave}
                  : rough < 0 || is_thin                           ? (look){COLOR_ICE, 0.5, glint}
                  : length_of(zone->acceleration) > 0              ? (look){COLOR_WIND, 0.14, NULL}
                  : wall->sensor                                   ? (look){COLOR_SENSOR, 0.12, NULL}
                                                                   : (look){COLOR_WALL, 0.1, NULL};
    chosen.paint = wall->color ? wall->color : chosen.paint;
    chosen.figure = length_of(zone->acceleration) > 0 ? chevron : chosen.figure;
    return chosen;
}

/* False if memory ran out. The caller frees the corners. */
static bool area_of(draw_list *list, const camera *view, const carom_wall_def *wall, area *shape)
{
    *shape = (area){.middle = to_screen(view, wall_middle(wall)), .radius = wall->radius * view->scale};
    if (wall->shape != CAROM_WALL_CHAIN) {
        shape->extent = square_around(shape->middle, shape->radius);
        return true;
    }
    shape->count = wall->point_count;
    shape->corners = calloc(shape->count + 1, sizeof *shape->corners);
    if (!shape->corners) {
        list->incomplete = true;
        return false;
    }
    double twice_area = 0;
    double perimeter = 0;
    shape->extent = no_rect();
    shape->corners[0] = to_screen(view, wall_point(wall, 0));
    for (size_t i = 1; i <= shape->count; i++) {
        point from = shape->corners[i - 1];
        point to = shape->corners[i] = to_screen(view, wall_point(wall, i % shape->count));
        twice_area += dot(across(towards(shape->middle, from)), towards(shape->middle, to));
        perimeter += distance(from, to);
        shape->extent = joined(shape->extent, square_around(to, 0));
    }
    shape->radius = perimeter > 0 ? fabs(twice_area) / perimeter : 0;
    return true;
}

/* How far inside its edge a place is; negative outside. */
static double depth_in(const area *shape, point place)
{
    return shape->corners ? depth_in_polygon(shape->corners, shape->count, place)
                          : shape->radius - distance(shape->middle, place);
}

static void fill(draw_list *list, const area *shape, color paint)
{
    if (shape->corners) {
        draw_area(list, shape->corners, shape->count, paint);
    } else {
        draw_disc(list, shape->middle, shape->radius, paint);
    }
}

static void edge(draw_list *list, const area *shape, double width, color paint)
{
    if (shape->corners) {
        draw_line(list, shape->corners, shape->count + 1, width, paint);
    } else {
        draw_ring(list, shape->middle, shape->radius, width, paint);
    }
}

static void dashed_edge(draw_list *list, const area *shape, double width, color paint)
{
    if (!shape->corners) {
        draw_dashed_ring(list, shape->middle, shape->radius, width, paint);
    }
    for (size_t i = 0; i < shape->count; i++) {
        draw_dashes(list, shape->corners[i], shape->corners[i + 1], width, paint);
    }
}

/* Fills a zone with staggered rows of marks, which run along `forward`, are moved that way by `shift` steps, and fade
 * towards the edge. */
static void strew(draw_list *list, const area *shape, mark figure, point forward, double shift, color paint)
{
    double step = within(0.9 * shape->radius, CLOSEST_MARKS, FARTHEST_MARKS);
    double size = 0.2 * step;
    rect seen = common_part(shape->extent, padded(list->clip, step));
    if (width_of(seen) < 0 || height_of(seen) < 0) {
        return;
    }
    int reach = (int)ceil(distance(seen.min, seen.max) / 2 / step) + 2;
    if (4.0 * reach * reach * (double)shape->count > MOST_TESTS) {
        return;
    }
    /* The rows are counted from the zone's middle, so that they keep to it while the view moves. */
    point away = towards(shape->middle, middle_of(seen));
    point start = along(middle_of(seen), forward, -remainder(dot(away, forward) - shift * step, step));
    start = along(start, across(forward), -remainder(dot(away, across(forward)), 2 * step));
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            point place = along(along(start, across(forward), row * step), forward, (column + 0.5 * (row % 2)) * step);
            double room = contains(seen, place) ? depth_in(shape, place) / size - 0.8 : 0;
            if (room > 0) {
                figure(list, place, times(forward, size), faded(paint, fmin(room, 1)));
            }
        }
    }
}

/* Rings close in on one that attracts, and spread from one that repels. */
static void draw_attractor(draw_list *list, const area *shape, const carom_wall_def *wall, double time)
{
    bool repels = wall->zone->strength < 0;
    color paint = wall->color ? wall->color : repels ? COLOR_REPELLER : COLOR_WARM;
    if (!wall->zone->endless) {
        fill(list, shape, faded(paint, 0.05));
        dashed_edge(list, shape, 1.2, faded(paint, 0.45));
    }
    draw_glow(list, shape->middle, 5 * ATTRACTOR_SIZE, faded(paint, 0.7));
    for (int pulse = 0; pulse < PULSES; pulse++) {
        double phase = (pulse + DRIFT * (repels ? time : -time)) / PULSES;
        double out = phase - floor(phase);
        draw_ring(list, shape->middle, ATTRACTOR_SIZE + out * PULSE_REACH, 1.2, faded(paint, 0.6 * (1 - out)));
    }
    draw_disc(list, shape->middle, ATTRACTOR_SIZE, paint);
    draw_disc(list, shape->middle, 0.6 * ATTRACTOR_SIZE, repels ? COLOR_FLOOR : mixed(paint, COLOR_WHITE, 0.7));
}

/* An end that takes balls in swirls. The arrows of the two ends show how a ball is turned. */
static void draw_portal(draw_list *list, const camera *view, const carom_wall_def *wall, color paint, double time)
{
    area shape;
    if (!area_of(list, view, wall, &shape)) {
        return;
    }
    fill(list, &shape, faded(mixed(paint, COLOR_BLACK, 0.78), 0.9));
    edge(list, &shape, 7, faded(paint, 0.18));
    edge(list, &shape, 2, paint);
    double room = depth_in(&shape, shape.middle);
    for (int arm = 0; arm < 3 && wall->zone->portal && room > 5; arm++) {
        draw_arc(list, shape.middle, 0.74 * room, fmod(2 * time + arm * FULL_TURN / 3, FULL_TURN), 1.2,
                 within(0.1 * room, 1, 3), faded(paint, 0.6));
    }
    point facing = times(heading(angle_to_screen(view, wall->angle)), within(0.5 * room, 0, 16));
    draw_arrow(list, along(shape.middle, facing, -1), along(shape.middle, facing, 1), 1.6,
               mixed(paint, COLOR_WHITE, 0.5));
    free(shape.corners);
}

static void draw_ground_cover(draw_list *list, const camera *view, const area *shape, const carom_wall_def *wall,
                              look cover, double time)
{
    fill(list, shape, faded(cover.paint, cover.opacity));
    color ink = cover.figure == grains ? mixed(cover.paint, COLOR_BLACK, 0.55) : mixed(cover.paint, COLOR_WHITE, 0.45);
    if (cover.figure == chevron) {
        point forward = direction_of(step_to_screen(view, wall->zone->acceleration));
        strew(list, shape, chevron, forward, DRIFT * time, faded(ink, 0.75));
    } else if (cover.figure) {
        strew(list, shape, cover.figure, (point){1, 0}, 0, faded(ink, 0.7));
    }
    if (wall->pocket) {
        edge(list, shape, 1.5, faded(ink, 0.8));
    } else if (wall->sensor) {
        dashed_edge(list, shape, 1.6, cover.paint);
    } else {
        edge(list, shape, 1.2, faded(cover.paint, fmin(cover.opacity + 0.25, 1)));
    }
}

static void draw_zone(draw_list *list, const camera *view, const carom_world *world, const carom_wall_def *wall,
                      double light)
{
    area shape;
    if (!area_of(list, view, wall, &shape)) {
        return;
    }
    look cover = look_of(world, wall);
    bool has_own_look = wall_is_attractor(wall) || (is_raised(wall) && (wall->zone->floor || wall->zone->hole));
    if (!has_own_look || (!wall->zone->endless && (cover.figure || wall->pocket || wall->sensor))) {
        draw_ground_cover(list, view, &shape, wall, cover, carom_time(world));
    }
    if (wall_is_attractor(wall)) {
        draw_attractor(list, &shape, wall, carom_time(world));
    }
    if (light > 0) {
        fill(list, &shape, faded(COLOR_WHITE, 0.25 * light));
    }
    free(shape.corners);
}

/* Both ends have one colour, unless they have their own. */
static void draw_portal_pair(draw_list *list, const camera *view, const carom_world *world, carom_wall_id id,
                             const carom_wall_def *entrance)
{
    carom_wall_def exit;
    carom_wall_id exit_id = carom_find_wall(world, entrance->zone->portal);
    bool is_paired = exit_id != CAROM_NO_ID && carom_get_wall(world, exit_id, &exit) == CAROM_OK && exit.zone;
    uint64_t pair = (uint64_t)(is_paired && exit_id > id ? exit_id : id);
    color paint = entrance->color           ? entrance->color
                  : is_paired && exit.color ? exit.color
                                            : PORTAL_COLORS[pair % COUNT_OF(PORTAL_COLORS)];
    draw_portal(list, view, entrance, paint, carom_time(world));
    if (is_paired && !exit.zone->portal) {
        draw_portal(list, view, &exit, exit.color ? exit.color : paint, carom_time(world));
    }
}

static void draw_some(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                      const carom_wall_id *ids, size_t count, bool raised)
{
    const sample *now = &artist->now;
    for (int portals = 0; portals < 2; portals++) {
        for (size_t i = 0; i < count; i++) {
            carom_wall_def wall;
            carom_wall_id id = ids[i];
            if (carom_get_wall(world, id, &wall) != CAROM_OK || !wall.zone || (wall.zone->portal != NULL) != portals ||
                is_raised(&wall) != raised) {
                continue;
            }
            draw_route(list, view, &wall);
            if (portals) {
                draw_portal_pair(list, view, world, id, &wall);
            } else {
                draw_zone(list, view, world, &wall, wall_light(&artist->lights, id, now->settings.time));
            }
        }
    }
}

void draw_zones(draw_list *list, const camera *view, const painter *artist, const carom_world *world)
{
    draw_some(list, view, artist, world, artist->now.zones.items, artist->now.zones.count, false);
}

void draw_raised_zones(draw_list *list, const camera *view, const painter *artist, const carom_world *world,
                       const carom_wall_id *ids, size_t count)
{
    draw_some(list, view, artist, world, ids, count, true);
}

void draw_zone_outline(draw_list *list, const camera *view, const carom_wall_def *wall, color paint)
{
    area shape;
    if (!area_of(list, view, wall, &shape)) {
        return;
    }
    if (!wall->zone->endless) {
        fill(list, &shape, faded(paint, 0.12));
        edge(list, &shape, 2, paint);
    }
    if (wall_is_attractor(wall)) {
        draw_ring(list, shape.middle, ATTRACTOR_SIZE + 3, 2, paint);
    }
    free(shape.corners);
}
