#include "inspector.h"

#include "games/base/wall_shape.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#define DEEPEST_ALLOWED 0.05 /* radii */
#define MOST_TRACED 400

static void add_piece(inspector *self, piece shape)
{
    double reach = shape.arc_radius + shape.from_radius;
    shape.reach = joined(square_around(shape.from, reach), square_around(shape.to, reach));
    assert_true(APPEND(self->pieces, shape));
}

static void add_wall(inspector *self, carom_wall_id id, const carom_wall_def *wall)
{
    double half = wall->thickness / 2;
    piece shape = {id,
                   wall->part,
                   wall->from,
                   wall->to,
                   .from_radius = half,
                   .to_radius = half,
                   .foot = wall->elevation,
                   .height = wall->height};
    if (wall->shape == CAROM_WALL_CHAIN) {
        for (size_t i = 0; i + !wall->closed < wall->point_count; i++) {
            shape.from = wall->points[i];
            shape.to = wall->points[(i + 1) % wall->point_count];
            add_piece(self, shape);
        }
        return;
    }
    if (wall->shape == CAROM_WALL_CIRCLE) {
        shape.from = shape.to = wall->center;
        shape.from_radius = shape.to_radius = half + wall->radius;
    } else if (wall->shape == CAROM_WALL_ARC) {
        shape.from = shape.to = wall->center;
        shape.arc_radius = wall->radius;
        shape.start = wall->from_angle;
        shape.sweep = fmod(wall->to_angle - wall->from_angle + FULL_TURN, FULL_TURN);
    }
    add_piece(self, shape);
    if (wall->part == CAROM_PART_FLIPPER || wall->part == CAROM_PART_DIVERTER || wall->part == CAROM_PART_PLUNGER) {
        LAST(self->pieces).reach = square_around(wall->from, 3 * distance(wall->from, wall->to));
    } else if (wall->part == CAROM_PART_CAPTIVE || wall->part == CAROM_PART_LOCK) {
        LAST(self->pieces).reach = self->table;
    }
}

static point plan_of(carom_vec3 place)
{
    return (point){place.x, place.y};
}

static void add_ramp(inspector *self, const carom_world *world, carom_wall_id id)
{
    carom_vec3 line[MOST_TRACED];
    size_t count = 0;
    ramp_step step = {.wall = id};
    assert_int_equal(carom_get_ramp(world, id, &step.def), CAROM_OK);
    assert_int_equal(carom_trace_ramp(world, id, line, MOST_TRACED, &count), CAROM_OK);
    assert_in_range(count, 2, MOST_TRACED);
    for (size_t i = 1; i < count; i++) {
        step.from = line[i - 1];
        step.to = line[i];
        step.reach =
            joined(square_around(plan_of(step.from), step.def.width), square_around(plan_of(step.to), step.def.width));
        assert_true(APPEND(self->steps, step));
    }
}

void inspector_begin(inspector *self, const carom_world *world)
{
    carom_world_def settings;
    assert_int_equal(carom_get_world(world, &settings), CAROM_OK);
    *self = (inspector){.table = {settings.bounds_min, settings.bounds_max}};
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall;
        assert_int_equal(carom_get_wall(world, id, &wall), CAROM_OK);
        if (wall.ramp) {
            add_ramp(self, world, id);
        } else if (wall.zone) {
            assert_true(!(wall.zone->floor || wall.zone->hole) || APPEND(self->floors, wall));
        } else if (!wall.sensor && wall.part != CAROM_PART_MAGNET) {
            add_wall(self, id, &wall);
        }
    }
}

void inspector_free(inspector *self)
{
    free(self->pieces.items);
    free(self->steps.items);
    free(self->floors.items);
}

static double distance_to(const piece *shape, point place)
{
    point offset = towards(shape->from, place);
    if (shape->sweep > 0) {
        double turn = fmod(atan2(offset.y, offset.x) - shape->start + 2 * FULL_TURN, FULL_TURN);
        double to_ends = fmin(distance(offset, times(heading(shape->start), shape->arc_radius)),
                              distance(offset, times(heading(shape->start + shape->sweep), shape->arc_radius)));
        return (turn <= shape->sweep ? fabs(length_of(offset) - shape->arc_radius) : to_ends) - shape->from_radius;
    }
    point line = towards(shape->from, shape->to);
    double share = dot(line, line) > 0 ? within(dot(offset, line) / dot(line, line), 0, 1) : 0;
    return distance(offset, times(line, share)) - shape->from_radius - share * (shape->to_radius - shape->from_radius);
}

