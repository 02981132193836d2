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

static double deceleration(carom_ball_def ball)
{
    carom_world *world = snooker_cloth();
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
    assert_between(deceleration(ball), 1.75, 2.40);
    assert_between(deceleration(with_roll(ball, 1)), 0.124, 0.126);
}

static double square_rebound(carom_cushion_model model, double speed)
{
    carom_table_def table = carom_table_defaults(CAROM_TABLE_SNOOKER);
    table.cushion_model = model;
    carom_world *world = boxed_cloth(table, xy(1, 1));
    add_ball(world, with_roll(snooker_ball(xy(0.9, 0.5), xy(speed, 0)), 1));
    double approach = await(world, CAROM_EVENT_WALL, 1).speed;
    double ratio = -get_ball(world, 0).velocity.x / approach;
    carom_destroy_world(world);
    return ratio;
}

/* The same source has 0.910 at low speed, and 0.818 from a fit up to 3.5 m/s, which the model misses. */
TEST(a_slow_snooker_ball_rebounds_as_measured)
{
    assert_within(square_rebound(CAROM_CUSHION_MATHAVAN, 0.5), 0.910, 0.002);
    assert_within(square_rebound(CAROM_CUSHION_HAN, 0.5), 0.765, 0.001); /* whose restitution means something else */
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

/* Mathavan, Jackson and Parkin, Sports Eng. (2014), doi:10.1007/s12283-014-0158-y. */
TEST(snooker_cuts_come_near_those_measured)
{
    const struct {
        double speed, topspin, degrees;
        double cue_speed, object_speed, cue_degrees;
    } cuts[] = {{1.032, 39.31, 26.36, 0.520, 0.629, 33.20}, {1.731, 65.94, 46.50, 1.275, 0.787, 27.97}};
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
        cmocka_unit_test(a_slow_snooker_ball_rebounds_as_measured),
        cmocka_unit_test(snooker_cuts_come_near_those_measured),
        cmocka_unit_test(squirt_is_that_of_a_low_squirt_shaft_and_a_heavier_end_gives_a_usual_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
