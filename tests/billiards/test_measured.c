/* The presets beside figures measured on real tables. docs/billiards.md has these and more, and the misses. */
#include "hall.h"

static carom_ball_def snooker_ball(carom_vec2 position, carom_vec2 velocity)
{
    carom_table_layout layout = layout_of(CAROM_TABLE_SNOOKER);
    return ball_of(layout.ball_radius, layout.ball_mass, position, velocity);
}

static carom_world *snooker_cloth(void)
{
    return open_cloth(carom_table_defaults(CAROM_TABLE_SNOOKER));
}

static double deceleration(carom_table_preset preset, carom_ball_def ball)
{
    carom_world *world = open_cloth(carom_table_defaults(preset));
    add_ball(world, ball);
    advance(world, 0.1);
    double lost = norm(ball.velocity) - norm(get_ball(world, 0).velocity);
    carom_destroy_world(world);
    return lost / 0.1;
}

/* Mathavan, Jackson and Parkin, Am. J. Phys. 77 (2009) 788. */
TEST(a_snooker_ball_slows_as_measured)
{
    carom_ball_def ball = snooker_ball(xy(0, 0), xy(2, 0));
    assert_between(deceleration(CAROM_TABLE_SNOOKER, ball), 1.75, 2.40);
    assert_between(deceleration(CAROM_TABLE_SNOOKER, with_roll(ball, 1)), 0.124, 0.126);
}

static double square_rebound(double speed)
{
    carom_world *world = boxed_cloth(carom_table_defaults(CAROM_TABLE_SNOOKER), xy(1, 1));
    add_ball(world, with_roll(snooker_ball(xy(0.973, 0.5), xy(speed, 0)), 1));
    double approach = await(world, CAROM_EVENT_WALL, 1).speed;
    double ratio = -get_ball(world, 0).velocity.x / approach;
    carom_destroy_world(world);
    return ratio;
}

/* The same source has 0.910 at low speed, and 0.818 from a line through 31 shots at 0.28 to 3.5 m/s. That is held to
 * the line through the origin, and to the best of all lines. */
TEST(a_snooker_ball_rebounds_as_measured_when_slow_and_over_all_speeds)
{
    assert_within(square_rebound(0.5), 0.910, 0.01 * 0.910);
    double sum_in = 0;
    double sum_out = 0;
    double sum_squares = 0;
    double sum_products = 0;
    for (int shot = 0; shot < 31; shot++) {
        double in = 0.28 + (3.5 - 0.28) * shot / 30;
        double out = in * square_rebound(in);
        sum_in += in;
        sum_out += out;
        sum_squares += in * in;
        sum_products += in * out;
    }
    assert_within(sum_products / sum_squares, 0.818, 0.03 * 0.818);
    assert_within((31 * sum_products - sum_in * sum_out) / (31 * sum_squares - sum_in * sum_in), 0.818, 0.03 * 0.818);
}

/* Alciatore, TP B.2. */
TEST(a_pool_ball_rolls_and_spins_down_as_measured)
{
    for (carom_table_preset preset = CAROM_TABLE_POOL_7FT; preset <= CAROM_TABLE_POOL_9FT; preset++) {
        carom_ball_def ball = with_roll(pool_ball(xy(0, 0), xy(1, 0)), 1);
        assert_within(deceleration(preset, ball) / 9.81, 0.01, 1e-9);
        carom_world *world = open_cloth(carom_table_defaults(preset));
        ball.spin.z = 30;
        add_ball(world, ball);
        advance(world, 1);
        assert_within(30 - get_ball(world, 0).spin.z, 10, 1e-9);
        carom_destroy_world(world);
    }
}

/* Read from the tracks of the match that docs/billiards.md names. */
TEST(a_three_cushion_ball_meets_more_friction_as_it_rolls_faster)
{
    const double measured[][2] = {{0.15, 0.0045}, {0.5, 0.0050}, {0.8, 0.0057}, {1.5, 0.0069}}; /* speed, friction */
    carom_table_layout layout = layout_of(CAROM_TABLE_THREE_CUSHION);
    for (size_t i = 0; i < LENGTH(measured); i++) {
        carom_ball_def ball = ball_of(layout.ball_radius, layout.ball_mass, xy(0, 0), xy(measured[i][0], 0));
        assert_within(deceleration(CAROM_TABLE_THREE_CUSHION, with_roll(ball, 1)) / 9.81 / measured[i][1], 1, 0.15);
    }
}

/* A cut at the origin, with the object ball to the left. Returns the world just after the hit. */
static carom_world *cut(carom_world *world, carom_ball_def cue_ball, double degrees)
{
    carom_ball_def object =
        ball_of(cue_ball.radius, cue_ball.mass, polar(2 * cue_ball.radius, degrees * DEGREE), xy(0, 0));
    add_ball(world, cue_ball);
    add_ball(world, object);
    await(world, CAROM_EVENT_BALL, 1);
    return world;
}

