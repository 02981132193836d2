/* One ball on straight faces, or between two walls, against the closed forms of rigid bodies. */
#include "stage.h"

TEST(a_dropped_ball_comes_to_a_true_rest_in_any_units)
{
    static const double scales[][2] = {{1, 1}, {150, 1}, {1000, 1}, {1e-6, 1e-3}, {1e6, 100}};
    for (size_t i = 0; i < 2 * LENGTH(scales); i++) {
        double length = scales[i / 2][0];
        double time = scales[i / 2][1];
        carom_world_def def = pit_def(length, 5 * length, 0.5, 0);
        def.gravity.y *= length / (time * time);
        def.time = i % 2 == 0 ? 0 : 1e9 * time;
        carom_world *world = create(def);
        add_ball(world, ball_of(0.1 * length, 1, xy(0, 1.1 * length), xy(0, 0)));
        settle(world, def.time + 3 * time);
        assert_near(times(get_ball(world, 0).position, 1 / length), xy(0, 0.1), 1e-12);
        assert_int_equal(get_ball(world, 0).state, CAROM_BALL_ASLEEP);
        carom_destroy_world(world);
    }
}

TEST(a_slope_accelerates_a_ball_as_its_friction_and_inertia_say)
{
    static const struct {
        double friction, inertia, resistance;
    } cases[] = {{0, 0.4, 0}, {0.8, 0.4, 0}, {0.8, 0.5, 0}, {0.8, 1, 0}, {0.1, 0.4, 0}, {0.8, 0.4, 0.2}};
    double slope = PI / 6;
    carom_vec2 down = polar(1, -slope);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_world_def def = falling_def(0.2, cases[i].friction);
        def.rolling_resistance = cases[i].resistance;
        carom_world *world = create(def);
        add_wall(world, segment(-down.x, -down.y, 50 * down.x, 50 * down.y));
        carom_ball_def ball = ball_of(0.5, 1, times(left_of(down), 0.5), xy(0, 0));
        ball.inertia = cases[i].inertia;
        add_ball(world, ball);
        advance(world, 3);
        double rolling = (sin(slope) - cases[i].resistance * cos(slope)) / (1 + ball.inertia);
        double speed = 3 * GRAVITY * fmax(rolling, sin(slope) - cases[i].friction * cos(slope));
        double rim_speed = fmin(speed, 3 * GRAVITY * cases[i].friction * cos(slope) / ball.inertia);
        assert_near(get_ball(world, 0).velocity, times(down, speed), 1e-12);
        assert_within(get_ball(world, 0).spin.z * -0.5, rim_speed, 1e-12);
        assert_within(dot(get_ball(world, 0).position, down), 1.5 * speed, 1e-12);
        assert_int_equal(get_stats(world).ticks, 0);
        carom_destroy_world(world);
    }
}

TEST(a_sliding_ball_ends_up_rolling_at_five_sevenths)
{
    carom_world *world = create(pit_def(100, 9, 0.3, 0.2));
    add_ball(world, ball_of(0.5, 1, xy(0, 0.5), xy(7, 0)));
    advance(world, 0.5);
    assert_near(get_ball(world, 0).velocity, xy(6, 0), 1e-12);
    advance(world, 5);
    assert_near(get_ball(world, 0).velocity, xy(5, 0), 1e-12);
    assert_within(get_ball(world, 0).spin.z, -10, 1e-12);
    carom_destroy_world(world);
}

