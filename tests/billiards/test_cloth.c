/* One ball on a cloth or a playfield, against closed forms and fine steps of time. */
#include "model.h"

static carom_ball_def any_ball(uint64_t *seed, double fastest)
{
    carom_ball_def ball = pool_ball(xy(0, 0), draw_vector(seed, 0, fastest));
    ball.radius *= draw(seed, 0.5, 2);
    ball.puck = pick(seed, 5) == 0;
    ball.inertia = pick(seed, 3) == 0 ? draw(seed, 0.2, 0.7) : 0.4;
    return with_any_spin(ball, seed, fastest);
}

TEST(a_stunned_ball_rolls_on_at_five_sevenths_of_its_speed)
{
    carom_world *world = open_cloth(pool_def());
    add_ball(world, pool_ball(xy(0, 0), xy(1.4, 0)));
    double sliding_time = 0.4 / SLIDING;
    advance(world, sliding_time);
    assert_near(get_ball(world, 0).velocity, xy(1, 0), 1e-14);
    assert_within(get_ball(world, 0).spin.y, 1 / RADIUS, 1e-12);
    settle(world, 20);
    assert_within(carom_time(world), sliding_time + 1 / ROLLING, 1e-12);
    assert_near(get_ball(world, 0).position, xy(1.2 * sliding_time + 0.5 / ROLLING, 0), 1e-13);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

TEST(backspin_of_five_halves_stops_a_ball_dead)
{
    carom_world *world = open_cloth(pool_def());
    add_ball(world, with_roll(pool_ball(xy(0, 0), xy(0.6, 0.8)), -2.5));
    settle(world, 20);
    assert_within(carom_time(world), 1 / SLIDING, 1e-12);
    assert_near(get_ball(world, 0).position, times(xy(0.6, 0.8), 0.5 / SLIDING), 1e-14);
    carom_destroy_world(world);
}

TEST(a_ball_spins_down_on_the_spot)
{
    carom_world *world = open_cloth(pool_def());
    carom_ball_def ball = pool_ball(xy(1, 2), xy(0, 0));
    ball.spin.z = -30;
    add_ball(world, ball);
    advance(world, 1);
    assert_within(get_ball(world, 0).spin.z, SPIN_DECAY - 30, 1e-13);
    assert_false(carom_at_rest(world));
    settle(world, 20);
    assert_within(carom_time(world), 30 / SPIN_DECAY, 1e-13);
    assert_near(get_ball(world, 0).position, xy(1, 2), 0);
    assert_within(remainder(get_ball(world, 0).angle + 450 / SPIN_DECAY, 2 * PI), 0, 1e-12);
    carom_destroy_world(world);
}

TEST(a_puck_slides_to_rest_and_never_tumbles)
{
    carom_world *world = open_cloth(pool_def());
    carom_ball_def puck = with_roll(pool_ball(xy(0, 0), xy(3, -4)), 1);
    puck.puck = true;
    add_ball(world, puck);
    advance(world, 1);
    assert_true(get_ball(world, 0).spin.x == 0 && get_ball(world, 0).spin.y == 0);
    settle(world, 20);
    assert_within(carom_time(world), 5 / SLIDING, 1e-13);
    assert_near(get_ball(world, 0).position, times(xy(3, -4), 2.5 / SLIDING), 1e-13);
    carom_destroy_world(world);
}

/* Coriolis: the ball rolls off parallel to the line from its foot to where the cue's line meets the cloth. */
TEST(a_masse_ends_along_the_line_that_coriolis_gave)
{
    carom_table_def table = pool_def();
    table.cue_end_mass = 1e-20; /* no squirt */
    for (int degrees = 10; degrees <= 90; degrees += 10) {
        carom_world *world = open_cloth(table);
        add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
        carom_strike cue = stroke(2, 0, 0.3, -0.35);
        cue.elevation = degrees * DEGREE;
        strike(world, 0, cue);
        advance(world, 1);
        carom_vec2 mark = xy(cos(cue.elevation) + cue.top, -cue.side * sin(cue.elevation));
        assert_within(bearing(get_ball(world, 0).velocity), bearing(mark), 1e-12);
        carom_destroy_world(world);
    }
}

TEST(any_spin_follows_the_phases_in_closed_form)
{
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        carom_table_def table = carom_table_defaults((carom_table_preset)(i % 5));
        carom_ball_def ball = any_ball(&seed, 4);
        carom_world *world = open_cloth(table);
        add_ball(world, ball);
        for (int step = 0; step < 10; step++) {
            advance(world, 0.01 * pow(3, step));
            carom_ball_def expected = model_glide(&table, ball, carom_time(world));
            assert_near(get_ball(world, 0).position, expected.position, 1e-11);
            assert_between(motion_error(get_ball(world, 0), expected), 0, 1e-12);
        }
        assert_true(carom_at_rest(world));
        carom_destroy_world(world);
    }
}

