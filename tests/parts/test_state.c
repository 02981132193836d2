/* A table with every part under random play: nothing goes wrong, and copies go on alike. */
#include "rig.h"
#include "support/allocator.h"

#include <stdio.h>

/* The whole table, with a diverter, a lock, a captive ball, a target and a kickback too. */
static carom_world *crowded_table(void)
{
    carom_world *world = whole_table(NULL);
    carom_part_def parts[] = {round_part(CAROM_PART_DIVERTER, xy(0.05, 0.62)), round_part(CAROM_PART_LOCK, xy(0, 0.45)),
                              line_part(CAROM_PART_CAPTIVE, xy(0.09, 0.3), xy(0.1, 0.36)),
                              line_part(CAROM_PART_TARGET, xy(-0.12, 0.58), xy(-0.09, 0.6)),
                              round_part(CAROM_PART_KICKBACK, xy(0, -0.05))};
    parts[0].rest_angle = -20 * DEGREES;
    parts[1].capacity = 2;
    for (size_t i = 0; i < LENGTH(parts); i++) {
        parts[i].name = carom_part_type_name(parts[i].type);
        add_part(world, parts[i]);
    }
    return world;
}

static void schedule_play(carom_world *world, uint64_t seed, double duration)
{
    carom_wall_id buttons[] = {LEFT,
                               RIGHT,
                               carom_find_wall(world, "plunger"),
                               carom_find_wall(world, "drop_target"),
                               carom_find_wall(world, "diverter"),
                               carom_find_wall(world, "lock"),
                               carom_find_wall(world, "kickback")};
    for (size_t i = 0; i < LENGTH(buttons) && buttons[i] != CAROM_NO_ID; i++) {
        double time = 0;
        for (int turn = 0; time < duration; turn++) {
            button(world, buttons[i], turn % 2 == 0, time);
            time += draw(&seed, 0, 1) * draw(&seed, 0, i < 2 ? 1 : 3);
        }
    }
    carom_action nudge = carom_action_defaults();
    for (int turn = 0; nudge.time < duration; turn++) {
        nudge.type = turn % 2 == 0 ? CAROM_ACTION_NUDGE : CAROM_ACTION_CLEAR_TILT;
        nudge.nudge = polar(draw(&seed, 0, 3), draw(&seed, -PI, PI));
        nudge.time += draw(&seed, 0, 2);
        assert_ok(carom_schedule(world, &nudge));
    }
}

/* Of a ball's centre, in radii. */
static double clearance(const carom_wall_def *wall, carom_vec2 position)
{
    carom_vec2 place = seen_by_wall(wall, position, 0);
    if (wall->shape != CAROM_WALL_CAPSULE) {
        return distance_to_wall(wall, place) / BALL_RADIUS;
    }
    double least = INFINITY;
    for (int i = 0; i <= 20; i++) {
        carom_vec2 center = along(wall->from, minus(wall->to, wall->from), i / 20.0);
        least = fmin(least, norm(minus(place, center)) - wall->radius - (wall->tip_radius - wall->radius) * i / 20);
    }
    return least / BALL_RADIUS;
}

static void check_clearances(const carom_world *world)
{
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall = get_wall(world, id);
        bool blocks = !wall.sensor && !wall.one_way && wall.collides_with != 0 && wall.part != CAROM_PART_KICKER &&
                      wall.part != CAROM_PART_LOCK;
        for (carom_ball_id ball = 0; blocks && ball < carom_next_ball_id(world); ball++) {
            carom_vec2 position = get_ball(world, ball).position;
            assert_true(fabs(position.x) < 0.25 && fabs(position.y - 0.25) < 0.55);
            if (!(clearance(&wall, position) > 0.94)) {
                fail_msg("at %.17g ball %d is %g radii from wall %d", carom_time(world), (int)ball,
                         clearance(&wall, position), (int)id);
            }
        }
    }
}

static void play_at_random(carom_world *world, uint64_t seed)
{
    for (uint64_t i = 0; i < (seed % 4 == 3 ? 8 : 0); i++) {
        add_ball(world, pinball(xy(-0.14 + 0.04 * (double)i, 0.26), xy(0, 0)));
    }
    schedule_play(world, seed, 20);
    for (int step = 1; step <= 4000; step++) {
        advance(world, step * 0.005);
        check_clearances(world);
        assert_true(measure(world).max_speed < 9 && carom_max_overlap(world) < 0.1);
        count_events(world, CAROM_EVENTS_ALL);
    }
    assert_true(get_stats(world).wall_hits > 20);
    assert_int_equal(get_stats(world).stalls, 0);
    carom_destroy_world(world);
}

