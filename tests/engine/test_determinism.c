/* The state at a time is the same, to the bit, however the world got there. */
#include "random_scene.h"

#define END 5.0

typedef carom_world *(*journey)(carom_world *world, uint64_t *random);

static carom_world *in_slices(carom_world *world, uint64_t *random)
{
    while (carom_time(world) < END) {
        advance(world, fmin(END, carom_time(world) + draw(random, 0, 0.03)));
        assert_true(isfinite(measure(world).energy + carom_max_overlap(world)));
    }
    return world;
}

static carom_world *with_stops(carom_world *world, uint64_t *random)
{
    carom_stop_def stop = carom_stop_defaults();
    while (carom_time(world) < END) {
        stop.events = chance(random, 0.5) ? CAROM_EVENTS_ALL : 0;
        stop.max_work = (uint64_t)draw(random, 1, 200);
        assert_ok(carom_advance_until(world, END, &stop, NULL));
        count_events(world, 0);
    }
    return world;
}

static carom_world *without_simd_or_events(carom_world *world, uint64_t *random)
{
    carom_world_def def;
    assert_ok(carom_get_world(world, &def));
    def.simd = false;
    def.event_mask = 0;
    def.threads = (int32_t)draw(random, 1, 5);
    assert_ok(carom_set_world(world, &def));
    advance(world, END);
    return world;
}

static carom_world *cloned(const carom_world *world)
{
    carom_world *copy = NULL;
    assert_ok(carom_clone_world(world, &copy));
    return copy;
}

static carom_world *restored(const carom_world *world)
{
    saved_world saved = save(world);
    carom_world *copy = NULL;
    assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &copy));
    free(saved.bytes);
    return copy;
}

/* Copies are taken between events and in the middle of an instant. */
static carom_world *through_copies(carom_world *world, uint64_t *random, carom_world *(*copy)(const carom_world *))
{
    carom_stop_def stop = carom_stop_defaults();
    while (carom_time(world) < END) {
        advance(world, fmin(END, carom_time(world) + draw(random, 0, 0.3)));
        stop.events = CAROM_EVENTS_ALL;
        if (chance(random, 0.5)) {
            assert_ok(carom_advance_until(world, END, &stop, NULL));
        }
        carom_world *next = copy(world);
        carom_destroy_world(world);
        world = next;
    }
    return world;
}

static carom_world *through_clones(carom_world *world, uint64_t *random)
{
    return through_copies(world, random, cloned);
}

static carom_world *through_snapshots(carom_world *world, uint64_t *random)
{
    return through_copies(world, random, restored);
}

static void expect_one_outcome(carom_world *start, uint64_t seed)
{
    static const journey journeys[] = {in_slices, with_stops, without_simd_or_events, through_clones,
                                       through_snapshots};
    carom_world *direct = cloned(start);
    advance(direct, END);
    uint64_t random = scramble(seed);
    for (size_t i = 0; i < LENGTH(journeys); i++) {
        carom_world *world = journeys[i](cloned(start), &random);
        if (carom_hash(world) != carom_hash(direct)) {
            fail_msg("journey %zu ends in another state", i);
        }
        carom_stats stats = get_stats(world);
        carom_stats expected = get_stats(direct);
        assert_true(stats.ball_hits == expected.ball_hits && stats.wall_hits == expected.wall_hits);
        assert_true(stats.ticks == expected.ticks && stats.asleep == expected.asleep);
        carom_destroy_world(world);
    }
    carom_destroy_world(direct);
    carom_destroy_world(start);
}

static void check_gas(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = box_def(SCENE_SIDE);
    def.bounds = (carom_bounds)(seed % 3);
    def.gravity.y = seed % 2 == 0 ? 0 : -GRAVITY;
    def.time = -1;
    carom_world *world = create(def);
    for (int shape = CAROM_WALL_SEGMENT; shape <= CAROM_WALL_RING; shape++) {
        if (chance(&random, 0.3)) {
            add_random_wall(world, &random, (carom_wall_shape)shape, 0);
        }
    }
    add_random_balls(world, &random, 200, 20, 10, 20);
    expect_one_outcome(world, seed);
}

