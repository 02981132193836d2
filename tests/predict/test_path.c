#include "support/testing.h"

#include <carom/carom.h>

#include <string.h>

#define ROOM 600

static carom_world *crowd(carom_bounds bounds, double gravity, double restitution, size_t count)
{
    carom_world_def def = carom_world_defaults();
    def.bounds = bounds;
    def.bounds_max = (carom_vec2){100, 80};
    def.gravity.y = gravity;
    def.restitution = restitution;
    def.friction = 0.2;
    carom_world *world = NULL;
    assert_int_equal(carom_create_world(&def, &world), CAROM_OK);
    carom_spawn_def spawn = carom_spawn_defaults();
    spawn.count = count;
    spawn.radius = spawn.mass = (carom_range){1, 3};
    spawn.speed = (carom_range){10, 60};
    spawn.seed = 5;
    assert_int_equal(carom_spawn(world, &spawn, NULL), CAROM_OK);
    return world;
}

static carom_predict_def following(carom_ball_id ball, double duration)
{
    carom_predict_def def = carom_predict_defaults();
    def.ball = ball;
    def.duration = duration;
    return def;
}

/* Takes events up to the ball's next impact, if there is one. Impacts of one instant may come in one stop or in many.
 */
static bool take_impact(carom_world *world, carom_ball_id id)
{
    carom_event event;
    while (carom_next_event(world, &event)) {
        if ((event.type & CAROM_EVENTS_IMPACTS) && (event.ball == id || event.other == id)) {
            return true;
        }
    }
    return false;
}

/* Walks the world along the path, and returns the number of impacts on it. */
static size_t assert_comes_true(carom_world *world, carom_ball_id id, const carom_path_point *path, size_t count)
{
    size_t hits = 0;
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS;
    stop.ball = id;
    while (take_impact(world, id)) { /* those from before the path */
    }
    for (size_t i = 0; i < count; i++) {
        if (path[i].event && !take_impact(world, id)) {
            carom_stop_reason reason;
            assert_int_equal(carom_advance_until(world, path[i].time + 1, &stop, &reason), CAROM_OK);
            assert_int_equal(reason, CAROM_STOPPED_AT_EVENT);
            assert_true(take_impact(world, id));
        } else if (!path[i].event) {
            assert_int_equal(carom_advance_to(world, path[i].time), CAROM_OK);
        }
        hits += path[i].event != 0;
        assert_exactly(carom_time(world), path[i].time);
        if (i + 1 == count || !path[i + 1].event || path[i + 1].time > path[i].time) {
            carom_ball_def ball;
            assert_int_equal(carom_get_ball(world, id, &ball), CAROM_OK);
            assert_memory_equal(&ball.position, &path[i].position, sizeof ball.position);
            assert_memory_equal(&ball.velocity, &path[i].velocity, sizeof ball.velocity);
        }
    }
    return hits;
}

TEST(a_fling_comes_true_bit_for_bit)
{
    carom_world *worlds[] = {crowd(CAROM_BOUNDS_BOX, 0, 1, 60), crowd(CAROM_BOUNDS_PERIODIC, 0, 1, 60),
                             crowd(CAROM_BOUNDS_BOX, -60, 0.4, 120)};
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        carom_world *world = worlds[i];
        assert_int_equal(carom_advance_to(world, 2.5), CAROM_OK);
        carom_ball_def thrown = carom_ball_defaults();
        thrown.velocity = (carom_vec2){170, 130};
        carom_action fling = carom_action_defaults();
        fling.type = CAROM_ACTION_SET_BALL;
        fling.id = 7;
        fling.ball = &thrown;
        fling.fields = CAROM_BALL_VELOCITY;
        carom_predict_def def = following(CAROM_NO_ID, 3);
        def.action = &fling;
        def.interval = 0.05;

        uint64_t hash = carom_hash(world);
        size_t unread = carom_event_count(world);
        carom_path_point path[ROOM];
        size_t count = 0;
        carom_path_end end;
        assert_int_equal(carom_predict(world, &def, path, ROOM, &count, &end), CAROM_OK);
        assert_int_equal(end, CAROM_PATH_AT_DURATION);
        assert_int_equal(carom_hash(world), hash);
        assert_int_equal(carom_event_count(world), unread);

        assert_int_equal(carom_apply_action(world, &fling, NULL), CAROM_OK);
        size_t hits = assert_comes_true(world, 7, path, count);
        assert_true(hits >= 2);
        assert_int_equal(count - hits, 61);
        assert_exactly(path[count - 1].time, 5.5);
        carom_destroy_world(world);
    }
}

