/* Balls off the cloth, against closed forms, published figures and a reference that takes small steps. */
#include "model.h"

#define G 9.81
#define NOSE 0.036576

static carom_table_def jumping(void)
{
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    table.jumps = true;
    table.cushion_height = NOSE;
    table.ball_restitution = 0.95;
    table.cushion_restitution = 0.85;
    table.cushion_friction = table.slide_friction = 0.2;
    return table;
}

static carom_table_def with_ball_friction(double friction)
{
    carom_table_def table = jumping();
    table.ball_friction[0] = friction;
    table.ball_friction[1] = 0;
    return table;
}

static carom_ball_def flying(carom_vec2 position, carom_vec2 velocity, double height, double vertical_speed)
{
    carom_ball_def ball = pool_ball(position, velocity);
    ball.height = height;
    ball.vertical_speed = vertical_speed;
    return ball;
}

static void assert_motion(const carom_world *world, carom_ball_id id, double forwards, double up, double spin)
{
    carom_ball_def ball = get_ball(world, id);
    assert_within(ball.velocity.x, forwards, 2e-6);
    assert_within(ball.vertical_speed, up, 2e-6);
    assert_within(ball.spin.y, spin, 2e-6);
}

TEST(a_dropped_ball_bounces_ever_lower_and_comes_to_rest)
{
    carom_world *world = open_cloth(jumping());
    carom_ball_def ball = flying(xy(0, 0), xy(0, 0), 0.1, 0);
    ball.spin.z = 1;
    add_ball(world, ball);
    assert_within(measure(world).energy - measure(world).spin_energy, MASS * G * 0.1, 1e-15);
    double fall = sqrt(0.2 / G);
    for (int bounce = 0; bounce < 7; bounce++) {
        carom_event landing = await(world, CAROM_EVENT_LAND, 1);
        assert_within(landing.time, fall * (4 - 3 * pow(0.6, bounce)), 1e-14);
        assert_within(landing.speed, G * fall * pow(0.6, bounce), 1e-13);
        assert_exactly(get_ball(world, 0).spin.z, 1);
    }
    settle(world, 4 * fall + 1 / SPIN_DECAY);
    assert_exactly(get_ball(world, 0).height, 0);
    carom_destroy_world(world);
}

/* Alciatore's technical proof B.10, in miles an hour, turns a second and degrees, to one unit of its last digit. */
TEST(a_draw_shot_with_a_raised_cue_bounces_as_published)
{
    static const double bounces[][3] = {{10.855, 32.897, 3.091}, {10.658, 31.731, 1.889}, {10.542, 31.031, 1.145}};
    carom_world *world = open_cloth(jumping());
    carom_vec2 start = polar(5.004166, -5 * DEGREE);
    carom_ball_def ball = flying(xy(0, 0), xy(start.x, 0), 0, start.y);
    ball.spin.y = -218.9125;
    add_ball(world, ball);
    for (size_t i = 0; i < LENGTH(bounces); i++) {
        await(world, CAROM_EVENT_LAND, 1);
        ball = get_ball(world, 0);
        assert_within(hypot(ball.velocity.x, ball.vertical_speed) / 0.44704, bounces[i][0], 0.001);
        assert_within(-ball.spin.y / (2 * PI), bounces[i][1], 0.0015);
        assert_within(atan2(ball.vertical_speed, ball.velocity.x) / DEGREE, bounces[i][2], 0.001);
    }
    carom_destroy_world(world);
}

TEST(a_jump_clears_the_balls_under_its_arc_and_no_others)
{
    static const double distances[] = {0.0938, 0.0940, 0.6050, 0.6052};
    for (size_t i = 0; i < LENGTH(distances); i++) {
        carom_world *world = open_cloth(jumping());
        add_ball(world, flying(xy(0, 0), xy(sqrt(8), 0), 0, -sqrt(8)));
        add_ball(world, pool_ball(xy(distances[i], 0), xy(0, 0)));
        await(world, CAROM_EVENT_LAND, 1);
        assert_motion(world, 0, 2.020305, 1.697056, 70.701840);
        advance(world, 0.34);
        assert_int_equal(get_stats(world).ball_hits > 0, i == 0 || i == 3);
        carom_destroy_world(world);
    }
}

/* Alciatore's technical proof B.5 has a hop of 0.196 in. */
TEST(follow_makes_the_cue_ball_hop)
{
    carom_table_def table = with_ball_friction(0.06);
    table.ball_restitution = 0.94;
    carom_world *world = open_cloth(table);
    add_ball(world, with_roll(pool_ball(xy(0, 0), xy(5.36448, 0)), 1));
    add_ball(world, pool_ball(xy(2 * RADIUS, 0), xy(0, 0)));
    assert_exactly(await(world, CAROM_EVENT_LAND, 1).time, 0);
    assert_motion(world, 0, 0.160934, 0.312213, 160.418133);
    assert_motion(world, 1, 5.103638, 0.187328, -18.574336);
    advance(world, 0.312213 / G);
    assert_within(get_ball(world, 0).height, 0.196 * 0.0254, 0.0005 * 0.0254);
    carom_destroy_world(world);
}

