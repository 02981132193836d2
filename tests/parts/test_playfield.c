/* The playfield, nudges and tilt. */
#include "rig.h"

#define PULL (9.81 * sin(6 * DEGREES))

TEST(a_ball_rolls_down_at_five_sevenths_of_the_pull_and_keeps_its_energy)
{
    carom_world *world = playfield_world(NULL);
    add_ball(world, pinball(xy(0, 0), xy(0.3, 1)));
    double energy = measure(world).energy;
    advance(world, 3);
    assert_near(get_ball(world, 0).position, xy(0.9, 3 - 4.5 * PULL * 5 / 7), 1e-12);
    assert_within(measure(world).energy, energy, 1e-14);
    carom_destroy_world(world);
}

TEST(a_ball_on_a_steep_playfield_cannot_stop_sliding)
{
    carom_world *world = playfield_world(NULL);
    carom_playfield_def field = carom_playfield_defaults();
    field.slope = 30 * DEGREES;
    assert_ok(carom_set_playfield(world, &field));
    add_ball(world, pinball(xy(0, 0), xy(0, 0)));
    advance(world, 1);
    double friction = field.friction * 9.81 * cos(field.slope);
    assert_near(get_ball(world, 0).velocity, xy(0, friction - 9.81 / 2), 1e-12);
    assert_within(get_ball(world, 0).spin.x * BALL_RADIUS, 2.5 * friction, 1e-12);
    carom_destroy_world(world);
}

TEST(a_ball_rolls_along_a_guide_as_down_a_gentler_slope)
{
    carom_world *world = playfield_world(NULL);
    carom_wall_def guide = segment(-0.1, 0.1 * tan(30 * DEGREES), 1, -tan(30 * DEGREES));
    guide.friction = 0;
    add_wall(world, guide);
    add_ball(world, pinball(polar(BALL_RADIUS, 60 * DEGREES), xy(0, 0)));
    advance(world, 1);
    assert_near(get_ball(world, 0).velocity, polar(PULL / 2 * 5 / 7, -30 * DEGREES), 0.002);
    carom_destroy_world(world);
}

TEST(a_ball_carries_its_spin_through_a_hit)
{
    carom_world *world = playfield_world(NULL);
    carom_wall_def wall = segment(-1, 0, 1, 0);
    wall.friction = 0;
    wall.restitution = 1;
    add_wall(world, wall);
    add_ball(world, pinball(xy(0, 0.1), xy(0, -1)));
    double speed = await(world, CAROM_EVENT_WALL, 1).speed;
    assert_within(get_ball(world, 0).velocity.y, speed, 1e-12);
    assert_within(get_ball(world, 0).spin.x * BALL_RADIUS, speed, 1e-12);
    carom_destroy_world(world);
}

TEST(a_nudge_rings_at_the_cabinets_frequencies_and_dies_away)
{
    for (int axis = 0; axis < 2; axis++) {
        carom_world *world = playfield_world(NULL);
        assert_ok(carom_nudge(world, axis == 0, axis == 1));
        double crossings[3] = {0};
        double last = 0;
        for (int step = 1, found = 0; step < 5000 && found < 3; step++) {
            carom_vec2 offset;
            advance(world, step * 1e-4);
            assert_ok(carom_get_cabinet_offset(world, &offset));
            assert_true(norm(offset) < 0.003);
            if ((offset.x + offset.y) * last < 0) {
                crossings[found++] = carom_time(world);
            }
            last = offset.x + offset.y;
        }
        assert_within(1 / (crossings[2] - crossings[0]), axis == 0 ? 9.3 : 5.8, 0.3);
        settle(world, 2);
        carom_destroy_world(world);
    }
}

