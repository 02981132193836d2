/* Impacts whose outcome is known in closed form, each in several units and at several clocks. */
#include "stage.h"

/* The size of the units in which a test is written, and the clock at its start. */
typedef struct units {
    double length, time, mass, start;
} units;

static const units systems[] = {
    {1, 1, 1, 0},    {1000, 1, 1e-3, 0}, {1e-9, 1e-12, 1e-26, 0}, {1e9, 3e4, 1e15, 0},
    {1, 1e-4, 1, 0}, {150, 1, 1, -77},   {1, 1, 1, 1e9},
};

static units unit;

static int in_every_system(const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (size_t i = 0; i < LENGTH(systems); i++) {
        unit = systems[i];
        print_message("length %g, time %g, mass %g, from %g\n", unit.length, unit.time, unit.mass, unit.start);
        failures += _cmocka_run_group_tests("closed forms", tests, count, NULL, NULL);
    }
    return failures;
}

static carom_world *scaled_world(carom_world_def def)
{
    def.time = unit.start;
    def.bounds_min = times(def.bounds_min, unit.length);
    def.bounds_max = times(def.bounds_max, unit.length);
    def.gravity = times(def.gravity, unit.length / (unit.time * unit.time));
    def.speed_limit *= unit.length / unit.time;
    return create(def);
}

static void place_ball(carom_world *world, double radius, double mass, carom_vec2 position, carom_vec2 velocity)
{
    add_ball(world, ball_of(radius * unit.length, mass * unit.mass, times(position, unit.length),
                            times(velocity, unit.length / unit.time)));
}

static void place_wall(carom_world *world, carom_wall_def def)
{
    def.from = times(def.from, unit.length);
    def.to = times(def.to, unit.length);
    def.center = times(def.center, unit.length);
    def.radius *= unit.length;
    def.thickness *= unit.length;
    def.velocity = times(def.velocity, unit.length / unit.time);
    def.spin /= unit.time;
    def.kick *= unit.length / unit.time;
    add_wall(world, def);
}

static double clock_at(double time)
{
    return unit.start + time * unit.time;
}

/* A late clock rounds the times that go in and come out, and nothing else. */
static double clock_rounding(void)
{
    return 0x1p-52 * fabs(unit.start) / unit.time;
}

static void expect_hit(carom_world *world, double time)
{
    carom_event hit = await(world, CAROM_EVENTS_IMPACTS, clock_at(time + 1));
    assert_within((hit.time - unit.start) / unit.time, time, 1e-11 * time + clock_rounding());
}

static void expect_velocity(const carom_world *world, carom_ball_id id, carom_vec2 velocity)
{
    assert_near(times(get_ball(world, id).velocity, unit.time / unit.length), velocity, 1e-10 * (1 + norm(velocity)));
}

static void expect_position(const carom_world *world, carom_ball_id id, carom_vec2 position)
{
    carom_ball_def ball = get_ball(world, id);
    double drift = norm(ball.velocity) * unit.time / unit.length * clock_rounding();
    assert_near(times(ball.position, 1 / unit.length), position, 1e-8 + drift);
}

static void finish(carom_world *world, uint64_t ball_hits, uint64_t wall_hits)
{
    carom_stats stats = get_stats(world);
    assert_int_equal(stats.ball_hits, ball_hits);
    assert_int_equal(stats.wall_hits, wall_hits);
    assert_int_equal(stats.ticks + stats.stalls, 0);
    carom_destroy_world(world);
}

