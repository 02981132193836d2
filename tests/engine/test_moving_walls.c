/* Walls that carry, stir and crush balls. */
#include "stage.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_spinning_drum_keeps_its_balls_and_never_jams, report_seed),
        cmocka_unit_test(a_belt_drags_a_ball_to_two_sevenths_of_its_speed),
        cmocka_unit_test(a_ball_rides_a_lift_that_is_steered_on_every_frame),
        cmocka_unit_test(a_plough_pushes_a_dead_ball_along),
        cmocka_unit_test(a_turning_bar_flings_a_dead_ball_outwards),
        cmocka_unit_test(a_slow_piston_heats_a_ball_adiabatically),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
