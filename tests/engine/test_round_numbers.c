/* Scenes as people type them. Whole numbers put balls exactly on walls, on joints and on tangents, where random scenes
 * never put them. */
#include "random_scene.h"

#define DURATION 4.0
#define LOOK 0.01

typedef enum enclosure {
    STADIUM,     /* two segments and two half circles */
    ROUNDED_BOX, /* four segments and four quarter circles */
    SPLIT_RING,  /* four quarter circles */
    TILED_BOX,   /* segments in line */
    ENCLOSURE_COUNT
} enclosure;

/* Every enclosure is all that lies within `rim` of a box round the origin, turned by `angle`. */
typedef struct arena {
    carom_vec2 half_box;
    double rim, angle;
} arena;

static double whole(uint64_t *random, int low, int high)
{
    return floor(draw(random, low, high + 1));
}

static double pick(uint64_t *random, const double *choices, size_t count)
{
    return choices[(size_t)draw(random, 0, (double)count)];
}

#define PICK(random, ...) pick(random, (double[]){__VA_ARGS__}, LENGTH(((double[]){__VA_ARGS__})))

static void add_turned(carom_world *world, carom_wall_def wall, double angle)
{
    wall.has_pivot = true;
    wall.angle = angle;
    add_wall(world, wall);
}

static void add_arc(carom_world *world, const arena *shape, carom_vec2 center, double from_degrees, double degrees)
{
    carom_wall_def arc = round_wall(CAROM_WALL_ARC, center, shape->rim);
    arc.from_angle = from_degrees * (PI / 180);
    arc.to_angle = (from_degrees + degrees) * (PI / 180);
    add_turned(world, arc, shape->angle);
}

static void add_side(carom_world *world, const arena *shape, carom_vec2 from, carom_vec2 to, int tiles)
{
    for (int i = 0; i < tiles && norm(minus(to, from)) > 0; i++) {
        carom_vec2 start = along(from, minus(to, from), (double)i / tiles);
        carom_vec2 end = along(from, minus(to, from), (double)(i + 1) / tiles);
        add_turned(world, segment(start.x, start.y, end.x, end.y), shape->angle);
    }
}

static arena enclose(carom_world *world, enclosure kind, double angle)
{
    static const arena shapes[] = {{{20, 0}, 10, 0}, {{16, 6}, 4, 0}, {{0, 0}, 20, 0}, {{20, 10}, 0, 0}};
    arena shape = shapes[kind];
    shape.angle = angle;
    carom_vec2 box = shape.half_box;
    for (int side = -1; side <= 1; side += 2) {
        int tiles = kind == TILED_BOX ? 4 : 1;
        double x = side * (box.x + shape.rim);
        double y = side * (box.y + shape.rim);
        add_side(world, &shape, xy(-box.x, y), xy(box.x, y), tiles);
        add_side(world, &shape, xy(x, -box.y), xy(x, box.y), tiles);
        if (kind == STADIUM) {
            add_arc(world, &shape, xy(side * box.x, 0), -90 * side, 180);
        } else if (kind != TILED_BOX) {
            add_arc(world, &shape, xy(side * box.x, side * box.y), 90 - 90 * side, 90);
            add_arc(world, &shape, xy(-side * box.x, side * box.y), 180 - 90 * side, 90);
        }
    }
    return shape;
}

/* From a point to the enclosure; negative outside it. */
static double clearance(const arena *shape, carom_vec2 point)
{
    carom_vec2 seen = turned(point, -shape->angle);
    carom_vec2 past = xy(fabs(seen.x) - shape->half_box.x, fabs(seen.y) - shape->half_box.y);
    return shape->rim - norm(xy(fmax(past.x, 0), fmax(past.y, 0))) - fmin(fmax(past.x, past.y), 0);
}

/* A ball at whole numbers. It often touches the enclosure, at a joint too, and then often moves along it. */
static carom_ball_def typed_ball(uint64_t *random, const arena *shape)
{
    carom_ball_def ball = ball_at(0, 0, whole(random, -40, 40), whole(random, -40, 40));
    do {
        ball.position = xy(whole(random, -30, 30), whole(random, -20, 20));
    } while (clearance(shape, turned(ball.position, shape->angle)) < 1);
    if (chance(random, 0.6)) {
        ball.position.x = shape->rim > 0 ? PICK(random, -1, -0.5, 0, 0.5, 1) * shape->half_box.x : PICK(random, -10, 0);
        ball.position.y = PICK(random, -1, 1) * (shape->half_box.y + shape->rim - 1);
        ball.velocity.y = chance(random, 0.8) ? 0 : ball.velocity.y;
    }
    ball.position = turned(ball.position, shape->angle);
    ball.velocity = turned(ball.velocity, shape->angle);
    return ball;
}

