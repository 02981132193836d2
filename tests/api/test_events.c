/* Events, early stops and actions. */
#include "fixture.h"

/* Ball 0 hits ball 1 at 1 s. That one crosses a sensor from 2 s to 3 s, and hits the right side at 5 s. */
static carom_world *relay(uint32_t mask, size_t capacity)
{
    carom_world_def def = box_def(18);
    def.event_mask = mask;
    def.event_capacity = capacity;
    carom_world *world = create(def);
    add_ball(world, ball_at(5, 5, 2, 0));
    add_ball(world, ball_at(9, 5, 0, 0));
    carom_wall_def gate = segment(12, 0, 12, 10);
    gate.sensor = true;
    add_wall(world, gate);
    return world;
}

static carom_event expect_event(carom_world *world, carom_event_type type, double time, carom_ball_id ball)
{
    carom_event event;
    assert_true(carom_next_event(world, &event));
    assert_int_equal(event.type, type);
    assert_within(event.time, time, 1e-12);
    assert_int_equal(event.ball, ball);
    return event;
}

static carom_stop_reason advance_until(carom_world *world, double time, carom_stop_def stop)
{
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    assert_ok(carom_advance_until(world, time, &stop, &reason));
    return reason;
}

TEST(events_come_in_order_with_their_particulars)
{
    carom_world *world = relay(CAROM_EVENTS_DEFAULT, 100);
    assert_ok(carom_advance_to(world, 1));
    assert_int_equal(carom_event_count(world), 0); /* up to, but not at */
    assert_ok(carom_advance_to(world, 6));
    assert_int_equal(carom_event_count(world), 4);
    carom_event hit = expect_event(world, CAROM_EVENT_BALL, 1, 0);
    assert_true(hit.other == 1 && hit.wall == CAROM_NO_ID);
    assert_true(hit.point.x == 8 && hit.point.y == 5 && hit.normal.x == 1 && hit.normal.y == 0);
    assert_true(hit.speed == 2 && hit.impulse == 2 && hit.friction_impulse == 0);
    assert_int_equal(expect_event(world, CAROM_EVENT_ENTER, 2, 1).wall, 0);
    assert_int_equal(expect_event(world, CAROM_EVENT_EXIT, 3, 1).wall, 0);
    hit = expect_event(world, CAROM_EVENT_WALL, 5, 1);
    assert_true(hit.wall == CAROM_BOUNDS_RIGHT && hit.other == CAROM_NO_ID && hit.normal.x == 1 && hit.impulse == 4);
    assert_false(carom_next_event(world, &hit));
    carom_destroy_world(world);
}

TEST(the_mask_chooses_events_and_a_full_buffer_counts_the_rest)
{
    carom_world *world = relay(CAROM_EVENT_EXIT | CAROM_EVENT_WALL, 1);
    assert_ok(carom_advance_to(world, 6));
    expect_event(world, CAROM_EVENT_EXIT, 3, 1);
    assert_int_equal(carom_event_count(world), 0);
    carom_stats stats = get_stats(world);
    assert_true(stats.events_dropped == 1 && stats.ball_hits == 1 && stats.wall_hits == 1);
    assert_ok(carom_advance_to(world, 8.5));
    expect_event(world, CAROM_EVENT_EXIT, 8, 1);
    carom_destroy_world(world);
}

TEST(events_taken_a_few_at_a_time_are_all_there)
{
    carom_world *world = create(box_def(30));
    spawn_gas(world, 100, 3);
    uint64_t taken = 0;
    double last = 0;
    for (int frame = 1; frame <= 100 || carom_event_count(world) > 0; frame++) {
        assert_ok(carom_advance_to(world, fmin(frame, 100) * 0.05));
        carom_event events[7];
        size_t count = carom_take_events(world, events, LENGTH(events));
        for (size_t i = 0; i < count; last = events[i++].time, taken++) {
            assert_between(events[i].time, last, 5);
            assert_true(events[i].type == CAROM_EVENT_WALL || events[i].ball < events[i].other);
        }
    }
    assert_in_range(taken, 701, 10000);
    assert_int_equal(taken, get_stats(world).ball_hits + get_stats(world).wall_hits);
    carom_destroy_world(world);
}

