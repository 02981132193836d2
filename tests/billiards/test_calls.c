/* The calls of table.h and shots.h refuse bad arguments and survive a lack of memory, with the world as it was. */
#include "hall.h"
#include "support/allocator.h"

#define FIELD(type, name) #name, offsetof(type, name)

typedef struct limit {
    const char *name;
    size_t offset;
    double too_low, too_high;
} limit;

static void spoil(void *def, const limit *field, int way)
{
    const double values[] = {field->too_low, field->too_high, NAN, INFINITY};
    memcpy((char *)def + field->offset, &values[way], sizeof(double));
}

TEST(each_value_of_a_table_is_checked)
{
    const limit limits[] = {
        {FIELD(carom_table_def, gravity), 0, 1e31},
        {FIELD(carom_table_def, slide_friction), -0.1, 1e7},
        {FIELD(carom_table_def, roll_friction), -0.1, 1e7},
        {FIELD(carom_table_def, spin_decay), -1, 1e31},
        {FIELD(carom_table_def, ball_restitution), -0.1, 1.1},
        {FIELD(carom_table_def, ball_friction[0]), -0.1, 1e7},
        {FIELD(carom_table_def, ball_friction[1]), -0.1, 1e7},
        {FIELD(carom_table_def, ball_friction[2]), -0.1, 1e31},
        {FIELD(carom_table_def, cushion_height), -0.1, 1e31},
        {FIELD(carom_table_def, cushion_restitution), -1, 1.1},
        {FIELD(carom_table_def, cushion_friction), -1, 1e7},
        {FIELD(carom_table_def, cue_mass), 0, 1e31},
        {FIELD(carom_table_def, tip_restitution), -0.1, 1.1},
        {FIELD(carom_table_def, cue_end_mass), -1, 1e31},
        {FIELD(carom_table_def, max_tip_offset), -0.1, 1},
        {FIELD(carom_table_def, roll_friction_rise), -0.1, 1e31},
        {FIELD(carom_table_def, cushion_restitution_falloff), -0.1, 1e31},
    };
    carom_world *world = racked_pool(0);
    carom_table_def def;
    for (size_t i = 0; i < 4 * LENGTH(limits); i++) {
        def = pool_def();
        spoil(&def, &limits[i / 4], (int)(i % 4));
        assert_refused(world, carom_set_table(world, &def), CAROM_INVALID, limits[i / 4].name);
    }
    def = carom_table_defaults((carom_table_preset)9);
    assert_refused(world, carom_set_table(world, &def), CAROM_INVALID, "preset");
    def = pool_def();
    def.cushion_model = (carom_cushion_model)2;
    assert_refused(world, carom_set_table(world, &def), CAROM_INVALID, "cushion_model");
    carom_destroy_world(world);
}

TEST(each_value_of_a_strike_is_checked_and_a_miscue_is_refused)
{
    const limit limits[] = {{FIELD(carom_strike, speed), -1, 1e31},
                            {FIELD(carom_strike, aim), -1e31, 1e31},
                            {FIELD(carom_strike, elevation), -0.01, 1.571},
                            {FIELD(carom_strike, side), -0.501, 1},
                            {FIELD(carom_strike, top), -1, 0.501}};
    carom_world *world = racked_pool(0);
    for (size_t i = 0; i < 4 * LENGTH(limits); i++) {
        carom_strike cue = stroke(1, 0, 0, 0);
        spoil(&cue, &limits[i / 4], (int)(i % 4));
        assert_fails(carom_check_strike(world, &cue), CAROM_INVALID, limits[i / 4].name);
        assert_refused(world, carom_strike_ball(world, 0, &cue), CAROM_INVALID, limits[i / 4].name);
    }
    carom_strike cue = stroke(1, 0, 0.4, -0.31);
    assert_refused(world, carom_strike_ball(world, 0, &cue), CAROM_INVALID, "miscue");
    cue = stroke(1e30, 0, 0, 0);
    assert_refused(world, carom_strike_ball(world, 0, &cue), CAROM_INVALID, "speed");
    cue = stroke(1, 0, 0.4, -0.3);
    assert_refused(world, carom_strike_ball(world, 16, &cue), CAROM_NOT_FOUND, "16");
    assert_refused(world, carom_strike_ball(world, 0, NULL), CAROM_INVALID, "carom_strike");
    assert_ok(carom_strike_ball(world, 0, &cue));
    carom_destroy_world(world);
}