TEST(a_nudge_bats_a_ball_that_lies_on_a_wall_and_hardly_moves_a_free_one)
{
    carom_world *world = playfield_world(NULL);
    add_wall(world, segment(-0.1, 0, 0.1, 0));
    add_ball(world, pinball(xy(0, BALL_RADIUS), xy(0, 0)));
    settle(world, 1);
    double start = carom_time(world);
    add_ball(world, pinball(xy(1, 0), xy(0, 0)));
    assert_ok(carom_nudge(world, 1, 2));
    advance(world, start + 0.1);
    assert_between(get_ball(world, 0).position.y - BALL_RADIUS, 0.001, 0.02);
    advance(world, start + 2);
    assert_near(get_ball(world, 1).velocity, xy(0, -2 * PULL * 5 / 7), 0.002);
    carom_destroy_world(world);
}

TEST(too_many_nudges_tilt_and_kill_the_coils_until_it_is_cleared)
{
    carom_world *world = playfield_world(NULL);
    add_part(world, round_part(CAROM_PART_FLIPPER, xy(0, 0)));
    add_part(world, round_part(CAROM_PART_BUMPER, xy(1, 0)));
    assert_ok(carom_press(world, 0));
    for (int i = 0; i < 10; i++) {
        assert_ok(carom_nudge(world, 1, 0));
        advance(world, i + 1);
    }
    assert_int_equal(count_events(world, CAROM_EVENT_TILT), 0);
    for (int i = 0; i < 5; i++) {
        assert_ok(carom_nudge(world, 1, 0));
        advance(world, 10.1 + 0.1 * i);
    }
    assert_int_equal(count_events(world, CAROM_EVENT_TILT), 1);
    add_ball(world, pinball(xy(1.01, 0.1), xy(0, -1)));
    advance(world, 12);
    assert_int_equal(count_events(world, CAROM_EVENT_KICK), 0);
    assert_exactly(get_part(world, 0).travel, 0);
    assert_ok(carom_clear_tilt(world));
    advance(world, 13);
    assert_exactly(get_part(world, 0).travel, 1);
    carom_destroy_world(world);
}

TEST(a_ball_rolls_with_its_own_resistance_on_a_cloth_and_a_playfield)
{
    for (int kind = 0; kind < 4; kind++) {
        carom_world *world = bare_world();
        carom_table_def cloth = carom_table_defaults(CAROM_TABLE_CUSTOM);
        carom_playfield_def level = carom_playfield_defaults();
        level.slope = 0;
        assert_ok(kind % 2 == 0 ? carom_set_table(world, &cloth) : carom_set_playfield(world, &level));
        carom_ball_def ball = pinball(xy(0, 0), xy(0.5, 0));
        ball.rolling_resistance = 0.05;
        ball.state = kind < 2 ? CAROM_BALL_FREE : CAROM_BALL_SUPPORTED;
        add_wall(world, segment(-1, -0.999 * BALL_RADIUS - (kind < 2), 1, -0.999 * BALL_RADIUS - (kind < 2)));
        add_ball(world, ball);
        settle(world, 10);
        assert_within(get_ball(world, 0).position.x, 0.25 / (2 * 0.05 * 9.81 / 1.4), kind < 2 ? 1e-9 : 0.01);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rolls_down_at_five_sevenths_of_the_pull_and_keeps_its_energy),
        cmocka_unit_test(a_ball_on_a_steep_playfield_cannot_stop_sliding),
        cmocka_unit_test(a_ball_rolls_along_a_guide_as_down_a_gentler_slope),
        cmocka_unit_test(a_ball_carries_its_spin_through_a_hit),
        cmocka_unit_test(a_nudge_rings_at_the_cabinets_frequencies_and_dies_away),
        cmocka_unit_test(a_nudge_bats_a_ball_that_lies_on_a_wall_and_hardly_moves_a_free_one),
        cmocka_unit_test(too_many_nudges_tilt_and_kill_the_coils_until_it_is_cleared),
        cmocka_unit_test(a_ball_rolls_with_its_own_resistance_on_a_cloth_and_a_playfield),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
