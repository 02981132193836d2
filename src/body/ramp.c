#include "body/ramp.h"

#include "base/tuning.h"
#include "math/trig.h"

#include <string.h>

/* Of a ramp's width: the usual height of guard wires, at which they meet a ball that fits just above its middle. */
#define GUARD_HEIGHT 0.4

/* The rise over the run of the steepest ramp, which is 60 degrees. */
#define STEEPEST 1.7321

static double height_at(const ramp_stretch *stretch, double distance)
{
    const double *terms = stretch->heights;
    return terms[0] + distance * (terms[1] + distance * (terms[2] + distance * terms[3]));
}

vec3 crm_point_on_stretch(const ramp_stretch *stretch, double distance)
{
    vec2 chord = {distance, 0};
    if (stretch->curvature != 0) {
        vec2 half_turn = crm_direction(0.5 * stretch->curvature * distance);
        chord = vec2_scale(half_turn, 2 * half_turn.y / stretch->curvature);
    }
    return vec3_over(vec2_add(stretch->start, vec2_rotate(chord, stretch->heading)), height_at(stretch, distance));
}

stretch_place crm_place_by_stretch(const ramp_stretch *stretch, vec3 point)
{
    vec2 own = vec2_unrotate(vec2_sub(vec3_plan(point), stretch->start), stretch->heading);
    double curvature = stretch->curvature;
    if (curvature == 0) {
        return (stretch_place){own.x, own.y, point.z};
    }
    vec2 spoke = {1 - curvature * own.y, curvature * own.x}; /* from the centre of the bend, in its radius */
    double half_turn = 0.5 * curvature * stretch->length;
    double angle = half_turn + crm_wrap_angle(crm_angle_of(spoke) - half_turn);
    return (stretch_place){angle / curvature, (2 * own.y - curvature * vec2_dot(own, own)) / (1 + vec2_length(spoke)),
                           point.z};
}

/* By Newton's method on the distance along the stretch. In each section the nearest point is found by clamping. */
rail_point crm_nearest_on_rail(const ramp_stretch *stretch, box rail, stretch_place place, double scale)
{
    const double *terms = stretch->heights;
    double curvature = stretch->curvature;
    double spoke = 1 - curvature * place.left;
    double distance = clamp(place.distance, 0, stretch->length);
    for (int i = 0;; i++) {
        double ahead = place.distance - distance;
        vec2 in_section = {place.left, place.height - height_at(stretch, distance)};
        if (curvature != 0 && ahead != 0) {
            vec2 half_turn = crm_direction(0.5 * curvature * ahead);
            double chord = 2 * spoke * half_turn.y / curvature;
            ahead = chord * half_turn.x;
            in_section.x += chord * half_turn.y;
        }
        vec2 on_rail = box_clamp(rail, in_section);
        vec2 offset = vec2_sub(in_section, on_rail);
        double pace = 1 - curvature * on_rail.x;
        double slope = terms[1] + distance * (2 * terms[2] + 3 * distance * terms[3]);
        double stiffness =
            pace * spoke + (offset.y != 0 ? slope * slope : 0) - offset.y * (2 * terms[2] + 6 * distance * terms[3]);
        double wanted = distance + (ahead * pace + offset.y * slope) / greater(stiffness, LEAST_RAIL_STIFFNESS);
        double next = clamp(wanted, 0, stretch->length);
        if (fabs(next - distance) <= RAIL_ROUNDING * scale || i == MOST_RAIL_STEPS) {
            vec2 heading =
                curvature != 0 ? vec2_rotate(stretch->heading, crm_direction(curvature * distance)) : stretch->heading;
            double sliver = REGION_SLIVER * scale;
            return (rail_point){vec3_over(vec2_rotate((vec2){ahead, offset.x}, heading), offset.y),
                                (wanted > stretch->length + sliver) - (wanted < -sliver),
                                (rail.min.x < rail.max.x && fabs(offset.x) > sliver) ||
                                    (rail.min.y < rail.max.y && fabs(offset.y) > sliver)};
        }
        distance = next;
    }
}

