/* What lets a ball pass: sensors, one-way walls and layers. */
#include "stage.h"

#define SENSOR_EVENTS (CAROM_EVENT_ENTER | CAROM_EVENT_EXIT)

static void expect_passage(carom_world *world, double enter, double leave)
{
    for (int left = 0; left < 2; left++) {
        carom_event event = await(world, SENSOR_EVENTS, 2 * leave);
        assert_int_equal(event.type, left ? CAROM_EVENT_EXIT : CAROM_EVENT_ENTER);
        assert_within(event.time, left ? leave : enter, 1e-9 * leave);
    }
}

TEST(no_speed_skips_a_sensor_of_any_shape)
{
    const carom_vec2 points[] = {{10, -3}, {10, 0}, {10, 0.1}, {10, 3}};
    carom_wall_def shapes[] = {segment(10, -1, 10, 1), chain(points, LENGTH(points)),
                               round_wall(CAROM_WALL_CIRCLE, xy(12, 0), 2), round_wall(CAROM_WALL_RING, xy(14, 0), 4)};
    for (size_t i = 0; i < 3 * LENGTH(shapes); i++) {
        double speed = pow(1e4, (double)(i % 3));
        carom_wall_def sensor = shapes[i / 3];
        sensor.sensor = true;
        carom_world *world = create(carom_world_defaults());
        add_wall(world, sensor);
        add_ball(world, ball_of(0.5, 1, xy(0, 0), xy(speed, 0)));
        expect_passage(world, 9.5 / speed, (sensor.shape == CAROM_WALL_CIRCLE ? 14.5 : 10.5) / speed);
        if (sensor.shape == CAROM_WALL_RING) {
            expect_passage(world, 17.5 / speed, 18.5 / speed);
        }
        advance(world, 100 / speed);
        assert_int_equal(carom_event_count(world), 0);
        assert_near(get_ball(world, 0).velocity, xy(speed, 0), 0);
        carom_destroy_world(world);
    }
}

TEST(a_sweeping_sensor_sees_a_still_ball_on_every_turn)
{
    carom_world *world = create(carom_world_defaults());
    carom_wall_def beam = segment(0, 0, 9, 0);
    beam.sensor = beam.has_pivot = true;
    beam.spin = 1;
    add_wall(world, beam);
    add_ball(world, ball_at(0, 5, 0, 0));
    for (int turn = 0; turn < 5; turn++) {
        double middle = PI / 2 + 2 * PI * turn;
        expect_passage(world, middle - asin(0.2), middle + asin(0.2));
    }
    carom_destroy_world(world);
}

TEST(a_bullet_in_a_periodic_box_crosses_a_sensor_twice_a_lap)
{
    carom_world_def def = box_def(40);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = create(def);
    carom_wall_def sensor = round_wall(CAROM_WALL_RING, xy(20, 8), 7);
    sensor.sensor = true;
    sensor.velocity.x = 3;
    add_wall(world, sensor);
    add_ball(world, ball_of(0.5, 1, xy(1, 10), xy(8003, 0)));
    advance(world, 5);
    assert_int_equal(count_events(world, CAROM_EVENT_ENTER), 2 * 1000);
    carom_destroy_world(world);
}

static carom_world *periodic_world_with_sensor(double side, carom_vec2 center, double radius, double spin)
{
    carom_world_def def = box_def(side);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = create(def);
    carom_wall_def sensor = round_wall(CAROM_WALL_CIRCLE, center, radius);
    sensor.sensor = sensor.has_pivot = true;
    sensor.pivot = xy(center.x, center.y + 1e-7);
    sensor.spin = spin;
    add_wall(world, sensor);
    return world;
}

static void expect_only_event(carom_world *world, carom_event_type type, double time)
{
    carom_event events[2];
    assert_int_equal(carom_take_events(world, events, 2), 1);
    assert_int_equal(events[0].type, type);
    assert_within(events[0].time, time, 1e-9);
}

TEST(a_ball_in_a_turning_sensor_does_not_leave_by_its_next_image)
{
    carom_world *world = periodic_world_with_sensor(10, xy(5, 5), 3.97, 1e-4);
    add_ball(world, ball_of(1, 1, xy(0, 5), xy(1, 0)));
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = 10000;
    assert_ok(carom_advance_until(world, 5, &stop, NULL));
    expect_only_event(world, CAROM_EVENT_ENTER, 0.03);
    assert_ok(carom_advance_until(world, 10, &stop, NULL));
    expect_only_event(world, CAROM_EVENT_EXIT, 9.97);
    carom_destroy_world(world);
}

