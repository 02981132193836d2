/* Queries agree with brute force. */
#include "fixture.h"

enum {
    BALLS = 150
};

static const double SIDE = 40;

/* From a point to the box of a region, by the shortest way if space wraps. */
static double distance_to(carom_region region, carom_vec2 point, bool periodic)
{
    double nearest = INFINITY;
    for (int row = -periodic; row <= periodic; row++) {
        for (int column = -periodic; column <= periodic; column++) {
            double x = point.x + column * SIDE, y = point.y + row * SIDE;
            nearest = fmin(nearest, hypot(x - fmin(fmax(x, region.min.x), region.max.x),
                                          y - fmin(fmax(y, region.min.y), region.max.y)));
        }
    }
    return nearest;
}

static void check_region(const carom_world *world, carom_region region, bool periodic)
{
    carom_ball_id expected[BALLS + 1], found[BALLS + 1], nearest = CAROM_NO_ID;
    size_t expected_count = 0, count = 0;
    double least = region.radius;
    for (carom_ball_id id = 0; id <= BALLS; id++) {
        carom_ball_def ball = get_ball(world, id);
        double gap = distance_to(region, ball.position, periodic) - ball.radius;
        if (gap <= region.radius) {
            expected[expected_count++] = id;
        }
        nearest = gap < least ? id : nearest;
        least = fmin(gap, least);
    }
    const size_t capacities[] = {LENGTH(found), 3, 0};
    for (size_t i = 0; i < LENGTH(capacities); i++) {
        assert_ok(carom_query_balls(world, &region, capacities[i] > 0 ? found : NULL, capacities[i], &count));
        assert_int_equal(count, expected_count);
        assert_memory_equal(found, expected, (count < capacities[i] ? count : capacities[i]) * sizeof *found);
    }
    if (region.min.x == region.max.x) {
        assert_int_equal(carom_ball_at(world, region.min.x, region.min.y, region.radius), nearest);
    }
}

TEST(balls_are_found_in_every_kind_of_bounds)
{
    uint64_t seed = 1;
    for (int bounds = CAROM_BOUNDS_OPEN; bounds <= CAROM_BOUNDS_PERIODIC; bounds++) {
        carom_world_def def = box_def(SIDE);
        carom_world *world = create(def);
        carom_ball_def giant = ball_at(20, 20, 3, 1);
        giant.radius = 6;
        add_ball(world, giant);
        spawn_gas(world, BALLS, 2);
        def.bounds = (carom_bounds)bounds;
        assert_ok(carom_set_world(world, &def));
        for (int frame = 0; frame < 100; frame++) {
            assert_ok(carom_advance_to(world, frame * 0.05));
            saved_world before = save(world);
            carom_vec2 corner = {draw(&seed, -5, SIDE), 0};
            corner.y = draw(&seed, -5, SIDE);
            carom_region region = carom_circle_region(corner, frame % 10 == 0 ? 1e9 : frame % 3);
            check_region(world, region, bounds == CAROM_BOUNDS_PERIODIC);
            region.max.x += draw(&seed, 0, 20);
            region.max.y += draw(&seed, 0, 20);
            check_region(world, region, bounds == CAROM_BOUNDS_PERIODIC);
            assert_true(is_still(world, before));
        }
        carom_destroy_world(world);
    }
}