static void check_rough_scene(uint64_t seed)
{
    carom_world *world = rough_scene(seed, (carom_bounds)(seed % 3), seed % 2 == 1);
    carom_wall_def sensor = round_wall(CAROM_WALL_RING, xy(20, 8), 7);
    sensor.sensor = true;
    sensor.velocity.x = (double)(seed % 4);
    add_wall(world, sensor);
    expect_one_outcome(world, seed);
}

/* One world keeps the indexes that each change has patched, and the other builds them afresh before each change. */
static void check_meddling(uint64_t seed)
{
    carom_world *worlds[2];
    for (int afresh = 0; afresh < 2; afresh++) {
        uint64_t random = scramble(seed);
        carom_world *world = rough_scene(seed, (carom_bounds)(seed % 3), seed % 2 == 1);
        while (carom_time(world) < END) {
            advance(world, carom_time(world) + draw(&random, 0, 0.2));
            if (afresh) {
                carom_world *copy = restored(world);
                carom_destroy_world(world);
                world = copy;
            }
            meddle(world, &random);
        }
        worlds[afresh] = world;
    }
    assert_int_equal(carom_hash(worlds[0]), carom_hash(worlds[1]));
    carom_destroy_world(worlds[0]);
    carom_destroy_world(worlds[1]);
}

TEST(changes_have_one_outcome)
{
    for_each_seed(7, check_meddling);
}

TEST(a_gas_has_one_outcome)
{
    for_each_seed(6, check_gas);
}

TEST(a_scene_with_piles_bullets_and_moving_walls_has_one_outcome)
{
    for_each_seed(CASES(14, 7), check_rough_scene);
}

TEST(a_pile_that_sleeps_and_is_changed_has_one_outcome)
{
    carom_world_def def = pit_def(6, 30, 0.1, 0.5);
    def.rolling_resistance = 0.1;
    def.time = -8;
    carom_world *world = create(def);
    add_wall(world, segment(-6, 3, 6, 3));
    pour(world, 80, xy(-6, 3), xy(6, 18), 5);
    carom_ball_def ball = ball_of(1, 5, xy(0, 5), xy(0, 0));
    carom_wall_def lift = carom_wall_defaults();
    lift.velocity.y = 1;
    static const carom_action_type types[] = {CAROM_ACTION_REMOVE_BALL, CAROM_ACTION_ADD_BALL, CAROM_ACTION_SET_WALL,
                                              CAROM_ACTION_REMOVE_WALL, CAROM_ACTION_SET_GRAVITY};
    for (size_t i = 0; i < LENGTH(types); i++) {
        carom_action action = carom_action_defaults();
        action.type = types[i];
        action.time = 0.9 * (double)i;
        action.id = 0;
        action.ball = &ball;
        action.wall = &lift;
        action.fields = types[i] == CAROM_ACTION_SET_WALL ? CAROM_WALL_VELOCITY : 0;
        action.gravity = xy(4, -9);
        assert_ok(carom_schedule(world, &action));
    }
    expect_one_outcome(world, 0);
}

/* In this scene walls pinch balls so that the impacts' solves do not converge. */
TEST(a_pinch_ends_and_has_one_outcome)
{
    check_rough_scene(61);
}

/* Springs find these places in hundreds of steps, so any change of rounding on the way would show. */
TEST(a_dense_spawn_has_the_places_of_release_0_1_0)
{
    carom_world *world = create(box_def(20));
    carom_spawn_def def = carom_spawn_defaults();
    def.count = 400;
    def.radius = (carom_range){0.4, 0.6};
    def.seed = 5;
    assert_ok(carom_spawn(world, &def, NULL));
    assert_near(get_ball(world, 399).position, xy(18.293716474090157, 18.366098997378447), 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dense_spawn_has_the_places_of_release_0_1_0),
        cmocka_unit_test(a_pinch_ends_and_has_one_outcome),
        cmocka_unit_test_teardown(changes_have_one_outcome, report_seed),
        cmocka_unit_test_teardown(a_gas_has_one_outcome, report_seed),
        cmocka_unit_test_teardown(a_scene_with_piles_bullets_and_moving_walls_has_one_outcome, report_seed),
        cmocka_unit_test(a_pile_that_sleeps_and_is_changed_has_one_outcome),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
