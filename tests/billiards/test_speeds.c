/* Rolling friction that rises with the speed, and a cushion's restitution that falls with it. */
#include "model.h"

#define RISE 0.5 /* so the steps are 0.25 m/s wide */

static carom_table_def rising_def(void)
{
    carom_table_def table = pool_def();
    table.roll_friction_rise = RISE;
    return table;
}

static carom_ball_def rolling_ball(carom_vec2 position, carom_vec2 velocity)
{
    return with_roll(pool_ball(position, velocity), 1);
}

/* The sum of v dv / a over the steps, up to a speed. A steady `push` forwards takes away from each a. */
static double way_to_rest(double speed, double push)
{
    double way = 0;
    for (int step = 0; step <= 8; step++) {
        double low = fmin(fmax(step - 0.5, 0) / (8 * RISE), speed);
        double high = fmin(step < 8 ? (step + 0.5) / (8 * RISE) : speed, speed);
        way += (high * high - low * low) / (2 * (ROLLING * (1 + step / 8.0) - push));
    }
    return way;
}

TEST(a_ball_rolls_through_each_step_of_friction)
{
    const double speeds[] = {0.1, 0.125, 0.375, 1, 1.875, 5};
    for (size_t i = 0; i < LENGTH(speeds); i++) {
        carom_world *world = open_cloth(rising_def());
        add_ball(world, rolling_ball(xy(0, 0), polar(speeds[i], 1)));
        settle(world, 100);
        assert_near(get_ball(world, 0).position, polar(way_to_rest(speeds[i], 0), 1), 1e-11);
        carom_destroy_world(world);
    }
}

TEST(a_ball_s_own_resistance_and_a_zone_s_friction_do_not_rise)
{
    carom_world *world = open_cloth(rising_def());
    carom_zone rough = carom_zone_defaults();
    rough.roll_friction = 0.02;
    carom_vec2 corners[4];
    add_zone(world, rectangle(corners, xy(-1, 0.5), xy(100, 1.5)), rough);
    carom_ball_def ball = rolling_ball(xy(0, 0), xy(2, 0));
    ball.rolling_resistance = 1.4 * 0.02;
    add_ball(world, ball);
    add_ball(world, rolling_ball(xy(0, 1), xy(2, 0)));
    add_ball(world, rolling_ball(xy(0, 2), xy(2, 0)));
    settle(world, 100);
    assert_within(get_ball(world, 0).position.x, 1 / ROLLING, 1e-11);
    assert_within(get_ball(world, 1).position.x, 1 / ROLLING, 1e-11);
    assert_within(get_ball(world, 2).position.x, way_to_rest(2, 0), 1e-11);
    carom_destroy_world(world);
}

/* The slope is more than the friction below 0.625 m/s, and less than that above. */
TEST(a_slope_between_two_steps_gives_a_steady_speed_for_little_work)
{
    carom_world *world = open_cloth(rising_def());
    assert_ok(carom_set_gravity(world, 1.4 * ROLLING * (1 + 2.5 / 8), 0));
    add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
    advance(world, 200);
    assert_between(get_ball(world, 0).velocity.x, 0.625 - 1e-9, 0.625 + 0.25 / 64 + 1e-9);
    carom_stats stats;
    assert_ok(carom_get_stats(world, &stats));
    assert_between((double)stats.work, 1, 5000);
    carom_destroy_world(world);
}

/* The reference does not go past the edge of a step as it gains speed, which makes up to 0.3 mm a step. */
TEST(a_ball_that_curves_on_a_slope_agrees_with_fine_steps)
{
    carom_table_def table = rising_def();
    carom_vec2 slope = xy(0, -0.6);
    carom_world *world = open_cloth(table);
    assert_ok(carom_set_gravity(world, slope.x, slope.y));
    carom_ball_def ball = rolling_ball(xy(0, 0), xy(0.5, 0.9));
    add_ball(world, ball);
    advance(world, 5);
    for (int i = 0; i < 100000; i++) {
        ball = model_step(&table, ball, slope, 5e-5);
    }
    assert_near(get_ball(world, 0).position, ball.position, 0.001);
    carom_destroy_world(world);
}

