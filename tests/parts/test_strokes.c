/* Flippers and plungers against their figures and the laws of impact. */
#include "rig.h"

static carom_world *lone_flipper(carom_part_def *def)
{
    carom_world *world = bare_world();
    add_part(world, *def);
    return world;
}

TEST(the_usual_flipper_takes_36_ms_up_and_116_down)
{
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    carom_world *world = lone_flipper(&def);
    assert_true(carom_at_rest(world));
    assert_ok(carom_press(world, 0));
    assert_within(await(world, CAROM_EVENT_STOP, 1).time, 0.036, 0.0005);
    settle(world, 0.2);
    assert_exactly(get_wall(world, 0).angle, def.up_angle);
    assert_exactly(get_part(world, 0).travel, 1);
    advance(world, 1);
    assert_ok(carom_release(world, 0));
    assert_within(await(world, CAROM_EVENT_STOP, 2).time - 1, 0.116, 0.0005);
    settle(world, 2);
    assert_exactly(get_wall(world, 0).angle, def.rest_angle);
    carom_destroy_world(world);
}

TEST(a_steady_torque_gives_the_closed_form_and_the_stop_its_rebound)
{
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    def.coil_rise = def.fade_angle = 0;
    def.rest_angle = 170 * DEGREES; /* it turns the short way, through pi */
    def.up_angle = -140 * DEGREES;
    carom_world *world = lone_flipper(&def);
    double acceleration = (def.coil_torque - def.spring_torque) / def.inertia;
    double time = sqrt(2 * 50 * DEGREES / acceleration);
    assert_ok(carom_press(world, 0));
    carom_event stop = await(world, CAROM_EVENT_STOP, 1);
    assert_within(stop.time, time, 1e-5);
    assert_within(stop.speed, acceleration * time * def.length, 0.005);
    assert_near(stop.point, polar(def.length, def.up_angle), 1e-12);
    assert_within(await(world, CAROM_EVENT_STOP, 1).speed, 0.3 * stop.speed, 0.005);
    carom_destroy_world(world);
}

TEST(a_flipper_at_a_stop_is_immovable_and_its_rubber_deadens_with_speed)
{
    for (int speed = 1; speed <= 5; speed++) {
        carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
        def.up_angle = 0;
        def.tip_radius = def.radius;
        carom_world *world = lone_flipper(&def);
        assert_ok(carom_press(world, 0));
        advance(world, 1);
        add_ball(world, ball_of(BALL_RADIUS, BALL_MASS, xy(0.05, 0.1), xy(0, -speed)));
        advance(world, 2);
        assert_near(get_ball(world, 0).velocity, xy(0, speed * 0.8 / (1 + 0.43 * speed)), 1e-12);
        assert_exactly(get_part(world, 0).travel, 1);
        carom_destroy_world(world);
    }
}

static double momentum_about_pivot(const carom_world *world, double inertia)
{
    return measure(world).angular_momentum + inertia * get_wall(world, 0).spin;
}

TEST(a_moving_flipper_trades_angular_momentum_with_the_ball)
{
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    def.spring_torque = 1e-20;
    def.travel = 0.3;
    def.travel_rate = 20;
    carom_world *world = lone_flipper(&def);
    add_ball(world, ball_of(BALL_RADIUS, BALL_MASS, xy(0.055, 0.03), xy(0.3, -1)));
    double before = momentum_about_pivot(world, def.inertia);
    double spin = get_wall(world, 0).spin;
    carom_event hit = await(world, CAROM_EVENT_WALL, 1);
    assert_within(momentum_about_pivot(world, def.inertia), before, 1e-15);
    assert_true(get_wall(world, 0).spin < spin - 10);
    double arm = dot(left_of(hit.point), hit.normal);
    double mass = 1 / (1 / BALL_MASS + arm * arm / def.inertia);
    assert_within(hit.impulse, (1 + 0.8 / (1 + 0.43 * hit.speed)) * mass * hit.speed, 1e-12);
    carom_destroy_world(world);
}

TEST(a_ball_slows_the_stroke_and_gets_less_energy_than_the_coil_gives)
{
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    def.rest_angle = 0;
    def.up_angle = 51 * DEGREES;
    def.tip_radius = def.radius;
    carom_world *world = lone_flipper(&def);
    add_ball(world, pinball(xy(0.04, def.radius + BALL_RADIUS), xy(0, 0)));
    assert_ok(carom_press(world, 0));
    assert_between(await(world, CAROM_EVENT_STOP, 1).time, 0.04, 0.06);
    assert_between(measure(world).kinetic_energy, 0.1, def.coil_torque * def.up_angle);
    assert_int_equal(get_stats(world).wall_hits, 0); /* it was carried, and not hit */
    carom_destroy_world(world);
}

