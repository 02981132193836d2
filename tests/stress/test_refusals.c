/* What doubles cannot follow, and what cannot fit, is refused before much work is done, and nothing is lost. */
#include "caps.h"

static void assert_cannot_follow(carom_world *world, const char *cause)
{
    uint64_t hash = carom_hash(world);
    assert_fails(carom_advance_to(world, carom_time(world) + 1), CAROM_LIMIT, cause);
    assert_int_equal(carom_hash(world), hash);
}

TEST(gravity_that_would_pull_a_ball_out_of_its_box_is_refused)
{
    carom_world *world = capped_world(box_def(10));
    add_ball(world, ball_at(5, 5, 1, 0));
    run_within(world, 1, 1000);
    assert_ok(carom_set_gravity(world, 0, -1e30));
    assert_cannot_follow(world, "ball 0 cannot be followed: a gravity of 1e+30");
    assert_ok(carom_set_gravity(world, 0, -10));
    run_within(world, 1, 1000);
    assert_within(get_ball(world, 0).position.x, 7, 1e-12);
    carom_destroy_world(world);
}

TEST(a_speed_is_refused_only_for_longer_than_it_can_be_followed)
{
    for (carom_bounds bounds = CAROM_BOUNDS_BOX; bounds <= CAROM_BOUNDS_PERIODIC; bounds++) {
        carom_world_def def = box_def(25);
        def.bounds = bounds;
        carom_world *world = capped_world(def);
        spawn_gas(world, 30, 1);
        assert_ok(carom_set_ball_velocity(world, 3, 1e15, 3e14));
        assert_cannot_follow(world, "ball 3 cannot be followed: a speed of");
        double energy = measure(world).energy;
        run_within(world, 1e-12, 1000000);
        assert_within(measure(world).energy / energy, 1, 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_would_cross_its_box_without_end_is_refused_and_loses_no_energy)
{
    carom_world *world = capped_world(box_def(500));
    add_ball(world, ball_of(30, 1, xy(100, 100), xy(1e13, 4e12)));
    double energy = measure(world).energy;
    assert_fails(carom_advance_to(world, 1), CAROM_LIMIT, "too fast to follow");
    assert_between((double)get_stats(world).work, 0, 1e5);
    assert_within(measure(world).energy / energy, 1, 1e-12);
    carom_destroy_world(world);
}

TEST(a_speed_that_a_wall_gives_is_refused_too)
{
    carom_world *world = capped_world(box_def(25));
    carom_wall_def bumper = round_wall(CAROM_WALL_CIRCLE, xy(12, 12), 2);
    bumper.kick = 1e20;
    add_wall(world, bumper);
    add_ball(world, ball_at(5, 12.5, 10, 0));
    assert_fails(carom_advance_to(world, 1), CAROM_LIMIT, "cannot be followed");
    assert_between((double)get_stats(world).work, 0, 1e6);
    assert_between(get_ball(world, 0).position.x, 0, 25);
    assert_reloads(world);
    carom_destroy_world(world);
}

TEST(a_hit_too_far_off_to_resolve_is_refused)
{
    carom_world *world = capped_world(carom_world_defaults());
    add_wall(world, segment(1e17, -10, 1e17, 10));
    add_ball(world, ball_at(0, 0, 1e17, 0));
    assert_fails(carom_advance_to(world, 2), CAROM_LIMIT, "too far off");
    assert_ok(carom_remove_wall(world, 0));
    run_within(world, 1, 1000);
    carom_destroy_world(world);
}

TEST(a_wall_too_long_to_place_is_refused_unless_it_lies_along_an_axis)
{
    carom_world *world = capped_world(falling_def(1, 0));
    add_wall(world, segment(-1e30, 0, 1e30, 0));
    add_ball(world, ball_at(0, 6, 0, 0));
    run_within(world, 2, 1000);
    assert_near(get_ball(world, 0).position, xy(0, 6), 1e-12);
    add_wall(world, segment(-1e20, 1e19, 1e20, -1e19 - 1e6));
    assert_cannot_follow(world, "a wall with a size of");
    carom_destroy_world(world);
}

TEST(a_ball_too_small_for_its_place_is_refused)
{
    carom_world *world = capped_world(box_def(10));
    add_ball(world, ball_of(1e-30, 1, xy(5, 5), xy(0, 0)));
    assert_cannot_follow(world, "distance from the origin");
    carom_destroy_world(world);
}

/* The places alone would fit the cap, and take long to find. */
TEST(a_spawn_asks_for_its_memory_before_it_looks_for_places)
{
    carom_world *world = capped_world(box_def(3000));
    carom_spawn_def def = carom_spawn_defaults();
    def.count = 110000;
    assert_refused(world, carom_spawn(world, &def, NULL), CAROM_NO_MEMORY, "out of memory for 110000 more balls");
    carom_destroy_world(world);
}

TEST(a_spawn_that_needs_more_area_than_is_clear_is_refused_before_it_looks_for_places)
{
    carom_world *world = capped_world(box_def(600));
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(300, 300), 360));
    carom_spawn_def def = carom_spawn_defaults();
    def.count = 20000;
    size_t before = bytes_requested();
    assert_refused(world, carom_spawn(world, &def, NULL), CAROM_NO_ROOM, "no room");
    assert_in_range(bytes_requested() - before, 0,
                    48 * def.count); /* discs of 40 bytes, and no board to throw them at */
    carom_destroy_world(world);
}

TEST(a_wall_that_fills_periodic_bounds_many_times_over_leaves_no_room)
{
    carom_world_def def = box_def(100);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = capped_world(def);
    carom_wall_def slab = segment(40, 50, 60, 50);
    slab.thickness = 3000;
    add_wall(world, slab);
    carom_spawn_def crowd = carom_spawn_defaults();
    crowd.count = 100;
    assert_refused(world, carom_spawn(world, &crowd, NULL), CAROM_NO_ROOM, "no room");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_that_would_pull_a_ball_out_of_its_box_is_refused),
        cmocka_unit_test(a_speed_is_refused_only_for_longer_than_it_can_be_followed),
        cmocka_unit_test(a_ball_that_would_cross_its_box_without_end_is_refused_and_loses_no_energy),
        cmocka_unit_test(a_speed_that_a_wall_gives_is_refused_too),
        cmocka_unit_test(a_hit_too_far_off_to_resolve_is_refused),
        cmocka_unit_test(a_wall_too_long_to_place_is_refused_unless_it_lies_along_an_axis),
        cmocka_unit_test(a_ball_too_small_for_its_place_is_refused),
        cmocka_unit_test(a_spawn_asks_for_its_memory_before_it_looks_for_places),
        cmocka_unit_test(a_spawn_that_needs_more_area_than_is_clear_is_refused_before_it_looks_for_places),
        cmocka_unit_test(a_wall_that_fills_periodic_bounds_many_times_over_leaves_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
