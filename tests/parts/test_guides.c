/* On a playfield a ball rides along guides and a held flipper, with no help from the solver. */
#include "rig.h"

static carom_world *smooth_playfield(void)
{
    carom_world_def def = carom_world_defaults();
    def.restitution = 0.3;
    carom_world *world = create(def);
    carom_playfield_def field = carom_playfield_defaults();
    assert_ok(carom_set_playfield(world, &field));
    return world;
}

TEST(a_ball_rolls_down_a_smooth_guide_as_down_a_slope)
{
    carom_world *world = smooth_playfield();
    carom_vec2 down = polar(1, -30 * DEGREES);
    add_wall(world, segment(-down.x, -down.y, 5 * down.x, 5 * down.y));
    carom_vec2 start = times(left_of(down), BALL_RADIUS);
    add_ball(world, pinball(start, xy(0, 0)));
    advance(world, 2);
    double acceleration = 9.81 * sin(6 * DEGREES) * sin(30 * DEGREES) / 1.4;
    assert_near(get_ball(world, 0).position, along(start, down, 2 * acceleration), 1e-12);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

/* Without friction on the playfield or the wall, only the climb can take any of its speed. */
TEST(a_u_turn_takes_no_energy_from_a_fast_ball)
{
    for (int speed = 1; speed <= 100; speed *= 10) {
        carom_world *world = smooth_playfield();
        carom_playfield_def field = carom_playfield_defaults();
        field.friction = 0;
        assert_ok(carom_set_playfield(world, &field));
        carom_wall_def turn = round_wall(CAROM_WALL_ARC, xy(0, 0), 0.03);
        turn.to_angle = PI;
        add_wall(world, turn);
        add_wall(world, segment(0.03, -1, 0.03, 0));
        add_wall(world, segment(-0.03, -1, -0.03, 0));
        add_ball(world, pinball(xy(0.0165, -0.05), xy(0, speed)));
        double energy = measure(world).energy;
        advance(world, 0.3 / speed);
        assert_within(get_ball(world, 0).position.x, -0.0165, 1e-6);
        assert_within(measure(world).energy / energy, 1, 1e-6);
        assert_int_equal(get_stats(world).ticks, 0);
        carom_destroy_world(world);
    }
}

TEST(rolling_friction_holds_a_ball_on_a_gentle_guide_whatever_else_rubs)
{
    for (int run = 0; run < 4; run++) {
        carom_world *world = smooth_playfield();
        carom_playfield_def field = carom_playfield_defaults();
        field.roll_friction = 0.02;
        field.spin_decay = run % 2 == 0 ? 0 : 10;
        assert_ok(carom_set_playfield(world, &field));
        carom_wall_def guide = segment(-1, 0.05, 1, -0.05);
        guide.friction = run < 2 ? 0 : 0.3;
        add_wall(world, guide);
        add_ball(world, pinball(xy(0, 0.03), xy(0.1, 0)));
        settle(world, 10);
        assert_within(distance_to_wall(&guide, get_ball(world, 0).position), BALL_RADIUS, 1e-12);
        assert_int_equal(get_stats(world).ticks, 0);
        carom_destroy_world(world);
    }
}

TEST(a_ball_rolls_along_a_held_flipper_without_the_solver)
{
    carom_world *world = flipper_rig(NULL);
    assert_ok(carom_press(world, LEFT));
    advance(world, 0.2);
    add_ball(world, pinball(xy(-0.035, 0.045), xy(0, 0)));
    await(world, CAROM_EVENT_CONTACT_BEGIN, 2);
    advance(world, carom_time(world) + 0.05);
    assert_int_equal(get_ball(world, 0).state, CAROM_BALL_SUPPORTED);
    assert_true(get_ball(world, 0).velocity.x < 0);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rolls_down_a_smooth_guide_as_down_a_slope),
        cmocka_unit_test(a_u_turn_takes_no_energy_from_a_fast_ball),
        cmocka_unit_test(rolling_friction_holds_a_ball_on_a_gentle_guide_whatever_else_rubs),
        cmocka_unit_test(a_ball_rolls_along_a_held_flipper_without_the_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
