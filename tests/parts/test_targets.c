/* The parts that a ball sets off. */
#include "rig.h"

static carom_ball_id shoot(carom_world *world, carom_vec2 position, carom_vec2 velocity)
{
    return add_ball(world, ball_of(BALL_RADIUS, BALL_MASS, position, velocity));
}

/* The speed with which a ball comes straight back from a dead part. */
static double rebound_from(carom_part_def def, carom_vec2 start, double velocity, size_t kicks)
{
    carom_world *world = bare_world();
    def.restitution = 0.5;
    add_part(world, def);
    shoot(world, start, xy(0, velocity));
    advance(world, 10);
    assert_int_equal(count_events(world, CAROM_EVENT_KICK), kicks);
    double speed = fabs(get_ball(world, 0).velocity.y);
    carom_destroy_world(world);
    return speed;
}

TEST(a_bumper_kicks_above_its_threshold)
{
    carom_part_def bumper = round_part(CAROM_PART_BUMPER, xy(0, 0));
    assert_within(rebound_from(bumper, xy(0, 0.1), -0.06, 1), 0.03 + 0.81, 1e-12);
    assert_within(rebound_from(bumper, xy(0, 0.1), -0.05, 0), 0.025, 1e-12);
}

TEST(a_slingshot_kicks_by_a_parabola_and_from_its_face_alone)
{
    carom_part_def sling = line_part(CAROM_PART_SLINGSHOT, xy(0, 0), xy(0.1, 0));
    assert_within(rebound_from(sling, xy(0.05, 0.1), -1, 1), 0.5 + 2.16, 1e-12);
    assert_within(rebound_from(sling, xy(0.025, 0.1), -1, 1), 0.5 + 0.75 * 2.16, 1e-12);
    assert_within(rebound_from(sling, xy(0, 0.1), -1, 0), 0.5, 1e-12);
    assert_within(rebound_from(sling, xy(0.05, -0.1), 1, 0), 0.5, 1e-12);
}

TEST(a_gate_lets_a_ball_through_one_way_and_swings_shut)
{
    carom_world *world = bare_world();
    carom_part_def gate = line_part(CAROM_PART_GATE, xy(-0.02, 0), xy(0.02, 0));
    add_part(world, gate);
    shoot(world, xy(0, -0.1), xy(0, 1));
    assert_within(await(world, CAROM_EVENT_SWING, 1).time, 0.1 - BALL_RADIUS, 1e-12);
    assert_within(get_ball(world, 0).velocity.y, BALL_MASS / (BALL_MASS + gate.mass), 1e-12);
    advance(world, 0.1);
    assert_between(get_part(world, 0).travel, 0.5, PI / 2);
    advance(world, 1);
    assert_exactly(get_part(world, 0).travel, 0);
    assert_ok(carom_set_ball_velocity(world, 0, 0, -1));
    advance(world, 3);
    assert_exactly(get_ball(world, 0).velocity.y, 1);
    assert_int_equal(count_events(world, CAROM_EVENT_SWING | CAROM_EVENT_ENTER | CAROM_EVENT_EXIT), 0);
    carom_destroy_world(world);
}

TEST(a_ball_that_runs_along_a_guide_through_a_gate_still_meets_a_low_step)
{
    carom_world *world = playfield_world(NULL);
    add_wall(world, segment(-1, 0, 1, 0));
    add_part(world, line_part(CAROM_PART_GATE, xy(0, 0.04), xy(0, 0)));
    carom_wall_id step = add_wall(world, segment(0.012, 0.1 * BALL_RADIUS, 0.1, -0.01));
    add_ball(world, pinball(xy(-0.1, BALL_RADIUS), xy(1, 0)));
    carom_event hit = await(world, CAROM_EVENT_WALL, 1);
    assert_int_equal(hit.wall, step);
    assert_near(hit.point, xy(0.012, 0.1 * BALL_RADIUS), 0.02 * BALL_RADIUS);
    carom_destroy_world(world);
}

/* By fine steps of the pendulum's equation. */
static size_t turns_of_pendulum(double rate, double length, double damping)
{
    const double step = 1e-5;
    size_t turns = 0;
    double angle = 0;
    for (int i = 0; i < 500000; i++) {
        rate -= step * (9.81 / length * sin(angle) + damping * rate);
        angle += step * rate;
        turns += fabs(angle) > PI;
        angle = remainder(angle, 2 * PI);
    }
    return turns;
}

TEST(a_spinner_turns_as_a_damped_pendulum_either_way)
{
    static const double SPEEDS[] = {0.5, 1.3, -2.1, 4};
    for (size_t i = 0; i < LENGTH(SPEEDS); i++) {
        carom_world *world = bare_world();
        carom_part_def def = line_part(CAROM_PART_SPINNER, xy(-0.02, 0), xy(0.02, 0));
        add_part(world, def);
        shoot(world, xy(0, -0.1 * SPEEDS[i]), xy(0, SPEEDS[i]));
        await(world, CAROM_EVENT_SWING, 1);
        double rate = get_part(world, 0).travel_rate;
        assert_within(rate * def.vane_length, get_ball(world, 0).velocity.y, 1e-12);
        assert_ok(carom_remove_ball(world, 0));
        settle(world, 20);
        assert_int_equal(count_events(world, CAROM_EVENT_TURN), turns_of_pendulum(rate, def.vane_length, def.damping));
        carom_destroy_world(world);
    }
}