TEST(rolling_resistance_stops_a_ball_and_holds_it_on_a_gentle_slope)
{
    for (int tilted = 0; tilted < 2; tilted++) {
        carom_world_def def = pit_def(100, 9, 0.3, 0.8);
        def.rolling_resistance = 0.1;
        def.gravity.x = 0.5 * tilted;
        carom_world *world = create(def);
        carom_ball_def ball = ball_of(0.5, 1, xy(0, 0.5), xy(2, 0));
        ball.spin.z = -4;
        add_ball(world, ball);
        settle(world, 10);
        double distance = 2 * 1.4 / (0.1 * GRAVITY - def.gravity.x);
        assert_near(get_ball(world, 0).position, xy(distance, 0.5), 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_slow_ball_that_nothing_brakes_never_sleeps)
{
    carom_world *world = create(pit_def(10, 9, 1, 0));
    add_ball(world, ball_of(0.5, 1, xy(0, 0.5), xy(0.05, 0)));
    advance(world, 20);
    assert_near(get_ball(world, 0).position, xy(1, 0.5), 1e-12);
    carom_destroy_world(world);
}

TEST(a_ball_rests_across_two_pegs_or_two_ends)
{
    for (int pegs = 0; pegs < 2; pegs++) {
        carom_world *world = create(falling_def(0.3, 0.3));
        for (int side = -1; side <= 1; side += 2) {
            carom_wall_def end = segment(0.6 * side, 0, 5 * side, 0);
            end.thickness = 0.4;
            add_wall(world, pegs ? round_wall(CAROM_WALL_CIRCLE, end.from, 0.2) : end);
        }
        add_ball(world, ball_of(0.8, 1, xy(0.05, 1.2), xy(0, 0)));
        settle(world, 10);
        assert_near(get_ball(world, 0).position, xy(0, 0.8), 0.008);
        carom_destroy_world(world);
    }
}

TEST(a_narrow_wedge_never_shoots_its_ball_out)
{
    for (int digits = 1; digits <= 3; digits++) {
        double slope = pow(0.1, digits);
        carom_world *world = create(falling_def(0.3, 0));
        const carom_vec2 wedge[] = {{-1000 * slope, 1000}, {0, 0}, {1000 * slope, 1000}};
        add_wall(world, chain(wedge, LENGTH(wedge)));
        double start = 0.25 * sqrt(1 + slope * slope) / slope + 2;
        add_ball(world, ball_of(0.25, 1, xy(0, start), xy(0, 0)));
        for (int step = 1; step <= 100; step++) {
            advance(world, 0.05 * step);
            assert_between(measure(world).energy, 0, GRAVITY * start + 1e-9);
        }
        carom_destroy_world(world);
    }
}

TEST(lasting_contact_begins_and_ends_once)
{
    carom_world *world = create(falling_def(0, 0));
    add_wall(world, segment(-1, 0, 6, 0));
    add_ball(world, ball_of(0.5, 1, xy(0, 1.75), xy(3, 0)));
    uint32_t either = CAROM_EVENT_CONTACT_BEGIN | CAROM_EVENT_CONTACT_END;
    carom_event event = await(world, either, 9);
    assert_true(event.type == CAROM_EVENT_CONTACT_BEGIN && event.ball == 0 && event.wall == 0);
    assert_within(event.time, 0.5, 1e-12);
    assert_near(event.normal, xy(0, -1), 1e-6);
    event = await(world, either, 9);
    assert_true(event.type == CAROM_EVENT_CONTACT_END && event.ball == 0 && event.wall == 0);
    assert_between(event.time, 2, 2.15);
    advance(world, 9);
    assert_int_equal(count_events(world, either), 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_ball_comes_to_a_true_rest_in_any_units),
        cmocka_unit_test(a_slope_accelerates_a_ball_as_its_friction_and_inertia_say),
        cmocka_unit_test(a_sliding_ball_ends_up_rolling_at_five_sevenths),
        cmocka_unit_test(rolling_resistance_stops_a_ball_and_holds_it_on_a_gentle_slope),
        cmocka_unit_test(a_slow_ball_that_nothing_brakes_never_sleeps),
        cmocka_unit_test(a_ball_rests_across_two_pegs_or_two_ends),
        cmocka_unit_test(a_narrow_wedge_never_shoots_its_ball_out),
        cmocka_unit_test(lasting_contact_begins_and_ends_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