TEST(a_hit_from_above_drives_a_ball_into_the_slate)
{
    carom_world *world = open_cloth(with_ball_friction(0));
    add_ball(world, flying(xy(-sqrt(3) * RADIUS, 0), xy(2, 0), RADIUS, 0));
    add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
    assert_int_equal(get_stats(world).separations, 0);
    await(world, CAROM_EVENT_LAND, 1);
    assert_motion(world, 0, 0.5375, 0.844375, 0);
    assert_motion(world, 1, 1.1923, 0.506625, 23.639539);
    carom_destroy_world(world);
}

TEST(unequal_balls_on_the_cloth_meet_as_spheres)
{
    carom_world *world = open_cloth(with_ball_friction(0));
    carom_ball_def large = with_roll(pool_ball(xy(-0.1, 0), xy(1, 0)), 1);
    large.radius = 2 * RADIUS;
    add_ball(world, with_roll(large, 1));
    add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
    carom_event hit = await(world, CAROM_EVENT_BALL, 1);
    assert_within(get_ball(world, 0).position.x, -sqrt(8) * RADIUS, 1e-14);
    assert_within(get_ball(world, 0).vertical_speed, 0.975 * hit.speed / 3, 1e-14);
    carom_destroy_world(world);
}

TEST(the_nose_throws_a_high_ball_up_and_a_rolling_one_down)
{
    carom_table_def table = jumping();
    table.cushion_model = CAROM_CUSHION_HAN;
    carom_world *world = open_cloth(table);
    add_wall(world, segment(0, -1, 0, 1));
    add_ball(world, flying(xy(-sqrt(0.75) * RADIUS, 0), xy(3, 0), NOSE - RADIUS / 2, 0));
    add_ball(world, with_roll(pool_ball(xy(-RADIUS, 0.5), xy(3, 0)), 1));
    advance(world, 1e-12);
    assert_motion(world, 0, -1.376786, 2.032067, 37.495313);
    assert_motion(world, 1, -2.263212, 0.281318, -1.368021);
    carom_destroy_world(world);
}

