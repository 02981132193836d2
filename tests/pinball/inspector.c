#include "inspector.h"

#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

/* In radii. */
#define DEEPEST_ALLOWED 0.05
#define REST_REACH 2

/* In seconds. The automatic player cradles a ball for two, and keeps one waiting on the plunger for three. */
#define LONGEST_REST 6
#define LONGEST_ABSENCE 60

static void add_piece(inspector *self, piece shape)
{
    double reach = shape.arc_radius + shape.from_radius;
    shape.reach = joined(square_around(shape.from, reach), square_around(shape.to, reach));
    assert_true(APPEND(self->pieces, shape));
}

static void add_wall(inspector *self, carom_wall_id id, const carom_wall_def *wall)
{
    double half = wall->thickness / 2;
    piece shape = {id, wall->part, wall->from, wall->to, .from_radius = half, .to_radius = half};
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
    if (wall->part == CAROM_PART_FLIPPER || wall->part == CAROM_PART_PLUNGER) {
        LAST(self->pieces).reach = square_around(wall->from, 3 * distance(wall->from, wall->to));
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
        if (!wall.sensor) {
            add_wall(self, id, &wall);
        }
    }
}

void inspector_free(inspector *self)
{
    free(self->pieces.items);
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
    if (part.type == CAROM_PART_FLIPPER) {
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
           part.type != CAROM_PART_DRAIN;
}

static void report(inspector *self, const carom_world *world, const watched *ball, const char *what)
{
    if (!self->fault.text[0]) {
        self->fault = phrase_of("at %.3f s ball %d at (%.4f, %.4f) %s", carom_time(world), (int)ball->id, ball->place.x,
                                ball->place.y, what);
    }
}

static void note_overlap(inspector *self, const carom_world *world, const watched *ball, double depth, carom_wall_id id)
{
    if (depth > self->deepest) {
        carom_wall_def wall;
        const char *name = carom_get_wall(world, id, &wall) != CAROM_OK ? "a ball or a side"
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

static void check_walls(inspector *self, const carom_world *world, const watched *ball, point before, double radius)
{
    rect extent = square_around(ball->place, radius);
    for (size_t i = 0; i < self->pieces.count; i++) {
        if (!touches(self->pieces.items[i].reach, extent)) {
            continue;
        }
        piece shape = self->pieces.items[i];
        if (shape.part == CAROM_PART_NONE || pose(&shape, world)) {
            note_overlap(self, world, ball, 1 - distance_to(&shape, ball->place) / radius, shape.wall);
        } else if (shape.part == CAROM_PART_GATE && side_of(&shape, before) > 0 && side_of(&shape, ball->place) <= 0 &&
                   distance_to(&shape, ball->place) < radius) {
            report(self, world, ball, "went back through a gate");
        }
    }
    rect room = self->table;
    double to_side = fmin(fmin(ball->place.x - room.min.x, room.max.x - ball->place.x),
                          fmin(ball->place.y - room.min.y, room.max.y - ball->place.y));
    note_overlap(self, world, ball, 1 - to_side / radius, CAROM_NO_ID);
}

static void follow(inspector *self, const carom_world *world, watched *ball, point place)
{
    double now = carom_time(world);
    double radius = ball->radius;
    point before = ball->place;
    double step = distance(before, place) / radius;
    ball->place = place;
    /* A kicker pulls a ball to its middle. */
    if (step > self->longest_step && !is_near_part(self, CAROM_PART_KICKER, place, 0)) {
        self->longest_step = step;
    }
    if (!(self->longest_step <= 1 && step <= 2)) {
        report(self, world, ball, "jumped");
    }
    check_walls(self, world, ball, before, radius);
    if (distance(ball->anchor, place) > REST_REACH * radius) {
        ball->anchor = place;
        ball->still_since = now;
    }
    ball->low_time = place.y < self->table.min.y + height_of(self->table) / 4 ? now : ball->low_time;
    self->longest_rest = fmax(self->longest_rest, now - ball->still_since);
    self->longest_absence = fmax(self->longest_absence, now - ball->low_time);
    if (self->longest_rest > LONGEST_REST || self->longest_absence > LONGEST_ABSENCE) {
        report(self, world, ball, "is stuck");
    }
}

bool inspect(inspector *self, const carom_world *world)
{
    carom_ball_id ids[MOST_WATCHED];
    point places[MOST_WATCHED];
    double radii[MOST_WATCHED];
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    size_t count = 0;
    arrays.capacity = MOST_WATCHED;
    arrays.ids = ids;
    arrays.positions = places;
    arrays.radii = radii;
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
            *ball = (watched){ids[i], radii[i], places[i], places[i], carom_time(world), carom_time(world)};
        }
        follow(self, world, ball, places[i]);
        for (size_t other = 0; other < i; other++) {
            double gap = distance(places[i], places[other]) - radii[i] - radii[other];
            note_overlap(self, world, ball, -gap / radii[i], CAROM_NO_ID);
        }
    }
    return !self->fault.text[0];
}
