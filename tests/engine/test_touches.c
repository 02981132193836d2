/* Every new touch is reported, once, however it is made; and a copy reports what its original does. */
#include "random_scene.h"

/* The events between balls since the last count. */
typedef struct tally {
    int hits, touches, begins, ends;
    carom_event hit;
} tally;

static tally count_between_balls(carom_world *world)
{
    tally seen = {0};
    for (carom_event event; carom_next_event(world, &event);) {
        if (event.other != CAROM_NO_ID) {
            seen.hit = event.type == CAROM_EVENT_BALL ? event : seen.hit;
            seen.hits += event.type == CAROM_EVENT_BALL;
            seen.touches += event.type == CAROM_EVENT_TOUCH;
            seen.begins += event.type == CAROM_EVENT_CONTACT_BEGIN;
            seen.ends += event.type == CAROM_EVENT_CONTACT_END;
        }
    }
    return seen;
}

/* Ball 0 lies on the floor at the middle. */
static carom_world *floor_world(double gravity)
{
    carom_world_def def = pit_def(40, 40, 0.1, 0);
    def.gravity.y = -gravity;
    carom_world *world = create(def);
    add_ball(world, ball_at(0, 1, 0, 0));
    advance(world, 1);
    count_events(world, 0);
    return world;
}

TEST(a_hit_on_a_floor_is_one_event_and_one_touch_at_any_speed)
{
    for (int step = 0; step < 28; step++) {
        double speed = 0.02 * pow(1.3, step);
        carom_world *world = floor_world(GRAVITY);
        add_ball(world, ball_at(-2 - 0.37 * speed, 1, speed, 0));
        advance(world, 2);
        tally seen = count_between_balls(world);
        assert_true(seen.hits == 1 && seen.touches == 1 && get_stats(world).ball_hits == 1);
        assert_within(seen.hit.time, 1.37, 1.25 / 60); /* the solver looks a substep past its tick */
        assert_within(seen.hit.speed, speed, 1e-3 * speed);
        assert_between(seen.hit.impulse / speed, 0.499, 0.551);
        assert_near(seen.hit.normal, xy(-1, 0), 1e-3);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_rolls_into_a_wall_hits_it_at_any_speed_and_passes_joints_without_a_hit)
{
    for (int step = 0; step < 18; step++) {
        double speed = 0.3 * pow(1.3, step);
        carom_world *world = create(falling_def(0, 0));
        for (int tile = -1; tile < 4; tile++) {
            add_wall(world, segment(tile, 0, tile + 1, 0));
        }
        carom_wall_id end = add_wall(world, segment(4.2, 0, 4.2, 5));
        add_ball(world, ball_at(-0.5, 1, speed, 0));
        carom_event hit = await(world, CAROM_EVENT_WALL, 20);
        assert_int_equal(hit.wall, end);
        assert_within(hit.speed, speed, 0.02 * speed);
        carom_destroy_world(world);
    }
}

static void put_together(carom_world *world, int way)
{
    carom_ball_def ball = ball_at(way == 0 ? 2 : way == 1 ? 1.7 : 2.5, 1, 0, 0);
    carom_ball_id id = add_ball(world, ball);
    if (way >= 2) {
        advance(world, 2);
        assert_int_equal(count_between_balls(world).touches, 0);
        ball.position.x = way == 2 ? 2 : 1.9;
        ball.radius = 1.7;
        assert_ok(carom_set_ball(world, id, &ball, way < 4 ? CAROM_BALL_POSITION : CAROM_BALL_RADIUS));
    }
}

TEST(a_touch_that_an_edit_makes_begins_once_and_ends_when_they_part)
{
    for (int way = 0; way < 10; way++) {
        carom_world *world = floor_world(way < 5 ? 0 : GRAVITY);
        put_together(world, way % 5);
        double made = carom_time(world);
        carom_event touch;
        do {
            touch = await(world, CAROM_EVENT_TOUCH, made + 1);
            while (touch.other == CAROM_NO_ID && carom_next_event(world, &touch)) {
            }
        } while (touch.other == CAROM_NO_ID);
        assert_true(touch.type == CAROM_EVENT_TOUCH && touch.time == made);
        advance(world, made + 3);
        tally seen = count_between_balls(world);
        assert_true(seen.begins == 1 && seen.touches == 0);
        assert_ok(carom_set_ball_velocity(world, 1, 5, 0));
        advance(world, made + 4);
        assert_int_equal(seen.ends + count_between_balls(world).ends, 1);
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_is_put_back_where_it_touches_makes_no_new_touch)
{
    carom_world *world = floor_world(0);
    carom_ball_id id = add_ball(world, ball_at(2, 1, 0, 0));
    for (int frame = 1; frame <= 100; frame++) {
        assert_ok(carom_set_ball_position(world, id, 2, 1));
        advance(world, 1 + frame / 60.0);
    }
    advance(world, 1e20);
    tally seen = count_between_balls(world);
    assert_true(seen.touches == 1 && seen.begins == 1 && seen.ends == 0);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

TEST(balls_that_stick_in_flight_touch_once_though_they_land_together)
{
    carom_world_def def = pit_def(40, 40, 0, 0);
    def.gravity.y = 0;
    carom_world *world = create(def);
    add_ball(world, ball_at(0, 20, 0, 0));
    add_ball(world, ball_at(0, 23, 0, -2));
    advance(world, 19.6);
    tally seen = count_between_balls(world);
    assert_true(seen.touches == 1 && seen.hits >= 2);
    carom_destroy_world(world);
}

static void drop_ranked(carom_world *world, uint64_t rank, carom_vec2 position)
{
    carom_ball_def ball = ball_of(0.4 * pow(1.3, (double)rank), 1, position, xy(0, 0));
    ball.user_data = rank;
    add_ball(world, ball);
}

static void merge_until(carom_world *world, double time)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENT_TOUCH;
    for (carom_stop_reason reason = CAROM_STOPPED_AT_EVENT; reason == CAROM_STOPPED_AT_EVENT;) {
        assert_ok(carom_advance_until(world, time, &stop, &reason));
        carom_ball_def a, b;
        for (carom_event touch; carom_next_event(world, &touch);) {
            if (carom_get_ball(world, touch.ball, &a) == CAROM_OK &&
                carom_get_ball(world, touch.other, &b) == CAROM_OK && a.user_data == b.user_data) {
                assert_ok(carom_remove_ball(world, touch.ball));
                assert_ok(carom_remove_ball(world, touch.other));
                drop_ranked(world, a.user_data + 1, along(a.position, minus(b.position, a.position), 0.5));
            }
        }
    }
}

/* Finds two balls of one rank that overlap, if there are any. */
static void find_unmerged(const carom_world *world, carom_ball_id pair[2])
{
    carom_ball_id ids[MOST_BALLS];
    carom_vec2 positions[MOST_BALLS];
    double radii[MOST_BALLS];
    size_t count = 0;
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = MOST_BALLS;
    arrays.ids = ids;
    arrays.positions = positions;
    arrays.radii = radii;
    assert_ok(carom_read_balls(world, &arrays, &count));
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            if (radii[a] == radii[b] && norm(minus(positions[a], positions[b])) < 2 * radii[a]) {
                pair[0] = ids[a];
                pair[1] = ids[b];
            }
        }
    }
}

