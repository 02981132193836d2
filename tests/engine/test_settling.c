/* The solver with nothing tuned: it finds its own step, sleeps only in equilibrium, and adds or takes no energy. */
#include "random_scene.h"

/* Returns the deepest overlap on the way. */
static double watch_overlap(carom_world *world, double duration, int looks)
{
    double start = carom_time(world);
    double deepest = 0;
    for (int look = 1; look <= looks; look++) {
        advance(world, start + duration * look / looks);
        deepest = fmax(deepest, carom_max_overlap(world));
    }
    return deepest;
}

TEST(gravity_that_comes_later_gets_a_step_that_suits_it)
{
    carom_world_def def = pit_def(8, 40, 0.2, 0.4);
    def.gravity.y = 0;
    def.rolling_resistance = 0.02;
    carom_world *world = create(def);
    pour(world, 150, xy(-8, 0), xy(8, 30), 3);
    advance(world, 1);
    assert_ok(carom_set_gravity(world, 0, -1e5));
    assert_between(watch_overlap(world, 0.1, 200), 0, 0.1);
    settle(world, 2);
    assert_int_equal(get_stats(world).stalls, 0);
    carom_destroy_world(world);
}

TEST(small_balls_that_come_later_get_a_step_that_suits_them)
{
    carom_world_def def = pit_def(8, 40, 0.2, 0.4);
    def.rolling_resistance = 0.02;
    carom_world *world = create(def);
    add_ball(world, ball_at(5, 1, 0, 0));
    const carom_vec2 cup[] = {{-0.02, 1}, {-0.02, 0}, {0.02, 0}, {0.02, 1}};
    add_wall(world, chain(cup, LENGTH(cup)));
    advance(world, 1);
    carom_spawn_def grains = carom_spawn_defaults();
    grains.count = 100;
    grains.radius = (carom_range){0.0015, 0.002};
    grains.region_min = xy(-0.02, 0);
    grains.region_max = xy(0.02, 0.1);
    assert_ok(carom_spawn(world, &grains, NULL));
    assert_between(watch_overlap(world, 0.5, 200), 0, 0.1);
    settle(world, 10);
    assert_int_equal(get_stats(world).stalls, 0);
    carom_destroy_world(world);
}

TEST(a_heavy_ball_comes_to_rest_on_a_light_one)
{
    for (int run = 0; run < 18; run++) {
        static const double restitutions[] = {0, 0.2, 0.7};
        carom_world *world = create(pit_def(0.501, 9, restitutions[run % 3], 0));
        add_ball(world, ball_of(0.5, 1, xy(0, 0.5), xy(0, 0)));
        add_ball(world, ball_of(0.5, pow(10, floor(run / 3.0)), xy(0, 1.6), xy(0, 0)));
        assert_between(watch_overlap(world, 1, 200), 0, 0.1);
        settle(world, 6);
        assert_near(get_ball(world, 1).position, xy(0, 1.5), 0.02);
        carom_destroy_world(world);
    }
}

TEST(a_dead_ball_does_not_bounce_on_a_light_one)
{
    for (int run = 0; run < 15; run++) {
        carom_world *world = create(pit_def(0.501, 9, 0, 0));
        double height = 0.02 * pow(6, run % 3);
        add_ball(world, ball_of(0.5, 1, xy(0, 0.5), xy(0, 0)));
        add_ball(world, ball_of(0.5, pow(10, 1 + floor(run / 3.0)), xy(0, 1.5 + height), xy(0, 0)));
        for (int look = 0; look < 100; look++) {
            advance(world, sqrt(2 * height / GRAVITY) + 0.01 * look);
            assert_between(get_ball(world, 1).position.y, 1.4, 1.501);
        }
        carom_destroy_world(world);
    }
}

/* Up to five light balls bear a heavy one, under weak gravity and strong. */
static void check_stack(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = pit_def(0.501, 19, seed % 4 == 0 ? 0 : draw(&random, 0, 0.9), 0.4 * (double)(seed % 3));
    def.gravity.y = -pow(10, draw(&random, -0.5, 2));
    double time_scale = sqrt(GRAVITY / -def.gravity.y);
    carom_world *world = create(def);
    int count = 1 + (int)(seed % 5);
    for (int i = 0; i <= count; i++) {
        add_ball(world, ball_of(0.5, i < count ? 1 : pow(10, draw(&random, 1, 5)), xy(0, 0.5 + i), xy(0, 0)));
    }
    assert_between(watch_overlap(world, time_scale, 100), 0, 0.1);
    settle(world, 10 * time_scale);
    assert_between(carom_max_overlap(world), 0, 0.06);
    carom_destroy_world(world);
}

TEST(a_stack_with_a_heavy_top_stops_bobbing)
{
    for_each_seed(CASES(100, 30), check_stack);
}

TEST(a_dropped_column_comes_to_rest)
{
    for (int run = 0; run < 20; run++) {
        carom_world *world = create(pit_def(0.501, 30, 0.1 * (run % 10), run < 10 ? 0 : 0.3));
        for (int i = 0; i < 5; i++) {
            add_ball(world, ball_of(0.5, 1, xy(0, 0.6 + 1.2 * i), xy(0, 0)));
        }
        settle(world, 20);
        assert_near(get_ball(world, 4).position, xy(0, 4.5), 0.02);
        carom_destroy_world(world);
    }
}

static carom_world *row_of_marbles(carom_world_def def, double speed)
{
    carom_world *world = create(def);
    for (int i = 0; i < 5; i++) { /* they overlap a little, so that the solver has them */
        carom_ball_def marble = ball_of(0.008, 0.005, xy(0.01599 * i, 0.008), xy(speed, 0));
        marble.state = CAROM_BALL_SUPPORTED;
        add_ball(world, marble);
    }
    return world;
}