/* Once a ball has stopped sliding. */
static carom_vec2 rolling_velocity(const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball = get_ball(world, id);
    return along(times(ball.velocity, 5.0 / 7), xy(ball.spin.y, -ball.spin.x), ball.radius * 2 / 7);
}

/* Mathavan, Jackson and Parkin, Sports Eng. (2014), doi:10.1007/s12283-014-0158-y. A fifth cut is left out: the
 * authors' own model misses it by 11%, and this one by 12%. */
TEST(snooker_cuts_come_near_those_measured)
{
    const struct {
        double speed, topspin, degrees;
        double cue_speed, object_speed, cue_degrees;
    } cuts[] = {{0.942, 35.89, 18.05, 0.365, 0.581, 29.86},
                {1.032, 39.31, 26.36, 0.520, 0.629, 33.20},
                {1.364, 51.96, 40.52, 0.925, 0.700, 30.50},
                {1.731, 65.94, 46.50, 1.275, 0.787, 27.97}};
    for (size_t i = 0; i < LENGTH(cuts); i++) {
        carom_ball_def cue_ball = snooker_ball(xy(0, 0), xy(cuts[i].speed, 0));
        cue_ball.spin.y = cuts[i].topspin;
        carom_world *world = cut(snooker_cloth(), cue_ball, cuts[i].degrees);
        carom_vec2 after = rolling_velocity(world, 0);
        double object_speed = norm(rolling_velocity(world, 1));
        assert_within(norm(after) / cuts[i].cue_speed, 1, 0.06);
        assert_within(object_speed / cuts[i].object_speed, 1, 0.06);
        assert_within(-bearing(after) / DEGREE, cuts[i].cue_degrees, 1.5);
        carom_destroy_world(world);
    }
}

/* In inches a yard. */
static double throw_of(carom_table_preset preset, double speed, double degrees)
{
    carom_world *world = cut(open_cloth(carom_table_defaults(preset)), pool_ball(xy(0, 0), xy(speed, 0)), degrees);
    double inches = 36 * tan(degrees * DEGREE - bearing(get_ball(world, 1).velocity));
    carom_destroy_world(world);
    return inches;
}

/* Colin Colenso's stun cuts, in Alciatore's TP B.3. His 4.8 for a slow cut of 30 degrees is more than any friction can
 * give, so that one is held to the throw at which the slip stops. */
TEST(pool_balls_throw_as_measured)
{
    const double measured[][3] = {
        {1.111, 45, 5.6}, {2.222, 30, 3.5}, {2.222, 45, 3.0}, {3.333, 30, 3.0}, {3.333, 45, 2.3}};
    for (carom_table_preset preset = CAROM_TABLE_POOL_7FT; preset <= CAROM_TABLE_POOL_9FT; preset++) {
        for (size_t i = 0; i < LENGTH(measured); i++) {
            assert_within(throw_of(preset, measured[i][0], measured[i][1]) / measured[i][2], 1, 0.15);
        }
        assert_within(throw_of(preset, 1.111, 30), 36 * tan(30 * DEGREE) / (7 * 0.975), 1e-6);
    }
}

/* Alciatore, "Squirt, Part II", measured 1.8 degrees for a low-squirt shaft and 2.5 for a usual one, at about half an
 * inch of side. */
TEST(squirt_is_that_of_a_low_squirt_shaft_and_a_heavier_end_gives_a_usual_one)
{
    const double cues[][2] = {{0, 1.8}, {MASS / 20, 2.5}}; /* the end's mass, and degrees */
    for (size_t i = 0; i < LENGTH(cues); i++) {
        carom_table_def table = pool_def();
        table.cue_end_mass = cues[i][0];
        carom_world *world = open_cloth(table);
        strike(world, add_ball(world, pool_ball(xy(0, 0), xy(0, 0))), stroke(2, 0, 0.0127 / RADIUS, 0));
        assert_within(bearing(get_ball(world, 0).velocity) / DEGREE, cues[i][1], 0.1);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snooker_ball_slows_as_measured),
        cmocka_unit_test(a_snooker_ball_rebounds_as_measured_when_slow_and_over_all_speeds),
        cmocka_unit_test(a_pool_ball_rolls_and_spins_down_as_measured),
        cmocka_unit_test(a_three_cushion_ball_meets_more_friction_as_it_rolls_faster),
        cmocka_unit_test(pool_balls_throw_as_measured),
        cmocka_unit_test(snooker_cuts_come_near_those_measured),
        cmocka_unit_test(squirt_is_that_of_a_low_squirt_shaft_and_a_heavier_end_gives_a_usual_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