/* In a pile a touch may be reported a tick late, but no later. */
static void play_merging(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = pit_def(5, 30, draw(&random, 0, 0.4), draw(&random, 0, 0.5));
    def.event_mask = 0;
    carom_world *world = create(def);
    for (int frame = 1; frame <= 1500; frame++) {
        carom_ball_id pair[2] = {CAROM_NO_ID, CAROM_NO_ID};
        carom_ball_def ball;
        find_unmerged(world, pair);
        if (frame % 20 == 1) {
            drop_ranked(world, (uint64_t)draw(&random, 0, 3), xy(draw(&random, -4, 4), 24));
        }
        merge_until(world, frame / 50.0);
        assert_true(carom_get_ball(world, pair[0], &ball) != CAROM_OK ||
                    carom_get_ball(world, pair[1], &ball) != CAROM_OK);
    }
    assert_true(carom_next_ball_id(world) > 90);
    carom_destroy_world(world);
}

TEST(a_merging_game_misses_no_merge)
{
    for_each_seed(12, play_merging);
}

static void assert_same_events(carom_world *world, carom_world *twin)
{
    assert_int_equal(carom_event_count(world), carom_event_count(twin));
    for (carom_event ours, theirs; carom_next_event(world, &ours);) {
        assert_true(carom_next_event(twin, &theirs));
        assert_true(ours.type == theirs.type && ours.time == theirs.time && ours.ball == theirs.ball &&
                    ours.other == theirs.other && ours.wall == theirs.wall && ours.impulse == theirs.impulse);
    }
}