/* Adds a rail on the left, and its mirror image unless it spans the middle. */
static void add_rails(ramp *shape, box rail)
{
    shape->rails[shape->rail_count++] = rail;
    if (rail.min.x > 0) {
        shape->rails[shape->rail_count++] = (box){{-rail.max.x, rail.min.y}, {-rail.min.x, rail.max.y}};
    }
}

/* Returns the height of the section. */
static double lay_rails(ramp *shape)
{
    const carom_ramp_def *def = &shape->def;
    bool is_wire = def->wire_spacing > 0;
    double side = def->width / 2;
    double wall = def->wall_height >= 0 ? def->wall_height : def->width * (is_wire ? GUARD_HEIGHT : 1);
    double lid = is_wire ? 2 * wall : wall;
    box floor = is_wire ? box_around((vec2){def->wire_spacing / 2, 0}, 0) : (box){{-side, 0}, {side, 0}};
    shape->padding = is_wire ? def->wire_diameter / 2 : 0;
    add_rails(shape, floor);
    if (wall > 0) {
        add_rails(shape, (box){{side, is_wire ? wall : 0}, {side, wall}});
    }
    if (def->covered) {
        add_rails(shape, box_shift(floor, (vec2){0, lid}));
    }
    return def->covered ? lid : wall;
}

/* From one of the given points to the next. */
typedef struct ramp_leg {
    vec2 heading;
    double length, slope;
} ramp_leg;

static ramp_leg leg_from(const vec3 *point)
{
    vec2 span = vec3_plan(vec3_sub(point[1], point[0]));
    double length = vec2_length(span);
    return (ramp_leg){vec2_scale(span, 1 / length), length, (point[1].z - point[0].z) / length};
}

/* The tangent of half the angle by which a ramp turns left at a point. */
static double half_turn_at(const carom_ramp_def *def, size_t index)
{
    if (index == 0 || index + 1 == def->point_count) {
        return 0;
    }
    vec2 turn = vec2_unrotate(leg_from(def->points + index).heading, leg_from(def->points + index - 1).heading);
    double tangent = turn.x > PARALLEL_ANGLE - 1 ? turn.y / (1 + turn.x) : CAROM_MAX_MAGNITUDE;
    return fabs(tangent) > PARALLEL_ANGLE ? tangent : 0;
}

/* The two bends at the ends of a leg share its length. */
static double bend_radius_at(const carom_ramp_def *def, size_t index)
{
    double radius = def->bend > 0 ? def->bend : def->width;
    for (size_t i = index - 1; i <= index; i++) {
        radius = lesser(radius, leg_from(def->points + i).length /
                                    (fabs(half_turn_at(def, i)) + fabs(half_turn_at(def, i + 1))));
    }
    return radius;
}

/* `stretch` has its first height and slope, and joins the other two smoothly. */
static void add_stretch(ramp *shape, ramp_stretch stretch, vec3 end, double end_slope, double section_height)
{
    double length = stretch.length;
    double *terms = stretch.heights;
    double bulge = 0;
    if (stretch.curvature != 0) {
        double mean = (end.z - terms[0]) / length;
        terms[2] = (3 * mean - 2 * terms[1] - end_slope) / length;
        terms[3] = (terms[1] + end_slope - 2 * mean) / (length * length);
        bulge = length * (fabs(terms[1] - mean) + fabs(end_slope - mean)) / 4;
    }
    double side = greater(shape->def.width, shape->def.wire_spacing) / 2;
    stretch.bounds = box_grow(box_union(box_around(stretch.start, 0), box_around(vec3_plan(end), 0)),
                              side + shape->padding + fabs(stretch.curvature) * length * length / 8);
    stretch.low = lesser(terms[0], end.z) - bulge - shape->padding;
    stretch.high = greater(terms[0], end.z) + bulge + shape->padding + section_height;
    shape->low = lesser(shape->low, stretch.low);
    shape->high = greater(shape->high, stretch.high);
    shape->stretches[shape->stretch_count++] = stretch;
}

