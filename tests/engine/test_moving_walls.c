/* Walls that carry, stir and crush balls. */
#include "stage.h"

TEST(a_wall_that_would_crush_balls_jams)
{
    static const double restitutions[] = {0, 0.5, 1};
    for (int run = 0; run < 12; run++) {
        int count = run % 2 == 0 ? 1 : 3;
        carom_world_def def = pit_def(5, 1.01, restitutions[run % 3], 0);
        def.gravity.y = run < 6 ? 0 : -GRAVITY;
        def.event_mask = CAROM_EVENT_JAM;
        carom_world *world = create(def);
        carom_wall_def press = segment(4, -1, 4, 3);
        press.velocity.x = -2;
        add_wall(world, press);
        for (int i = 0; i < count; i++) {
            add_ball(world, ball_of(0.5, 1, xy(-2 * i, 0.5), xy(0, 0)));
        }
        carom_event jam = await(world, CAROM_EVENT_JAM, 5);
        assert_true(jam.wall == 0 && jam.ball == 0);
        advance(world, 6);
        assert_exactly(get_wall(world, 0).velocity.x, 0);
        assert_within(9 + get_wall(world, 0).offset.x, count, 0.25 * count);
        assert_between(get_ball(world, 0).position.x, -5, 4 + get_wall(world, 0).offset.x);

        assert_ok(carom_steer_wall(world, 0, 1, 0, 0));
        advance(world, 7);
        assert_exactly(get_wall(world, 0).velocity.x, 1);
        assert_int_equal(get_stats(world).jams, 1);
        carom_destroy_world(world);
    }
}

TEST(a_press_that_is_steered_on_every_frame_never_gets_through)
{
    carom_world *world = create(pit_def(5, 9, 0.3, 0.3));
    add_wall(world, segment(-6, 3, 6, 3));
    add_ball(world, ball_at(0, 1, 0, 0));
    for (int frame = 1; frame <= 300; frame++) {
        assert_ok(carom_steer_wall(world, 0, 0, -2, 0));
        advance(world, frame / 60.0);
    }
    assert_true(get_stats(world).jams > 0);
    assert_between(get_ball(world, 0).position.y, 0.45, 3 + get_wall(world, 0).offset.y - 0.45);
    carom_destroy_world(world);
}

static void check_drum(uint64_t seed)
{
    carom_world *world = create(falling_def(0.3 * (double)(seed % 4), 0.25 * (double)(seed % 3)));
    carom_vec2 corners[6];
    carom_wall_def drum = seed % 5 == 4 ? round_wall(CAROM_WALL_RING, xy(0, 0), 8) : polygon(corners, 6, xy(0, 0), 8);
    drum.spin = 0.5 + 0.4 * (double)(seed % 7);
    add_wall(world, drum);
    pour(world, 40, xy(-4.8, -4.8), xy(4.8, 4.8), seed);
    double mean_overlap = 0;
    for (int frame = 1; frame <= 200; frame++) {
        advance(world, frame * 0.05);
        mean_overlap += carom_max_overlap(world) / 200;
    }
    assert_between(mean_overlap, 0, 0.05);
    assert_int_equal(get_stats(world).jams, 0);
    assert_exactly(get_wall(world, 0).spin, drum.spin);
    for (carom_ball_id id = 0; id < 40; id++) {
        assert_near(get_ball(world, id).position, xy(0, 0), 7.7);
    }
    carom_destroy_world(world);
}

TEST(a_spinning_drum_keeps_its_balls_and_never_jams)
{
    for_each_seed(7, check_drum);
}

/* The bullet may stall the balls that it crushes, which is no reason for the lift under them to stop. */
static void check_lift_under_fire(uint64_t seed)
{
    carom_world *world = create(falling_def(0.1, 0.3));
    const carom_vec2 bucket[] = {{-3, 60}, {-3, 0}, {3, 0}, {3, 60}};
    carom_wall_def lift = chain(bucket, LENGTH(bucket));
    lift.velocity.y = 20;
    add_wall(world, lift);
    pour(world, 20, xy(-3, 0), xy(3, 8), seed);
    add_ball(world, ball_of(1, 100, xy(0.1, 50), xy(0, -2000)));
    advance(world, 1);
    assert_int_equal(get_stats(world).jams, 0);
    carom_destroy_world(world);
}

TEST(a_wall_with_nothing_to_crush_against_never_jams)
{
    for_each_seed(8, check_lift_under_fire);
}

TEST(a_belt_drags_a_ball_to_two_sevenths_of_its_speed)
{
    carom_world *world = create(falling_def(0.2, 0.5));
    carom_wall_def belt = segment(-50, 0, 50, 0);
    belt.velocity.x = 7;
    add_wall(world, belt);
    add_ball(world, ball_at(0, 1, 0, 0));
    advance(world, 3);
    assert_near(get_ball(world, 0).velocity, xy(2, 0), 0.01);
    assert_within(get_ball(world, 0).spin.z, 5, 0.025);
    carom_destroy_world(world);
}