/* Puts a part where it is now. False if it is not in a ball's way. */
static bool pose(piece *shape, const carom_world *world)
{
    carom_part_def part;
    assert_int_equal(carom_get_part(world, shape->wall, &part), CAROM_OK);
    if (part.type == CAROM_PART_CAPTIVE) {
        shape->from = shape->to = between(part.from, part.to, part.travel);
    } else if (part.type == CAROM_PART_FLIPPER || part.type == CAROM_PART_DIVERTER) {
        double angle = part.rest_angle + part.travel * remainder(part.up_angle - part.rest_angle, FULL_TURN);
        shape->to = along(part.center, heading(angle), part.length);
        shape->from_radius = part.radius;
        shape->to_radius = part.tip_radius;
    } else if (part.type == CAROM_PART_PLUNGER) {
        point back = times(across(direction_of(towards(part.from, part.to))), -part.stroke * part.travel);
        shape->from = along(part.from, back, 1);
        shape->to = along(part.to, back, 1);
    }
    return !part.down && part.type != CAROM_PART_GATE && part.type != CAROM_PART_KICKER &&
           part.type != CAROM_PART_LOCK && part.type != CAROM_PART_DRAIN;
}

static void report(inspector *self, const carom_world *world, const watched *ball, const char *what)
{
    if (!self->fault.text[0]) {
        self->fault = phrase_of("at %.3f s ball %d at (%.4f, %.4f, %.4f) %s", carom_time(world), (int)ball->id,
                                ball->place.x, ball->place.y, ball->height - ball->radius, what);
    }
}

static void note_overlap(inspector *self, const carom_world *world, const watched *ball, double depth, carom_wall_id id)
{
    if (depth > self->deepest) {
        carom_wall_def wall;
        const char *name = carom_get_wall(world, id, &wall) != CAROM_OK ? "a ball, a side or the playfield"
                           : wall.name                                  ? wall.name
                                                                        : "a wall";
        self->deepest = depth;
        self->deepest_with = phrase_of("%s at %.3f s", name, carom_time(world));
        if (depth > DEEPEST_ALLOWED) {
            report(self, world, ball, phrase_of("is %.2f radii deep in %s", depth, name).text);
        }
    }
}

static bool is_near_part(const inspector *self, carom_part_type type, point place, double reach)
{
    bool is_near = false;
    for (size_t i = 0; i < self->pieces.count; i++) {
        is_near |= self->pieces.items[i].part == type && distance_to(&self->pieces.items[i], place) < reach;
    }
    return is_near;
}

static double side_of(const piece *shape, point place)
{
    return dot(across(towards(shape->from, shape->to)), towards(shape->from, place));
}

/* How far a value is outside a range. */
static double outside(double value, double low, double high)
{
    return value - within(value, low, high);
}

static double distance_in_space(const piece *shape, const watched *ball)
{
    double top = shape->foot + (shape->height > 0 ? shape->height : 2 * ball->radius);
    double over = outside(ball->height, shape->foot, top);
    double beside = distance_to(shape, ball->place);
    return over == 0 ? beside : hypot(fmax(beside, 0), over);
}

/* To the floor, the walls and the lid of a step, or to its wires. */
static double distance_to_step(const ramp_step *step, const watched *ball)
{
    const carom_ramp_def *def = &step->def;
    point span = towards(plan_of(step->from), plan_of(step->to));
    point offset = towards(plan_of(step->from), ball->place);
    point slope = {length_of(span), step->to.z - step->from.z};
    point upright = {dot(offset, direction_of(span)), ball->height - step->from.z};
    double aside = fabs(dot(offset, across(direction_of(span))));
    bool is_wire = def->wire_spacing > 0;
    double wall = def->wall_height >= 0 ? def->wall_height : def->width * (is_wire ? 0.4 : 1);
    double to_floor = distance_to_segment(upright, (point){0, 0}, slope);
    double to_top = distance_to_segment(upright, (point){0, wall}, along(slope, (point){0, wall}, 1));
    double lid = is_wire ? 2 * wall : wall;
    double to_lid = distance_to_segment(upright, (point){0, lid}, along(slope, (point){0, lid}, 1));
    double to_plane = def->covered ? fmin(to_floor, to_lid) : to_floor;
    double to_side = aside - def->width / 2;
    if (is_wire) {
        return fmin(hypot(aside - def->wire_spacing / 2, to_plane), wall > 0 ? hypot(to_side, to_top) : INFINITY) -
               def->wire_diameter / 2;
    }
    double share = upright.x / slope.x;
    bool is_by_wall = share >= 0 && share <= 1 && outside(upright.y - share * slope.y, 0, wall) == 0;
    return fmin(hypot(fmax(to_side, 0), to_plane), hypot(to_side, is_by_wall ? 0 : fmin(to_floor, to_top)));
}