static carom_status lay_stretches(ramp *shape, const carom_ramp_def *def)
{
    double section_height = lay_rails(shape);
    vec3 start = def->points[0];
    double used = 0; /* of this leg, by the bend at its start */
    for (size_t i = 1; i < def->point_count; i++) {
        ramp_leg leg = leg_from(def->points + i - 1);
        double half_turn = half_turn_at(def, i);
        double radius = half_turn != 0 ? bend_radius_at(def, i) : def->width;
        if (radius <= def->width / 2) {
            return crm_fail(CAROM_INVALID,
                            "points[%zu]: the ramp turns too sharply here. The bend has a radius of %g, which must be "
                            "over half the width, %g",
                            i, radius, def->width / 2);
        }
        double cut = radius * fabs(half_turn);
        double straight = leg.length - used - cut;
        vec3 end = vec3_add_scaled(def->points[i], vec3_over(leg.heading, leg.slope), -cut);
        if (straight > RAIL_ROUNDING * leg.length) {
            ramp_stretch run = {vec3_plan(start), leg.heading, 0, straight, .heights = {start.z, leg.slope}};
            add_stretch(shape, run, end, leg.slope, section_height);
        }
        start = end;
        used = cut;
        if (half_turn != 0) {
            ramp_leg next = leg_from(def->points + i);
            ramp_stretch bend = {vec3_plan(start), leg.heading, copysign(1 / radius, half_turn),
                                 2 * radius * crm_angle_of((vec2){1, fabs(half_turn)}),
                                 .heights = {start.z, leg.slope}};
            start = vec3_add_scaled(def->points[i], vec3_over(next.heading, next.slope), cut);
            add_stretch(shape, bend, start, next.slope, section_height);
        }
    }
    return CAROM_OK;
}

static carom_status check_legs(const carom_ramp_def *def)
{
    for (size_t i = 1; i < def->point_count; i++) {
        ramp_leg leg = leg_from(def->points + i - 1);
        if (!(leg.length >= CAROM_MIN_MAGNITUDE && fabs(leg.slope) <= STEEPEST)) {
            return crm_fail(CAROM_INVALID,
                            "points[%zu] must lie apart from the one before, at a slope of at most 60 degrees", i);
        }
    }
    return CAROM_OK;
}

carom_status crm_build_ramp(memory *heap, const carom_ramp_def *def, ramp **built)
{
    TRY(check_legs(def));
    size_t size = sizeof(ramp) + def->point_count * (2 * sizeof(ramp_stretch) + sizeof(vec3));
    ramp *shape = crm_allocate_zeroed(heap, 1, size);
    TRY_MEMORY(shape != NULL);
    shape->size = size;
    shape->low = INFINITY;
    shape->def = *def;
    shape->def.points = NULL;
    shape->def.name = NULL;
    memcpy(points_of_ramp(shape), def->points, def->point_count * sizeof(vec3));
    carom_status status = lay_stretches(shape, def);
    if (status != CAROM_OK) {
        crm_free(heap, shape);
        return status;
    }
    *built = shape;
    return CAROM_OK;
}

carom_status crm_shift_ramp(memory *heap, const ramp *shape, vec2 step, ramp **built)
{
    carom_ramp_def def = shape->def;
    vec3 *points = crm_allocate(heap, def.point_count, sizeof *points);
    TRY_MEMORY(points != NULL);
    for (size_t i = 0; i < def.point_count; i++) {
        vec3 point = points_of_ramp(shape)[i];
        points[i] = vec3_over(vec2_add(vec3_plan(point), step), point.z);
    }
    def.points = points;
    carom_status status = crm_build_ramp(heap, &def, built);
    crm_free(heap, points);
    return status;
}
