/* Ropes and rods, against closed forms and conservation laws. */
#include "stage.h"

#define RADIUS 0.05
#define ORIGIN xy(0, 0)

static carom_vec2 hanging(double length, double angle)
{
    return polar(length, angle - PI / 2);
}

static double distance_of(const carom_world *world, carom_ball_id a, carom_ball_id b)
{
    return norm(minus(get_ball(world, a).position, get_ball(world, b).position));
}

TEST(a_pendulum_keeps_time_and_energy)
{
    static const double amplitudes[] = {1e-4, 0.1, 1, PI / 2, 2.5, 3};
    for (size_t i = 0; i < LENGTH(amplitudes); i++) {
        carom_world *world = create(falling_def(1, 0));
        add_ball(world, ball_of(RADIUS, 1, hanging(1, amplitudes[i]), ORIGIN));
        tie(world, 0, CAROM_NO_ID, ORIGIN, 1, amplitudes[i] > 2);
        double energy = measure(world).energy;
        double period = pendulum_period(1, amplitudes[i]);
        for (int step = 1; step <= 41; step++) {
            advance(world, step * period / 4);
            assert_within(measure(world).energy, energy, 1e-10 * GRAVITY);
            assert_near(get_ball(world, 0).position, hanging(1, amplitudes[i] * cos(step * PI / 2)), 1e-3 * RADIUS);
        }
        assert_int_equal(get_stats(world).ticks + carom_event_count(world), 0);
        carom_destroy_world(world);
    }
}