/* To the nearest point of a floor that no hole has taken, if the holes lie apart from each other and its edge. */
static double distance_to_floor(const inspector *self, const carom_wall_def *deck, const watched *ball)
{
    double beside = fmax(-depth_in_zone(deck, ball->place), 0);
    for (size_t i = 0; i < self->floors.count; i++) {
        const carom_wall_def *hole = &self->floors.items[i];
        beside = hole->zone->hole && hole->elevation == deck->elevation ? fmax(beside, depth_in_zone(hole, ball->place))
                                                                        : beside;
    }
    return hypot(beside, ball->height - deck->elevation);
}

static void check_levels(inspector *self, const carom_world *world, const watched *ball)
{
    note_overlap(self, world, ball, 1 - ball->height / ball->radius, CAROM_NO_ID);
    for (size_t i = 0; i < self->steps.count; i++) {
        const ramp_step *step = &self->steps.items[i];
        if (contains(step->reach, ball->place)) {
            note_overlap(self, world, ball, 1 - distance_to_step(step, ball) / ball->radius, step->wall);
        }
    }
    for (size_t i = 0; i < self->floors.count; i++) {
        const carom_wall_def *deck = &self->floors.items[i];
        if (deck->zone->floor && fabs(ball->height - deck->elevation) < ball->radius) {
            note_overlap(self, world, ball, 1 - distance_to_floor(self, deck, ball) / ball->radius,
                         carom_find_wall(world, deck->name));
        }
    }
}

static void check_walls(inspector *self, const carom_world *world, const watched *ball, point before, double radius)
{
    rect extent = square_around(ball->place, radius);
    for (size_t i = 0; i < self->pieces.count; i++) {
        if (!touches(self->pieces.items[i].reach, extent)) {
            continue;
        }
        piece shape = self->pieces.items[i];
        if (shape.part == CAROM_PART_NONE || pose(&shape, world)) {
            note_overlap(self, world, ball, 1 - distance_in_space(&shape, ball) / radius, shape.wall);
        } else if (shape.part == CAROM_PART_GATE && side_of(&shape, before) > 0 && side_of(&shape, ball->place) <= 0 &&
                   distance_in_space(&shape, ball) < radius) {
            report(self, world, ball, "went back through a gate");
        }
    }
    rect room = self->table;
    double to_side = fmin(fmin(ball->place.x - room.min.x, room.max.x - ball->place.x),
                          fmin(ball->place.y - room.min.y, room.max.y - ball->place.y));
    note_overlap(self, world, ball, 1 - to_side / radius, CAROM_NO_ID);
}

static void follow(inspector *self, const carom_world *world, watched *ball, point place, double height)
{
    double radius = ball->radius;
    point before = ball->place;
    double step = hypot(distance(before, place), height - ball->height) / radius;
    ball->place = place;
    ball->height = height;
    /* A kicker or a lock pulls a ball to its seat. */
    if (step > self->longest_step && !is_near_part(self, CAROM_PART_KICKER, place, 0) &&
        !is_near_part(self, CAROM_PART_LOCK, place, 4 * radius)) {
        self->longest_step = step;
    }
    if (!(self->longest_step <= 1 && step <= 2)) {
        report(self, world, ball, "jumped");
    }
    check_walls(self, world, ball, before, radius);
    check_levels(self, world, ball);
}

bool inspect(inspector *self, const carom_world *world)
{
    carom_ball_id ids[MOST_WATCHED];
    point places[MOST_WATCHED];
    double radii[MOST_WATCHED];
    double heights[MOST_WATCHED];
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    size_t count = 0;
    arrays.capacity = MOST_WATCHED;
    arrays.ids = ids;
    arrays.positions = places;
    arrays.radii = radii;
    arrays.heights = heights;
    assert_int_equal(carom_read_balls(world, &arrays, &count), CAROM_OK);

    /* Both lists are in the order of the ids, and a new ball has the highest. */
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (kept < count && ids[kept] == self->balls[i].id) {
            self->balls[kept++] = self->balls[i];
        } else if (!is_near_part(self, CAROM_PART_DRAIN, self->balls[i].place, self->balls[i].radius)) {
            report(self, world, &self->balls[i], "vanished");
        }
    }
    self->count = count;
    for (size_t i = 0; i < count; i++) {
        watched *ball = &self->balls[i];
        if (i >= kept) {
            *ball = (watched){ids[i], radii[i], places[i], heights[i] + radii[i]};
        }
        follow(self, world, ball, places[i], heights[i] + radii[i]);
        for (size_t other = 0; other < i; other++) {
            double gap = hypot(distance(places[i], places[other]), ball->height - self->balls[other].height) -
                         radii[i] - radii[other];
            note_overlap(self, world, ball, -gap / radii[i], CAROM_NO_ID);
        }
    }
    return !self->fault.text[0];
}