/* A slope presses the ball onto a smooth cushion, and drives it along that. */
TEST(a_ride_has_the_same_friction)
{
    carom_table_def table = rising_def();
    table.cushion_friction = 0;
    carom_world *world = boxed_cloth(table, xy(50, 1));
    assert_ok(carom_set_gravity(world, 1.4 * 0.02, -1));
    add_ball(world, rolling_ball(xy(1, RADIUS), xy(1.5, 0)));
    advance(world, 1);
    assert_int_equal(get_ball(world, 0).state, CAROM_BALL_SUPPORTED);
    settle(world, 100);
    assert_near(get_ball(world, 0).position, xy(1 + way_to_rest(1.5, 0.02), RADIUS), 1e-9);
    carom_destroy_world(world);
}

/* A slope stacks two smooth balls against a cushion, which takes the solver. */
TEST(the_solver_has_the_same_friction)
{
    carom_table_def table = rising_def();
    table.cushion_friction = table.ball_friction[0] = table.ball_friction[1] = 0;
    carom_world *world = boxed_cloth(table, xy(50, 1));
    assert_ok(carom_set_gravity(world, 0, -0.5));
    add_ball(world, rolling_ball(xy(1, RADIUS), xy(1.1, 0)));
    add_ball(world, rolling_ball(xy(1, 3 * RADIUS), xy(1.1, 0)));
    advance(world, 1);
    carom_stats stats;
    assert_ok(carom_get_stats(world, &stats));
    assert_true(stats.ticks > 0 && stats.supported == 2);
    assert_within(1.1 - get_ball(world, 1).velocity.x, 1.5 * ROLLING, 0.02 * ROLLING);
    carom_destroy_world(world);
}

static double rebound_of(carom_world *world, carom_ball_def ball)
{
    add_ball(world, ball);
    double approach = await(world, CAROM_EVENT_WALL, 1).speed;
    double ratio = -get_ball(world, 0).velocity.x / approach;
    carom_destroy_world(world);
    return ratio;
}

/* A smooth cushion at the height of the ball's middle gives back just its restitution. */
TEST(a_cushion_s_restitution_falls_unless_a_ball_or_a_wall_has_its_own)
{
    carom_table_def table = pool_def();
    table.cushion_height = RADIUS;
    table.cushion_friction = 0;
    table.cushion_restitution_falloff = 0.25;
    for (int way = 0; way < 3; way++) {
        table.cushion_model = way == 0 ? CAROM_CUSHION_HAN : CAROM_CUSHION_MATHAVAN;
        carom_ball_def ball = pool_ball(xy(1 - RADIUS, 0.5), xy(2, 0));
        ball.puck = way == 2;
        assert_within(rebound_of(boxed_cloth(table, xy(1, 1)), ball), 0.85 / 1.5, 1e-9);

        carom_world_def def = box_def(1);
        def.bounds_max = xy(1, 1);
        def.bounds_restitution = 0.85;
        assert_within(rebound_of(with_table(def, table), ball), 0.85, 1e-9);
        ball.restitution = 0.85;
        assert_within(rebound_of(boxed_cloth(table, xy(1, 1)), ball), 0.85, 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rolls_through_each_step_of_friction),
        cmocka_unit_test(a_ball_s_own_resistance_and_a_zone_s_friction_do_not_rise),
        cmocka_unit_test(a_slope_between_two_steps_gives_a_steady_speed_for_little_work),
        cmocka_unit_test(a_ball_that_curves_on_a_slope_agrees_with_fine_steps),
        cmocka_unit_test(a_ride_has_the_same_friction),
        cmocka_unit_test(the_solver_has_the_same_friction),
        cmocka_unit_test(a_cushion_s_restitution_falls_unless_a_ball_or_a_wall_has_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
