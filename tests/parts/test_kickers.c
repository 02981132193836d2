/* A ball in a kicker: walls that reach it, waiting for it, and saving it. */
#include "rig.h"

/* Kicker 0, at the origin, has just caught ball 0. */
static carom_world *full_kicker(double delay, bool on_playfield)
{
    carom_world *world = on_playfield ? playfield_world(NULL) : bare_world();
    carom_part_def kicker = round_part(CAROM_PART_KICKER, xy(0, 0));
    kicker.delay = delay;
    add_part(world, kicker);
    add_ball(world, pinball(xy(0, 0.02), xy(0, -0.5)));
    await(world, CAROM_EVENT_CATCH, 1);
    return world;
}

static void sweep_through_kicker(uint64_t seed)
{
    uint64_t random = seed * 7919 + 1;
    carom_world *world = full_kicker(0, seed % 2 == 0);
    carom_wall_def arm = segment(-0.05, -0.1, -0.05, 0.1);
    arm.restitution = seed % 3 == 0 ? 0 : draw(&random, 0, 1);
    double speed = pow(10, draw(&random, -1.5, 1));
    arm.velocity.x = seed % 4 < 2 ? speed : 0;
    arm.spin = seed % 4 < 2 ? 0 : -10 * speed;
    arm.has_pivot = true;
    arm.pivot = arm.from;
    carom_wall_id id = add_wall(world, arm);
    double start = carom_time(world);
    for (int look = 1; look <= 200; look++) {
        advance(world, start + look * 0.0005 / speed);
        arm = get_wall(world, id);
        assert_between(distance_to_wall(&arm, seen_by_wall(&arm, get_ball(world, 0).position, 0)), 0.5 * BALL_RADIUS,
                       INFINITY);
    }
    assert_int_equal(get_part(world, 0).held, CAROM_NO_ID);
    assert_true(get_stats(world).wall_hits > 0 && get_stats(world).jams == 0);
    carom_destroy_world(world);
}

TEST(a_moving_wall_knocks_a_held_ball_out)
{
    for_each_seed(60, sweep_through_kicker);
}

TEST(a_flipper_knocks_a_held_ball_out)
{
    carom_world *world = full_kicker(0, true);
    carom_wall_id flipper = add_part(world, round_part(CAROM_PART_FLIPPER, xy(-0.055, -0.015)));
    assert_ok(carom_press(world, flipper));
    assert_int_equal(await(world, CAROM_EVENT_WALL, 1).wall, flipper);
    advance(world, carom_time(world) + 0.05);
    assert_between(get_ball(world, 0).position.y, 0.03, INFINITY);
    carom_destroy_world(world);
}

TEST(a_wall_that_lands_on_a_held_ball_moves_it_aside)
{
    carom_world *world = full_kicker(0, false);
    add_wall(world, segment(0.004, -0.1, 0.004, 0.1));
    assert_between(get_ball(world, 0).position.x, -0.1, 0.004 - BALL_RADIUS + 1e-9);
    assert_int_equal(get_part(world, 0).held, CAROM_NO_ID);
    carom_destroy_world(world);
}

TEST(a_kicker_that_is_added_with_its_ball_goes_on_with_its_delay)
{
    carom_world *world = full_kicker(2, true);
    advance(world, carom_time(world) + 1.5);
    carom_part_def kicker = get_part(world, 0);
    assert_true(kicker.down);
    assert_within(kicker.travel, 0.75, 1e-12);

    carom_world *again = playfield_world(NULL);
    add_part(again, kicker);
    add_ball(again, get_ball(world, 0));
    assert_exactly(get_part(again, 0).travel, kicker.travel);
    assert_within(await(again, CAROM_EVENT_CATCH | CAROM_EVENT_KICK, 5).time, 0.5, 1e-12);
    assert_false(get_part(again, 0).down);
    carom_destroy_world(again);
    carom_destroy_world(world);
}

static carom_stop_reason wait_for(carom_world *world, carom_ball_id id, double deadline)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    stop.ball = id;
    carom_stop_reason reason = CAROM_STOPPED_AT_EVENT;
    assert_ok(carom_advance_until(world, deadline, &stop, &reason));
    return reason;
}

TEST(waiting_for_one_ball_ends_while_a_wall_turns_and_another_ball_moves)
{
    carom_world *world = bare_world();
    carom_table_def cloth = carom_table_defaults(CAROM_TABLE_CUSTOM);
    assert_ok(carom_set_table(world, &cloth));
    carom_wall_def windmill = segment(-1, 5, 1, 5);
    windmill.spin = 2;
    add_wall(world, windmill);
    add_ball(world, pinball(xy(0, 0), xy(0.3, 0)));
    add_ball(world, pinball(xy(0, -1), xy(3, 0)));
    assert_int_equal(wait_for(world, 0, 100), CAROM_STOPPED_AT_REST);
    assert_within(carom_time(world), 0.3 / (cloth.roll_friction * cloth.gravity), 1e-9);
    assert_true(norm(get_ball(world, 1).velocity) > 2);

    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    stop.ball = 2;
    assert_refused(world, carom_advance_until(world, 100, &stop, NULL), CAROM_NOT_FOUND, "no ball 2");
    carom_destroy_world(world);
}

TEST(a_held_ball_is_at_rest_unless_it_is_to_be_ejected)
{
    for (int delay = 0; delay <= 1; delay++) {
        carom_world *world = full_kicker(delay, false);
        assert_int_equal(wait_for(world, 0, 3), delay == 0 ? CAROM_STOPPED_AT_REST : CAROM_STOPPED_AT_TIME);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_moving_wall_knocks_a_held_ball_out, report_seed),
        cmocka_unit_test(a_flipper_knocks_a_held_ball_out),
        cmocka_unit_test(a_wall_that_lands_on_a_held_ball_moves_it_aside),
        cmocka_unit_test(a_kicker_that_is_added_with_its_ball_goes_on_with_its_delay),
        cmocka_unit_test(waiting_for_one_ball_ends_while_a_wall_turns_and_another_ball_moves),
        cmocka_unit_test(a_held_ball_is_at_rest_unless_it_is_to_be_ejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