TEST(a_sensor_across_a_periodic_box_has_no_seam)
{
    carom_world_def def = box_def(20);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = create(def);
    carom_wall_def line = segment(0, 10, 20, 10);
    line.sensor = true;
    add_wall(world, line);
    add_ball(world, ball_at(3, 8, 30, 1)); /* it passes the seam three times while it touches the line */
    assert_ok(carom_advance_to(world, 10));
    assert_int_equal(carom_event_count(world), 2);
    carom_event events[2];
    carom_take_events(world, events, 2);
    assert_true(events[0].type == CAROM_EVENT_ENTER && events[1].type == CAROM_EVENT_EXIT);
    assert_within(events[0].time, 1, 1e-9);
    assert_within(events[1].time, 3, 1e-9);
    carom_destroy_world(world);
}

TEST(each_type_has_a_name)
{
    assert_string_equal(carom_event_type_name(CAROM_EVENT_CONTACT_BEGIN), "contact_begin");
    for (uint32_t type = 1; type <= CAROM_EVENT_ACTION; type *= 2) {
        assert_non_null(carom_event_type_name((carom_event_type)type));
    }
    assert_null(carom_event_type_name((carom_event_type)0));
    assert_null(carom_event_type_name((carom_event_type)CAROM_EVENTS_IMPACTS));
}

TEST(a_stop_comes_just_after_its_event_whatever_the_mask)
{
    carom_world *world = relay(0, 100);
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS;
    assert_int_equal(advance_until(world, 100, stop), CAROM_STOPPED_AT_EVENT);
    assert_exactly(carom_time(world), 1);
    assert_exactly(get_ball(world, 1).velocity.x, 2);
    expect_event(world, CAROM_EVENT_BALL, 1, 0);
    stop.ball = 0;
    assert_int_equal(advance_until(world, 8, stop), CAROM_STOPPED_AT_TIME);
    assert_int_equal(advance_until(world, 100, stop), CAROM_STOPPED_AT_EVENT);
    assert_within(carom_time(world), 9, 1e-12);
    carom_destroy_world(world);
}

TEST(stopping_and_going_on_changes_nothing)
{
    carom_world *straight = busy_world(NULL);
    assert_ok(carom_advance_to(straight, 4));
    for (int way = 0; way < 3; way++) {
        carom_world *world = busy_world(NULL);
        carom_stop_def stop = carom_stop_defaults();
        stop.events = way == 0 ? CAROM_EVENTS_ALL : 0;
        stop.max_work = way == 0 ? 0 : way == 1 ? 1 : 300;
        int stops = 0;
        while (advance_until(world, 4, stop) != CAROM_STOPPED_AT_TIME) {
            assert_in_range(++stops, 1, 1000000);
        }
        assert_in_range(stops, 10, 1000000);
        assert_int_equal(carom_hash(world), carom_hash(straight));
        carom_destroy_world(world);
    }
    carom_destroy_world(straight);
}

TEST(a_stop_at_rest_waits_for_the_actions)
{
    carom_world_def def = box_def(10);
    def.gravity.y = -10;
    def.restitution = 0.5;
    carom_world *world = create(def);
    carom_ball_def ball = ball_at(5, 6, 0, 5);
    carom_action kick = {.time = 20,
                         .type = CAROM_ACTION_SET_BALL,
                         .fields = CAROM_BALL_VELOCITY,
                         .id = add_ball(world, ball),
                         .ball = &ball};
    assert_ok(carom_schedule(world, &kick));
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    assert_int_equal(advance_until(world, 100, stop), CAROM_STOPPED_AT_REST);
    assert_between(carom_time(world), 21.5, 25);
    assert_true(carom_at_rest(world));
    carom_destroy_world(world);
}

