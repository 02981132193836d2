/* The speed limit holds whatever a faster wall does, and that wall still passes through nothing. */
#include "random_scene.h"

#define LIMIT 2500.0

static carom_world *rink(double restitution, double gravity)
{
    carom_world_def def = carom_world_defaults();
    def.speed_limit = LIMIT;
    def.restitution = restitution;
    def.gravity.y = -gravity;
    return create(def);
}

TEST(a_faster_wall_carries_a_ball_and_the_limit_holds_from_the_instant_that_it_stops)
{
    for (int step = 0; step < 14; step++) {
        double stop = 0.002 + 0.007 * step;
        carom_world *world = rink(1, 0);
        carom_wall_def paddle = segment(0, -50, 0, 50);
        paddle.velocity.x = 12000;
        add_wall(world, paddle);
        add_ball(world, ball_of(18, 1, xy(30, 0), xy(0, 0)));
        advance(world, stop);
        assert_within(get_ball(world, 0).position.x, 12000 * stop + 18, 1);
        assert_between((double)get_stats(world).wall_hits, 1, 2 + 60 * stop);
        assert_ok(carom_steer_wall(world, 0, 0, 0, 0));
        assert_within(measure(world).max_speed, LIMIT, 1e-6);
        advance(world, 2);
        assert_near(get_ball(world, 0).velocity, xy(LIMIT, 0), 1e-6);
        carom_destroy_world(world);
    }
}

/* A mallet passes through a row of pucks, off centre, and may be stopped or taken away. */
static void strike_pucks(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world *world = rink(draw(&random, 0, 1), seed % 4 == 0 ? 1000 : 0);
    carom_wall_def mallet = round_wall(CAROM_WALL_CIRCLE, xy(0, draw(&random, -30, 30)), 32);
    mallet.velocity.x = draw(&random, 2000, 20000);
    add_wall(world, mallet);
    for (uint64_t i = 0; i <= seed % 3; i++) {
        add_ball(world, ball_of(18, 1, xy(60 + 40 * (double)i, draw(&random, -5, 5)), xy(0, 0)));
    }
    advance(world, draw(&random, 0.005, 0.05));
    assert_ok(seed % 5 == 0  ? carom_remove_wall(world, 0)
              : seed % 5 < 3 ? carom_steer_wall(world, 0, 0, 0, 0)
                             : CAROM_OK);
    advance(world, 0.3);
    assert_between(measure(world).max_speed, 1, LIMIT * (1 + 1e-12) + (seed % 4 == 0 ? 300 : 0));
    carom_destroy_world(world);
}

TEST(no_puck_stays_over_the_limit)
{
    for_each_seed(300, strike_pucks);
}

TEST(a_ball_that_slides_down_a_slope_keeps_to_the_limit)
{
    carom_world_def def = falling_def(0, 0);
    def.speed_limit = 3;
    carom_world *world = create(def);
    add_wall(world, segment(-10, 10, 100, -100));
    add_ball(world, ball_at(sqrt(0.5), sqrt(0.5), 0, 0));
    advance(world, 5);
    assert_between(measure(world).max_speed, 3, 3 + GRAVITY / 60);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faster_wall_carries_a_ball_and_the_limit_holds_from_the_instant_that_it_stops),
        cmocka_unit_test_teardown(no_puck_stays_over_the_limit, report_seed),
        cmocka_unit_test(a_ball_that_slides_down_a_slope_keeps_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