TEST(a_rack_is_checked_and_nothing_is_set_up_twice)
{
    carom_world *world = railed_table(pool_def());
    carom_rack_def def = carom_rack_defaults();
    for (int way = 0; way < 4; way++) {
        spoil(&def, &(limit){FIELD(carom_rack_def, gap), -0.001, 0.51}, way);
        assert_refused(world, carom_rack(world, &def, NULL), CAROM_INVALID, "gap");
    }
    def = carom_rack_defaults();
    def.game = (carom_game)(CAROM_GAME_AUTO + 1);
    assert_refused(world, carom_rack(world, &def, NULL), CAROM_INVALID, "game");
    assert_refused(world, carom_rack(world, NULL, NULL), CAROM_INVALID, "carom_rack_def");
    def.game = CAROM_GAME_NINE_BALL;
    assert_ok(carom_rack(world, &def, NULL));
    assert_refused(world, carom_rack(world, &def, NULL), CAROM_INVALID, "cue");
    assert_refused(world, carom_add_rails(world, NULL), CAROM_INVALID, "bottom left pocket");
    carom_destroy_world(world);
}

TEST(rails_that_cannot_be_added_leave_no_trace)
{
    carom_world_def def = carom_world_defaults();
    def.on_overlap = CAROM_OVERLAP_ERROR;
    carom_world *world = with_table(def, pool_def());
    add_ball(world, pool_ball(xy(0.01, 0.5), xy(0, 0))); /* in the last cushion */
    assert_refused(world, carom_add_rails(world, NULL), CAROM_OVERLAP, "overlap");
    carom_destroy_world(world);
}

TEST(a_batch_is_checked)
{
    carom_world *world = racked_pool(0);
    carom_strike cue = stroke(1, 0, 0, 0);
    carom_shot_result result;
    const carom_shots_def good = {CAROM_NO_ID, &cue, 1, 600, .results = &result};
    carom_shots_def def = good;
    for (int way = 0; way < 4; way++) {
        spoil(&def, &(limit){FIELD(carom_shots_def, max_duration), 0, 1e31}, way);
        assert_fails(carom_play_shots(world, &def), CAROM_INVALID, "max_duration");
    }
    def = good;
    def.threads = -1;
    assert_fails(carom_play_shots(world, &def), CAROM_INVALID, "threads");
    def.threads = 1025;
    assert_fails(carom_play_shots(world, &def), CAROM_INVALID, "threads");
    def = good;
    def.strikes = NULL;
    assert_fails(carom_play_shots(world, &def), CAROM_INVALID, "strikes");
    def = good;
    def.ball = 99;
    assert_fails(carom_play_shots(world, &def), CAROM_NOT_FOUND, "99");
    assert_fails(carom_play_shots(world, NULL), CAROM_INVALID, "carom_shots_def");
    assert_fails(carom_play_shots(NULL, &good), CAROM_INVALID, "world");
    assert_ok(carom_remove_ball(world, 0));
    assert_fails(carom_play_shots(world, &good), CAROM_NOT_FOUND, "\"cue\"");
    carom_destroy_world(world);
}

TEST(calls_need_a_world_a_table_and_for_some_a_preset)
{
    carom_world *world = open_cloth(carom_table_defaults(CAROM_TABLE_CUSTOM));
    carom_rack_def rack = carom_rack_defaults();
    carom_strike cue = carom_strike_defaults();
    carom_shots_def shots = carom_shots_defaults();
    carom_table_def table;
    carom_table_layout layout;
    carom_ball_def ball;
    assert_refused(world, carom_add_rails(world, NULL), CAROM_INVALID, "no preset");
    assert_refused(world, carom_rack(world, &rack, NULL), CAROM_INVALID, "no preset");
    assert_fails(carom_get_table(world, NULL), CAROM_INVALID, "def");
    assert_fails(carom_get_pocketed_ball(world, 0, NULL), CAROM_INVALID, "def");
    assert_ok(carom_set_table(world, NULL));
    for (int has_world = 0; has_world < 2; has_world++) {
        carom_world *given = has_world ? world : NULL;
        carom_status status = has_world ? CAROM_NOT_FOUND : CAROM_INVALID;
        const char *words = has_world ? "table" : "world";
        assert_fails(carom_get_table(given, &table), status, words);
        assert_fails(carom_add_rails(given, NULL), status, words);
        assert_fails(carom_rack(given, &rack, NULL), status, words);
        assert_fails(carom_check_strike(given, &cue), status, words);
        assert_fails(carom_strike_ball(given, 0, &cue), status, words);
        assert_fails(carom_play_shots(given, &shots), status, words);
        assert_fails(carom_get_pocketed_ball(given, 0, &ball), status, "");
    }
    assert_fails(carom_set_table(NULL, NULL), CAROM_INVALID, "world");
    assert_fails(carom_get_table_layout(CAROM_TABLE_CUSTOM, &layout), CAROM_INVALID, "preset");
    assert_fails(carom_get_table_layout(CAROM_TABLE_SNOOKER, NULL), CAROM_INVALID, "layout");
    assert_null(carom_table_preset_name(CAROM_TABLE_CUSTOM));
    assert_null(carom_game_name((carom_game)4));
    carom_destroy_world(world);
}

