/* Programs that were built against another release pass structs of other sizes. A struct that is cut short stands in
 * for an earlier release's. Each lies in a block of just its size, where AddressSanitizer sees any access past it. */
#include "fixture.h"

/* An array of `count` structs of `size` bytes, cut from whole ones. The caller frees it. */
static void *cut(const void *whole, size_t whole_size, size_t size, size_t count)
{
    char *short_ones = malloc(size * count);
    assert_non_null(short_ones);
    for (size_t i = 0; i < count; i++) {
        memcpy(short_ones + i * size, (const char *)whole + i * whole_size, size);
        memcpy(short_ones + i * size, &size, sizeof size);
    }
    return short_ones;
}

#define CUT_BEFORE(type, field, whole, count) cut(whole, sizeof(type), offsetof(type, field), count)

TEST(an_array_of_shorter_balls_is_added)
{
    carom_world *world = create(box_def(30));
    carom_ball_def whole[] = {ball_at(5, 5, 1, 0), ball_at(15, 5, 2, 0), ball_at(25, 5, 3, 0)};
    whole[0].puck = whole[1].puck = whole[2].puck = true;
    whole[2].name = "last";
    void *defs = CUT_BEFORE(carom_ball_def, puck, whole, 3);
    assert_ok(carom_add_balls(world, defs, 3, NULL));
    for (int i = 0; i < 3; i++) {
        assert_true(get_ball(world, i).velocity.x == i + 1 && !get_ball(world, i).puck);
    }
    assert_int_equal(carom_find_ball(world, "last"), 2);

    assert_ok(carom_get_ball_sized(world, 2, defs, offsetof(carom_ball_def, puck)));
    assert_ok(carom_set_ball(world, 0, defs, CAROM_BALL_VELOCITY));
    assert_exactly(get_ball(world, 0).velocity.x, 3);
    free(defs);
    carom_destroy_world(world);
}

TEST(a_shorter_action_points_to_a_shorter_wall)
{
    carom_world *world = create(box_def(30));
    carom_wall_def wall = segment(1, 1, 9, 1);
    wall.pocket = true;
    void *short_wall = CUT_BEFORE(carom_wall_def, tip_radius, &wall, 1);
    carom_action action = {sizeof action, .time = 1, .type = CAROM_ACTION_ADD_WALL, .wall = short_wall};
    void *short_action = CUT_BEFORE(carom_action, gravity, &action, 1);
    assert_ok(carom_schedule(world, short_action));
    free(short_wall);

    assert_ok(carom_get_action_sized(world, 0, short_action, offsetof(carom_action, gravity)));
    assert_ok(carom_apply_action(world, short_action, NULL));
    assert_ok(carom_advance_to(world, 2));
    assert_ok(carom_get_wall(world, 1, &wall));
    assert_true(wall.to.x == 9 && !wall.pocket);

    action.type = CAROM_ACTION_STRIKE;
    void *without_strike = CUT_BEFORE(carom_action, strike, &action, 1);
    assert_refused(world, carom_apply_action(world, without_strike, NULL), CAROM_INVALID, "must not be NULL");
    free(without_strike);
    free(short_action);
    carom_destroy_world(world);
}

TEST(settings_that_a_program_does_not_know_are_kept)
{
    carom_world_def def = box_def(30);
    carom_world *world = create(def);
    def.gravity.y = -3;
    void *short_def = CUT_BEFORE(carom_world_def, simd, &def, 1);
    assert_ok(carom_set_world(world, short_def));
    assert_ok(carom_get_world(world, &def));
    assert_true(def.gravity.y == -3 && def.simd);
    free(short_def);
    carom_destroy_world(world);
}

TEST(shorter_strikes_give_shorter_results)
{
    carom_world *world = create(carom_world_defaults());
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_7FT);
    carom_rack_def rack = carom_rack_defaults();
    assert_ok(carom_set_table(world, &table));
    assert_ok(carom_add_rails(world, NULL));
    assert_ok(carom_rack(world, &rack, NULL));
    carom_strike strikes[] = {{sizeof *strikes, .speed = 3, .aim = 1.57}, {sizeof *strikes, .speed = 1, .aim = -1}};
    carom_shot_result results[2];
    carom_shots_def def = carom_shots_defaults();
    def.count = 2;
    def.strikes = strikes;
    def.results = results;
    assert_ok(carom_play_shots(world, &def));

    size_t size = offsetof(carom_shot_result, duration);
    void *expected = CUT_BEFORE(carom_shot_result, duration, results, 2);
    void *short_strikes = CUT_BEFORE(carom_strike, elevation, strikes, 2);
    def.strikes = short_strikes;
    def.results = malloc(2 * size);
    assert_ok(carom_play_shots_sized(world, &def, size));
    assert_true(results[0].ball_hits > results[1].ball_hits);
    assert_memory_equal(def.results, expected, 2 * size);
    free(def.results);
    free(short_strikes);
    free(expected);
    carom_destroy_world(world);
}

TEST(events_are_written_at_the_callers_stride)
{
    carom_world *world = create(box_def(4));
    add_ball(world, ball_at(2, 2, 1, 0));
    assert_ok(carom_advance_to(world, 4));
    struct {
        size_t size;
        carom_event_type type;
        double time;
    } events[2];
    assert_int_equal(carom_take_events_sized(world, (void *)events, 2, sizeof *events), 2);
    assert_true(events[0].time == 1 && events[1].time == 3 && events[1].size == sizeof *events);
    carom_destroy_world(world);
}

TEST(a_field_of_a_later_release_is_refused_only_if_it_is_set)
{
    carom_world *world = create(box_def(30));
    struct {
        carom_ball_def known;
        double later;
    } defs[] = {{ball_at(5, 5, 1, 0), 0}, {ball_at(15, 5, 2, 0), 1}};
    defs[0].known.size = defs[1].known.size = sizeof *defs;
    assert_refused(world, carom_add_balls(world, &defs[0].known, 2, NULL), CAROM_INVALID, "later release");
    defs[1].later = 0;
    assert_ok(carom_add_balls(world, &defs[0].known, 2, NULL));
    assert_exactly(get_ball(world, 1).velocity.x, 2);
    defs[0].known.size = sizeof(carom_ball_def) - 1;
    assert_refused(world, carom_add_ball(world, &defs[0].known, NULL), CAROM_INVALID, "which no carom_ball_def has");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_of_shorter_balls_is_added),
        cmocka_unit_test(a_shorter_action_points_to_a_shorter_wall),
        cmocka_unit_test(settings_that_a_program_does_not_know_are_kept),
        cmocka_unit_test(shorter_strikes_give_shorter_results),
        cmocka_unit_test(events_are_written_at_the_callers_stride),
        cmocka_unit_test(a_field_of_a_later_release_is_refused_only_if_it_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
