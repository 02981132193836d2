/* Sequences of calls that the fuzzer found faults with, cut down to what matters. */
#include "caps.h"

static carom_world *reloaded(const carom_world *world)
{
    saved_world saved = save(world);
    carom_world *copy = NULL;
    carom_world_def host;
    assert_ok(carom_get_world(world, &host));
    assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, &host, &copy));
    free(saved.bytes);
    return copy;
}

/* Destroys the world. */
static void assert_snapshot_goes_on_alike(carom_world *world, double duration)
{
    carom_world *copy = reloaded(world);
    run_within(world, duration, 1000000);
    run_within(copy, duration, 1000000);
    assert_true(is_still(copy, save(world)));
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(balls_on_one_spot_in_a_pile_part_alike_whatever_was_removed_before)
{
    carom_world *world = create(pit_def(10, 10, 0, 0));
    assert_ok(carom_remove_ball(world, add_ball(world, ball_at(5, 5, 0, 0))));
    carom_ball_def def = ball_at(0, 1, 0, 0);
    def.state = CAROM_BALL_SUPPORTED;
    const carom_ball_def defs[] = {def, def};
    assert_ok(carom_add_balls(world, defs, LENGTH(defs), NULL));
    assert_snapshot_goes_on_alike(world, 1);
}

TEST(a_ball_leaves_a_gate_that_was_put_on_it)
{
    carom_world *world = bare_world();
    add_ball(world, pinball(xy(0, 0), xy(0, 0.1)));
    run_within(world, 0.01, 100);
    carom_part_def def = line_part(CAROM_PART_GATE, xy(-1, 0), xy(1, 0));
    def.one_way = false;
    add_part(world, def);
    assert_snapshot_goes_on_alike(world, 1);
}

TEST(a_ball_far_away_hides_no_wall_from_those_nearby)
{
    for (int spacing = 1; spacing <= 40; spacing++) { /* which sets the width of the cells */
        carom_world *world = create(carom_world_defaults());
        add_ball(world, ball_of(0.001, 1, xy(-CAROM_MAX_MAGNITUDE, 0), xy(0, 0)));
        add_wall(world, segment(5, -100, 5, 100));
        for (int i = 0; i < 20; i++) {
            add_ball(world, ball_of(0.001, 1, xy(-5, 0.005 * spacing * i), xy(10, 0)));
        }
        run_within(world, 2, 100000);
        assert_int_equal(get_stats(world).wall_hits, 20);
        carom_destroy_world(world);
    }
}

TEST(a_new_playfield_owes_nothing_to_the_time_without_one)
{
    carom_world *world = create(carom_world_defaults());
    run_within(world, 1e9, 100);
    add_ball(world, ball_at(0, 0, 1, 0));
    carom_world *copy = reloaded(world);
    carom_playfield_def def = carom_playfield_defaults();
    assert_ok(carom_set_playfield(world, &def));
    assert_ok(carom_set_playfield(copy, &def));
    assert_true(is_still(copy, save(world)));
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(a_wall_that_barely_turns_holds_up_no_falling_ball)
{
    for (int exponent = -20; exponent > -320; exponent -= 20) {
        carom_world *world = create(falling_def(1, 0));
        carom_wall_def def = segment(-5, 0, 5, 0);
        def.spin = pow(10, exponent);
        add_wall(world, def);
        add_ball(world, ball_at(1, 6, 0, 0));
        run_within(world, 2, 10000);
        assert_near(get_ball(world, 0).position, xy(1, 6), 1e-9);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_turns_round_on_the_edge_of_a_cell_goes_on)
{
    for (int column = 0; column < 8; column++) {
        carom_world_def def = pit_def(8, 8, 1, 0);
        def.bounds = CAROM_BOUNDS_PERIODIC;
        def.gravity = xy(-1, 0);
        carom_world *world = create(def);
        add_ball(world, ball_of(0.01, 1, xy(0.5, 7), xy(0, 0)));
        run_within(world, 4, 1000);
        carom_ball_id id = add_ball(world, ball_of(0.01, 1, xy(2 * column - 8, 1), xy(cos(PI / 2), 1)));
        run_within(world, 1, 1000);
        assert_near(get_ball(world, id).velocity, xy(-1, 1), 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_spin_of_minus_zero_is_stored_alike_whatever_spun_before)
{
    carom_world *world = create(carom_world_defaults());
    carom_ball_def def = ball_at(0, 0, 0, 0);
    def.spin.x = 1;
    assert_ok(carom_remove_ball(world, add_ball(world, def)));
    carom_world *copy = reloaded(world);
    carom_ball_def defs[] = {ball_at(5, 0, 0, 0), def};
    defs[0].spin.y = defs[0].orientation.x = -0.0;
    for (size_t i = 0; i < LENGTH(defs); i++) {
        add_ball(world, defs[i]);
        add_ball(copy, defs[i]);
    }
    assert_true(is_still(copy, save(world)));
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(an_orientation_that_scales_to_no_turn_is_stored_alike_after_a_snapshot)
{
    carom_world *world = create(carom_world_defaults());
    carom_ball_def def = ball_at(0, 0, 0, 0);
    def.orientation = (carom_quat){0.5, -0.0, 0, 0};
    add_ball(world, def);
    carom_world *copy = reloaded(world);
    def = ball_at(5, 0, 0, 0);
    def.spin.x = 1;
    add_ball(world, def);
    add_ball(copy, def);
    assert_true(is_still(copy, save(world)));
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(a_part_without_a_coil_still_takes_no_nan_for_one)
{
    carom_world *world = bare_world();
    carom_part_def def = line_part(CAROM_PART_SLINGSHOT, xy(-1, 0), xy(1, 0));
    def.coil = NAN;
    assert_int_equal(carom_add_part(world, &def, NULL), CAROM_INVALID);
    carom_destroy_world(world);
}

TEST(a_flipper_that_a_bullet_sets_whirling_makes_no_energy)
{
    for (int i = 0; i < 12; i++) {
        carom_world *world = create(pit_def(0.3, 0.6, 1, 0.5));
        carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
        def.center = xy(-0.1, 0.3);
        def.length = 0.2;
        def.travel = 0.1;
        add_part(world, def);
        add_ball(world, pinball(xy(-0.05 + 0.01 * i, 0.1), xy(1e4, 1e6)));
        double start = measure(world).energy;
        for (int step = 0; step < 20; step++) {
            run_within(world, 1e-6, 1000000);
            assert_between(measure(world).energy, 0, 1.01 * start);
        }
        carom_destroy_world(world);
    }
}

/* Two balls, one on the other, on a floor of their own. */
static void add_stack(carom_world *world, double radius, double side)
{
    add_wall(world, segment(side * radius, 0, 3 * side * radius, 0));
    for (int level = 0; level < 2; level++) {
        carom_ball_def ball = ball_of(radius, 1, xy(2 * side * radius, (1 + 1.9 * level) * radius), xy(0, 0));
        ball.state = CAROM_BALL_SUPPORTED;
        add_ball(world, ball);
    }
}

TEST(radii_too_far_apart_for_the_solver_are_refused_and_give_no_nan)
{
    for (int power = -28; power <= 28; power++) {
        carom_world_def def = falling_def(0, 0.3);
        def.tick = 1.0 / 60;
        def.gravity.y = -fmin(GRAVITY, pow(10, 14 - abs(power))); /* more would be refused for the small balls */
        carom_world *world = create(def);
        add_stack(world, pow(10, power), -1);
        add_stack(world, pow(10, -power), 1);
        if (abs(2 * power) > 18) {
            assert_fails(carom_advance_to(world, 0.1), CAROM_LIMIT, "differ in radius");
            assert_reloads(world);
            assert_ok(carom_remove_ball(world, 0));
            assert_ok(carom_remove_ball(world, 1));
        }
        run_within(world, 0.1, 10000000);
        carom_stats stats = get_stats(world);
        assert_true(isfinite(measure(world).energy + stats.virial + stats.bounds_impulse));
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_on_one_spot_in_a_pile_part_alike_whatever_was_removed_before),
        cmocka_unit_test(a_ball_leaves_a_gate_that_was_put_on_it),
        cmocka_unit_test(a_ball_far_away_hides_no_wall_from_those_nearby),
        cmocka_unit_test(a_new_playfield_owes_nothing_to_the_time_without_one),
        cmocka_unit_test(a_wall_that_barely_turns_holds_up_no_falling_ball),
        cmocka_unit_test(a_ball_that_turns_round_on_the_edge_of_a_cell_goes_on),
        cmocka_unit_test(a_spin_of_minus_zero_is_stored_alike_whatever_spun_before),
        cmocka_unit_test(an_orientation_that_scales_to_no_turn_is_stored_alike_after_a_snapshot),
        cmocka_unit_test(a_part_without_a_coil_still_takes_no_nan_for_one),
        cmocka_unit_test(radii_too_far_apart_for_the_solver_are_refused_and_give_no_nan),
        cmocka_unit_test(a_flipper_that_a_bullet_sets_whirling_makes_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
