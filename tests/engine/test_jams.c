/* A moving wall pauses where it would crush a ball, nowhere else, and only for as long. */
#include "stage.h"

TEST(a_wall_that_would_crush_balls_jams)
{
    static const double restitutions[] = {0, 0.5, 1};
    for (int run = 0; run < 12; run++) {
        int count = run % 2 == 0 ? 1 : 3;
        carom_world_def def = pit_def(5, 1.01, restitutions[run % 3], 0);
        def.gravity.y = run < 6 ? 0 : -GRAVITY;
        def.event_mask = CAROM_EVENT_JAM;
        carom_world *world = create(def);
        carom_wall_def press = segment(4, -1, 4, 3);
        press.velocity.x = -2;
        add_wall(world, press);
        for (int i = 0; i < count; i++) {
            add_ball(world, ball_of(0.5, 1, xy(-2 * i, 0.5), xy(0, 0)));
        }
        carom_event jam = await(world, CAROM_EVENT_JAM, 5);
        assert_true(jam.wall == 0 && jam.ball == 0);
        advance(world, 6);
        assert_true(get_wall(world, 0).jammed);
        assert_within(9 + get_wall(world, 0).offset.x, count, 0.25 * count);
        assert_between(get_ball(world, 0).position.x, -5, 4 + get_wall(world, 0).offset.x);

        double stopped_at = get_wall(world, 0).offset.x;
        assert_ok(carom_steer_wall(world, 0, 1, 0, 0));
        advance(world, 7);
        assert_false(get_wall(world, 0).jammed);
        assert_within(get_wall(world, 0).offset.x, stopped_at + 1, 1e-9);
        assert_int_equal(get_stats(world).jams, 1);
        carom_destroy_world(world);
    }
}

TEST(a_press_that_is_steered_on_every_frame_never_gets_through)
{
    carom_world *world = create(pit_def(5, 9, 0.3, 0.3));
    add_wall(world, segment(-6, 3, 6, 3));
    add_ball(world, ball_at(0, 1, 0, 0));
    for (int frame = 1; frame <= 300; frame++) {
        assert_ok(carom_steer_wall(world, 0, 0, -2, 0));
        advance(world, frame / 60.0);
    }
    assert_true(get_stats(world).jams > 0);
    assert_between(get_ball(world, 0).position.y, 0.45, 3 + get_wall(world, 0).offset.y - 0.45);
    carom_destroy_world(world);
}

/* The bullet may stall the balls that it crushes, which is no reason for the lift under them to stop. */
static void check_lift_under_fire(uint64_t seed)
{
    carom_world *world = create(falling_def(0.1, 0.3));
    const carom_vec2 bucket[] = {{-3, 60}, {-3, 0}, {3, 0}, {3, 60}};
    carom_wall_def lift = chain(bucket, LENGTH(bucket));
    lift.velocity.y = 20;
    add_wall(world, lift);
    pour(world, 20, xy(-3, 0), xy(3, 8), seed);
    add_ball(world, ball_of(1, 100, xy(0.1, 50), xy(0, -2000)));
    advance(world, 1);
    assert_int_equal(get_stats(world).jams, 0);
    carom_destroy_world(world);
}

TEST(a_wall_with_nothing_to_crush_against_never_jams)
{
    for_each_seed(CASES(8, 4), check_lift_under_fire);
}

TEST(a_piston_jams_on_an_elastic_gas_before_its_heat_runs_away)
{
    carom_world_def settings = carom_world_defaults();
    settings.bounds = CAROM_BOUNDS_BOX;
    settings.bounds_max = xy(20, 10);
    carom_world *world = NULL;
    assert_int_equal(carom_create_world(&settings, &world), CAROM_OK);
    carom_wall_def piston = carom_wall_defaults();
    piston.from = xy(19.5, 0);
    piston.to = xy(19.5, 10);
    piston.velocity = xy(-1, 0);
    assert_int_equal(carom_add_wall(world, &piston, NULL), CAROM_OK);
    carom_spawn_def gas = carom_spawn_defaults();
    gas.count = 60;
    gas.radius = (carom_range){0.5, 0.5};
    gas.speed = (carom_range){1, 1};
    gas.region_max = xy(18, 10);
    assert_int_equal(carom_spawn(world, &gas, NULL), CAROM_OK);
    advance(world, 14);
    assert_true(get_stats(world).jams > 0);
    assert_between(get_wall(world, 0).offset.x, -14, -12);
    assert_between((double)get_stats(world).ball_hits, 1000, 500000);
    assert_between(carom_max_overlap(world), 0, 1e-9);
    carom_destroy_world(world);
}

