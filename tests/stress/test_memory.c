/* Each allocation of each call of billiards, pinball and sensors fails in turn. tests/api has the other calls. */
#include "caps.h"
#include "support/allocator.h"

typedef struct trial {
    const char *name;
    void (*prepare)(carom_world *world);
    carom_status (*call)(carom_world *world);
} trial;

static void add_crowd(carom_world *world)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = 45;
    def.radius = (carom_range){0.02, 0.03};
    def.speed.high = 1;
    def.region_max = xy(1, 0.3);
    assert_ok(carom_spawn(world, &def, NULL));
}

static carom_status set_table(carom_world *world)
{
    carom_table_def def = carom_table_defaults(CAROM_TABLE_POOL_7FT);
    return carom_set_table(world, &def);
}

static carom_status add_rails(carom_world *world)
{
    return carom_add_rails(world, NULL);
}

static carom_status rack(carom_world *world)
{
    carom_rack_def def = carom_rack_defaults();
    return carom_rack(world, &def, NULL);
}

/* With a ball where a cushion will be. */
static void lay_cloth(carom_world *world)
{
    assert_ok(set_table(world));
    add_ball(world, ball_of(0.03, 0.17, xy(0.01, 0.5), xy(0, 0)));
}

static void set_up_pool(carom_world *world)
{
    assert_ok(set_table(world));
    assert_ok(add_rails(world));
    assert_ok(rack(world));
    add_ball(world, ball_of(0.03, 0.17, xy(0.2, 0.2), xy(-1, -1)));
}

static carom_strike break_shot(void)
{
    carom_strike strike = carom_strike_defaults();
    strike.speed = 6;
    strike.aim = PI / 2;
    return strike;
}

static carom_status schedule_break(carom_world *world)
{
    carom_strike strike = break_shot();
    carom_action action = {.type = CAROM_ACTION_STRIKE, .name = "cue", .strike = &strike};
    return carom_schedule(world, &action);
}

static void set_up_break(carom_world *world)
{
    set_up_pool(world);
    assert_ok(schedule_break(world));
}

static carom_status play_shots(carom_world *world)
{
    const carom_strike strikes[] = {break_shot(), break_shot()};
    carom_shots_def def = carom_shots_defaults();
    def.strikes = strikes;
    def.count = LENGTH(strikes);
    def.max_duration = 0.3;
    def.threads = 1;
    return carom_play_shots(world, &def);
}

static carom_status predict(carom_world *world)
{
    carom_path_point points[16];
    carom_predict_def def = carom_predict_defaults();
    def.ball = 0;
    def.duration = 0.3;
    return carom_predict(world, &def, points, LENGTH(points), NULL, NULL);
}

static carom_status set_playfield(carom_world *world)
{
    carom_playfield_def def = carom_playfield_defaults();
    return carom_set_playfield(world, &def);
}

static carom_status add_gate(carom_world *world)
{
    carom_part_def def = line_part(CAROM_PART_GATE, xy(0, 0.15), xy(1, 0.15));
    def.name = "gate";
    return carom_add_part(world, &def, NULL);
}

static void set_up_pinball(carom_world *world)
{
    assert_ok(set_playfield(world));
    for (carom_part_type type = CAROM_PART_FLIPPER; type <= CAROM_PART_DRAIN; type++) {
        double x = 0.2 * (int)type;
        carom_part_def def = line_part(type, xy(x - 0.05, 0), xy(x + 0.05, 0));
        def.center = xy(x, 0);
        def.pressed = type == CAROM_PART_FLIPPER;
        add_part(world, def);
        add_ball(world, pinball(xy(x, 0.06), xy(0, -1)));
    }
}

static carom_status nudge(carom_world *world)
{
    return carom_nudge(world, 1, 0);
}

static carom_status add_sensor(carom_world *world)
{
    carom_wall_def def = round_wall(CAROM_WALL_CIRCLE, xy(0.5, 0.15), 0.6);
    def.sensor = true;
    return carom_add_wall(world, &def, NULL);
}

static void add_sensors(carom_world *world)
{
    for (int i = 0; i < 20; i++) {
        assert_ok(add_sensor(world));
    }
}

static carom_status add_sensed_ball(carom_world *world)
{
    carom_ball_def def = pinball(xy(0.5, 0.15), xy(0, 0));
    return carom_add_ball(world, &def, NULL);
}

static carom_status spawn_sensed_balls(carom_world *world)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = 3;
    def.radius = (carom_range){0.01, 0.01};
    def.region_max = xy(1, 0.3);
    return carom_spawn(world, &def, NULL);
}

static void aim_at_sensors(carom_world *world)
{
    add_sensors(world);
    add_ball(world, pinball(xy(-0.5, 0.15), xy(7, 0)));
}

static void add_resting_ball(carom_world *world)
{
    add_ball(world, pinball(xy(0, 0), xy(0, 0)));
}

