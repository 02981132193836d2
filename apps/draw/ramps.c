#include "draw/ramps.h"

#include "draw/height.h"
#include "draw/parts.h"

#include <stdlib.h>

#define COLOR_RAMP 0xff38c8ffU
#define COLOR_UNDERSIDE 0xff0a0c1eU

#define SLICE_LENGTH 0.55 /* of the ramp's width */
#define MOST_SLICES 400   /* a very long ramp has longer ones */
#define SLICES_TO_A_TIE 3 /* from one cross-piece of a wire ramp, or one arrow on a floor, to the next */
#define SLICES_TO_A_LEG 6
#define FULL_LIGHT_HEIGHT 5.0 /* ball radii, from which a ramp is at its brightest */
#define MOST_BAND_STATIONS 128

/* A strip along a ramp. Its middle is `offset` to one side, and it is `lift` above the floor. Lengths are the world's.
 */
typedef struct strip {
    double offset, width, lift;
    bool is_shadow;
} strip;

static point plan_of(carom_vec3 place)
{
    return (point){place.x, place.y};
}

/* Puts stations at the corners of the middle, and between them at most `step` apart. */
static bool place_stations(ramp_figure *ramp, const camera *view, const carom_vec3 *middle, size_t count, double step)
{
    bool has_room = APPEND(ramp->stations, (ramp_station){to_screen(view, plan_of(middle[0])), {0, 0}, middle[0].z});
    for (size_t i = 1; i < count && has_room; i++) {
        point from = plan_of(middle[i - 1]);
        point to = plan_of(middle[i]);
        int parts = (int)within(ceil(distance(from, to) / step), 0, MOST_SLICES);
        for (int part = 1; part <= parts && has_room; part++) {
            double share = (double)part / parts;
            double height = middle[i - 1].z + share * (middle[i].z - middle[i - 1].z);
            has_room =
                APPEND(ramp->stations, (ramp_station){to_screen(view, between(from, to, share)), {0, 0}, height});
        }
    }
    ramp_station *at = ramp->stations.items;
    for (size_t i = 0, last = ramp->stations.count - 1; has_room && last > 0 && i <= last; i++) {
        size_t in = i > 0 ? i : 1;
        size_t out = i < last ? i + 1 : last;
        point before = direction_of(towards(at[in - 1].place, at[in].place));
        at[i].side = across(direction_of(along(before, direction_of(towards(at[out - 1].place, at[out].place)), 1)));
    }
    return has_room;
}

static bool cut_slices(ramp_figure *ramp, double length)
{
    const ramp_station *at = ramp->stations.items;
    ramp_slice slice = {0, 0, at[0].height};
    double run = 0;
    for (size_t i = 1; i < ramp->stations.count; i++) {
        run += distance(at[i - 1].place, at[i].place);
        slice = (ramp_slice){slice.first, i, fmin(slice.height, at[i].height)};
        if (run >= length || i + 1 == ramp->stations.count) {
            if (!APPEND(ramp->slices, slice)) {
                return false;
            }
            slice = (ramp_slice){i, i, at[i].height};
            run = 0;
        }
    }
    return true;
}

bool begin_ramp_figure(ramp_figure *ramp, const camera *view, const carom_world *world, carom_wall_id id,
                       double ball_radius)
{
    *ramp = (ramp_figure){.scale = view->scale, .ball_radius = ball_radius};
    size_t count = 0;
    if (carom_get_ramp(world, id, &ramp->def) != CAROM_OK || carom_trace_ramp(world, id, NULL, 0, &count) != CAROM_OK) {
        return false;
    }
    carom_vec3 *middle = calloc(count + 1, sizeof *middle);
    bool is_made = middle && carom_trace_ramp(world, id, middle, count, &count) == CAROM_OK;
    double length = 0;
    for (size_t i = 1; is_made && i < count; i++) {
        length += distance(plan_of(middle[i - 1]), plan_of(middle[i]));
    }
    double slice = fmax(SLICE_LENGTH * ramp->def.width, length / MOST_SLICES);
    is_made =
        is_made && place_stations(ramp, view, middle, count, slice / 4) && cut_slices(ramp, 0.9 * slice * view->scale);
    free(middle);
    return is_made;
}

void end_ramp_figure(ramp_figure *ramp)
{
    free(ramp->stations.items);
    free(ramp->slices.items);
}