TEST(new_bounds_change_which_balls_touch_a_sensor_across_the_edge)
{
    carom_world *world = periodic_world_with_sensor(20, xy(0, 10), 3, 0);
    assert_ok(carom_remove_ball(world, add_ball(world, ball_at(10, 10, 0, 0))));
    add_ball(world, ball_at(18, 10, 0, 0));
    expect_only_event(world, CAROM_EVENT_ENTER, 0);
    for (int time = 1; time <= 2; time++) {
        advance(world, time);
        carom_world_def def = box_def(20);
        def.bounds = time == 1 ? CAROM_BOUNDS_BOX : CAROM_BOUNDS_PERIODIC;
        assert_ok(carom_set_world(world, &def));
        expect_only_event(world, time == 1 ? CAROM_EVENT_EXIT : CAROM_EVENT_ENTER, time);
    }
    carom_destroy_world(world);
}

TEST(a_sensor_sees_a_rolling_ball)
{
    carom_world *world = create(pit_def(20, 9, 0, 0));
    carom_wall_def gate = segment(5, -1, 5, 5);
    gate.sensor = true;
    add_wall(world, gate);
    add_ball(world, ball_at(0, 1, 2, 0));
    assert_within(await(world, SENSOR_EVENTS, 9).time, 2, 1e-3);
    assert_within(await(world, SENSOR_EVENTS, 9).time, 3, 1e-3);
    carom_destroy_world(world);
}

/* At any time, the events so far tell which balls touch the sensor. */
static void check_sensor_events(uint64_t seed)
{
    carom_world *world = create(pit_def(8, 20, seed % 2 == 0 ? 1 : 0.4, 0));
    const carom_vec2 points[] = {{-6, 1}, {-1, 5}, {2, 0.5}, {6, 7}};
    carom_wall_def sensor = seed % 3 == 0 ? chain(points, 4) : round_wall(CAROM_WALL_ARC, xy(0, 4), 3);
    sensor.to_angle = 5;
    sensor.sensor = true;
    sensor.spin = seed % 4 < 2 ? 0 : 1;
    add_wall(world, sensor);
    pour(world, 50, xy(-8, 0), xy(8, 20), seed);
    bool inside[50] = {false};
    for (int step = 1; step <= 100; step++) {
        advance(world, 0.05 * step);
        for (carom_event event; carom_next_event(world, &event);) {
            if ((event.type & SENSOR_EVENTS) != 0) {
                assert_true(inside[event.ball] == (event.type == CAROM_EVENT_EXIT));
                inside[event.ball] = !inside[event.ball];
            }
        }
        sensor = get_wall(world, 0);
        for (size_t i = 0; i < LENGTH(inside); i++) {
            carom_ball_def ball = get_ball(world, (carom_ball_id)i);
            double gap = distance_to_wall(&sensor, seen_by_wall(&sensor, ball.position, 0)) - ball.radius;
            assert_between(inside[i] ? -gap : gap, -1e-6, INFINITY);
        }
    }
    carom_destroy_world(world);
}

TEST(entries_and_exits_tell_the_truth_in_a_crowd)
{
    for_each_seed(12, check_sensor_events);
}

TEST(a_new_sensor_reports_the_balls_in_it_in_the_order_of_their_ids)
{
    carom_world *world = create(box_def(60));
    spawn_gas(world, 200, 1);
    carom_wall_def sensor = round_wall(CAROM_WALL_CIRCLE, xy(30, 30), 25);
    sensor.sensor = true;
    add_wall(world, sensor);
    assert_true(carom_event_count(world) > 50);
    carom_ball_id last = CAROM_NO_ID;
    for (carom_event event; carom_next_event(world, &event); last = event.ball) {
        assert_true(event.type == CAROM_EVENT_ENTER && event.ball > last);
    }
    carom_destroy_world(world);
}

TEST(a_ball_jumps_through_a_one_way_floor_and_lands_on_it)
{
    carom_world *world = create(falling_def(0.3, 0.3));
    carom_wall_def floor = segment(-5, 0, 5, 0);
    floor.one_way = true;
    add_wall(world, floor);
    add_ball(world, ball_of(0.5, 1, xy(-2, -2), xy(0, 10)));
    add_ball(world, ball_of(0.5, 1, xy(2, -2), xy(0, 6))); /* its centre never gets above */
    advance(world, 6);
    assert_near(get_ball(world, 0).position, xy(-2, 0.5), 0.005);
    assert_near(get_ball(world, 1).position, xy(2, -2 + 6 * 6 - GRAVITY * 18), 1e-9);
    carom_destroy_world(world);
}