TEST(a_supposed_ball_is_followed_and_its_hits_are_named)
{
    carom_world *world = crowd(CAROM_BOUNDS_BOX, 0, 1, 0);
    carom_ball_def ball = carom_ball_defaults();
    ball.position = (carom_vec2){50, 40};
    ball.mass = 3;
    assert_int_equal(carom_add_ball(world, &ball, NULL), CAROM_OK);
    ball = carom_ball_defaults();
    ball.position = (carom_vec2){8, 40};
    ball.velocity.x = 40;
    carom_action add = carom_action_defaults();
    add.type = CAROM_ACTION_ADD_BALL;
    add.ball = &ball;
    carom_predict_def def = following(CAROM_NO_ID, 100);
    def.action = &add;
    def.max_hits = 2;

    carom_path_point path[8];
    size_t count = 0;
    carom_path_end end;
    assert_int_equal(carom_predict(world, &def, path, LENGTH(path), &count, &end), CAROM_OK);
    assert_int_equal(end, CAROM_PATH_AT_MAX_HITS);
    assert_int_equal(count, 3);
    assert_true(path[1].event == CAROM_EVENT_BALL && path[1].other == 0 && path[1].wall == CAROM_NO_ID);
    assert_within(path[1].time, 1, 1e-14);
    assert_within(path[1].velocity.x, -20, 1e-13);
    assert_true(path[2].event == CAROM_EVENT_WALL && path[2].other == CAROM_NO_ID && path[2].wall == CAROM_BOUNDS_LEFT);
    assert_within(path[2].time, 1 + 47.0 / 20, 1e-13);
    assert_int_equal(carom_ball_count(world), 1);
    carom_destroy_world(world);
}

TEST(each_bound_ends_the_path)
{
    carom_world *world = crowd(CAROM_BOUNDS_BOX, 0, 1, 200);
    carom_path_point path[ROOM];
    size_t count = 0;
    carom_path_end end;
    carom_predict_def def = following(3, 1e9);
    assert_int_equal(carom_predict(world, &def, path, 5, &count, &end), CAROM_OK);
    assert_true(end == CAROM_PATH_AT_CAPACITY && count == 5);

    /* The bound is on the sum of the work, however many points split it up. */
    def.max_work = 3000;
    def.interval = 0.01;
    assert_int_equal(carom_predict(world, &def, path, ROOM, &count, &end), CAROM_OK);
    assert_int_equal(end, CAROM_PATH_AT_MAX_WORK);
    assert_between(path[count - 1].time, 0.01, 3);

    def = following(3, 0);
    assert_int_equal(carom_predict(world, &def, path, ROOM, &count, &end), CAROM_OK);
    assert_true(end == CAROM_PATH_AT_DURATION && count == 1);
    carom_destroy_world(world);
}

TEST(scheduled_actions_are_part_of_the_future)
{
    carom_world *world = crowd(CAROM_BOUNDS_BOX, 0, 1, 10);
    carom_action removal = carom_action_defaults();
    removal.type = CAROM_ACTION_REMOVE_BALL;
    const carom_ball_id targets[] = {4, 4, 2}; /* the second fails */
    for (size_t i = 0; i < LENGTH(targets); i++) {
        removal.time = 0.55 + (double)i;
        removal.id = targets[i];
        assert_int_equal(carom_schedule(world, &removal), CAROM_OK);
    }
    carom_predict_def def = following(2, 10);
    def.interval = 0.1;
    carom_path_point path[ROOM];
    size_t count = 0;
    carom_path_end end;
    assert_int_equal(carom_predict(world, &def, path, ROOM, &count, &end), CAROM_OK);
    assert_int_equal(end, CAROM_PATH_AT_REMOVAL);
    assert_between(path[count - 1].time, 2.5, 2.55);
    assert_int_equal(carom_action_count(world), 3);
    carom_destroy_world(world);
}

TEST(bad_questions_are_refused)
{
    carom_world *world = crowd(CAROM_BOUNDS_BOX, 0, 1, 2);
    carom_path_point path[4];
    carom_predict_def def = following(1, 1);
    assert_int_equal(carom_predict(NULL, &def, path, 4, NULL, NULL), CAROM_INVALID);
    assert_int_equal(carom_predict(world, NULL, path, 4, NULL, NULL), CAROM_INVALID);
    assert_int_equal(carom_predict(world, &def, path, 0, NULL, NULL), CAROM_INVALID);
    def = following(9, 1);
    assert_int_equal(carom_predict(world, &def, path, 4, NULL, NULL), CAROM_NOT_FOUND);
    def = following(CAROM_NO_ID, 1);
    assert_int_equal(carom_predict(world, &def, path, 4, NULL, NULL), CAROM_INVALID);
    def = following(1, NAN);
    assert_int_equal(carom_predict(world, &def, path, 4, NULL, NULL), CAROM_INVALID);
    assert_non_null(strstr(carom_error_message(), "duration"));
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fling_comes_true_bit_for_bit),
        cmocka_unit_test(a_supposed_ball_is_followed_and_its_hits_are_named),
        cmocka_unit_test(each_bound_ends_the_path),
        cmocka_unit_test(scheduled_actions_are_part_of_the_future),
        cmocka_unit_test(bad_questions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
