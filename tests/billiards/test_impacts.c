/* The cue, balls and cushions, against closed forms and the plain model. */
#include "model.h"

TEST(the_cue_gives_the_speed_spin_and_squirt_of_its_formulas)
{
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        carom_table_def table = pool_def();
        table.cue_mass = draw(&seed, 0.3, 0.8);
        table.tip_restitution = draw(&seed, 0, 1);
        table.cue_end_mass = i % 2 == 0 ? 0 : draw(&seed, 0.002, 0.02);
        table.max_tip_offset = 0.95;
        carom_vec2 tip = draw_vector(&seed, 0, 0.95);
        carom_strike cue = stroke(0.02 * i, draw(&seed, -10, 10), tip.x, tip.y);
        cue.elevation = draw(&seed, 0, PI / 2);
        carom_ball_def ball = with_any_spin(pool_ball(xy(0, 0), xy(1, 1)), &seed, 1);
        ball.mass *= draw(&seed, 0.5, 2);
        ball.radius *= draw(&seed, 0.5, 2);
        carom_world *world = open_cloth(table);
        strike(world, add_ball(world, ball), cue);
        assert_between(motion_error(get_ball(world, 0), model_strike(&table, ball, cue)), 0, 1e-13);
        carom_destroy_world(world);
    }
}

TEST(a_tip_two_fifths_up_rolls_the_ball_and_right_side_squirts_it_left)
{
    carom_world *world = open_cloth(pool_def());
    add_ball(world, pool_ball(xy(0, 0), xy(0, 0)));
    strike(world, 0, stroke(1, 0, 0, 0.4));
    carom_ball_def ball = get_ball(world, 0);
    assert_near(ball.velocity, xy(1.73 / (1.4 + MASS / 0.567), 0), 1e-15);
    assert_within(ball.spin.y * RADIUS, ball.velocity.x, 1e-15);
    strike(world, 0, stroke(1, 0, 0.5, 0));
    ball = get_ball(world, 0);
    assert_true(ball.velocity.y > 0 && ball.spin.z > 0);
    carom_destroy_world(world);
}

TEST(a_puck_takes_side_but_no_top)
{
    carom_table_def table = pool_def();
    carom_world *world = open_cloth(table);
    carom_ball_def puck = pool_ball(xy(0, 0), xy(0, 0));
    puck.puck = true;
    strike(world, add_ball(world, puck), stroke(2, 1, 0.3, 0.4));
    assert_between(motion_error(get_ball(world, 0), model_strike(&table, puck, stroke(2, 1, 0.3, 0))), 0, 1e-14);
    carom_destroy_world(world);
}

/* The balls just after the first one, at the origin, has hit the second. */
static void collide(const carom_table_def *table, carom_ball_def *first, carom_ball_def *second)
{
    carom_world *world = open_cloth(*table);
    add_ball(world, *first);
    add_ball(world, *second);
    assert_between(await(world, CAROM_EVENT_BALL, 1).time, 0, 1e-14);
    *first = get_ball(world, 0);
    *second = get_ball(world, 1);
    carom_destroy_world(world);
}

TEST(a_stun_cut_throws_the_object_ball_and_spins_both)
{
    carom_table_def table = pool_def();
    for (int degrees = 5; degrees < 90; degrees += 5) {
        carom_vec2 velocity = polar(1, degrees * DEGREE);
        carom_ball_def cue_ball = pool_ball(xy(0, 0), velocity);
        carom_ball_def object = pool_ball(xy(2 * RADIUS, 0), xy(0, 0));
        collide(&table, &cue_ball, &object);
        double friction = 0.016 + 0.219 * exp(-0.691 * velocity.y);
        double thrown = fmin(friction * 0.975 * velocity.x, velocity.y / 7);
        assert_near(object.velocity, xy(0.975 * velocity.x, thrown), 1e-13);
        assert_within(object.spin.z * RADIUS, -2.5 * thrown, 1e-13);
        assert_within(cue_ball.spin.z * RADIUS, -2.5 * thrown, 1e-13);
    }
}

static carom_ball_def any_ball(uint64_t *seed, bool is_usual)
{
    carom_ball_def ball = pool_ball(xy(0, 0), xy(0, 0));
    if (!is_usual) {
        ball.radius *= draw(seed, 0.8, 1.25);
        ball.mass *= draw_scale(seed, 0.3, 3);
        ball.puck = pick(seed, 4) == 0;
        ball.inertia = ball.puck ? 0.5 : 0.4;
    }
    return ball;
}