TEST(a_mallet_stays_on_the_surface_of_a_cornered_puck_at_next_to_no_cost)
{
    carom_world_def def = box_def(400);
    def.restitution = 0.9;
    carom_world *world = create(def);
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(150, 150), 30));
    add_ball(world, ball_of(18, 1, xy(18, 18), xy(0, 0)));
    uint64_t work = 0;
    for (int frame = 1; frame <= 300; frame++) {
        work = frame == 100 ? get_stats(world).work : work;
        assert_ok(carom_steer_wall(world, 0, -600, -600, 0));
        advance(world, frame / 60.0);
        carom_vec2 mallet = along(xy(150, 150), get_wall(world, 0).offset, 1);
        assert_between(norm(minus(mallet, get_ball(world, 0).position)), 48 - 0.01 * 18, INFINITY);
    }
    assert_true(get_wall(world, 0).jammed);
    assert_near(get_ball(world, 0).position, xy(18, 18), 0.01 * 18);
    assert_in_range(get_stats(world).work - work, 0, 200 * 50);
    carom_destroy_world(world);
}

TEST(a_spinner_goes_on_by_itself_once_it_is_clear)
{
    carom_world *world = create(pit_def(9, 9, 0.2, 1));
    carom_wall_def bar = segment(-3, 2, 3, 2);
    bar.spin = -0.5;
    add_wall(world, bar);
    add_ball(world, ball_of(0.5, 1, xy(2, 0.5), xy(0, 0)));
    add_wall(world, segment(1.5, 0, 1.5, 0.5));
    await(world, CAROM_EVENT_JAM, 3);
    advance(world, 100);
    carom_wall_def stuck = get_wall(world, 0);
    assert_true(stuck.jammed && stuck.spin == -0.5 && fabs(stuck.angle) < 1);
    assert_ok(carom_remove_ball(world, 0));
    advance(world, 101);
    assert_false(get_wall(world, 0).jammed);
    assert_within(get_wall(world, 0).angle, stuck.angle - 0.5, 0.01);
    carom_destroy_world(world);
}

static void shake_open_bed(uint64_t seed)
{
    carom_world *world = create(pit_def(6, 200, 0.3 * (double)(seed % 3), seed % 2 == 0 ? 0.1 : 0.6));
    add_wall(world, segment(-7, 1, 7, 1));
    pour(world, 100, xy(-6, 1), xy(6, 14), seed);
    for (int stroke = 0; stroke < 60; stroke++) {
        assert_ok(carom_steer_wall(world, 0, 0, stroke % 2 == 0 ? 5 : -5, 0));
        advance(world, 0.1 * (stroke + 1));
        assert_between(carom_max_overlap(world), 0, 0.1);
    }
    assert_int_equal(get_stats(world).jams, 0);
    carom_destroy_world(world);
}

TEST(a_shaken_floor_under_an_open_bed_never_jams)
{
    for_each_seed(CASES(6, 3), shake_open_bed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_that_would_crush_balls_jams),
        cmocka_unit_test(a_press_that_is_steered_on_every_frame_never_gets_through),
        cmocka_unit_test_teardown(a_wall_with_nothing_to_crush_against_never_jams, report_seed),
        cmocka_unit_test(a_piston_jams_on_an_elastic_gas_before_its_heat_runs_away),
        cmocka_unit_test(a_mallet_stays_on_the_surface_of_a_cornered_puck_at_next_to_no_cost),
        cmocka_unit_test(a_spinner_goes_on_by_itself_once_it_is_clear),
        cmocka_unit_test_teardown(a_shaken_floor_under_an_open_bed_never_jams, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