static carom_world *copy_of(const carom_world *world, bool by_snapshot)
{
    carom_world *copy = NULL;
    carom_world_def host;
    saved_world saved = save(world);
    assert_ok(carom_get_world(world, &host));
    assert_ok(by_snapshot ? carom_create_world_from_snapshot(saved.bytes, saved.size, &host, &copy)
                          : carom_clone_world(world, &copy));
    free(saved.bytes);
    return copy;
}

/* The copy is taken just after an edit, and goes on in other steps. A third world follows no touches. */
static void compare_copies(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world *world = rough_scene(seed, CAROM_BOUNDS_BOX, seed % 2 == 1);
    carom_wall_def sensor = round_wall(CAROM_WALL_CIRCLE, xy(20, 12), 9);
    sensor.sensor = true;
    add_wall(world, sensor);
    carom_world *deaf = copy_of(world, false);
    carom_world_def def;
    assert_ok(carom_get_world(deaf, &def));
    def.event_mask = 0;
    assert_ok(carom_set_world(deaf, &def));
    for (int step = 1; step <= 30; step++) {
        meddle(deaf, &(uint64_t){random});
        meddle(world, &random);
        carom_world *twin = copy_of(world, step % 2 == 0);
        advance(twin, step * 0.1 - 0.037);
        advance(twin, step * 0.1);
        advance(world, step * 0.1);
        advance(deaf, step * 0.1);
        assert_same_events(world, twin);
        assert_int_equal(carom_hash(deaf), carom_hash(world));
        carom_destroy_world(twin);
    }
    carom_destroy_world(deaf);
    carom_destroy_world(world);
}

TEST(a_copy_reports_what_its_original_does_and_reporting_moves_nothing)
{
    for_each_seed(14, compare_copies);
}

TEST(an_entry_that_an_edit_made_is_in_a_snapshot_until_it_has_been_read)
{
    carom_world *world = create(box_def(20));
    carom_wall_def goal = segment(10, 0, 10, 20);
    goal.sensor = true;
    add_wall(world, goal);
    add_ball(world, ball_at(2, 5, -4, 0));
    advance(world, 1);
    assert_ok(carom_set_ball_position(world, 0, 10, 5));
    saved_world unread = save(world);
    assert_int_equal(carom_event_count(world), 2);
    assert_int_equal(count_events(world, CAROM_EVENT_ENTER), 1);
    saved_world read = save(world);

    assert_ok(carom_restore_snapshot(world, unread.bytes, unread.size));
    assert_int_equal(carom_event_count(world), 1); /* the hit on the side is of a past advance */
    advance(world, 1.1);
    assert_int_equal(count_events(world, CAROM_EVENT_ENTER), 1);
    assert_ok(carom_restore_snapshot(world, read.bytes, read.size));
    advance(world, 1.1);
    assert_int_equal(carom_event_count(world), 0);
    free(unread.bytes);
    free(read.bytes);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_on_a_floor_is_one_event_and_one_touch_at_any_speed),
        cmocka_unit_test(a_ball_that_rolls_into_a_wall_hits_it_at_any_speed_and_passes_joints_without_a_hit),
        cmocka_unit_test(a_touch_that_an_edit_makes_begins_once_and_ends_when_they_part),
        cmocka_unit_test(a_ball_that_is_put_back_where_it_touches_makes_no_new_touch),
        cmocka_unit_test(balls_that_stick_in_flight_touch_once_though_they_land_together),
        cmocka_unit_test_teardown(a_merging_game_misses_no_merge, report_seed),
        cmocka_unit_test_teardown(a_copy_reports_what_its_original_does_and_reporting_moves_nothing, report_seed),
        cmocka_unit_test(an_entry_that_an_edit_made_is_in_a_snapshot_until_it_has_been_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
