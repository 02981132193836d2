/* Balls that touch each other or a cushion, and shots that are dead straight. */
#include "model.h"

static const carom_vec2 CORNER = {1.27, 2.54};

TEST(a_frozen_line_passes_the_blow_along_pair_by_pair)
{
    carom_table_def table = pool_def();
    carom_world *world = open_cloth(table);
    add_ball(world, pool_ball(xy(0, 0), xy(2, 0)));
    for (int i = 1; i <= 4; i++) {
        add_ball(world, pool_ball(xy(2 * RADIUS * i, 0), xy(0, 0)));
    }
    await(world, CAROM_EVENT_BALL, 1);
    assert_near(get_ball(world, 4).velocity, xy(2 * pow(0.975, 4), 0), 1e-14);
    assert_near(measure(world).momentum, xy(2 * MASS, 0), 1e-14);
    settle(world, 60);
    assert_between(carom_max_overlap(world), 0, 1e-4);
    carom_destroy_world(world);
}

/* With its own mirror image, if it is on the middle line. */
static double distance_to_mirror_image(const carom_world *world, carom_ball_id id)
{
    carom_vec2 image = get_ball(world, id).position;
    image.x = -image.x;
    double nearest = INFINITY;
    for (carom_ball_id other = 0; other < carom_next_ball_id(world); other++) {
        nearest = fmin(nearest, norm(minus(get_ball(world, other).position, image)));
    }
    return nearest;
}

TEST(a_straight_break_of_a_frozen_rack_is_symmetric)
{
    for (int shot = 0; shot < 12; shot++) {
        carom_world *world = open_cloth(pool_def());
        add_ball(world, with_roll(pool_ball(xy(0, -1), xy(0, 3 + shot)), shot % 3 - 1));
        for (int row = 0; row < 5; row++) {
            for (int i = 0; i <= row; i++) {
                add_ball(world, pool_ball(xy((2 * i - row) * RADIUS, row * sqrt(3) * RADIUS), xy(0, 0)));
            }
        }
        await(world, CAROM_EVENT_BALL, 1);
        advance(world, carom_time(world) + 0.5);
        assert_between(norm(get_ball(world, 15).velocity), 0.5, 10);
        for (carom_ball_id id = 0; id < 16; id++) {
            assert_between(distance_to_mirror_image(world, id), 0, get_stats(world).ticks == 0 ? 1e-9 : 1e-4);
        }
        carom_destroy_world(world);
    }
}

TEST(a_shot_into_a_corner_comes_back_along_its_line)
{
    for (int shot = 0; shot < 6; shot++) {
        carom_table_def table = pool_def();
        table.cushion_model = (carom_cushion_model)(shot % 2);
        carom_world *world = boxed_cloth(table, xy(9, 9));
        add_ball(world, with_roll(pool_ball(xy(0.2, 0.2), xy(-1, -1)), shot % 3 - 1));
        settle(world, 60);
        assert_int_equal(get_stats(world).wall_hits, 2);
        assert_within(get_ball(world, 0).position.x, get_ball(world, 0).position.y, 1e-9);
        carom_destroy_world(world);
    }
}

/* Where a ball that starts along a cushion, frozen to it, ends up, less where it would on an open cloth. */
static double drift_along_cushion(double angle, double inwards, double roll)
{
    carom_table_def table = pool_def();
    carom_world *world = open_cloth(table);
    carom_vec2 way = polar(1, angle);
    add_wall(world, segment(-way.x, -way.y, 20 * way.x, 20 * way.y));
    carom_ball_def ball = with_roll(pool_ball(times(left_of(way), RADIUS), along(way, left_of(way), -inwards)), roll);
    add_ball(world, ball);
    settle(world, 20);
    double drift = norm(minus(get_ball(world, 0).position, model_glide(&table, ball, 20).position));
    carom_destroy_world(world);
    return drift;
}

TEST(a_ball_frozen_to_a_cushion_runs_along_it_as_if_it_were_not_there)
{
    for (int i = 0; i < 120; i++) {
        assert_between(drift_along_cushion(i * 15 * DEGREE, 0, i % 5 - 2), 0, 1e-9);
    }
}

TEST(the_cloth_slows_a_ball_however_lightly_it_leans_on_a_cushion)
{
    for (int i = 0; i < 400; i++) {
        assert_between(drift_along_cushion(i % 4 * 0.7, pow(10, -17 + i / 40.0), i % 3 - 1), 0, 0.01);
    }
}

TEST(hitting_a_cushion_and_a_ball_at_once_makes_no_energy)
{
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        carom_table_def table = carom_table_defaults((carom_table_preset)(i % 5));
        table.cushion_model = (carom_cushion_model)(i % 2);
        carom_world *world = boxed_cloth(table, CORNER);
        carom_ball_def ball = pool_ball(xy(RADIUS, 1), polar(1, draw(&seed, 91, 179) * DEGREE));
        add_ball(world, with_any_spin(ball, &seed, i % 3));
        add_ball(world, pool_ball(xy(RADIUS, 1 + 2 * RADIUS), xy(0, 0)));
        double before = measure(world).kinetic_energy;
        await(world, CAROM_EVENT_BALL, 1);
        assert_between(measure(world).kinetic_energy, 0, before);
        carom_destroy_world(world);
    }
}