static carom_status add_pile(carom_world *world)
{
    carom_ball_def defs[30];
    for (size_t i = 0; i < LENGTH(defs); i++) {
        defs[i] = pinball(xy(1.99 * BALL_RADIUS * (double)i, 1), xy(0, 0));
        defs[i].state = CAROM_BALL_SUPPORTED;
    }
    return carom_add_balls(world, defs, LENGTH(defs), NULL);
}

static carom_status write_balls(carom_world *world)
{
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = 1;
    arrays.positions = &(carom_vec2){0.5, 0.15};
    arrays.colors = &(uint32_t){1};
    return carom_write_balls(world, &arrays, 1);
}

static void sleep_on_a_shelf(carom_world *world)
{
    assert_ok(carom_set_gravity(world, 0, -GRAVITY));
    add_wall(world, segment(-1, 0, 1, 0));
    add_ball(world, ball_at(0, 1, 0, 0));
    settle(world, 5);
}

static carom_status reshape_shelf(carom_world *world)
{
    const carom_vec2 points[] = {{-1, -1}, {0, -2}, {1, -1}};
    carom_wall_def def = chain(points, LENGTH(points));
    return carom_set_wall(world, 0, &def, CAROM_WALL_SHAPE);
}

static carom_status clone(carom_world *world)
{
    carom_world *copy = NULL;
    carom_status status = carom_clone_world(world, &copy);
    carom_destroy_world(copy);
    return status;
}

static carom_status restore(carom_world *world)
{
    saved_world saved = save(world);
    carom_status status = carom_restore_snapshot(world, saved.bytes, saved.size);
    free(saved.bytes);
    return status;
}

static carom_status run(carom_world *world)
{
    return carom_advance_to(world, 0.3);
}

/* Makes the call with only so many allocations, and again if it failed. Returns the world's snapshot. */
static saved_world try_call(trial chosen, failing_heap *heap)
{
    size_t allowed = heap->allowed;
    heap->allowed = SIZE_MAX;
    carom_world_def def = carom_world_defaults();
    def.allocator = failing_allocator;
    def.allocator_context = heap;
    carom_world *world = create(def);
    chosen.prepare(world);
    saved_world before = save(world);
    heap->allowed = allowed;
    carom_status status = chosen.call(world);
    heap->allowed = SIZE_MAX;
    if (!is_still(world, before) && status != CAROM_OK && chosen.call != run) {
        fail_msg("%s changes the world if allocation %zu fails", chosen.name, allowed);
    }
    if (status != CAROM_OK) {
        assert_fails(status, CAROM_NO_MEMORY, "memory");
        assert_ok(chosen.call(world));
    }
    assert_ok(carom_advance_to(world, chosen.call == run ? 0.4 : carom_time(world) + 0.01));
    saved_world after = save(world);
    carom_destroy_world(world);
    assert_int_equal(heap->bytes, 0);
    return after;
}

#define TRIAL(prepare, call)                    \
    {                                           \
#call " after " #prepare, prepare, call \
    }

TEST(each_allocation_may_fail_and_be_tried_again)
{
    static const trial trials[] = {
        TRIAL(add_resting_ball, add_pile),
        TRIAL(add_crowd, set_table),
        TRIAL(lay_cloth, add_rails),
        TRIAL(lay_cloth, rack),
        TRIAL(set_up_pool, schedule_break),
        TRIAL(set_up_pool, play_shots),
        TRIAL(set_up_break, predict),
        TRIAL(set_up_break, run),
        TRIAL(set_up_break, clone),
        TRIAL(set_up_break, restore),
        TRIAL(add_crowd, set_playfield),
        TRIAL(add_crowd, add_gate),
        TRIAL(set_up_pinball, nudge),
        TRIAL(set_up_pinball, run),
        TRIAL(set_up_pinball, clone),
        TRIAL(set_up_pinball, restore),
        TRIAL(add_crowd, add_sensor),
        TRIAL(add_sensors, add_sensed_ball),
        TRIAL(add_sensors, spawn_sensed_balls),
        TRIAL(aim_at_sensors, write_balls),
        TRIAL(aim_at_sensors, run),
        TRIAL(sleep_on_a_shelf, reshape_shelf),
    };
    for (size_t i = 0; i < LENGTH(trials); i++) {
        saved_world expected = try_call(trials[i], &(failing_heap){.allowed = SIZE_MAX});
        failing_heap heap = {.refused = 1};
        for (size_t allowed = 0; heap.refused > 0; allowed++) {
            heap = (failing_heap){.allowed = allowed};
            saved_world actual = try_call(trials[i], &heap);
            if (actual.size != expected.size || memcmp(actual.bytes, expected.bytes, actual.size) != 0) {
                fail_msg("%s ends differently if allocation %zu fails", trials[i].name, allowed);
            }
            free(actual.bytes);
        }
        free(expected.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail_and_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