/* The greatest distance from the finely stepped path within two seconds, in radii. Destroys the world. */
static double error_on_slope(carom_world *world, const carom_table_def *law, carom_vec2 slope, carom_ball_def ball)
{
    const int steps_per_look = 10000;
    const double step = 1e-5;
    double worst = 0;
    add_ball(world, ball);
    for (int look = 1; look <= 20; look++) {
        for (int i = 0; i < steps_per_look; i++) {
            ball = model_step(law, ball, slope, step);
        }
        advance(world, look * steps_per_look * step);
        worst = fmax(worst, norm(minus(get_ball(world, 0).position, ball.position)) / ball.radius);
    }
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
    return worst;
}

static double worst_on_slope;

static void check_slope(uint64_t seed)
{
    seed = stirred(seed);
    carom_table_def table = pool_def();
    carom_world_def def = carom_world_defaults();
    def.gravity = times(draw_vector(&seed, 1, 1), draw_scale(&seed, 0.02, 9));
    carom_ball_def ball = any_ball(&seed, draw_scale(&seed, 0.1, 3));
    worst_on_slope = fmax(worst_on_slope, error_on_slope(with_table(def, table), &table, def.gravity, ball));
    assert_between(worst_on_slope, 0, 0.005);
}

TEST(a_sloping_cloth_agrees_with_fine_steps)
{
    for_each_seed(12, check_slope);
    print_message("worst error: %.2g radii\n", worst_on_slope);
}

static double worst_on_playfield;

static void check_playfield(uint64_t seed)
{
    seed = stirred(seed);
    carom_playfield_def field = carom_playfield_defaults();
    field.slope = draw(&seed, 3, 20) * DEGREE;
    field.roll_friction = pick(&seed, 2) == 0 ? 0 : 0.005;
    carom_table_def law = {.gravity = field.gravity * cos(field.slope),
                           .slide_friction = field.friction,
                           .roll_friction = field.roll_friction};
    carom_world *world = create(carom_world_defaults());
    assert_ok(carom_set_playfield(world, &field));
    carom_ball_def ball = with_any_spin(ball_of(0.0135, 0.08, xy(0, 0), draw_vector(&seed, 0, 3)), &seed, 1);
    carom_vec2 slope = xy(0, -field.gravity * sin(field.slope));
    worst_on_playfield = fmax(worst_on_playfield, error_on_slope(world, &law, slope, ball));
    assert_between(worst_on_playfield, 0, 0.005);
}

TEST(a_playfield_agrees_with_fine_steps)
{
    for_each_seed(6, check_playfield);
    print_message("worst error: %.2g radii\n", worst_on_playfield);
}

TEST(a_slope_holds_a_ball_rolls_it_or_makes_it_skid)
{
    const double pulls[] = {0.99 * 1.4 * ROLLING, 2, 8};
    const double accelerations[] = {0, 2 / 1.4 - ROLLING, 8 - SLIDING};
    for (size_t i = 0; i < LENGTH(pulls); i++) {
        carom_world *world = open_cloth(pool_def());
        assert_ok(carom_set_gravity(world, 0.6 * pulls[i], 0.8 * pulls[i]));
        add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
        advance(world, 2);
        assert_near(get_ball(world, 0).position, times(xy(0.6, 0.8), 2 * accelerations[i]), 1e-12);
        assert_int_equal(carom_at_rest(world), i == 0);
        carom_destroy_world(world);
    }
}