static void check_enclosure(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = carom_world_defaults();
    def.restitution = PICK(&random, 0, 0, 0.5, 1);
    def.friction = PICK(&random, 0, 0, 0.2);
    def.gravity.y = PICK(&random, 0, 0, 0, -10, 10);
    carom_world *world = create(def);
    if (chance(&random, 0.25)) {
        carom_table_def cloth = carom_table_defaults(CAROM_TABLE_CUSTOM);
        cloth.cushion_restitution = def.restitution;
        assert_ok(carom_set_table(world, &cloth));
    }
    arena shape = enclose(world, (enclosure)(seed % ENCLOSURE_COUNT), PICK(&random, 0, 0, 30, 45, 90) * (PI / 180));
    for (int left = (int)PICK(&random, 1, 1, 1, 3); left > 0; left--) {
        add_ball(world, typed_ball(&random, &shape));
    }
    for (int look = 1; look * LOOK <= DURATION; look++) {
        advance(world, look * LOOK);
        for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
            assert_between(clearance(&shape, get_ball(world, id).position), 0.75, INFINITY);
        }
    }
    carom_destroy_world(world);
}

TEST(no_ball_leaves_an_enclosure)
{
    for_each_seed(600, check_enclosure);
}

/* From the end of a platform, at a speed that would carry it clear of a peg there. */
TEST(a_ball_that_starts_on_the_end_of_a_segment_stays_on_its_face)
{
    for (int degrees = -60; degrees <= 60; degrees++) {
        carom_world *world = create(falling_def(0, 0));
        carom_vec2 way = polar(1, degrees * (PI / 180));
        carom_vec2 start = along(xy(3, 7), left_of(way), 1);
        carom_vec2 end = along(xy(3, 7), way, 100);
        add_wall(world, segment(3, 7, end.x, end.y));
        add_ball(world, ball_of(1, 1, start, times(way, 20)));
        advance(world, 1);
        assert_within(dot(minus(get_ball(world, 0).position, start), left_of(way)), 0, 0.01);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_runs_along_a_wall_follows_the_arc_that_continues_it)
{
    for (int degrees = 0; degrees < 360; degrees += 5) {
        double angle = degrees * (PI / 180);
        carom_world *world = create(carom_world_defaults());
        add_turned(world, segment(-20, -4, 0, -4), angle);
        add_arc(world, &(arena){.rim = 4, .angle = angle}, xy(0, 0), -90, 180);
        add_ball(world, ball_of(0.5, 1, turned(xy(-3, -3.5), angle), polar(5, angle)));
        advance(world, 2);
        assert_near(get_ball(world, 0).position, polar(3.5, angle - PI / 2 + 7 / 3.5), 0.05);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_grazes_into_a_hollow_sensor_enters_it)
{
    for (int degrees = 0; degrees < 360; degrees += 5) {
        double angle = degrees * (PI / 180);
        carom_world *world = create(carom_world_defaults());
        carom_wall_def arc = round_wall(CAROM_WALL_ARC, xy(0, 0), 4);
        arc.from_angle = -PI / 2;
        arc.sensor = true;
        add_turned(world, arc, angle);
        add_ball(world, ball_of(0.5, 1, turned(xy(-3, -3.5), angle), polar(5, angle)));
        assert_within(await(world, CAROM_EVENT_ENTER, 2).time, 0.6, 1e-6);
        assert_within(await(world, CAROM_EVENT_EXIT, 2).time, (3 + sqrt(4.5 * 4.5 - 3.5 * 3.5)) / 5, 1e-9);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(no_ball_leaves_an_enclosure, report_seed),
        cmocka_unit_test(a_ball_that_starts_on_the_end_of_a_segment_stays_on_its_face),
        cmocka_unit_test(a_ball_that_runs_along_a_wall_follows_the_arc_that_continues_it),
        cmocka_unit_test(a_ball_that_grazes_into_a_hollow_sensor_enters_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