TEST(two_balls_exchange_the_impulse_of_their_reduced_mass)
{
    static const struct {
        double radius, mass, restitution, bearing;
        carom_vec2 first, second;
    } cases[] = {
        {1, 1, 1, 0, {8, 0}, {-4, 0}},      {1, 3, 1, 0, {8, 0}, {-4, 0}},    {3.3, 2.5, 1, 0.6, {9, 4}, {-7, 1.5}},
        {1, 1, 1, -0.5, {10, 5}, {0, 5}},   {1, 1, 1, 1.5, {100, 0}, {0, 0}}, {1e3, 1e12, 1, 0.3, {3, 1}, {0, 0.1}},
        {0.5, 4, 0.5, 2, {-2, 6}, {1, -1}},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_world_def def = carom_world_defaults();
        def.restitution = cases[i].restitution;
        carom_world *world = scaled_world(def);
        carom_vec2 normal = polar(1, cases[i].bearing);
        place_ball(world, 1, 1, times(cases[i].first, -1), cases[i].first);
        place_ball(world, cases[i].radius, cases[i].mass, minus(times(normal, 1 + cases[i].radius), cases[i].second),
                   cases[i].second);
        expect_hit(world, 1);
        double approach = dot(minus(cases[i].first, cases[i].second), normal);
        double impulse = (1 + def.restitution) * approach / (1 + 1 / cases[i].mass);
        expect_velocity(world, 0, along(cases[i].first, normal, -impulse));
        expect_velocity(world, 1, along(cases[i].second, normal, impulse / cases[i].mass));
        finish(world, 1, 0);
    }
}

TEST(a_ball_in_a_box_follows_the_unfolded_line)
{
    carom_world *world = scaled_world(box_def(101));
    place_ball(world, 0.5, 1, xy(50.5, 30.5), xy(811, 1003));
    advance(world, clock_at(10));
    expect_position(world, 0, xy(40.5, 60.5));
    expect_velocity(world, 0, xy(-811, 1003));
    finish(world, 0, 81 + 100);
}

TEST(a_bullet_meets_a_wall_of_no_thickness)
{
    carom_world *world = scaled_world(carom_world_defaults());
    place_wall(world, segment(5, -1, 5, 1));
    place_ball(world, 0.01, 1, xy(0, 0), xy(1e6, 0));
    expect_hit(world, 4.99e-6);
    expect_velocity(world, 0, xy(-1e6, 0));
    finish(world, 0, 1);
}

TEST(a_thousand_bounces_lose_no_height)
{
    carom_world *world = scaled_world(pit_def(1, 9, 1, 0));
    place_ball(world, 0.1, 1, xy(0, 5.1), xy(0, 0));
    advance(world, clock_at(2000));
    expect_position(world, 0, xy(0, 5.1));
    finish(world, 0, 1000);
}

TEST(each_bounce_is_shorter_by_the_restitution)
{
    carom_world *world = scaled_world(pit_def(1, 9, 0.8, 0));
    place_ball(world, 0.5, 1, xy(0, 5.5), xy(0, 0));
    for (int bounce = 0; bounce < 8; bounce++) {
        expect_hit(world, 1 + 8 * (1 - pow(0.8, bounce)));
    }
    finish(world, 0, 8);
}

TEST(a_very_slow_ball_still_bounces)
{
    carom_world_def def = carom_world_defaults();
    def.restitution = 0.9;
    carom_world *world = scaled_world(def);
    place_wall(world, segment(-1, 0, 5000, 0));
    place_ball(world, 0.03, 1, xy(0, 0.04), xy(1, -1e-5));
    advance(world, clock_at(1500));
    expect_velocity(world, 0, xy(1, 9e-6));
    finish(world, 0, 1);
}

TEST(a_joint_in_line_gives_one_plain_impact)
{
    static const double offsets[] = {0, 1e-15, -1e-12, 1e-9, -1e-6, 0.05};
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        carom_world *world = scaled_world(carom_world_defaults());
        place_wall(world, segment(-1, 0, 0, 0));
        place_wall(world, segment(0, 0, 1, 0));
        place_ball(world, 0.1, 1, xy(offsets[i] - 0.18, 1), xy(1, -5));
        advance(world, clock_at(0.3));
        expect_velocity(world, 0, xy(1, 5));
        finish(world, 0, 1);
    }
}

TEST(a_ball_comes_straight_back_from_a_corner)
{
    carom_world *world = scaled_world(box_def(4.5));
    place_ball(world, 0.5, 1, xy(1, 1), xy(2, 2));
    advance(world, clock_at(3));
    expect_position(world, 0, xy(1, 1));
    finish(world, 0, 2);
}