TEST(a_one_way_ring_is_a_trap)
{
    carom_world *world = create(box_def(30));
    carom_wall_def trap = round_wall(CAROM_WALL_RING, xy(15, 15), 10);
    trap.one_way = true;
    add_wall(world, trap);
    spawn_gas(world, 20, 6);
    bool caught[20] = {false};
    for (int step = 1; step <= 300; step++) {
        advance(world, step);
        for (size_t i = 0; i < LENGTH(caught); i++) {
            carom_ball_def ball = get_ball(world, (carom_ball_id)i);
            bool inside = norm(minus(ball.position, trap.center)) < 10 - ball.radius + 1e-9;
            assert_true(inside || (!caught[i] && step < 300));
            caught[i] = inside;
        }
    }
    carom_destroy_world(world);
}

TEST(balls_meet_only_if_each_collides_with_the_other)
{
    for (uint32_t masks = 0; masks < 16; masks++) {
        carom_world *world = create(carom_world_defaults());
        carom_ball_def first = ball_at(0, 0, 1, 0);
        carom_ball_def second = ball_at(4, 0, 0, 0);
        first.collides_with = masks % 4;
        second.collides_with = masks / 4;
        second.layers = 2;
        add_ball(world, first);
        add_ball(world, second);
        advance(world, 9);
        bool meet = (first.collides_with & 2) != 0 && (second.collides_with & 1) != 0;
        assert_exactly(get_ball(world, 1).velocity.x, meet ? 1 : 0);
        carom_destroy_world(world);
    }
}

TEST(a_sieve_holds_one_layer_and_the_bounds_hold_all)
{
    carom_world *world = create(pit_def(5, 20, 0.2, 0.3));
    carom_wall_def sieve = segment(-5, 5, 5, 5);
    sieve.collides_with = 1;
    add_wall(world, sieve);
    for (uint32_t i = 0; i < 3; i++) {
        carom_ball_def ball = ball_at(0, 7 + 3 * i, 0, 0);
        ball.layers = ball.collides_with = 1U << i;
        add_ball(world, ball);
    }
    settle(world, 9);
    for (carom_ball_id id = 0; id < 3; id++) {
        assert_near(get_ball(world, id).position, xy(0, id == 0 ? 6 : 1), 0.01);
    }
    assert_exactly(carom_max_overlap(world), 0);
    carom_destroy_world(world);
}

TEST(a_bumper_never_lets_a_ball_lie_on_it)
{
    carom_world *world = create(falling_def(0, 0));
    carom_wall_def bumper = segment(-5, 0, 5, 0);
    bumper.kick = 5;
    add_wall(world, bumper);
    add_ball(world, ball_at(0, 1, 0, 0));
    advance(world, 10.5);
    assert_near(get_ball(world, 0).position, xy(0, 2.25), 1e-9);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_sensor_reports_the_balls_in_it_in_the_order_of_their_ids),
        cmocka_unit_test(no_speed_skips_a_sensor_of_any_shape),
        cmocka_unit_test(a_sweeping_sensor_sees_a_still_ball_on_every_turn),
        cmocka_unit_test(a_bullet_in_a_periodic_box_crosses_a_sensor_twice_a_lap),
        cmocka_unit_test(a_ball_in_a_turning_sensor_does_not_leave_by_its_next_image),
        cmocka_unit_test(new_bounds_change_which_balls_touch_a_sensor_across_the_edge),
        cmocka_unit_test(a_sensor_sees_a_rolling_ball),
        cmocka_unit_test_teardown(entries_and_exits_tell_the_truth_in_a_crowd, report_seed),
        cmocka_unit_test(a_ball_jumps_through_a_one_way_floor_and_lands_on_it),
        cmocka_unit_test(a_one_way_ring_is_a_trap),
        cmocka_unit_test(balls_meet_only_if_each_collides_with_the_other),
        cmocka_unit_test(a_sieve_holds_one_layer_and_the_bounds_hold_all),
        cmocka_unit_test(a_bumper_never_lets_a_ball_lie_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