/* A place on a strip: its middle if `share` is 0, and its edges at -1 and 1. */
static point on_strip(const ramp_figure *ramp, size_t station, strip lane, double share)
{
    const ramp_station *at = &ramp->stations.items[station];
    double aside = (lane.offset + share * lane.width / 2) * ramp->scale;
    double height = at->height + lane.lift;
    return lane.is_shadow ? shadow_of(along(at->place, at->side, aside), height * ramp->scale)
                          : along(at->place, at->side, aside * raised_swell(height, ramp->ball_radius));
}

/* Its ends are square, so that those of two slices meet without overlapping. */
static void fill_strip(draw_list *list, const ramp_figure *ramp, ramp_slice span, strip lane, color paint)
{
    for (size_t first = span.first; first < span.last; first += MOST_BAND_STATIONS - 1) {
        point corners[2 * MOST_BAND_STATIONS];
        size_t count = span.last - first < MOST_BAND_STATIONS ? span.last - first + 1 : MOST_BAND_STATIONS;
        for (size_t i = 0; i < count; i++) {
            corners[i] = on_strip(ramp, first + i, lane, -1);
            corners[2 * count - 1 - i] = on_strip(ramp, first + i, lane, 1);
        }
        draw_polygon(list, corners, 2 * count, paint);
    }
}

/* Its ends are round, and hide the seams between slices. */
static void stroke_strip(draw_list *list, const ramp_figure *ramp, ramp_slice span, strip lane, color paint)
{
    for (size_t first = span.first; first < span.last; first += MOST_BAND_STATIONS - 1) {
        point line[MOST_BAND_STATIONS];
        size_t count = span.last - first < MOST_BAND_STATIONS ? span.last - first + 1 : MOST_BAND_STATIONS;
        for (size_t i = 0; i < count; i++) {
            line[i] = on_strip(ramp, first + i, lane, 0);
        }
        draw_line(list, line, count, fmax(lane.width * ramp->scale, 0.6), paint);
    }
}

static void stroke_across(draw_list *list, const ramp_figure *ramp, size_t station, strip lane, double width,
                          color paint)
{
    draw_segment(list, on_strip(ramp, station, lane, -1), on_strip(ramp, station, lane, 1),
                 fmax(width * ramp->scale, 0.6), paint);
}

static bool has_wires(const ramp_figure *ramp)
{
    return ramp->def.wire_spacing > 0;
}

static bool has_sides(const ramp_figure *ramp)
{
    return ramp->def.wall_height != 0;
}

static double outer_width(const ramp_figure *ramp)
{
    return has_wires(ramp) && !has_sides(ramp) ? ramp->def.wire_spacing : ramp->def.width;
}

void draw_ramp_shadow(draw_list *list, const ramp_figure *ramp)
{
    const carom_ramp_def *def = &ramp->def;
    const color shade = faded(COLOR_BLACK, 0.42);
    ramp_slice whole = {0, ramp->stations.count - 1, 0};
    strip bed = {0, outer_width(ramp), 0, true};
    if (!has_wires(ramp)) {
        fill_strip(list, ramp, whole, bed, shade);
    }
    for (int side = -1; side <= 1 && has_wires(ramp); side += 2) {
        fill_strip(list, ramp, whole, (strip){side * def->wire_spacing / 2, def->wire_diameter, 0, true}, shade);
        if (has_sides(ramp)) {
            fill_strip(list, ramp, whole, (strip){side * def->width / 2, 0.7 * def->wire_diameter, 0, true}, shade);
        }
    }
    /* The shadow of a leg joins the ramp to its own. */
    for (size_t i = SLICES_TO_A_LEG / 2; i < ramp->slices.count; i += SLICES_TO_A_LEG) {
        size_t station = ramp->slices.items[i].first;
        const ramp_station *at = &ramp->stations.items[station];
        for (int side = -1; side <= 1; side += 2) {
            point foot = along(at->place, at->side, side * bed.width / 2 * ramp->scale);
            draw_segment(list, foot, on_strip(ramp, station, bed, side), 0.06 * def->width * ramp->scale, shade);
        }
    }
}

/* Round steel: dark at its edges, and bright along its top. */
static void draw_wire(draw_list *list, const ramp_figure *ramp, ramp_slice slice, strip wire, color paint)
{
    fill_strip(list, ramp, slice, wire, mixed(paint, COLOR_UNDERSIDE, 0.72));
    wire.width *= 0.62;
    stroke_strip(list, ramp, slice, wire, paint);
    wire.width *= 0.36;
    stroke_strip(list, ramp, slice, wire, mixed(paint, COLOR_WHITE, 0.75));
}