TEST(the_end_of_a_thick_wall_is_round)
{
    carom_world *world = scaled_world(carom_world_defaults());
    carom_wall_def bar = segment(0, 0, 0, -9);
    bar.thickness = 1;
    place_wall(world, bar);
    place_ball(world, 0.5, 1, xy(-5.8, 0.6), xy(5, 0));
    expect_hit(world, 1);
    expect_velocity(world, 0, xy(-1.4, 4.8));
    finish(world, 0, 1);
}

TEST(a_triangular_orbit_in_a_ring_closes)
{
    carom_world *world = scaled_world(carom_world_defaults());
    place_wall(world, round_wall(CAROM_WALL_RING, xy(0, 0), 21));
    place_ball(world, 1, 1, xy(10, 0), xy(0, 60 * sqrt(3)));
    advance(world, clock_at(10));
    expect_position(world, 0, xy(10, 0));
    finish(world, 0, 30);
}

TEST(a_fast_ball_bounces_across_a_ring_within_one_tick)
{
    carom_world_def def = carom_world_defaults();
    def.restitution = 0.5;
    carom_world *world = scaled_world(def);
    place_wall(world, round_wall(CAROM_WALL_RING, xy(0, 0), 6));
    place_ball(world, 1, 1, xy(3, 0), xy(0, 10000));
    expect_hit(world, 4e-4);
    expect_velocity(world, 0, along(xy(0, 10000), xy(0.6, 0.8), -1.5 * 8000));
    finish(world, 0, 1);
}

TEST(a_ball_leaves_an_arc_through_its_gap)
{
    carom_world *world = scaled_world(carom_world_defaults());
    carom_wall_def arc = round_wall(CAROM_WALL_ARC, xy(0, 0), 5);
    arc.from_angle = 0.2;
    arc.to_angle = 2 * PI - 0.2;
    place_wall(world, arc);
    place_ball(world, 0.5, 1, xy(0, 0), xy(-1, 0));
    advance(world, clock_at(20));
    expect_position(world, 0, xy(11, 0));
    finish(world, 0, 1);
}

TEST(a_parabola_meets_a_peg)
{
    carom_world *world = scaled_world(falling_def(0.6, 0));
    carom_vec2 outward = polar(1, 2);
    place_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 0.3));
    place_ball(world, 0.5, 1, along(xy(-0.5, 0.75), outward, 0.8), xy(1, 1));
    expect_hit(world, 0.5);
    expect_velocity(world, 0, along(xy(1, -4), outward, -1.6 * dot(xy(1, -4), outward)));
    finish(world, 0, 1);
}

TEST(friction_grips_or_skids)
{
    for (int grips = 0; grips < 2; grips++) {
        carom_world *world = scaled_world(carom_world_defaults());
        carom_wall_def floor = segment(-9, 0, 9, 0);
        floor.friction = grips ? 0.9 : 0.05;
        place_wall(world, floor);
        place_ball(world, 0.5, 1, xy(0, 1.5), xy(3, -4));
        expect_hit(world, 0.25);
        double lost = grips ? 3 * 2.0 / 7 : 0.05 * 8;
        expect_velocity(world, 0, xy(3 - lost, 4));
        assert_within(get_ball(world, 0).spin.z * unit.time, -lost / (0.4 * 0.5), 1e-10);
        finish(world, 0, 1);
    }
}

TEST(the_speed_limit_caps_a_rebound_and_keeps_its_direction)
{
    carom_world_def def = carom_world_defaults();
    def.speed_limit = 10;
    carom_world *world = scaled_world(def);
    place_ball(world, 1, 1000, xy(-18, -24), xy(30, 40));
    place_ball(world, 1, 1, xy(0, 0), xy(0, 0));
    expect_hit(world, 2.8);
    expect_velocity(world, 1, xy(6, 8));
    finish(world, 1, 0);
}

TEST(balls_meet_across_a_periodic_corner)
{
    carom_world_def def = box_def(10);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = scaled_world(def);
    place_ball(world, 0.5, 1, xy(9, 8.7), xy(0.6, 0.8));
    place_ball(world, 0.5, 1, xy(0.2, 0.3), xy(0, 0));
    advance(world, clock_at(2));
    expect_position(world, 0, xy(9.6, 9.5));
    expect_position(world, 1, xy(0.8, 1.1));
    finish(world, 1, 0);
}