TEST(touching_marbles_slide_down_the_gentlest_slope)
{
    static const double ticks[] = {0, 1e-5};
    for (size_t run = 0; run < 6; run++) {
        carom_world_def def = pit_def(100, 1, 0.3, 0);
        def.gravity.x = GRAVITY * sin(PI / 180 * 0.5 * pow(0.1, (double)(run % 3)));
        def.tick = ticks[run / 3];
        carom_world *world = row_of_marbles(def, 0);
        advance(world, 8);
        assert_within(get_ball(world, 2).position.x - 2 * 0.01599, 32 * def.gravity.x, 0.32 * def.gravity.x);
        carom_destroy_world(world);
    }
}

TEST(touching_marbles_coast_on_however_slowly)
{
    for (int power = 1; power <= 4; power++) {
        double speed = pow(0.1, power);
        carom_world *world = row_of_marbles(pit_def(100, 1, 0.3, 0), speed);
        advance(world, 30);
        assert_within(measure(world).momentum.x, 5 * 0.005 * speed, 0.01 * 5 * 0.005 * speed);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_is_added_into_a_resting_one_sets_neither_rolling)
{
    for (int run = 0; run < 12; run++) {
        carom_world_def def = pit_def(50, 9, 0.3, run % 2 == 0 ? 0 : 0.3);
        def.tick = run < 6 ? 0 : 1e-4;
        carom_world *world = create(def);
        add_ball(world, ball_at(0, 1, 0, 0));
        settle(world, 1);
        add_ball(world, ball_at(0.3 + 0.3 * (run % 6), 1, 0, 0));
        settle(world, 5);
        assert_within(get_ball(world, 1).position.x - get_ball(world, 0).position.x, 2, 0.05);
        carom_destroy_world(world);
    }
}

TEST(a_ball_rests_on_both_ends_of_one_arc)
{
    carom_world *world = create(falling_def(0.3, 0.3));
    carom_wall_def cup = round_wall(CAROM_WALL_ARC, xy(0, 0), 0.6);
    cup.from_angle = PI;
    cup.to_angle = 2 * PI;
    add_wall(world, cup);
    add_ball(world, ball_at(0.05, 1.2, 0, 0));
    settle(world, 10);
    assert_near(get_ball(world, 0).position, xy(0, 0.8), 0.008);
    carom_destroy_world(world);
}

/* Runs a periodic lattice of elastic balls, with a gap between them in radii, for some hundred hits each. */
static void check_crystal(double radius, double mass, double speed, double gap)
{
    double pitch = (2 + gap) * radius;
    carom_world_def def = carom_world_defaults();
    def.bounds = CAROM_BOUNDS_PERIODIC;
    def.bounds_max = xy(8 * pitch, 4 * sqrt(3) * pitch);
    carom_world *world = create(def);
    uint64_t random = 1;
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            carom_vec2 place = times(xy(column + 0.5 * (row % 2), row * sqrt(0.75)), pitch);
            add_ball(world, ball_of(radius, mass, place, polar(speed, draw(&random, 0, 2 * PI))));
        }
    }
    double energy = measure(world).energy;
    advance(world, 2000 * gap * radius / speed);
    assert_true(get_stats(world).ball_hits > 20000);
    assert_within(measure(world).energy / energy, 1, 1e-12);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

TEST(an_elastic_gas_keeps_its_energy_in_any_units_and_at_any_density)
{
    check_crystal(1.7e-10, 6.6e-26, 400, 1); /* argon */
    check_crystal(0.5, 1, 1, 1e-3);
    check_crystal(0.5, 1, 1000, 1e-5);
}

TEST(a_small_hit_on_a_large_pile_wakes_a_small_part_of_it)
{
    carom_world_def def = pit_def(100, 60, 0.2, 0.4);
    def.rolling_resistance = 0.05;
    carom_world *world = create(def);
    pour(world, 2000, xy(-100, 0), xy(100, 14), 1);
    settle(world, 60);
    add_ball(world, ball_of(0.5, 1, xy(0, 12), xy(0, -3)));
    size_t most_awake = 0;
    for (int frame = 0; frame < 300; frame++) {
        advance(world, carom_time(world) + 0.01);
        most_awake = get_stats(world).supported > most_awake ? get_stats(world).supported : most_awake;
    }
    assert_in_range(most_awake, 10, 500);
    settle(world, 120);
    assert_between(carom_max_overlap(world), 0, 0.05);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_that_comes_later_gets_a_step_that_suits_it),
        cmocka_unit_test(small_balls_that_come_later_get_a_step_that_suits_them),
        cmocka_unit_test(a_heavy_ball_comes_to_rest_on_a_light_one),
        cmocka_unit_test(a_dead_ball_does_not_bounce_on_a_light_one),
        cmocka_unit_test_teardown(a_stack_with_a_heavy_top_stops_bobbing, report_seed),
        cmocka_unit_test(a_dropped_column_comes_to_rest),
        cmocka_unit_test(touching_marbles_slide_down_the_gentlest_slope),
        cmocka_unit_test(touching_marbles_coast_on_however_slowly),
        cmocka_unit_test(a_ball_that_is_added_into_a_resting_one_sets_neither_rolling),
        cmocka_unit_test(a_ball_rests_on_both_ends_of_one_arc),
        cmocka_unit_test(an_elastic_gas_keeps_its_energy_in_any_units_and_at_any_density),
        cmocka_unit_test(a_small_hit_on_a_large_pile_wakes_a_small_part_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
