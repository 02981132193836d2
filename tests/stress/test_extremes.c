/* Huge speeds, and scenes with no room or no size. */
#include "caps.h"

static void lay_surface(carom_world *world, int kind)
{
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    carom_playfield_def field = carom_playfield_defaults();
    assert_ok(kind == 0 ? CAROM_OK : kind == 1 ? carom_set_table(world, &table) : carom_set_playfield(world, &field));
}

enum {
    SURFACE_KINDS = 3
};

TEST(a_gas_is_exact_at_any_speed)
{
    static const double speeds[] = {1e-20, 3e8, 1e29};
    for (size_t i = 0; i < LENGTH(speeds); i++) {
        carom_world *world = capped_world(box_def(25));
        carom_spawn_def def = carom_spawn_defaults();
        def.count = 50;
        def.speed.high = speeds[i];
        assert_ok(carom_spawn(world, &def, NULL));
        double energy = measure(world).energy;
        run_within(world, 100 / speeds[i], 100000);
        assert_within(measure(world).energy / energy, 1, 1e-12);
        assert_between(carom_max_overlap(world), 0, 1e-9);
        assert_in_range(get_stats(world).ball_hits, 500, 4000);
        carom_destroy_world(world);
    }
}

TEST(the_fastest_bullet_comes_back_from_a_wall_of_no_thickness)
{
    for (int kind = 0; kind < SURFACE_KINDS; kind++) {
        carom_world *world = capped_world(carom_world_defaults());
        lay_surface(world, kind);
        add_wall(world, segment(5, -1, 5, 1));
        add_ball(world, ball_at(0, 0, CAROM_MAX_MAGNITUDE, 0));
        run_within(world, 1, 10000);
        assert_between(get_ball(world, 0).position.x / CAROM_MAX_MAGNITUDE, -1, -0.5);
        assert_reloads(world);
        carom_destroy_world(world);
    }
}

TEST(a_flight_that_could_never_end_is_refused_and_the_world_goes_on_without_it)
{
    carom_world_def def = pit_def(8, 8, 1, 0);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    def.gravity = xy(0, 0);
    carom_world *world = capped_world(def);
    add_ball(world, ball_at(0, 6, 1, 0));
    carom_ball_id fast = add_ball(world, ball_at(0, 2, 1, 0));
    run_within(world, 1, 1000);
    assert_ok(carom_apply_impulse(world, fast, 1e13, 0));
    assert_int_equal(carom_advance_to(world, 2), CAROM_LIMIT);
    assert_non_null(strstr(carom_error_message(), "too fast to follow"));
    assert_between((double)get_stats(world).work, 0, 5e6);
    assert_ok(carom_remove_ball(world, fast));
    run_within(world, 1, 1000);
    carom_destroy_world(world);
}

TEST(a_wall_of_no_length_is_a_point)
{
    const carom_vec2 points[] = {{5, 0}, {5, 0}, {5, 0}};
    carom_wall_def walls[] = {segment(5, 0, 5, 0), chain(points, LENGTH(points)), segment(5, 0, 5, 1e-300)};
    for (size_t i = 0; i < 2 * LENGTH(walls); i++) {
        carom_world *world = capped_world(carom_world_defaults());
        walls[i / 2].spin = i % 2 == 0 ? 0 : 3;
        add_wall(world, walls[i / 2]);
        add_ball(world, ball_at(0, sqrt(0.5), 1, 0));
        run_within(world, 10, 100000);
        assert_near(get_ball(world, 0).velocity, xy(0, 1), 1e-9);
        carom_destroy_world(world);
    }
}

TEST(a_part_of_no_length_is_refused)
{
    carom_world *world = bare_world();
    carom_part_def def = line_part(CAROM_PART_SLINGSHOT, xy(1, 1), xy(1, 1));
    assert_refused(world, carom_add_part(world, &def, NULL), CAROM_INVALID, "needs a length");
    carom_destroy_world(world);
}