TEST(a_press_acts_at_its_own_time)
{
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    double strokes[2];
    for (int i = 0; i < 2; i++) {
        carom_world *world = lone_flipper(&def);
        double time = 0.5 + i * 1e-5;
        button(world, 0, true, time);
        strokes[i] = await(world, CAROM_EVENT_STOP, 1).time - time;
        carom_destroy_world(world);
    }
    assert_within(strokes[1], strokes[0], 1e-12);
}

TEST(a_ball_that_blocks_a_flipper_stops_it_unharmed)
{
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    def.rest_angle = -10 * DEGREES;
    def.tip_radius = def.radius;
    carom_world *world = lone_flipper(&def);
    add_wall(world, segment(-0.1, def.radius + 2 * BALL_RADIUS, 0.2, def.radius + 2 * BALL_RADIUS));
    add_ball(world, pinball(xy(0.05, def.radius + BALL_RADIUS), xy(0, 0)));
    assert_ok(carom_press(world, 0));
    advance(world, 1);
    carom_wall_def flipper = get_wall(world, 0);
    carom_vec2 place = turned(get_ball(world, 0).position, -flipper.angle);
    assert_true(place.x > def.length || place.y > def.radius + 0.9 * BALL_RADIUS);
    assert_true(get_ball(world, 0).position.y < def.radius + 1.1 * BALL_RADIUS || place.x > 0.15);
    carom_destroy_world(world);
}

TEST(a_plunger_shoots_in_proportion_to_the_pull)
{
    for (int tenths = 2; tenths <= 12; tenths += 2) {
        carom_world *world = playfield_world(NULL);
        carom_part_def def = line_part(CAROM_PART_PLUNGER, xy(-0.015, 0), xy(0.015, 0));
        add_part(world, def);
        add_ball(world, pinball(xy(0, BALL_RADIUS), xy(0, 0)));
        settle(world, 1);
        double pull = fmin(tenths / 10.0, 1);
        assert_ok(carom_press(world, 0));
        advance(world, carom_time(world) + tenths / 10.0 * def.delay);
        assert_within(get_part(world, 0).travel, pull, 1e-12);
        assert_near(get_ball(world, 0).position, xy(0, BALL_RADIUS - pull * def.stroke), 2e-4);
        assert_ok(carom_release(world, 0));
        count_events(world, CAROM_EVENTS_ALL);
        await(world, CAROM_EVENT_STOP, 10);
        /* The spring's energy is shared between the plunger and the ball. */
        double speed = def.speed * pull * sqrt(def.mass / (def.mass + BALL_MASS));
        assert_within(get_ball(world, 0).velocity.y, speed, 0.02 * speed + 0.02);
        assert_exactly(get_part(world, 0).travel, 0);
        carom_destroy_world(world);
    }
}

TEST(a_tapped_plunger_goes_home_under_the_weight_of_a_ball)
{
    carom_world *world = playfield_world(NULL);
    add_part(world, line_part(CAROM_PART_PLUNGER, xy(-0.015, 0), xy(0.015, 0)));
    add_ball(world, pinball(xy(0, BALL_RADIUS), xy(0, 0)));
    button(world, 0, true, 1);
    button(world, 0, false, 1.0001);
    settle(world, 3);
    assert_exactly(get_part(world, 0).travel, 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_flipper_takes_36_ms_up_and_116_down),
        cmocka_unit_test(a_steady_torque_gives_the_closed_form_and_the_stop_its_rebound),
        cmocka_unit_test(a_flipper_at_a_stop_is_immovable_and_its_rubber_deadens_with_speed),
        cmocka_unit_test(a_moving_flipper_trades_angular_momentum_with_the_ball),
        cmocka_unit_test(a_ball_slows_the_stroke_and_gets_less_energy_than_the_coil_gives),
        cmocka_unit_test(a_press_acts_at_its_own_time),
        cmocka_unit_test(a_ball_that_blocks_a_flipper_stops_it_unharmed),
        cmocka_unit_test(a_plunger_shoots_in_proportion_to_the_pull),
        cmocka_unit_test(a_tapped_plunger_goes_home_under_the_weight_of_a_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