TEST(a_ball_rides_a_lift_that_is_steered_on_every_frame)
{
    carom_world *world = create(falling_def(0.2, 0.5));
    add_wall(world, segment(-3, 0, 3, 0));
    add_ball(world, ball_at(0, 1, 0, 0));
    for (int frame = 0; frame < 600; frame++) {
        assert_ok(carom_steer_wall(world, 0, 0, 2 * sin(frame / 50.0), 0));
        advance(world, (frame + 1) / 50.0);
        assert_near(get_ball(world, 0).position, xy(0, 1 + get_wall(world, 0).offset.y), 0.02);
    }
    assert_int_equal(get_stats(world).jams, 0);
    carom_destroy_world(world);
}

TEST(a_plough_pushes_a_dead_ball_along)
{
    carom_world_def def = carom_world_defaults();
    def.restitution = 0;
    carom_world *world = create(def);
    carom_wall_def plough = segment(0, -2, 0, 2);
    plough.velocity.x = 30;
    add_wall(world, plough);
    add_ball(world, ball_at(3, 0, 0, 0));
    advance(world, 5);
    assert_near(get_ball(world, 0).position, xy(151, 0), 0.02);
    assert_int_equal(get_stats(world).jams, 0);
    carom_destroy_world(world);
}

/* A bead on a turning rod is at cosh(spin t) times its first distance. */
TEST(a_turning_bar_flings_a_dead_ball_outwards)
{
    carom_world_def def = carom_world_defaults();
    def.restitution = 0;
    carom_world *world = create(def);
    carom_wall_def bar = segment(-40, 0, 40, 0);
    bar.spin = 1;
    add_wall(world, bar);
    add_ball(world, ball_of(0.5, 1, xy(4, 0.5), xy(-0.5, 4)));
    advance(world, 2);
    assert_near(turned(get_ball(world, 0).position, -2), xy(4 * cosh(2), 0.5), 0.15);
    assert_int_equal(get_stats(world).jams, 0);
    carom_destroy_world(world);
}

/* Squeezed slowly, a ball between two walls keeps the product of its speed and its room. */
TEST(a_slow_piston_heats_a_ball_adiabatically)
{
    carom_world *world = create(box_def(50));
    carom_wall_def piston = segment(42, -1, 42, 51);
    piston.velocity.x = -0.1;
    add_wall(world, piston);
    add_ball(world, ball_at(5, 5, 100, 0));
    advance(world, 300);
    assert_within(measure(world).max_speed, 400, 1);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

TEST(a_piston_jams_on_an_elastic_gas_before_its_heat_runs_away)
{
    carom_world_def settings = carom_world_defaults();
    settings.bounds = CAROM_BOUNDS_BOX;
    settings.bounds_max = xy(20, 10);
    carom_world *world = NULL;
    assert_int_equal(carom_create_world(&settings, &world), CAROM_OK);
    carom_wall_def piston = carom_wall_defaults();
    piston.from = xy(19.5, 0);
    piston.to = xy(19.5, 10);
    piston.velocity = xy(-1, 0);
    assert_int_equal(carom_add_wall(world, &piston, NULL), CAROM_OK);
    carom_spawn_def gas = carom_spawn_defaults();
    gas.count = 60;
    gas.radius = (carom_range){0.5, 0.5};
    gas.speed = (carom_range){1, 1};
    gas.region_max = xy(18, 10);
    assert_int_equal(carom_spawn(world, &gas, NULL), CAROM_OK);
    advance(world, 14);
    assert_int_equal(get_stats(world).jams, 1);
    assert_between(get_wall(world, 0).offset.x, -14, -12);
    assert_between((double)get_stats(world).ball_hits, 1000, 500000);
    assert_between(carom_max_overlap(world), 0, 1e-9);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_that_would_crush_balls_jams),
        cmocka_unit_test(a_press_that_is_steered_on_every_frame_never_gets_through),
        cmocka_unit_test_teardown(a_spinning_drum_keeps_its_balls_and_never_jams, report_seed),
        cmocka_unit_test_teardown(a_wall_with_nothing_to_crush_against_never_jams, report_seed),
        cmocka_unit_test(a_belt_drags_a_ball_to_two_sevenths_of_its_speed),
        cmocka_unit_test(a_piston_jams_on_an_elastic_gas_before_its_heat_runs_away),
        cmocka_unit_test(a_ball_rides_a_lift_that_is_steered_on_every_frame),
        cmocka_unit_test(a_plough_pushes_a_dead_ball_along),
        cmocka_unit_test(a_turning_bar_flings_a_dead_ball_outwards),
        cmocka_unit_test(a_slow_piston_heats_a_ball_adiabatically),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