TEST(a_rope_goes_slack_and_snaps_taut_where_it_should)
{
    /* With this speed it leaves the circle 30 degrees above the anchor, and lands where it began. */
    carom_world *world = create(falling_def(0, 0));
    add_ball(world, ball_of(RADIUS, 1, xy(0, -1), xy(sqrt(3.5 * GRAVITY), 0)));
    tie(world, 0, CAROM_NO_ID, ORIGIN, 0, false);
    carom_event snap = await(world, CAROM_EVENT_TAUT, 5);
    assert_near(get_ball(world, 0).position, xy(0, -1), 1e-3 * RADIUS);
    assert_within(snap.speed, sqrt(3.375 * GRAVITY), 1e-4);
    advance(world, 10);
    assert_within(measure(world).energy, GRAVITY * (0.0625 - 1), 1e-3);
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

TEST(a_rope_between_two_balls_keeps_their_momentum)
{
    for (int elastic = 0; elastic < 2; elastic++) {
        carom_world_def def = carom_world_defaults();
        def.restitution = elastic;
        carom_world *world = create(def);
        add_ball(world, ball_of(RADIUS, 1, xy(0, 0), xy(-4, 0)));
        add_ball(world, ball_of(RADIUS, 3, xy(1, 0), ORIGIN));
        tie(world, 0, 1, ORIGIN, 3, false);
        assert_within(await(world, CAROM_EVENT_TAUT, 5).time, 0.5, 1e-14);
        assert_near(get_ball(world, 0).velocity, xy(elastic ? 2 : -1, 0), 1e-14);
        assert_near(get_ball(world, 1).velocity, xy(elastic ? -2 : -1, 0), 1e-14);
        carom_destroy_world(world);
    }
}

TEST(a_thrown_dumbbell_turns_evenly)
{
    carom_world *world = create(falling_def(1, 0));
    add_ball(world, ball_of(RADIUS, 1, xy(-0.75, 0), xy(0, -3)));
    add_ball(world, ball_of(RADIUS, 3, xy(0.25, 0), xy(0, 1)));
    tie(world, 0, 1, ORIGIN, 0, true);
    advance(world, 10);
    assert_near(get_ball(world, 1).position, along(polar(0.25, 40), xy(0, -1), 50 * GRAVITY), 1e-3 * RADIUS);
    carom_destroy_world(world);
}

TEST(a_double_pendulum_and_a_chain_of_rods_keep_their_energy)
{
    for (int count = 2; count <= 12; count += 10) {
        carom_world *world = create(falling_def(1, 0));
        for (int i = 0; i < count; i++) {
            add_ball(world, ball_of(RADIUS, 1 + i % 3, xy(0.5 * (i + 1), 0), ORIGIN));
            tie(world, i, i - 1, ORIGIN, 0.5, true);
        }
        advance(world, count == 2 ? 60 : 8);
        assert_within(measure(world).energy, 0, 1e-5 * count * count * GRAVITY);
        assert_within(distance_of(world, 0, 1), 0.5, 1e-8);
        assert_int_equal(get_stats(world).ticks, 0);
        carom_destroy_world(world);
    }
}

TEST(a_cradle_passes_on_its_swing)
{
    for (int lifted = 1; lifted <= 2; lifted++) {
        carom_world *world = create(falling_def(1, 0));
        for (int i = 0; i < 5; i++) {
            carom_vec2 anchor = xy(0.04 * i, 0);
            add_ball(world, ball_of(0.02, 1, along(hanging(0.3, i < lifted ? -0.6 : 0), anchor, 1), ORIGIN));
            tie(world, i, CAROM_NO_ID, anchor, 0.3, false);
        }
        double energy = measure(world).energy;
        advance(world, 4.5 * pendulum_period(0.3, 0.6));
        for (int i = 0; i < 5; i++) {
            assert_near(get_ball(world, i).position, along(hanging(0.3, i < 5 - lifted ? 0 : 0.6), xy(0.04 * i, 0), 1),
                        2e-5);
        }
        assert_within(measure(world).energy, energy, 1e-8);
        carom_destroy_world(world);
    }
}

TEST(a_hit_on_a_rod_is_elastic_with_the_mass_that_the_rod_gives)
{
    carom_world *world = create(carom_world_defaults());
    add_ball(world, ball_of(0.5, 1, xy(0, -3), ORIGIN));
    add_ball(world, ball_of(0.5, 1, xy(-2, -5), xy(1, 1)));
    tie(world, 0, CAROM_NO_ID, ORIGIN, 0, true);
    await(world, CAROM_EVENT_BALL, 5);
    assert_near(get_ball(world, 0).velocity, xy(4.0 / 3, 0), 1e-9);
    assert_within(measure(world).energy, 1, 1e-9);
    carom_destroy_world(world);
}

TEST(a_cut_rope_lets_its_ball_fly_and_a_removed_ball_takes_its_tethers)
{
    carom_world *world = create(falling_def(1, 0));
    for (int i = 0; i < 3; i++) {
        add_ball(world, ball_of(RADIUS, 1, xy(0, -1 - i), ORIGIN));
        tie(world, i, i - 1, ORIGIN, 1, false);
    }
    settle(world, 1);
    advance(world, 1);
    assert_ok(carom_remove_tether(world, 2));
    advance(world, 2);
    assert_near(get_ball(world, 2).position, xy(0, -8), 1e-12);
    assert_ok(carom_remove_ball(world, 0));
    assert_int_equal(carom_tether_count(world), 0);
    advance(world, 3);
    assert_near(get_ball(world, 1).position, xy(0, -7), 1e-12);
    assert_fails(carom_remove_tether(world, 0), CAROM_NOT_FOUND, "has been removed");
    carom_destroy_world(world);
}

TEST(a_chain_falls_onto_a_floor_and_sleeps_there)
{
    for (int rigid = 0; rigid < 2; rigid++) {
        carom_world_def def = pit_def(5, 5, 0.2, 0.5);
        def.rolling_resistance = 0.1;
        def.drag = 0.3;
        carom_world *world = create(def);
        for (int i = 0; i < 20; i++) {
            add_ball(world, ball_of(RADIUS, 1, xy(0.15 * (i + 1), 1.5), ORIGIN));
            tie(world, i, i - 1, xy(0, 1.5), 0.15, rigid);
        }
        double energy = measure(world).energy;
        for (int frame = 1; frame < 300; frame++) {
            advance(world, frame / 60.0);
            assert_between(measure(world).energy, 0, energy + 1e-6);
            for (int i = 1; i < 20; i++) {
                assert_between(distance_of(world, i, i - 1), rigid ? 0.15 - 0.2 * RADIUS : 0, 0.15 + 0.2 * RADIUS);
            }
        }
        settle(world, 300);
        carom_destroy_world(world);
    }
}

TEST(a_pendulum_leans_on_a_wall_and_swings_again_once_that_goes)
{
    carom_world *world = create(falling_def(0.3, 0));
    carom_wall_id wall = add_wall(world, segment(0.6 - RADIUS, -2, 0.6 - RADIUS, -0.5));
    add_ball(world, ball_of(RADIUS, 1, xy(1, 0), ORIGIN));
    tie(world, 0, CAROM_NO_ID, ORIGIN, 1, false);
    settle(world, 20);
    assert_near(get_ball(world, 0).position, xy(0.6, -0.8), 0.05 * RADIUS);
    assert_ok(carom_remove_wall(world, wall));
    advance(world, carom_time(world) + 0.1);
    uint64_t ticks = get_stats(world).ticks;
    advance(world, carom_time(world) + 20);
    assert_within(measure(world).energy, -0.8 * GRAVITY, 0.02);
    assert_int_equal(get_stats(world).ticks, ticks);
    carom_destroy_world(world);
}

TEST(ends_that_do_not_fit_are_drawn_into_place)
{
    static const double lengths[] = {0.5, 0.999, 1.5};
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        carom_world *world = create(carom_world_defaults());
        add_ball(world, ball_of(RADIUS, 1, xy(0.6, 0.8), ORIGIN));
        tie(world, 0, CAROM_NO_ID, ORIGIN, lengths[i], true);
        settle(world, 10);
        assert_near(get_ball(world, 0).position, xy(0.6 * lengths[i], 0.8 * lengths[i]), 1e-5);
        carom_destroy_world(world);
    }
}