TEST(a_scheduled_action_equals_one_applied_at_its_time)
{
    carom_ball_def ball = ball_at(15, 2, 3, 9);
    carom_wall_def wall = segment(2, 3, 8, 4);
    ball.name = "new";
    wall.velocity.x = 0.5;
    const carom_action actions[] = {
        {.time = 0.3, .type = CAROM_ACTION_ADD_WALL, .wall = &wall},
        {.time = 1.1, .type = CAROM_ACTION_ADD_BALL, .ball = &ball},
        {.time = 1.1, .type = CAROM_ACTION_SET_BALL, .name = "new", .ball = &ball, .fields = CAROM_BALL_RADIUS},
        {.time = 2, .type = CAROM_ACTION_SET_WALL, .id = 2, .wall = &wall, .fields = CAROM_WALL_SPIN},
        {.time = 2.2, .type = CAROM_ACTION_REMOVE_BALL, .name = "cue"},
        {.time = 2.7, .type = CAROM_ACTION_REMOVE_WALL, .name = "ramp"},
        {.time = 3, .type = CAROM_ACTION_SET_GRAVITY, .gravity = {5, -5}},
    };
    carom_world *scheduled = busy_world(NULL), *applied = busy_world(NULL);
    for (size_t i = 0; i < LENGTH(actions); i++) {
        carom_action action = actions[i];
        assert_ok(carom_schedule(scheduled, &action));
        assert_ok(carom_advance_to(applied, action.time));
        assert_ok(carom_apply_action(applied, &action, NULL));
    }
    memset(&ball, 0, sizeof ball); /* the world has its own copy */
    carom_action third;
    assert_int_equal(carom_action_count(scheduled), 8);
    assert_ok(carom_get_action(scheduled, 2, &third));
    assert_string_equal(third.name, "new");
    assert_ok(carom_advance_to(scheduled, 4));
    assert_ok(carom_advance_to(applied, 4));
    assert_int_equal(carom_action_count(scheduled), 0);
    assert_int_equal(carom_hash(scheduled), carom_hash(applied));
    carom_destroy_world(scheduled);
    carom_destroy_world(applied);
}

TEST(a_failed_action_stops_the_advance_and_is_dropped)
{
    carom_world *world = busy_world(NULL);
    carom_action action = {.time = 1, .type = CAROM_ACTION_REMOVE_BALL, .name = "nobody"};
    assert_refused(world, carom_apply_action(world, &action, NULL), CAROM_NOT_FOUND, "nobody");
    assert_ok(carom_schedule(world, &action));
    assert_fails(carom_advance_to(world, 3), CAROM_ACTION_FAILED, "nobody");
    assert_exactly(carom_time(world), 1);
    assert_int_equal(carom_action_count(world), 1);
    assert_ok(carom_cancel_actions(world));
    assert_ok(carom_advance_to(world, 3));
    assert_int_equal(carom_find_ball(world, "late"), CAROM_NO_ID);
    action.time = 4;
    action.type = CAROM_ACTION_ADD_BALL;
    assert_refused(world, carom_schedule(world, &action), CAROM_INVALID, "ball");
    action.type = (carom_action_type)99;
    assert_refused(world, carom_schedule(world, &action), CAROM_INVALID, "type");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_in_order_with_their_particulars),
        cmocka_unit_test(the_mask_chooses_events_and_a_full_buffer_counts_the_rest),
        cmocka_unit_test(events_taken_a_few_at_a_time_are_all_there),
        cmocka_unit_test(a_sensor_across_a_periodic_box_has_no_seam),
        cmocka_unit_test(each_type_has_a_name),
        cmocka_unit_test(a_stop_comes_just_after_its_event_whatever_the_mask),
        cmocka_unit_test(stopping_and_going_on_changes_nothing),
        cmocka_unit_test(a_stop_at_rest_waits_for_the_actions),
        cmocka_unit_test(a_scheduled_action_equals_one_applied_at_its_time),
        cmocka_unit_test(a_failed_action_stops_the_advance_and_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