TEST(taking_the_table_away_lets_a_ball_fly_on)
{
    carom_world *world = open_cloth(pool_def());
    add_ball(world, pool_ball(xy(0, 0), xy(2, 0)));
    advance(world, 0.1);
    assert_ok(carom_set_table(world, NULL));
    advance(world, 5);
    assert_near(get_ball(world, 0).velocity, xy(2 - 0.1 * SLIDING, 0), 1e-15);
    assert_within(get_ball(world, 0).spin.y * RADIUS, 0.25 * SLIDING, 1e-15);
    carom_destroy_world(world);
}

enum {
    SET_TABLE,
    ADD_RAILS,
    RACK,
    PLAY_SHOTS,
    SCHEDULE,
    STRIKE,
    ADVANCE,
    STEPS
};

/* The steps of a game: a batch, a strike that pots the cue ball, and a later one that breaks a frozen rack. */
static carom_status take_step(carom_world *world, int step, carom_shot_result *result)
{
    carom_table_def table = pool_def();
    carom_rack_def rack = {CAROM_GAME_NINE_BALL, 1, 0};
    carom_strike breaking = {.speed = 2, .aim = PI / 2, .elevation = 1.5, .top = 0.5};
    carom_strike scratch = stroke(3, -135 * DEGREE, 0, 0);
    carom_strike both[] = {breaking, scratch};
    carom_shots_def shots = {0, both, LENGTH(both), 600, 1, .results = result};
    carom_action action = {.time = 1, .type = CAROM_ACTION_STRIKE, .name = "1"};
    action.strike = &breaking;
    switch (step) {
    case SET_TABLE:
        return carom_set_table(world, &table);
    case ADD_RAILS:
        return carom_add_rails(world, NULL);
    case RACK:
        return carom_rack(world, &rack, NULL);
    case PLAY_SHOTS:
        return carom_play_shots(world, &shots);
    case SCHEDULE:
        return carom_schedule(world, &action);
    case STRIKE:
        return carom_strike_ball(world, 0, &scratch);
    default:
        return carom_advance_to(world, 30);
    }
}

/* Plays the game with only so many allocations for one step, which is tried again if it fails. */
static uint64_t play_short_of_memory(int starved_step, failing_heap *heap)
{
    size_t allowed = heap->allowed;
    heap->allowed = SIZE_MAX;
    carom_world_def def = carom_world_defaults();
    def.allocator = failing_allocator;
    def.allocator_context = heap;
    carom_world *world = create(def);
    carom_shot_result results[2];
    for (int step = 0; step < STEPS; step++) {
        saved_world before = save(world);
        heap->allowed = step == starved_step ? allowed : SIZE_MAX;
        carom_status status = take_step(world, step, results);
        heap->allowed = SIZE_MAX;
        bool unchanged = is_still(world, before);
        if (status != CAROM_OK) {
            assert_fails(status, CAROM_NO_MEMORY, "memory");
            assert_true(unchanged || step == ADVANCE);
            assert_ok(take_step(world, step, results));
        }
    }
    assert_true(results[1].pocketed == 1 && get_stats(world).pocketed > 0 && get_stats(world).ticks > 0);
    uint64_t hash = carom_hash(world) + results[0].ball_hits + get_stats(world).pocketed;
    carom_destroy_world(world);
    assert_int_equal(heap->bytes, 0);
    return hash;
}

TEST(each_allocation_of_a_game_may_fail_and_be_tried_again)
{
    uint64_t expected = play_short_of_memory(0, &(failing_heap){.allowed = SIZE_MAX});
    for (int step = 0; step < STEPS; step++) {
        failing_heap heap = {.refused = 1};
        for (size_t allowed = 0; heap.refused > 0; allowed++) {
            heap = (failing_heap){.allowed = allowed};
            if (play_short_of_memory(step, &heap) != expected) {
                fail_msg("the game ends differently if allocation %zu of step %d fails", allowed, step);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_value_of_a_table_is_checked),
        cmocka_unit_test(each_value_of_a_strike_is_checked_and_a_miscue_is_refused),
        cmocka_unit_test(a_rack_is_checked_and_nothing_is_set_up_twice),
        cmocka_unit_test(rails_that_cannot_be_added_leave_no_trace),
        cmocka_unit_test(a_batch_is_checked),
        cmocka_unit_test(calls_need_a_world_a_table_and_for_some_a_preset),
        cmocka_unit_test(taking_the_table_away_lets_a_ball_fly_on),
        cmocka_unit_test(each_allocation_of_a_game_may_fail_and_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
