/* The engine against brute force, impact by impact. Chaos would soon part the two, so each step of the reference starts
 * from the engine's state. */
#include "reference.h"

#define TOLERANCE 1e-7

static void compare_balls(const carom_world *world, const scene_state *expected)
{
    for (size_t i = 0; i < expected->ball_count; i++) {
        carom_ball_def ball = get_ball(world, (carom_ball_id)i);
        carom_vec2 error = minus(ball.position, expected->balls[i].position);
        if (expected->world.bounds == CAROM_BOUNDS_PERIODIC) {
            error = xy(remainder(error.x, SCENE_SIDE), remainder(error.y, SCENE_SIDE));
        }
        assert_near(error, xy(0, 0), TOLERANCE);
        assert_near(ball.velocity, expected->balls[i].velocity, 10 * TOLERANCE);
        assert_within(ball.spin.z, expected->balls[i].spin.z, 100 * TOLERANCE);
    }
}

/* The reference knows neither lasting contact nor two hits at once, as in a pinch, so either ends the comparison. */
static void compare_run(carom_world *world)
{
    scene_state expected;
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS;
    int impacts = 0;
    for (int step = 0; step < 250; step++) {
        read_state(world, &expected);
        double start = carom_time(world);
        carom_event hit = reference_step(&expected, 0.25);
        assert_ok(carom_advance_until(world, start + 0.25, &stop, NULL));
        if (get_stats(world).supported > 0) {
            break;
        }
        carom_event event = {0};
        carom_next_event(world, &event);
        carom_event second;
        if (carom_next_event(world, &second)) {
            assert_true(second.ball != event.ball || second.other != event.other || second.wall != event.wall);
            break;
        }
        assert_within(carom_time(world) - start, hit.time, TOLERANCE);
        assert_true(event.type == hit.type && event.ball == hit.ball);
        assert_true(event.other == hit.other && event.wall == hit.wall);
        assert_near(event.normal, hit.normal, TOLERANCE);
        assert_within(event.speed, hit.speed, 10 * TOLERANCE);
        assert_within(event.impulse, hit.impulse, 1e4 * TOLERANCE);
        assert_within(event.friction_impulse, hit.friction_impulse, 1e4 * TOLERANCE);
        compare_balls(world, &expected);
        impacts += hit.type != 0;
    }
    assert_true(impacts > 0);
}

static void compare_scene(uint64_t seed, carom_bounds bounds, bool has_walls, double pace)
{
    uint64_t random = scramble(seed);
    carom_world_def def = box_def(SCENE_SIDE);
    def.bounds = bounds;
    def.gravity = seed % 2 == 0 ? xy(0, 0) : polar(5, draw(&random, 0, 2 * PI));
    def.restitution = seed % 4 == 2 ? 0.9 : 1;
    def.friction = chance(&random, 0.5) ? draw(&random, 0, 0.5) : 0;
    def.simd = seed % 3 != 0;
    carom_world *world = create(def);
    for (int shape = CAROM_WALL_SEGMENT; has_walls && shape <= CAROM_WALL_RING; shape++) {
        add_random_wall(world, &random, (carom_wall_shape)shape, pace);
    }
    size_t count = (size_t)draw(&random, 20, has_walls ? 40 : 100);
    add_random_balls(world, &random, bounds == CAROM_BOUNDS_OPEN ? 60 : count, 20, 30, 20);
    compare_run(world);
    carom_destroy_world(world);
}

static void compare_gases(uint64_t seed)
{
    compare_scene(seed, CAROM_BOUNDS_BOX, false, 0);
    compare_scene(seed, CAROM_BOUNDS_PERIODIC, false, 0);
}

static void compare_still_walls(uint64_t seed)
{
    compare_scene(seed, CAROM_BOUNDS_BOX, true, 0);
    compare_scene(seed, CAROM_BOUNDS_OPEN, true, 0);
}

static void compare_moving_walls(uint64_t seed)
{
    compare_scene(seed, CAROM_BOUNDS_BOX, true, 2);
}

TEST(gases_of_mixed_balls_agree)
{
    for_each_seed(4, compare_gases);
}

TEST(still_walls_of_every_shape_agree)
{
    for_each_seed(4, compare_still_walls);
}

TEST(sliding_and_turning_walls_agree)
{
    for_each_seed(8, compare_moving_walls);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(gases_of_mixed_balls_agree, report_seed),
        cmocka_unit_test_teardown(still_walls_of_every_shape_agree, report_seed),
        cmocka_unit_test_teardown(sliding_and_turning_walls_agree, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
