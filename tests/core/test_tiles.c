/* A gas that runs in tiles ends with the same bits, totals and events as one that does not. */

#include "engine/stage.h"
#include "state/state.h"

enum {
    BALLS = 60000
};

static carom_world_def bounds_for(carom_bounds bounds, double fraction)
{
    carom_world_def def = box_def(sqrt(BALLS * PI / 4 / fraction));
    def.bounds = bounds;
    return def;
}

static carom_world *gas_in(carom_world_def def, double least_radius)
{
    carom_world *world = create(def);
    carom_spawn_def gas = carom_spawn_defaults();
    gas.count = BALLS;
    gas.radius = (carom_range){least_radius, 0.5};
    gas.mass = (carom_range){1, 2};
    gas.speed = (carom_range){0, 2.5};
    assert_ok(carom_spawn(world, &gas, NULL));
    return world;
}

static void assert_same_events(carom_world *a, carom_world *b)
{
    assert_int_equal(carom_event_count(a), carom_event_count(b));
    assert_int_equal(get_stats(a).events_dropped, get_stats(b).events_dropped);
    carom_event first;
    carom_event second;
    while (carom_next_event(a, &first) && carom_next_event(b, &second)) {
        assert_true(first.type == second.type && first.ball == second.ball && first.other == second.other &&
                    first.wall == second.wall && first.time == second.time && first.impulse == second.impulse);
        assert_near(first.point, second.point, 0);
    }
}

/* Destroys the world, and returns what its tiled twin has learnt. A negative `caution` narrows the halos. */
static tile_history compare(carom_world *plain, double duration, double caution)
{
    carom_world *tiled = NULL;
    carom_world_def def;
    assert_ok(carom_clone_world(plain, &tiled));
    assert_ok(carom_get_world(tiled, &def));
    def.threads = 3;
    assert_ok(carom_set_world(tiled, &def));
    tiled->tile_history.caution = caution;
    assert_ok(carom_advance_by(plain, duration));
    assert_ok(carom_advance_by(tiled, duration));
    assert_same_events(plain, tiled);
    assert_true(is_still(tiled, save(plain)));
    assert_int_equal(plain->tile_history.windows, 0);
    tile_history history = tiled->tile_history;
    carom_destroy_world(plain);
    carom_destroy_world(tiled);
    return history;
}

TEST(a_periodic_gas_that_is_measured_and_overfills_its_buffer)
{
    carom_world_def def = bounds_for(CAROM_BOUNDS_PERIODIC, 0.3);
    def.event_capacity = 5000;
    carom_world *world = gas_in(def, 0.5);
    assert_ok(carom_start_measuring(world));
    assert_true(compare(world, 2.5, 0).windows >= 2);
}

TEST(a_lossy_rough_gas_of_mixed_sizes_that_falls_in_a_box_with_walls)
{
    carom_world_def def = bounds_for(CAROM_BOUNDS_BOX, 0.4);
    def.gravity = xy(0, -0.001);
    def.restitution = 0.95;
    def.friction = 0.1;
    def.event_capacity = 1000000;
    carom_world *world = gas_in(def, 0.35);
    double middle = def.bounds_max.x / 2;
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(middle, middle), 0.6));
    add_wall(world, segment(middle - 30, 40, middle + 30, 45));
    assert_ok(carom_remove_ball(world, 7));
    assert_true(compare(world, 1.5, 0).windows >= 1);
}

TEST(a_halo_that_is_too_narrow_is_found_out)
{
    tile_history history = compare(gas_in(bounds_for(CAROM_BOUNDS_PERIODIC, 0.3), 0.5), 2, -0.9);
    assert_true(history.failures >= 1 && history.caution > -0.9);
}

TEST(the_clock_is_rebased_at_the_same_hit)
{
    carom_world *world = gas_in(bounds_for(CAROM_BOUNDS_PERIODIC, 0.3), 0.5);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        world->balls[slot].time = REBASE_HIT_RADII / 10;
    }
    world->clock.time = world->clock.now = REBASE_HIT_RADII / 10;
    world->clock.hits_since_rebase = REBASE_HITS_PER_BALL * BALLS - BALLS / 2;
    tile_history history = compare(world, 3.5, 0);
    assert_true(history.failures >= 1 && history.windows >= 1);
}

TEST(hits_of_many_balls_at_one_instant_are_left_to_the_event_loop)
{
    carom_world *world = create(box_def(500));
    carom_ball_def *balls = calloc(BALLS, sizeof *balls);
    assert_non_null(balls);
    for (int i = 0; i < BALLS; i++) {
        int row = i / 249;
        balls[i] = ball_of(0.5, 1, xy(1 + 2 * (i % 249), 1 + 2 * row), xy(1 - i % 249 % 3, 0));
    }
    assert_ok(carom_add_balls(world, balls, BALLS, NULL));
    free(balls);
    assert_true(compare(world, 3.1, 0).failures >= 1);
}

int main(int count, char **words)
{
    if (count > 1 && strcmp(words[1], "--one-case") == 0) {
        cmocka_set_test_filter("a_periodic*");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_periodic_gas_that_is_measured_and_overfills_its_buffer),
        cmocka_unit_test(a_lossy_rough_gas_of_mixed_sizes_that_falls_in_a_box_with_walls),
        cmocka_unit_test(a_halo_that_is_too_narrow_is_found_out),
        cmocka_unit_test(the_clock_is_rebased_at_the_same_hit),
        cmocka_unit_test(hits_of_many_balls_at_one_instant_are_left_to_the_event_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