TEST(bad_tethers_are_refused)
{
    carom_world *world = create(carom_world_defaults());
    add_ball(world, ball_at(1, 0, 0, 0));
    carom_tether_def def = carom_tether_defaults();
    assert_refused(world, carom_add_tether(world, &def, NULL), CAROM_NOT_FOUND, "ball: there is no ball");
    def.ball = def.other = 0;
    assert_refused(world, carom_add_tether(world, &def, NULL), CAROM_INVALID, "another ball");
    def.other = CAROM_NO_ID;
    def.anchor = xy(1, 0);
    assert_refused(world, carom_add_tether(world, &def, NULL), CAROM_INVALID, "length must be from");
    def.length = 2;
    def.name = "string";
    assert_ok(carom_add_tether(world, &def, NULL));
    assert_refused(world, carom_add_tether(world, &def, NULL), CAROM_INVALID, "is taken");
    assert_int_equal(carom_find_tether(world, "string"), 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_time_and_energy),
        cmocka_unit_test(a_rope_goes_slack_and_snaps_taut_where_it_should),
        cmocka_unit_test(a_rope_between_two_balls_keeps_their_momentum),
        cmocka_unit_test(a_thrown_dumbbell_turns_evenly),
        cmocka_unit_test(a_double_pendulum_and_a_chain_of_rods_keep_their_energy),
        cmocka_unit_test(a_cradle_passes_on_its_swing),
        cmocka_unit_test(a_hit_on_a_rod_is_elastic_with_the_mass_that_the_rod_gives),
        cmocka_unit_test(a_cut_rope_lets_its_ball_fly_and_a_removed_ball_takes_its_tethers),
        cmocka_unit_test(a_chain_falls_onto_a_floor_and_sleeps_there),
        cmocka_unit_test(a_pendulum_leans_on_a_wall_and_swings_again_once_that_goes),
        cmocka_unit_test(ends_that_do_not_fit_are_drawn_into_place),
        cmocka_unit_test(bad_tethers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