TEST(balls_of_any_size_mass_and_spin_collide_as_the_model_says)
{
    uint64_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        carom_table_def table = carom_table_defaults((carom_table_preset)(i % 5));
        table.jumps = false;
        double spin = draw_scale(&seed, 0.01, 5);
        carom_ball_def first = with_any_spin(any_ball(&seed, i % 2 == 0), &seed, spin);
        carom_ball_def second = with_any_spin(any_ball(&seed, i % 2 == 0), &seed, spin);
        carom_vec2 normal = draw_vector(&seed, 1, 1);
        second.position = times(normal, first.radius + second.radius);
        second.velocity = draw_vector(&seed, 0, spin);
        first.velocity = along(along(second.velocity, normal, draw_scale(&seed, 0.05, 8)), left_of(normal), spin);
        carom_ball_def expected[] = {first, second};
        model_collide(&table, &expected[0], &expected[1]);
        collide(&table, &first, &second);
        assert_between(motion_error(first, expected[0]), 0, 1e-12);
        assert_between(motion_error(second, expected[1]), 0, 1e-12);
    }
}

/* A wall of some shape that touches a ball at the origin, in the direction of `normal`. */
static carom_wall_def touching_wall(size_t kind, carom_vec2 normal, double radius)
{
    carom_vec2 point = times(normal, radius);
    carom_vec2 side = along(point, left_of(normal), 1);
    carom_wall_def arc = round_wall(CAROM_WALL_ARC, along(point, normal, 0.3), 0.3);
    arc.from_angle = bearing(normal) + 2;
    arc.to_angle = bearing(normal) + 4;
    const carom_wall_def walls[] = {segment(side.x, side.y, 2 * point.x - side.x, 2 * point.y - side.y),
                                    segment(point.x, point.y, 9 * point.x, 9 * point.y),
                                    round_wall(CAROM_WALL_CIRCLE, along(point, normal, 0.01), 0.01),
                                    round_wall(CAROM_WALL_RING, along(point, normal, -0.5), 0.5), arc};
    return walls[kind % LENGTH(walls)];
}

/* The error of one random bounce, as a share of the speed of approach. */
static double error_of_bounce(uint64_t seed, carom_cushion_model model, int steps)
{
    size_t kind = (size_t)seed;
    seed = stirred(seed);
    carom_table_def table = carom_table_defaults((carom_table_preset)(CAROM_TABLE_POOL_9FT + pick(&seed, 3)));
    table.cushion_model = model;
    table.jumps = false;
    carom_ball_def ball = any_ball(&seed, pick(&seed, 2) == 0);
    carom_vec2 normal = draw_vector(&seed, 1, 1);
    ball.velocity = turned(times(normal, 2), pick(&seed, 6) == 0 ? 0 : draw(&seed, -75, 75) * DEGREE);
    ball = with_any_spin(ball, &seed, pick(&seed, 4) == 0 ? 0 : draw(&seed, 0, 3));
    ball = pick(&seed, 2) == 0 && !ball.puck ? with_roll(ball, 1) : ball;
    table.cushion_height = fmin(table.cushion_height, 1.45 * ball.radius);
    carom_world *world = open_cloth(table);
    add_wall(world, touching_wall(kind, normal, ball.radius));
    add_ball(world, ball);
    assert_between(await(world, CAROM_EVENT_WALL, 1).time, 0, 1e-14);
    double error = motion_error(get_ball(world, 0), model_bounce(&table, ball, normal, steps));
    carom_destroy_world(world);
    return error / dot(ball.velocity, normal);
}

TEST(han_cushions_of_any_shape_agree_with_the_model)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        assert_between(error_of_bounce(seed, CAROM_CUSHION_HAN, 0), 0, 1e-12);
    }
}

static double worst_bounce, bounce_sum, bounce_count;

static void check_mathavan(uint64_t seed)
{
    double error = error_of_bounce(seed, CAROM_CUSHION_MATHAVAN, 100000);
    assert_between(error, 0, 0.003);
    worst_bounce = fmax(worst_bounce, error);
    bounce_sum += error;
    bounce_count++;
}

TEST(mathavan_cushions_of_any_shape_agree_with_100000_steps)
{
    for_each_seed(30, check_mathavan);
    print_message("error: %.2g on average, %.2g at worst\n", bounce_sum / bounce_count, worst_bounce);
}

static double rebound_of(carom_world *world, carom_ball_def ball)
{
    add_ball(world, ball);
    await(world, CAROM_EVENT_WALL, 1);
    double ratio = -get_ball(world, 0).velocity.x / ball.velocity.x;
    carom_destroy_world(world);
    return ratio;
}

TEST(a_wall_or_a_ball_may_set_its_own_material)
{
    carom_table_def table = pool_def();
    table.cushion_height = RADIUS;
    carom_world *world = open_cloth(table);
    carom_wall_def wall = segment(RADIUS, -1, RADIUS, 1);
    wall.restitution = 0.5;
    wall.friction = 0;
    add_wall(world, wall);
    assert_within(rebound_of(world, with_roll(pool_ball(xy(0, 0), xy(1, 0)), 1)), 0.5, 1e-12);

    carom_ball_def cue_ball = pool_ball(xy(0, 0), xy(1, 1));
    carom_ball_def object = pool_ball(xy(2 * RADIUS, 0), xy(0, 0));
    object.restitution = 0.6;
    object.friction = 0.1;
    collide(&table, &cue_ball, &object);
    assert_near(object.velocity, xy(0.8, 0.08), 1e-14);
}