/* The cushion takes the push of the cloth, so the slip is just the spin, which falls at 5/2 of the sliding rate. */
TEST(topspin_holds_a_ball_against_a_cushion_until_it_is_spent)
{
    carom_world *world = boxed_cloth(pool_def(), CORNER);
    carom_ball_def ball = pool_ball(xy(0.6, CORNER.y - RADIUS), xy(0, 0));
    ball.spin.x = -100;
    add_ball(world, ball);
    advance(world, 0.3);
    assert_within(get_ball(world, 0).spin.x * RADIUS, 0.3 * 2.5 * SLIDING - 100 * RADIUS, 0.03);
    settle(world, 1);
    assert_near(get_ball(world, 0).position, ball.position, 1e-3 * RADIUS);
    carom_destroy_world(world);
}

TEST(the_least_spin_against_a_cushion_runs_down)
{
    for (int i = 0; i < 200; i++) {
        carom_world *world = boxed_cloth(pool_def(), CORNER);
        double radius = RADIUS * (1 - 0.001 * i);
        carom_ball_def ball = ball_of(radius, MASS, xy(CORNER.x - radius, 1), xy(0, 0));
        ball.spin.y = pow(10, -0.06 * i);
        add_ball(world, ball);
        settle(world, 1);
        carom_destroy_world(world);
    }
}

TEST(topspin_pushes_a_frozen_ball_ahead_and_no_gap_is_invented)
{
    carom_world *world = open_cloth(pool_def());
    carom_ball_def ball = pool_ball(xy(0, 0), xy(0, 0));
    ball.spin.y = 60;
    add_ball(world, ball);
    add_ball(world, pool_ball(xy(2 * RADIUS, 0), xy(0, 0)));
    for (int i = 1; i <= 20; i++) {
        advance(world, 0.01 * i);
        assert_within(get_ball(world, 1).position.x - get_ball(world, 0).position.x, 2 * RADIUS, 1e-3 * RADIUS);
    }
    settle(world, 20);
    assert_true(get_ball(world, 0).position.x > RADIUS);
    assert_true(get_ball(world, 0).position.y == 0 && get_ball(world, 1).position.y == 0);
    carom_destroy_world(world);
}

/* Dead cushions leave of the velocity only a number too small to compute with. */
TEST(spin_takes_a_ball_out_of_a_dead_wedge)
{
    for (int degrees = 5; degrees < 90; degrees += 5) {
        carom_table_def table = pool_def();
        table.cushion_restitution = 0;
        carom_world *world = open_cloth(table);
        carom_vec2 side = polar(1, degrees * DEGREE / 2);
        add_wall(world, segment(0, 0, side.x, side.y));
        add_wall(world, segment(0, 0, side.x, -side.y));
        carom_ball_def ball = pool_ball(xy(RADIUS / side.y, 0), xy(-0x1p-1072, 0x1p-1074));
        ball.spin.y = 30;
        add_ball(world, ball);
        settle(world, 20);
        assert_near(get_ball(world, 0).position, model_glide(&table, ball, 20).position, 1e-12);
        carom_destroy_world(world);
    }
}

/* To roll along a cushion it must spin about z. The cloth resists both, and can hold more than it can alone. */
TEST(a_ball_comes_to_rest_against_a_cushion_on_a_slope)
{
    carom_world *world = boxed_cloth(pool_def(), CORNER);
    assert_ok(carom_set_gravity(world, 0.5, -0.17));
    add_ball(world, pool_ball(xy(1.2, 2), xy(0, 0)));
    settle(world, 60);
    assert_within(get_ball(world, 0).position.x, CORNER.x - RADIUS, 1e-3 * RADIUS);
    assert_between(get_ball(world, 0).position.y, 1, 2);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frozen_line_passes_the_blow_along_pair_by_pair),
        cmocka_unit_test(a_straight_break_of_a_frozen_rack_is_symmetric),
        cmocka_unit_test(a_shot_into_a_corner_comes_back_along_its_line),
        cmocka_unit_test(a_ball_frozen_to_a_cushion_runs_along_it_as_if_it_were_not_there),
        cmocka_unit_test(the_cloth_slows_a_ball_however_lightly_it_leans_on_a_cushion),
        cmocka_unit_test(hitting_a_cushion_and_a_ball_at_once_makes_no_energy),
        cmocka_unit_test(topspin_holds_a_ball_against_a_cushion_until_it_is_spent),
        cmocka_unit_test(the_least_spin_against_a_cushion_runs_down),
        cmocka_unit_test(topspin_pushes_a_frozen_ball_ahead_and_no_gap_is_invented),
        cmocka_unit_test(spin_takes_a_ball_out_of_a_dead_wedge),
        cmocka_unit_test(a_ball_comes_to_rest_against_a_cushion_on_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
