/* Conveyors, routes and hinges. */
#include "stage.h"

#define RADIUS 0.5

static carom_route shaking(carom_vec2 amplitude, double frequency)
{
    carom_route route = carom_route_defaults();
    route.amplitude = amplitude;
    route.frequency = frequency;
    return route;
}

static carom_wall_id add_bar(carom_world *world, carom_hinge hinge, double angle)
{
    carom_wall_def bar = segment(-3, 0, 3, 0);
    bar.hinge = &hinge;
    bar.angle = angle;
    return add_wall(world, bar);
}

TEST(a_conveyor_drags_a_ball_and_a_pile)
{
    carom_world *world = create(falling_def(0, 0.5));
    carom_wall_def belt = segment(-9, 0, 99, 0);
    belt.surface_speed = 7;
    add_wall(world, belt);
    add_ball(world, ball_of(RADIUS, 1, xy(0, RADIUS), xy(0, 0)));
    advance(world, 2);
    assert_near(get_ball(world, 0).position, xy(3.6, RADIUS), 1e-12);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);

    carom_world_def def = falling_def(0, 0.5);
    def.rolling_resistance = 0.3;
    world = create(def);
    belt.surface_speed = -0.5;
    add_wall(world, belt);
    pour(world, 30, xy(40, 0), xy(46, 12), 1);
    advance(world, 20);
    for (carom_ball_id id = 0; id < 30; id++) {
        assert_near(get_ball(world, id).velocity, xy(-0.5, 0), 0.01);
    }
    carom_destroy_world(world);
}

TEST(a_ring_that_is_a_conveyor_turns_anticlockwise)
{
    carom_world_def def = carom_world_defaults();
    def.friction = 10;
    carom_world *world = create(def);
    carom_wall_def ring = round_wall(CAROM_WALL_RING, xy(0, 0), 3);
    ring.surface_speed = 7;
    add_wall(world, ring);
    add_ball(world, ball_of(RADIUS, 1, xy(0, 0), xy(1, 0)));
    await(world, CAROM_EVENT_WALL, 5);
    assert_near(get_ball(world, 0).velocity, xy(-1, 2), 1e-12);
    carom_destroy_world(world);
}

TEST(a_gently_shaken_floor_carries_its_ball_with_no_hit)
{
    carom_world *world = create(falling_def(0, 0));
    carom_route route = shaking(xy(0, 0.1), 1);
    carom_wall_def floor = segment(-9, 0, 9, 0);
    floor.route = &route;
    add_wall(world, floor);
    add_ball(world, ball_of(RADIUS, 1, xy(0, RADIUS), get_wall(world, 0).velocity));
    for (int step = 1; step < 100; step++) {
        advance(world, 0.107 * step);
        assert_near(get_ball(world, 0).position, xy(0, RADIUS + 0.1 * sin(2 * PI * 0.107 * step)), 1e-6);
    }
    assert_int_equal(get_stats(world).ticks + get_stats(world).wall_hits, 0);
    carom_destroy_world(world);
}

TEST(a_floor_that_falls_faster_than_gravity_throws_its_ball)
{
    /* It lets go where the sine is a half. */
    double turning = sqrt(2 * GRAVITY / 0.1);
    carom_world *world = create(falling_def(0, 0));
    carom_route route = shaking(xy(0, 0.1), turning / (2 * PI));
    carom_wall_def floor = segment(-9, 0, 9, 0);
    floor.route = &route;
    add_wall(world, floor);
    add_ball(world, ball_of(RADIUS, 1, xy(0, RADIUS), get_wall(world, 0).velocity));
    double speed = 0.1 * turning * cos(PI / 6);
    advance(world, PI / 6 / turning + speed / GRAVITY);
    assert_within(get_ball(world, 0).position.y, RADIUS + 0.05 + speed * speed / (2 * GRAVITY), 1e-3 * RADIUS);
    carom_destroy_world(world);
}

TEST(a_platform_goes_round_its_loop_with_its_load)
{
    static const carom_vec2 points[] = {{0, 0}, {0, 3}, {4, 3}};
    carom_world *world = create(falling_def(0, 0.5));
    static const carom_vec2 tray[] = {{-1, 2}, {-1, 0}, {1, 0}, {1, 2}};
    carom_wall_def lift = chain(tray, LENGTH(tray));
    lift.route = &(carom_route){CAROM_ROUTE_LOOP, .points = points, .point_count = LENGTH(points), .speed = 0.5};
    add_wall(world, lift);
    pour(world, 2, xy(-1, 0), xy(1, 2.4), 1);
    advance(world, 10 * 24 + 10);
    assert_near(get_wall(world, 0).offset, xy(2, 3), 1e-10);
    assert_near(get_ball(world, 0).position, xy(2, 4), 1.5);
    assert_near(get_ball(world, 1).position, xy(2, 4), 1.5);
    carom_destroy_world(world);
}