static carom_quat turned_by(carom_quat turn, carom_vec3 spin, double step)
{
    double rate = sqrt(spin.x * spin.x + spin.y * spin.y + spin.z * spin.z);
    double scale = rate > 0 ? sin(rate * step / 2) / rate : 0;
    carom_quat a = {cos(rate * step / 2), spin.x * scale, spin.y * scale, spin.z * scale};
    return (carom_quat){a.w * turn.w - a.x * turn.x - a.y * turn.y - a.z * turn.z,
                        a.w * turn.x + a.x * turn.w + a.y * turn.z - a.z * turn.y,
                        a.w * turn.y - a.x * turn.z + a.y * turn.w + a.z * turn.x,
                        a.w * turn.z + a.x * turn.y - a.y * turn.x + a.z * turn.w};
}

static double angle_between(carom_quat a, carom_quat b)
{
    return 2 * acos(fmin(fabs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z), 1));
}

static double worst_turn;

static void check_orientation(uint64_t seed)
{
    const double step = 1e-4;
    seed = stirred(seed);
    carom_table_def table = pool_def();
    carom_world *world = open_cloth(table);
    carom_ball_def ball = any_ball(&seed, draw(&seed, 0.2, 2));
    ball.radius = RADIUS;
    ball = with_any_spin(ball, &seed, 1);
    carom_quat turn = ball.orientation = (carom_quat){0.5, 0.5, -0.5, 0.5};
    add_ball(world, ball);
    for (int i = 1; i <= 80000; i++) {
        turn = turned_by(turn, model_glide(&table, ball, (i - 0.5) * step).spin, step);
        if (i % 2000 == 0) {
            advance(world, i * step);
            worst_turn = fmax(worst_turn, angle_between(get_ball(world, 0).orientation, turn));
        }
    }
    assert_between(worst_turn, 0, 0.02);
    carom_destroy_world(world);
}

TEST(a_ball_that_rolls_far_with_side_is_still_drawn_turning_at_its_spin)
{
    carom_world *world = open_cloth(pool_def());
    carom_ball_def ball = with_roll(pool_ball(xy(0, 0), xy(8, 0)), 1);
    ball.spin.z = 150;
    add_ball(world, ball);
    for (int second = 1; second <= 20; second++) {
        advance(world, second);
        ball = get_ball(world, 0);
        advance(world, second + 1e-3);
        double turn = 1e-3 * hypot(ball.spin.y, ball.spin.z);
        assert_within(angle_between(ball.orientation, get_ball(world, 0).orientation), turn, 0.1 * turn);
    }
    carom_destroy_world(world);
}

TEST(the_orientation_agrees_with_a_fine_integration_of_the_spin)
{
    for_each_seed(10, check_orientation);
    print_message("worst error: %.2g radians\n", worst_turn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stunned_ball_rolls_on_at_five_sevenths_of_its_speed),
        cmocka_unit_test(backspin_of_five_halves_stops_a_ball_dead),
        cmocka_unit_test(a_ball_spins_down_on_the_spot),
        cmocka_unit_test(a_puck_slides_to_rest_and_never_tumbles),
        cmocka_unit_test(a_masse_ends_along_the_line_that_coriolis_gave),
        cmocka_unit_test(any_spin_follows_the_phases_in_closed_form),
        cmocka_unit_test_teardown(a_sloping_cloth_agrees_with_fine_steps, report_seed),
        cmocka_unit_test_teardown(a_playfield_agrees_with_fine_steps, report_seed),
        cmocka_unit_test(a_slope_holds_a_ball_rolls_it_or_makes_it_skid),
        cmocka_unit_test(a_ball_that_rolls_far_with_side_is_still_drawn_turning_at_its_spin),
        cmocka_unit_test_teardown(the_orientation_agrees_with_a_fine_integration_of_the_spin, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