TEST(walls_are_found_by_their_true_shape)
{
    const struct {
        double x, y, reach;
        carom_wall_id wall;
    } cases[] = {{5, 10.6, 0.1, 0},  {5, 11, 0.1, CAROM_NO_ID},  {9, 6.2, 0.3, 1},
                 {24, 9, 1e-9, 3},   {24, 12, 1, CAROM_NO_ID},   {8, 22, 0, 4},
                 {16, 24.1, 0.2, 5}, {16, 20, 0.2, CAROM_NO_ID}, {24, 22, 1.9, CAROM_NO_ID},
                 {24, 22, 2.1, 6},   {15, 17.5, 0.1, 2},         {17.5, 15, 0.1, CAROM_NO_ID}};
    carom_world *world = busy_world(NULL);
    assert_ok(carom_advance_to(world, atan(1))); /* wall 2 has made a quarter turn */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(carom_wall_at(world, cases[i].x, cases[i].y, cases[i].reach), cases[i].wall);
        carom_region region = carom_circle_region((carom_vec2){cases[i].x, cases[i].y}, cases[i].reach);
        carom_wall_id found = CAROM_NO_ID;
        assert_ok(carom_query_walls(world, &region, &found, 1, NULL));
        assert_int_equal(found, cases[i].wall);
    }
    carom_wall_id found[8], listed[8];
    size_t count = 0;
    carom_region inside_ring = carom_box_region((carom_vec2){23, 21}, (carom_vec2){25, 23});
    assert_ok(carom_query_walls(world, &inside_ring, found, 8, &count));
    assert_int_equal(count, 0);
    carom_region across_ramp = carom_box_region((carom_vec2){4, 7}, (carom_vec2){4.1, 15});
    assert_ok(carom_query_walls(world, &across_ramp, found, 8, &count));
    assert_int_equal(count, 1);
    carom_region all = carom_box_region((carom_vec2){0, 0}, (carom_vec2){30, 30});
    assert_ok(carom_query_walls(world, &all, found, 8, &count));
    assert_ok(carom_list_walls(world, listed, 8, NULL));
    assert_int_equal(count, 7);
    assert_memory_equal(found, listed, count * sizeof *found);
    assert_fails(carom_list_walls(world, listed, 6, NULL), CAROM_INVALID, "capacity");
    carom_destroy_world(world);
}

TEST(a_wall_of_many_pieces_counts_once_however_many_walls_are_found)
{
    carom_world *world = create(carom_world_defaults());
    for (int i = 0; i < 100; i++) {
        carom_wall_def chain = carom_wall_defaults();
        chain.shape = CAROM_WALL_CHAIN;
        chain.points = (carom_vec2[]){{i, 0}, {i, 1}, {i, 2}, {i, 3}};
        chain.point_count = 4;
        add_wall(world, chain);
    }
    for (int wanted = 1; wanted <= 90; wanted++) {
        carom_region region = carom_box_region((carom_vec2){9.5, 0}, (carom_vec2){9.5 + wanted, 3});
        carom_wall_id found[40];
        size_t count = 0;
        assert_ok(carom_query_walls(world, &region, found, LENGTH(found), &count));
        assert_int_equal(count, wanted);
        for (size_t i = 0; i < count && i < LENGTH(found); i++) {
            assert_int_equal(found[i], 10 + i);
        }
    }
    carom_destroy_world(world);
}

TEST(a_query_that_makes_no_sense_is_refused)
{
    carom_world *world = busy_world(NULL);
    const carom_region regions[] = {carom_circle_region((carom_vec2){NAN, 0}, 1),
                                    carom_circle_region((carom_vec2){0, 0}, -1),
                                    carom_box_region((carom_vec2){2, 2}, (carom_vec2){1, 3})};
    for (size_t i = 0; i < LENGTH(regions); i++) {
        assert_fails(carom_query_balls(world, &regions[i], NULL, 0, NULL), CAROM_INVALID, "");
        assert_fails(carom_query_walls(world, &regions[i], NULL, 0, NULL), CAROM_INVALID, "");
    }
    assert_int_equal(carom_ball_at(world, NAN, 0, 1), CAROM_NO_ID);
    assert_int_equal(carom_wall_at(world, 0, 0, INFINITY), CAROM_NO_ID);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_are_found_in_every_kind_of_bounds),
        cmocka_unit_test(walls_are_found_by_their_true_shape),
        cmocka_unit_test(a_wall_of_many_pieces_counts_once_however_many_walls_are_found),
        cmocka_unit_test(a_query_that_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