TEST(a_ball_wedged_between_walls_stays_there_at_a_bounded_cost)
{
    static const double gaps[] = {0, 1e-15, 1e-10};
    for (size_t i = 0; i < SURFACE_KINDS * LENGTH(gaps); i++) {
        double half = 1 + gaps[i / SURFACE_KINDS];
        carom_world *world = capped_world(carom_world_defaults());
        lay_surface(world, (int)(i % SURFACE_KINDS));
        add_wall(world, segment(-half, -100, -half, 100));
        add_wall(world, segment(half, -100, half, 100));
        add_ball(world, ball_at(0, 0, 50, 0));
        run_within(world, 1, 1000000);
        assert_within(get_ball(world, 0).position.x, 0, 0.1);
        assert_between(measure(world).energy, -1, 1250 * (1 + 1e-9));
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_rattles_in_a_narrow_channel_keeps_its_energy)
{
    carom_world *world = capped_world(carom_world_defaults());
    add_wall(world, segment(-1 - 1e-6, -100, -1 - 1e-6, 100));
    add_wall(world, segment(1 + 1e-6, -100, 1 + 1e-6, 100));
    add_ball(world, ball_at(0, 0, 50, 0));
    run_within(world, 0.002, 1000000);
    assert_within((double)get_stats(world).wall_hits, 0.002 * 50 / 2e-6, 1);
    assert_within(measure(world).energy, 1250, 1e-9);
    carom_destroy_world(world);
}

TEST(a_ball_too_large_for_its_cell_is_refused)
{
    carom_world *world = capped_world(box_def(1.9));
    carom_ball_def def = ball_at(0.95, 0.95, 0, 0);
    assert_int_not_equal(carom_add_ball(world, &def, NULL), CAROM_OK);
    assert_int_equal(carom_ball_count(world), 0);
    carom_destroy_world(world);
}

static carom_status add_thousand(carom_world *world, double place)
{
    static carom_ball_def defs[1000];
    for (size_t i = 0; i < LENGTH(defs); i++) {
        defs[i] = ball_at(place, place, 0, 0);
    }
    return carom_add_balls(world, defs, LENGTH(defs), NULL);
}

TEST(a_thousand_balls_on_one_spot_are_spread_out_with_no_speed)
{
    for (carom_bounds bounds = CAROM_BOUNDS_OPEN; bounds <= CAROM_BOUNDS_PERIODIC; bounds++) {
        carom_world_def def = box_def(90);
        def.bounds = bounds;
        carom_world *world = capped_world(def);
        assert_ok(add_thousand(world, 1));
        run_within(world, 1, 100000);
        assert_between(carom_max_overlap(world), 0, 1e-9);
        assert_exactly(measure(world).kinetic_energy, 0);
        carom_destroy_world(world);
    }
}

TEST(a_thousand_balls_on_one_spot_are_refused_where_they_cannot_be_spread_out)
{
    carom_world_def def = box_def(50);
    carom_world *world = capped_world(def);
    assert_refused(world, add_thousand(world, 25), CAROM_NO_ROOM, "");
    def = box_def(500);
    def.on_overlap = CAROM_OVERLAP_ERROR;
    assert_ok(carom_set_world(world, &def));
    assert_refused(world, add_thousand(world, 25), CAROM_OVERLAP, "overlap");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gas_is_exact_at_any_speed),
        cmocka_unit_test(the_fastest_bullet_comes_back_from_a_wall_of_no_thickness),
        cmocka_unit_test(a_flight_that_could_never_end_is_refused_and_the_world_goes_on_without_it),
        cmocka_unit_test(a_wall_of_no_length_is_a_point),
        cmocka_unit_test(a_part_of_no_length_is_refused),
        cmocka_unit_test(a_ball_wedged_between_walls_stays_there_at_a_bounded_cost),
        cmocka_unit_test(a_ball_that_rattles_in_a_narrow_channel_keeps_its_energy),
        cmocka_unit_test(a_ball_too_large_for_its_cell_is_refused),
        cmocka_unit_test(a_thousand_balls_on_one_spot_are_spread_out_with_no_speed),
        cmocka_unit_test(a_thousand_balls_on_one_spot_are_refused_where_they_cannot_be_spread_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