TEST(a_paddle_hands_on_twice_its_speed)
{
    carom_world *world = scaled_world(carom_world_defaults());
    carom_wall_def paddle = segment(4, -2, 4, 2);
    paddle.velocity = xy(-1, 0.5);
    place_wall(world, paddle);
    place_ball(world, 0.5, 1, xy(2, 0), xy(0, 0));
    expect_hit(world, 1.5);
    expect_velocity(world, 0, xy(-2, 0));
    finish(world, 0, 1);
}

TEST(a_turning_bar_bats_a_ball)
{
    carom_world *world = scaled_world(carom_world_defaults());
    carom_wall_def bar = segment(0, 0, 3 * cos(1), -3 * sin(1));
    bar.spin = 2;
    bar.has_pivot = true;
    place_wall(world, bar);
    place_ball(world, 0.5, 1, xy(2, 0.5), xy(0, 0));
    expect_hit(world, 0.5);
    expect_velocity(world, 0, xy(0, 8));
    finish(world, 0, 1);
}

TEST(a_bumper_adds_its_kick)
{
    carom_world *world = scaled_world(carom_world_defaults());
    carom_wall_def bumper = round_wall(CAROM_WALL_CIRCLE, xy(3, 0), 1);
    bumper.restitution = 0.5;
    bumper.kick = 4;
    place_wall(world, bumper);
    place_ball(world, 0.5, 1, xy(0, 0), xy(2, 0));
    expect_hit(world, 0.75);
    expect_velocity(world, 0, xy(-5, 0));
    finish(world, 0, 1);
}

TEST(collisions_count_the_digits_of_pi)
{
    for (int digits = 1; digits <= 5; digits++) {
        carom_world *world = scaled_world(carom_world_defaults());
        place_wall(world, segment(0, -5, 0, 5));
        place_ball(world, 0.5, 1, xy(1.5, 0), xy(0, 0));
        place_ball(world, 0.5, pow(100, digits - 1), xy(3.5, 0), xy(-1, 0));
        double energy = measure(world).energy;
        advance(world, clock_at(400));
        assert_within(measure(world).energy / energy, 1, 1e-11);
        uint64_t hits = (uint64_t)(PI * pow(10, digits - 1));
        finish(world, (hits + 1) / 2, hits / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_balls_exchange_the_impulse_of_their_reduced_mass),
        cmocka_unit_test(a_ball_in_a_box_follows_the_unfolded_line),
        cmocka_unit_test(a_bullet_meets_a_wall_of_no_thickness),
        cmocka_unit_test(a_thousand_bounces_lose_no_height),
        cmocka_unit_test(each_bounce_is_shorter_by_the_restitution),
        cmocka_unit_test(a_very_slow_ball_still_bounces),
        cmocka_unit_test(a_joint_in_line_gives_one_plain_impact),
        cmocka_unit_test(a_ball_comes_straight_back_from_a_corner),
        cmocka_unit_test(the_end_of_a_thick_wall_is_round),
        cmocka_unit_test(a_triangular_orbit_in_a_ring_closes),
        cmocka_unit_test(a_fast_ball_bounces_across_a_ring_within_one_tick),
        cmocka_unit_test(a_ball_leaves_an_arc_through_its_gap),
        cmocka_unit_test(a_parabola_meets_a_peg),
        cmocka_unit_test(friction_grips_or_skids),
        cmocka_unit_test(the_speed_limit_caps_a_rebound_and_keeps_its_direction),
        cmocka_unit_test(balls_meet_across_a_periodic_corner),
        cmocka_unit_test(a_paddle_hands_on_twice_its_speed),
        cmocka_unit_test(a_turning_bar_bats_a_ball),
        cmocka_unit_test(a_bumper_adds_its_kick),
        cmocka_unit_test(collisions_count_the_digits_of_pi),
    };
    return in_every_system(tests, LENGTH(tests));
}