TEST(a_rollover_senses_and_a_drain_takes_a_ball_at_any_speed)
{
    carom_world *world = bare_world();
    add_part(world, round_part(CAROM_PART_ROLLOVER, xy(0, 0.5)));
    add_part(world, line_part(CAROM_PART_DRAIN, xy(-1, 0), xy(1, 0)));
    shoot(world, xy(0, 1), xy(0, -1e4));
    assert_int_equal(await(world, CAROM_EVENT_ENTER, 1).wall, 0);
    assert_int_equal(await(world, CAROM_EVENT_EXIT, 1).wall, 0);
    carom_event drained = await(world, CAROM_EVENT_POCKET, 1);
    assert_true(drained.wall == 1 && drained.speed == 1e4 && carom_ball_count(world) == 0);
    assert_near(drained.point, xy(0, 0), 1e-7);
    carom_destroy_world(world);
}

TEST(a_drop_target_falls_after_its_hit_and_rises_once_clear)
{
    carom_world *world = bare_world();
    add_part(world, line_part(CAROM_PART_DROP_TARGET, xy(-0.02, 0), xy(0.02, 0)));
    shoot(world, xy(0, -0.02), xy(0, 0.05));
    advance(world, 1);
    assert_false(get_part(world, 0).down);
    assert_ok(carom_set_ball_velocity(world, 0, 0, 1));
    await(world, CAROM_EVENT_DROP, 2);
    assert_true(get_part(world, 0).down && get_ball(world, 0).velocity.y == -1);
    advance(world, 2);
    assert_ok(carom_set_ball_position(world, 0, 0, 0));
    assert_ok(carom_set_ball_velocity(world, 0, 0, 0.01));
    assert_ok(carom_press(world, 0));
    advance(world, 3.5);
    assert_true(get_part(world, 0).down);
    advance(world, 3.6);
    assert_false(get_part(world, 0).down);
    assert_near(get_ball(world, 0).position, xy(0, 0.016), 1e-12);
    carom_destroy_world(world);
}

TEST(a_ball_that_lies_on_a_drop_target_falls_when_it_does)
{
    carom_world *world = playfield_world(NULL);
    add_part(world, line_part(CAROM_PART_DROP_TARGET, xy(-0.05, 0), xy(0.05, 0)));
    shoot(world, xy(-0.03, 0.002 + BALL_RADIUS), xy(0, 0));
    settle(world, 1);
    shoot(world, xy(0.03, 0.1), xy(0, -1));
    advance(world, 2);
    assert_true(get_ball(world, 0).position.y < -0.1);
    carom_destroy_world(world);
}

TEST(a_kicker_centres_a_ball_fends_off_the_next_and_ejects)
{
    carom_world *world = playfield_world(NULL);
    carom_part_def def = round_part(CAROM_PART_KICKER, xy(0, 0));
    def.direction = 30 * DEGREES;
    add_part(world, def);
    shoot(world, xy(0.008, 0.1), xy(0, -3));
    shoot(world, xy(-0.01, 0.3), xy(0, -1));
    double caught = await(world, CAROM_EVENT_CATCH, 1).time;
    assert_int_equal(get_part(world, 0).held, 0);
    assert_int_equal(await(world, CAROM_EVENT_WALL, 1).ball, 1);
    assert_near(get_ball(world, 0).position, xy(0, 0), 0);
    assert_within(await(world, CAROM_EVENT_KICK, 2).time, caught + def.delay, 1e-12);
    assert_near(get_ball(world, 0).velocity, polar(def.speed, def.direction), 1e-15);
    advance(world, 3);
    assert_int_equal(get_part(world, 0).held, CAROM_NO_ID);
    assert_int_equal(count_events(world, CAROM_EVENT_CATCH), 0);
    carom_destroy_world(world);
}

TEST(a_kicker_does_not_pull_its_ball_into_another)
{
    carom_world *world = bare_world();
    add_part(world, round_part(CAROM_PART_KICKER, xy(0, 0)));
    shoot(world, xy(0, 0.1), xy(0, -1));
    shoot(world, xy(0, -0.02), xy(0, -0.05));
    await(world, CAROM_EVENT_CATCH, 1);
    assert_near(get_ball(world, 0).position, xy(0, 0.012), 1e-12);
    await(world, CAROM_EVENT_KICK, 2);
    assert_near(get_ball(world, 0).position, xy(0, 0), 0);
    carom_destroy_world(world);
}