TEST(a_paddle_arrives_on_time_or_at_its_top_speed_and_crushes_nothing)
{
    carom_world_def def = box_def(20);
    def.restitution = 0.5;
    carom_world *world = create(def);
    add_wall(world, segment(5, 5, 5, 15));
    assert_ok(carom_move_wall(world, 0, 3, 4, 2, 0));
    advance(world, 1);
    assert_near(get_wall(world, 0).offset, xy(1.5, 2), 1e-14);
    settle(world, 3);
    assert_within(carom_time(world), 2, 1e-12);
    assert_near(get_wall(world, 0).offset, xy(3, 4), 0);
    add_ball(world, ball_at(12, 12, 0, 0));
    assert_ok(carom_move_wall(world, 0, 14.5, 4, 0.01, 5));
    assert_near(get_wall(world, 0).velocity, xy(5, 0), 1e-14);
    advance(world, 10);
    assert_true(get_wall(world, 0).jammed);
    assert_between(get_wall(world, 0).offset.x, 12.7, 13.1);
    assert_ok(carom_remove_ball(world, 0));
    settle(world, 20);
    assert_near(get_wall(world, 0).offset, xy(14.5, 4), 0);
    assert_refused(world, carom_move_wall(world, 0, 0, 0, 0, 0), CAROM_INVALID, "a top speed");
    carom_destroy_world(world);
}

TEST(a_hinged_bar_takes_its_share_of_a_hit)
{
    carom_world *world = create(carom_world_defaults());
    add_bar(world, (carom_hinge){.inertia = 12}, 0);
    add_ball(world, ball_of(RADIUS, 1, xy(2, 1.5), xy(0, -1)));
    advance(world, 1.2);
    assert_near(get_ball(world, 0).velocity, xy(0, 0.5), 1e-14);
    assert_within(get_wall(world, 0).spin, -0.25, 1e-14);
    carom_destroy_world(world);
}

TEST(a_gas_and_a_paddle_wheel_keep_their_energy)
{
    carom_world_def def = pit_def(5, 5, 1, 0);
    def.gravity = xy(0, 0);
    def.bounds_min.y = -5;
    carom_world *world = create(def);
    add_bar(world, (carom_hinge){.inertia = 5}, 0);
    spawn_gas(world, 20, 1);
    double energy = measure(world).energy;
    advance(world, 50);
    assert_within(measure(world).energy / energy, 1, 1e-9);
    assert_true(get_wall(world, 0).spin != 0);
    carom_destroy_world(world);
}

TEST(damping_stops_a_hinge)
{
    carom_world *world = create(carom_world_defaults());
    add_bar(world, (carom_hinge){.inertia = 1, .damping = 2}, 0);
    assert_ok(carom_steer_wall(world, 0, 0, 0, 4));
    settle(world, 20);
    assert_within(get_wall(world, 0).angle, 2, 0.01);
    carom_destroy_world(world);
}

TEST(a_seesaw_tips_as_its_torque_says_and_rests_on_its_stop)
{
    carom_world_def def = falling_def(0, 1);
    def.rolling_resistance = 0.5;
    carom_world *world = create(def);
    add_bar(world, (carom_hinge){20, 0, true, -0.2, 0.2}, 0);
    add_ball(world, ball_of(RADIUS, 2, xy(2, RADIUS), xy(0, 0)));
    add_ball(world, ball_of(RADIUS, 1, xy(-2, RADIUS), xy(0, 0)));
    advance(world, 0.5);
    assert_within(get_wall(world, 0).spin, -0.5 * 20 / (20 + 3 * (4 + 1.4 * RADIUS * RADIUS)), 0.015);
    settle(world, 20);
    assert_within(get_wall(world, 0).angle, -0.2, 1e-9);
    assert_ok(carom_remove_ball(world, 0));
    settle(world, 40);
    assert_within(get_wall(world, 0).angle, 0.2, 1e-9);
    carom_destroy_world(world);
}

TEST(a_seesaw_throws_a_ball)
{
    carom_world *world = create(falling_def(0, 0));
    add_bar(world, (carom_hinge){0.04, 0, true, -0.1, 0}, 0);
    add_ball(world, ball_of(RADIUS, 1, xy(-2, RADIUS), xy(0, 0)));
    add_ball(world, ball_of(RADIUS, 4, xy(2, 5 + RADIUS), xy(0, 0)));
    advance(world, 1.001);
    assert_within(get_ball(world, 0).velocity.y, 10 * 4 / 5.01, 0.1);
    advance(world, 1.5);
    assert_between(get_ball(world, 0).position.y, 3, 4);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_conveyor_drags_a_ball_and_a_pile),
        cmocka_unit_test(a_ring_that_is_a_conveyor_turns_anticlockwise),
        cmocka_unit_test(a_gently_shaken_floor_carries_its_ball_with_no_hit),
        cmocka_unit_test(a_floor_that_falls_faster_than_gravity_throws_its_ball),
        cmocka_unit_test(a_platform_goes_round_its_loop_with_its_load),
        cmocka_unit_test(a_paddle_arrives_on_time_or_at_its_top_speed_and_crushes_nothing),
        cmocka_unit_test(a_hinged_bar_takes_its_share_of_a_hit),
        cmocka_unit_test(a_gas_and_a_paddle_wheel_keep_their_energy),
        cmocka_unit_test(damping_stops_a_hinge),
        cmocka_unit_test(a_seesaw_tips_as_its_torque_says_and_rests_on_its_stop),
        cmocka_unit_test(a_seesaw_throws_a_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