static void draw_wire_slice(draw_list *list, const ramp_figure *ramp, size_t index, double light)
{
    const carom_ramp_def *def = &ramp->def;
    ramp_slice slice = ramp->slices.items[index];
    color paint = mixed(def->color ? def->color : COLOR_STEEL, COLOR_UNDERSIDE, 0.3 * (1 - light));
    double wire = def->wire_diameter;
    if (index % SLICES_TO_A_TIE == 0 || index + 1 == ramp->slices.count) {
        size_t middle = (slice.first + slice.last) / 2;
        strip tie = {0, outer_width(ramp), 0, false};
        stroke_across(list, ramp, middle, tie, 0.85 * wire, mixed(paint, COLOR_UNDERSIDE, 0.8));
        stroke_across(list, ramp, middle, tie, 0.45 * wire, mixed(paint, COLOR_UNDERSIDE, 0.3));
    }
    for (int side = -1; side <= 1; side += 2) {
        draw_wire(list, ramp, slice, (strip){side * def->wire_spacing / 2, wire, 0, false}, paint);
        if (has_sides(ramp)) {
            draw_wire(list, ramp, slice, (strip){side * def->width / 2, 0.7 * wire, 0, false}, paint);
        }
    }
}

/* It points along the ramp. */
static void draw_floor_arrow(draw_list *list, const ramp_figure *ramp, ramp_slice slice, color paint)
{
    strip lane = {0, 0.42 * ramp->def.width, 0, false};
    size_t tail = slice.first + (slice.last - slice.first) / 4;
    point left = on_strip(ramp, tail, lane, -1);
    point right = on_strip(ramp, tail, lane, 1);
    point bend[] = {left, along(between(left, right, 0.5), across(towards(left, right)), -0.45), right};
    draw_line(list, bend, COUNT_OF(bend), 0.06 * ramp->def.width * ramp->scale, paint);
}

/* Tinted plastic, through which what lies beneath is seen dimly. A steel flap leads onto it from the playfield. */
static void draw_floor_slice(draw_list *list, const ramp_figure *ramp, size_t index, double light)
{
    const carom_ramp_def *def = &ramp->def;
    ramp_slice slice = ramp->slices.items[index];
    color paint = def->color ? def->color : COLOR_RAMP;
    strip bed = {0, def->width, 0, false};
    bool is_last = index + 1 == ramp->slices.count;
    bool is_flap = (index == 0 || is_last) && slice.height < 0.1 * ramp->ball_radius;
    fill_strip(list, ramp, slice, bed,
               is_flap ? faded(mixed(COLOR_STEEL, COLOR_UNDERSIDE, 0.3), 0.9)
                       : faded(mixed(paint, COLOR_UNDERSIDE, 0.68 - 0.36 * light), 0.62));
    if (index % SLICES_TO_A_TIE == 1) {
        draw_floor_arrow(list, ramp, slice, faded(mixed(paint, COLOR_WHITE, 0.6), 0.55));
    }
    if (def->covered) {
        fill_strip(list, ramp, slice, (strip){-0.2 * def->width, 0.14 * def->width, 0, false},
                   faded(COLOR_WHITE, 0.18));
    }
    color rim = mixed(paint, COLOR_WHITE, 0.1 + 0.35 * light);
    if (index == 0) {
        stroke_across(list, ramp, slice.first, bed, 0.03 * def->width, faded(rim, 0.8));
    }
    if (is_last) {
        stroke_across(list, ramp, slice.last, bed, 0.03 * def->width, faded(rim, 0.8));
    }
    for (int side = -1; side <= 1; side += 2) {
        strip wall = {side * def->width / 2, (has_sides(ramp) ? 0.1 : 0.03) * def->width, 0, false};
        if (has_sides(ramp)) {
            fill_strip(list, ramp, slice, (strip){0.8 * wall.offset, 0.13 * def->width, 0, false}, faded(paint, 0.3));
        }
        draw_wire(list, ramp, slice, wall, rim);
    }
}

void draw_ramp_slice(draw_list *list, const ramp_figure *ramp, size_t slice)
{
    double light = within(ramp->slices.items[slice].height / (FULL_LIGHT_HEIGHT * ramp->ball_radius), 0, 1);
    (has_wires(ramp) ? draw_wire_slice : draw_floor_slice)(list, ramp, slice, light);
}