static carom_vec3 across(carom_vec3 a, carom_vec3 b)
{
    return (carom_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static carom_vec3 angular_momentum(carom_ball_def ball)
{
    carom_vec3 orbit = across((carom_vec3){ball.position.x, ball.position.y, ball.height + ball.radius},
                              (carom_vec3){ball.velocity.x, ball.velocity.y, ball.vertical_speed});
    double inertia = ball.inertia * ball.radius * ball.radius;
    return (carom_vec3){ball.mass * (orbit.x + inertia * ball.spin.x), ball.mass * (orbit.y + inertia * ball.spin.y),
                        ball.mass * (orbit.z + inertia * ball.spin.z)};
}

/* The velocity of the point of a ball that is so far from its centre. */
static carom_vec3 surface_velocity(carom_ball_def ball, carom_vec3 direction, double distance)
{
    carom_vec3 turning = across(ball.spin, direction);
    return (carom_vec3){ball.velocity.x + distance * turning.x, ball.velocity.y + distance * turning.y,
                        ball.vertical_speed + distance * turning.z};
}

/* Each ball keeps its angular momentum about the point of contact, and with enough friction they end with no slip. */
static void check_hit_in_the_air(uint64_t number)
{
    uint64_t seed = stirred(number);
    carom_world *world = open_cloth(with_ball_friction(100));
    carom_vec2 tilt = polar(1, draw(&seed, -PI / 2, PI / 2));
    carom_vec2 level = draw_vector(&seed, tilt.x, tilt.x);
    carom_vec3 normal = {level.x, level.y, tilt.y};
    carom_ball_def balls[2];
    for (int i = 0; i < 2; i++) {
        double side = 2 * i - 1;
        double radius = draw(&seed, 0.02, 0.06);
        balls[i] = with_any_spin(flying(times(level, side * radius), along(draw_vector(&seed, 0, 0.9), level, -side),
                                        1 + (side * tilt.y - 1) * radius, -side * tilt.y),
                                 &seed, 2);
        balls[i].radius = radius;
        balls[i].mass = draw(&seed, 0.1, 1);
        add_ball(world, balls[i]);
    }
    await(world, CAROM_EVENT_BALL, 1e-9);
    carom_vec3 surfaces[2];
    for (int i = 0; i < 2; i++) {
        carom_ball_def after = get_ball(world, i);
        after.height -= 1;
        balls[i].height -= 1;
        carom_vec3 kept = angular_momentum(after);
        carom_vec3 had = angular_momentum(balls[i]);
        assert_between(hypot(hypot(kept.x - had.x, kept.y - had.y), kept.z - had.z), 0, 1e-10);
        surfaces[i] = surface_velocity(after, normal, (1 - 2 * i) * after.radius);
    }
    carom_vec3 slip = across(normal, (carom_vec3){surfaces[0].x - surfaces[1].x, surfaces[0].y - surfaces[1].y,
                                                  surfaces[0].z - surfaces[1].z});
    assert_between(hypot(hypot(slip.x, slip.y), slip.z), 0, 1e-10);
    carom_destroy_world(world);
}

TEST(hits_in_the_air_keep_angular_momentum_and_end_the_slip)
{
    for_each_seed(200, check_hit_in_the_air);
}

/* The first hit of a throw at a ball or a wall, beside a scan of its gap. */
static void check_throw(uint64_t number)
{
    uint64_t seed = stirred(number);
    carom_world *world = open_cloth(jumping());
    carom_wall_def walls[] = {segment(0, -0.05, 0.02, 0.05), round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 0.03),
                              round_wall(CAROM_WALL_RING, xy(0.05, 0), 0.08),
                              round_wall(CAROM_WALL_ARC, xy(0, 0), 0.05)};
    walls[3].from_angle = 1;
    walls[3].to_angle = 4;
    carom_ball_def ball = flying(xy(-0.2, 0), polar(draw(&seed, 0.8, 3), draw(&seed, -0.4, 0.4)),
                                 draw(&seed, 0.02, 0.09), draw(&seed, 0, 0.8));
    add_ball(world, ball);
    const carom_wall_def *wall = number % 5 < 4 ? &walls[number % 5] : NULL;
    if (wall != NULL) {
        add_wall(world, *wall);
    } else {
        add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
    }
    double time = 0;
    for (double gap = 1, height = 1; gap > 0 && height > 0;) {
        time += 1e-5;
        carom_vec2 place = along(ball.position, ball.velocity, time);
        height = ball.height + (ball.vertical_speed - G / 2 * time) * time;
        gap = wall != NULL ? hypot(fmax(distance_to_wall(wall, place), 0), fmax(height + RADIUS - NOSE, 0)) - RADIUS
                           : hypot(norm(place), height) - 2 * RADIUS;
    }
    assert_within(await(world, CAROM_EVENTS_IMPACTS | CAROM_EVENT_LAND, 1).time, time - 0.5e-5, 0.5e-5);
    carom_destroy_world(world);
}

TEST(a_throw_meets_balls_and_the_tops_of_walls_when_a_scan_says)
{
    for_each_seed(200, check_throw);
}

/* Plays one ball to rest on a 9 ft table, and returns the types of its events. */
static uint32_t fate_of(carom_ball_def ball)
{
    carom_world *world = railed_table(carom_table_defaults(CAROM_TABLE_POOL_9FT));
    add_ball(world, ball);
    settle(world, 60);
    uint32_t types = 0;
    for (carom_event event; carom_next_event(world, &event);) {
        types |= (uint32_t)event.type;
    }
    bool is_gone = (types & (CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE)) != 0;
    assert_int_equal(carom_ball_count(world), !is_gone);
    assert_ok(is_gone ? carom_get_pocketed_ball(world, 0, &ball) : carom_get_ball(world, 0, &ball));
    assert_ok(carom_check_on_table(world, &ball.position, !is_gone));
    carom_destroy_world(world);
    return types;
}

TEST(a_ball_leaves_the_table_or_stays_on_a_rail_or_rolls_back_from_one)
{
    assert_int_equal(fate_of(flying(xy(0.6, 2.3), xy(0, 4), 0.15, 0)), CAROM_EVENT_OFF_TABLE);
    assert_int_equal(fate_of(flying(xy(0.6, 2.6), xy(0, 0), 0.1, 0)), CAROM_EVENT_LAND | CAROM_EVENT_OFF_TABLE);
    assert_int_equal(fate_of(flying(xy(-0.06, 0.3), xy(0, 0.3), NOSE, 0)), CAROM_EVENT_OFF_TABLE);
    assert_int_equal(fate_of(flying(xy(0.6, 2.6), xy(0, -0.3), NOSE, 0)) & CAROM_EVENT_OFF_TABLE, 0);
}

TEST(a_ball_drops_into_a_pocket_or_flies_over_it)
{
    assert_int_equal(fate_of(flying(xy(0.1, 1.27), xy(-3, 0), 0.02, 0)), CAROM_EVENT_POCKET);
    assert_int_equal(fate_of(flying(xy(0.1, 1.27), xy(-1, 0), 0.15, 0)), CAROM_EVENT_POCKET);
    assert_int_equal(fate_of(flying(xy(0.1, 1.27), xy(-3, 0), 0.15, 0)), CAROM_EVENT_OFF_TABLE);
}

TEST(a_hole_in_the_cloth_takes_only_a_ball_that_comes_down_in_it)
{
    for (int i = 0; i < 4; i++) {
        carom_world *world = open_cloth(jumping());
        carom_wall_def hole = round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 0.05);
        carom_zone zone = carom_zone_defaults();
        hole.pocket = true;
        hole.zone = i % 2 == 0 ? &zone : NULL;
        add_wall(world, hole);
        add_ball(world, flying(xy(-0.1, 0), xy(i < 2 ? 2 : 4, 0), 0.01, 0));
        advance(world, 1);
        assert_int_equal(carom_ball_count(world), i >= 2);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_crosses_the_bounds_in_the_air_is_off_the_table)
{
    carom_world *world = boxed_cloth(jumping(), xy(1, 1));
    add_ball(world, flying(xy(0.5, 0.5), xy(2, 0), 0.1, 2));
    carom_predict_def ahead = carom_predict_defaults();
    carom_path_point points[4];
    carom_path_end end;
    size_t count = 0;
    ahead.ball = 0;
    assert_ok(carom_predict(world, &ahead, points, LENGTH(points), &count, &end));
    assert_int_equal(end, CAROM_PATH_OFF_TABLE);
    assert_within(points[count - 1].height, 0.6 - G / 32, 1e-14);
    assert_within(await(world, CAROM_EVENT_OFF_TABLE, 1).time, 0.25, 1e-14);
    carom_destroy_world(world);
}

TEST(a_ball_that_is_laid_on_a_rack_sinks_in_or_is_off_the_table)
{
    for (int i = 0; i < 6; i++) {
        carom_world *world = railed_table(carom_table_defaults(CAROM_TABLE_POOL_9FT));
        add_rack(world, CAROM_GAME_EIGHT_BALL, 0, i % 2 * 0.004);
        carom_vec2 apex = layout_of(CAROM_TABLE_POOL_9FT).foot_spot;
        add_ball(world, flying(along(apex, xy(0.001, RADIUS), i + 0.5), xy(0, 0), 2.1 * RADIUS, 0));
        for (int step = 1; step < 200; step++) {
            advance(world, 0.005 * step);
            assert_between(carom_max_overlap(world), 0, get_stats(world).ticks > 0 ? 0.01 : 1e-9);
        }
        settle(world, 30);
        assert_int_equal(carom_ball_count(world) + count_events(world, CAROM_EVENT_OFF_TABLE), 17);
        assert_exactly(measure(world).energy, 0);
        carom_destroy_world(world);
    }
}

TEST(only_a_table_with_jumps_takes_a_height)
{
    carom_world *world = open_cloth(pool_def());
    carom_ball_def ball = flying(xy(0, 0), xy(0, 0), 0.1, 0);
    assert_refused(world, carom_add_ball(world, &ball, NULL), CAROM_INVALID, "height must be 0");
    carom_table_def table = jumping();
    assert_ok(carom_set_table(world, &table));
    add_ball(world, ball);
    ball.height = -1;
    assert_refused(world, carom_set_ball(world, 0, &ball, CAROM_BALL_HEIGHT), CAROM_INVALID, "height");
    assert_ok(carom_set_table(world, NULL));
    assert_exactly(get_ball(world, 0).height, 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_ball_bounces_ever_lower_and_comes_to_rest),
        cmocka_unit_test(a_draw_shot_with_a_raised_cue_bounces_as_published),
        cmocka_unit_test(a_jump_clears_the_balls_under_its_arc_and_no_others),
        cmocka_unit_test(follow_makes_the_cue_ball_hop),
        cmocka_unit_test(a_hit_from_above_drives_a_ball_into_the_slate),
        cmocka_unit_test(unequal_balls_on_the_cloth_meet_as_spheres),
        cmocka_unit_test(the_nose_throws_a_high_ball_up_and_a_rolling_one_down),
        cmocka_unit_test_teardown(hits_in_the_air_keep_angular_momentum_and_end_the_slip, report_seed),
        cmocka_unit_test_teardown(a_throw_meets_balls_and_the_tops_of_walls_when_a_scan_says, report_seed),
        cmocka_unit_test(a_ball_leaves_the_table_or_stays_on_a_rail_or_rolls_back_from_one),
        cmocka_unit_test(a_ball_drops_into_a_pocket_or_flies_over_it),
        cmocka_unit_test(a_hole_in_the_cloth_takes_only_a_ball_that_comes_down_in_it),
        cmocka_unit_test(a_ball_that_crosses_the_bounds_in_the_air_is_off_the_table),
        cmocka_unit_test(a_ball_that_is_laid_on_a_rack_sinks_in_or_is_off_the_table),
        cmocka_unit_test(only_a_table_with_jumps_takes_a_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