TEST(a_nose_counts_as_between_half_and_85_hundredths_of_the_ball)
{
    const double heights[][2] = {{0, 1.28}, {0.3, 1}, {5, 1.7}}; /* in radii: as given, and as counted */
    for (size_t i = 0; i < LENGTH(heights); i++) {
        carom_table_def table = pool_def();
        carom_ball_def ball = with_roll(pool_ball(xy(1 - RADIUS, 0.5), xy(1, 0)), 1);
        table.cushion_height = heights[i][0] * RADIUS;
        double ratio = rebound_of(boxed_cloth(table, xy(1, 1)), ball);
        table.cushion_height = heights[i][1] * RADIUS;
        assert_within(ratio, -model_bounce(&table, ball, xy(1, 0), 20000).velocity.x, 1e-3);
    }
}

typedef struct tally {
    double played, worst, sum;
} tally;

static tally whole_shots;
static carom_cushion_model model_in_use;

/* A strike at one of two other balls, played to rest by the engine and by the model. */
static void play_both(uint64_t seed)
{
    seed = stirred(seed);
    carom_table_def table = pool_def();
    table.cushion_model = model_in_use;
    carom_vec2 corner = xy(1.27, 2.54);
    carom_world *world = boxed_cloth(table, corner);
    carom_ball_def balls[3];
    size_t count = model_in_use == CAROM_CUSHION_HAN ? 3 : 1;
    bool is_usual = count == 1 || pick(&seed, 2) == 0;
    for (size_t i = 0; i < LENGTH(balls); i++) {
        balls[i] = any_ball(&seed, is_usual || i == 0);
        balls[i].position = along(xy(0.635, 0.6 + 0.6 * (double)i), draw_vector(&seed, 0, 0.25), 1);
        if (i < count) {
            add_ball(world, balls[i]);
        }
    }
    carom_vec2 tip = draw_vector(&seed, 0, 0.5);
    carom_vec2 target = along(balls[1].position, draw_vector(&seed, 0, count == 1 ? 2 : 2 * RADIUS), 1);
    carom_strike cue = stroke(draw(&seed, 0.5, 2), bearing(minus(target, balls[0].position)), tip.x, tip.y);
    cue.elevation = draw(&seed, 0, 0.1);
    strike(world, 0, cue);
    settle(world, 60);
    balls[0] = model_strike(&table, balls[0], cue);
    if (model_play(&table, balls, count, corner, 20000)) {
        double error = 0;
        for (size_t i = 0; i < count; i++) {
            error = fmax(error, norm(minus(get_ball(world, (carom_ball_id)i).position, balls[i].position)));
        }
        whole_shots.played++;
        whole_shots.sum += error;
        whole_shots.worst = fmax(whole_shots.worst, error);
    }
    carom_destroy_world(world);
}

static void play_many(carom_cushion_model model, uint64_t count, double tolerance)
{
    model_in_use = model;
    whole_shots = (tally){0};
    for_each_seed(count, play_both);
    print_message("error of %.0f shots: %.2g m on average, %.2g m at worst\n", whole_shots.played,
                  whole_shots.sum / whole_shots.played, whole_shots.worst);
    assert_true(whole_shots.played >= 0.8 * (double)count);
    assert_between(whole_shots.worst, 0, tolerance);
}

TEST(whole_shots_with_han_cushions_end_where_the_model_ends_them)
{
    play_many(CAROM_CUSHION_HAN, 200, 1e-8);
}

TEST(whole_shots_with_mathavan_cushions_end_within_millimetres_of_it)
{
    play_many(CAROM_CUSHION_MATHAVAN, 30, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cue_gives_the_speed_spin_and_squirt_of_its_formulas),
        cmocka_unit_test(a_tip_two_fifths_up_rolls_the_ball_and_right_side_squirts_it_left),
        cmocka_unit_test(a_puck_takes_side_but_no_top),
        cmocka_unit_test(a_stun_cut_throws_the_object_ball_and_spins_both),
        cmocka_unit_test(balls_of_any_size_mass_and_spin_collide_as_the_model_says),
        cmocka_unit_test(han_cushions_of_any_shape_agree_with_the_model),
        cmocka_unit_test_teardown(mathavan_cushions_of_any_shape_agree_with_100000_steps, report_seed),
        cmocka_unit_test(a_wall_or_a_ball_may_set_its_own_material),
        cmocka_unit_test(a_nose_counts_as_between_half_and_85_hundredths_of_the_ball),
        cmocka_unit_test_teardown(whole_shots_with_han_cushions_end_where_the_model_ends_them, report_seed),
        cmocka_unit_test_teardown(whole_shots_with_mathavan_cushions_end_within_millimetres_of_it, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