static void play_whole_table(uint64_t seed)
{
    play_at_random(whole_table(NULL), seed);
}

static void play_crowded_table(uint64_t seed)
{
    play_at_random(crowded_table(), seed);
}

TEST(no_ball_enters_a_part_or_leaves_the_table)
{
    for_each_seed(4, play_whole_table);
    for_each_seed(4, play_crowded_table);
    play_whole_table(18); /* the cabinet's steps fall in with a ball's hops round the dome */
}

static void copy_at_random(uint64_t seed)
{
    carom_world *world = seed % 2 == 0 ? whole_table(NULL) : crowded_table();
    schedule_play(world, seed, 8);
    check_copies(world, seed, 8);
    carom_destroy_world(world);
}

TEST(slices_clones_and_snapshots_change_no_bit)
{
    for_each_seed(CASES(12, 6), copy_at_random);
}

TEST(a_failed_allocation_loses_nothing)
{
    uint64_t expected = 0;
    for (size_t allowed = SIZE_MAX, refused = 1; refused > 0; allowed++) {
        failing_heap heap = {.allowed = SIZE_MAX};
        carom_world_def host = carom_world_defaults();
        host.allocator = failing_allocator;
        host.allocator_context = &heap;
        carom_world *world = whole_table(&host);
        carom_world *copy = NULL;
        schedule_play(world, 1, 3);
        heap.allowed = allowed;
        carom_part_def far = round_part(CAROM_PART_FLIPPER, xy(9, 9));
        if (carom_add_part(world, &far, NULL) != CAROM_OK) {
            heap.allowed = SIZE_MAX;
            add_part(world, far);
        }
        carom_status status = carom_advance_to(world, 3);
        assert_true(status == CAROM_OK || status == CAROM_NO_MEMORY);
        status = carom_clone_world(world, &copy);
        assert_true(status == CAROM_OK || status == CAROM_NO_MEMORY);
        heap.allowed = SIZE_MAX;
        advance(world, 3);
        expected = allowed == SIZE_MAX ? carom_hash(world) : expected;
        assert_int_equal(carom_hash(world), expected);
        carom_destroy_world(copy);
        carom_destroy_world(world);
        assert_int_equal(heap.bytes, 0);
        refused = allowed == SIZE_MAX ? 1 : heap.refused;
    }
}

TEST(bad_parts_and_calls_are_refused)
{
    carom_world *world = whole_table(NULL);
    carom_part_def def = carom_part_defaults(CAROM_PART_NONE);
    assert_refused(world, carom_add_part(world, &def, NULL), CAROM_INVALID, "type must be");
    def = carom_part_defaults(CAROM_PART_GATE);
    assert_refused(world, carom_add_part(world, &def, NULL), CAROM_INVALID, "a gate needs a length");
    def = carom_part_defaults(CAROM_PART_FLIPPER);
    def.up_angle = def.rest_angle + 2 * PI;
    assert_refused(world, carom_add_part(world, &def, NULL), CAROM_INVALID, "up_angle must differ");
    def = round_part(CAROM_PART_KICKER, xy(NAN, 0));
    assert_refused(world, carom_add_part(world, &def, NULL), CAROM_INVALID, "center must be a finite number");
    def = round_part(CAROM_PART_KICKER, xy(1, 0));
    def.name = "gate";
    assert_refused(world, carom_add_part(world, &def, NULL), CAROM_INVALID, "is taken");
    assert_refused(world, carom_press(world, 2), CAROM_NOT_FOUND, "wall 2 is no pinball part");
    assert_refused(world, carom_press(world, carom_find_wall(world, "bumper")), CAROM_INVALID, "a bumper cannot be");
    assert_refused(world, carom_steer_wall(world, LEFT, 0, 0, 1), CAROM_INVALID, "of a pinball part only");
    assert_refused(world, carom_nudge(world, 5, 0), CAROM_INVALID, "at most 4");
    carom_playfield_def field = carom_playfield_defaults();
    field.slope = PI / 2;
    assert_refused(world, carom_set_playfield(world, &field), CAROM_INVALID, "under 90 degrees");
    assert_ok(carom_set_playfield(world, NULL));
    assert_refused(world, carom_nudge(world, 1, 0), CAROM_NOT_FOUND, "no playfield");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(no_ball_enters_a_part_or_leaves_the_table, report_seed),
        cmocka_unit_test_teardown(slices_clones_and_snapshots_change_no_bit, report_seed),
        cmocka_unit_test(a_failed_allocation_loses_nothing),
        cmocka_unit_test(bad_parts_and_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