TEST(a_kicker_does_not_pull_its_ball_into_a_wall)
{
    carom_world *world = bare_world();
    add_wall(world, segment(-1, 0, 1, 0));
    carom_part_def def = round_part(CAROM_PART_KICKER, xy(0, 0));
    def.radius = 0.03;
    add_part(world, def);
    shoot(world, xy(0, 0.1), xy(0, -1));
    await(world, CAROM_EVENT_KICK, 2);
    assert_near(get_ball(world, 0).position, xy(0, def.radius), 1e-12);
    carom_destroy_world(world);
}

static carom_world *locked_ball(void)
{
    carom_world *world = playfield_world(NULL);
    carom_part_def def = round_part(CAROM_PART_KICKER, xy(0, 0));
    def.delay = 0;
    add_part(world, def);
    shoot(world, xy(0, 0), xy(0, 0));
    settle(world, 1);
    assert_int_equal(get_part(world, 0).held, 0);
    return world;
}

TEST(a_kicker_with_no_delay_holds_through_a_nudge_until_it_is_pressed)
{
    carom_world *world = locked_ball();
    assert_ok(carom_nudge(world, 1, 1));
    advance(world, 100);
    assert_near(get_ball(world, 0).position, xy(0, 0), 0);
    assert_ok(carom_press(world, 0));
    assert_near(get_ball(world, 0).velocity, xy(0, -1), 1e-15);
    carom_destroy_world(world);
}

TEST(a_moving_sensor_sees_a_held_ball)
{
    carom_world *world = locked_ball();
    double start = carom_time(world);
    carom_wall_def beam = segment(-1, -1, -1, 1);
    beam.sensor = true;
    beam.velocity.x = 1;
    add_wall(world, beam);
    assert_within(await(world, CAROM_EVENT_ENTER, 9).time, start + 1 - BALL_RADIUS, 1e-12);
    assert_within(await(world, CAROM_EVENT_EXIT, 9).time, start + 1 + BALL_RADIUS, 1e-12);
    assert_int_equal(get_part(world, 0).held, 0);
    carom_destroy_world(world);
}

TEST(a_held_ball_may_be_moved_or_removed_and_so_may_its_kicker)
{
    for (int edit = 0; edit < 3; edit++) {
        carom_world *world = locked_ball();
        assert_ok(edit == 0   ? carom_set_ball_position(world, 0, 1, 0)
                  : edit == 1 ? carom_remove_ball(world, 0)
                              : carom_remove_wall(world, 0));
        shoot(world, xy(0, 0.1), xy(0, 0));
        advance(world, 3);
        assert_true(edit == 1 || get_ball(world, 0).position.y < -1);
        assert_true(edit == 2 || get_part(world, 0).held == 1);
        carom_destroy_world(world);
    }
}

TEST(a_capsule_is_two_pegs_and_their_tangents)
{
    carom_wall_def def = segment(0, 0, 5, 0);
    def.shape = CAROM_WALL_CAPSULE;
    def.radius = 2;
    def.tip_radius = 1;
    for (int degrees = 0; degrees < 360; degrees += 7) {
        carom_world *world = bare_world();
        add_wall(world, def);
        add_ball(world,
                 ball_of(0.5, 1, along(xy(2, 0), polar(1, degrees * DEGREES), 10), polar(-1, degrees * DEGREES)));
        await(world, CAROM_EVENT_WALL, 10);
        double gap = INFINITY; /* to the nearest of the discs that make it up */
        for (int i = 0; i <= 10000; i++) {
            gap = fmin(gap, norm(minus(get_ball(world, 0).position, xy(5e-4 * i, 0))) - (2 - 1e-4 * i));
        }
        assert_within(gap, 0.5, 1e-7);
        advance(world, 20);
        assert_int_equal(get_stats(world).wall_hits, 1);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bumper_kicks_above_its_threshold),
        cmocka_unit_test(a_slingshot_kicks_by_a_parabola_and_from_its_face_alone),
        cmocka_unit_test(a_gate_lets_a_ball_through_one_way_and_swings_shut),
        cmocka_unit_test(a_ball_that_runs_along_a_guide_through_a_gate_still_meets_a_low_step),
        cmocka_unit_test(a_spinner_turns_as_a_damped_pendulum_either_way),
        cmocka_unit_test(a_rollover_senses_and_a_drain_takes_a_ball_at_any_speed),
        cmocka_unit_test(a_drop_target_falls_after_its_hit_and_rises_once_clear),
        cmocka_unit_test(a_ball_that_lies_on_a_drop_target_falls_when_it_does),
        cmocka_unit_test(a_kicker_centres_a_ball_fends_off_the_next_and_ejects),
        cmocka_unit_test(a_kicker_does_not_pull_its_ball_into_another),
        cmocka_unit_test(a_kicker_does_not_pull_its_ball_into_a_wall),
        cmocka_unit_test(a_kicker_with_no_delay_holds_through_a_nudge_until_it_is_pressed),
        cmocka_unit_test(a_moving_sensor_sees_a_held_ball),
        cmocka_unit_test(a_held_ball_may_be_moved_or_removed_and_so_may_its_kicker),
        cmocka_unit_test(a_capsule_is_two_pegs_and_their_tangents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
