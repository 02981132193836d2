/* Impacts that happen at one instant. */
#include "stage.h"

TEST(a_cradle_sends_out_as_many_as_came_in)
{
    for (int run = 0; run < 6; run++) {
        int strikers = 1 + run % 3;
        bool on_floor = run >= 3;
        carom_world *world = create(on_floor ? pit_def(30, 9, 1, 0) : carom_world_defaults());
        carom_vec2 line = polar(1, on_floor ? 0 : 0.7);
        for (int i = 0; i < 7; i++) {
            add_ball(world, ball_of(0.5, 1, along(xy(0, 0.5), line, i < strikers ? i - 2 : i),
                                    times(line, i < strikers ? 2 : 0)));
        }
        advance(world, 3);
        for (int i = 0; i < 7; i++) {
            assert_near(get_ball(world, i).velocity, times(line, i >= 7 - strikers ? 2 : 0), on_floor ? 1e-3 : 1e-9);
        }
        carom_destroy_world(world);
    }
}

TEST(two_balls_hit_at_once_leave_alike)
{
    carom_world *world = create(carom_world_defaults());
    add_ball(world, ball_at(0, 1, 0, 0));
    add_ball(world, ball_at(-4, 0, 1, 0));
    add_ball(world, ball_at(0, -1, 0, 0));
    advance(world, 5);
    assert_near(get_ball(world, 0).velocity, xy(0.6, 0.2 * sqrt(3)), 1e-9);
    assert_near(get_ball(world, 1).velocity, xy(-0.2, 0), 1e-9);
    assert_near(get_ball(world, 2).velocity, xy(0.6, -0.2 * sqrt(3)), 1e-9);
    assert_int_equal(count_events(world, CAROM_EVENT_BALL), 2);
    carom_destroy_world(world);
}

enum {
    RACK = 15
};

/* Gives the velocities by place, row after row. The balls are added `stride` places apart. */
static void break_rack(double restitution, double friction, int stride, carom_vec2 *velocities)
{
    carom_vec2 places[RACK];
    for (int row = 0, place = 0; row < 5; row++) {
        for (int i = 0; i <= row; i++) {
            places[place++] = xy(sqrt(3) * row, 2 * i - row);
        }
    }
    carom_world_def def = carom_world_defaults();
    def.restitution = restitution;
    def.friction = friction;
    carom_world *world = create(def);
    for (int i = 0; i < RACK; i++) {
        add_ball(world, ball_of(1, 1, places[i * stride % RACK], xy(0, 0)));
    }
    add_ball(world, ball_at(-12, 0, 100, 0));
    advance(world, 0.101);
    assert_near(measure(world).momentum, xy(100, 0), 1e-9);
    assert_between(measure(world).energy, restitution == 1 && friction == 0 ? 5000 - 1e-6 : 0, 5000 + 1e-6);
    for (int i = 0; i < RACK; i++) {
        velocities[i * stride % RACK] = get_ball(world, i).velocity;
    }
    carom_destroy_world(world);
}

TEST(a_straight_break_is_symmetric_whatever_the_ids)
{
    static const double materials[][2] = {{1, 0}, {0.95, 0}, {0.95, 0.06}, {0.6, 0.3}};
    for (size_t kind = 0; kind < LENGTH(materials); kind++) {
        carom_vec2 ordered[RACK];
        carom_vec2 shuffled[RACK];
        break_rack(materials[kind][0], materials[kind][1], 1, ordered);
        break_rack(materials[kind][0], materials[kind][1], 7, shuffled);
        assert_true(norm(ordered[RACK - 1]) > 10);
        for (int row = 0, first = 0; row < 5; first += ++row) {
            for (int i = 0; i <= row; i++) {
                carom_vec2 mirror = ordered[first + row - i];
                assert_near(ordered[first + i], xy(mirror.x, -mirror.y), 1e-6);
                assert_near(ordered[first + i], shuffled[first + i], 1e-6);
            }
        }
    }
}

TEST(a_closing_circle_of_balls_opens_again)
{
    for (int count = 3; count <= 12; count++) {
        carom_world *world = create(carom_world_defaults());
        for (int i = 0; i < count; i++) {
            double bearing = 2 * PI * i / count;
            add_ball(world, ball_of(1, 1, polar(10, bearing), polar(-3, bearing)));
        }
        advance(world, 4);
        for (int i = 0; i < count; i++) {
            assert_near(get_ball(world, i).velocity, polar(3, 2 * PI * i / count), 1e-8);
        }
        carom_destroy_world(world);
    }
}

TEST(a_ball_comes_straight_out_of_a_groove)
{
    for (int slope = 1; slope <= 6; slope++) {
        carom_world *world = create(carom_world_defaults());
        const carom_vec2 groove[] = {{-10, 5 * slope}, {0, 0}, {10, 5 * slope}};
        add_wall(world, chain(groove, LENGTH(groove)));
        add_ball(world, ball_at(0, 10, 0, -5));
        advance(world, 3);
        assert_near(get_ball(world, 0).velocity, xy(0, 5), 1e-9);
        carom_destroy_world(world);
    }
}

TEST(a_row_against_a_wall_returns_the_striker)
{
    carom_world *world = create(box_def(30));
    for (int i = 0; i < 4; i++) {
        add_ball(world, ball_at(1 + 2 * i, 5, 0, 0));
    }
    add_ball(world, ball_at(12, 5, -3, 0));
    advance(world, 2);
    assert_near(get_ball(world, 4).velocity, xy(3, 0), 1e-9);
    assert_within(measure(world).energy, 4.5, 1e-9);
    carom_destroy_world(world);
}

TEST(inelastic_collapse_ends_with_all_but_the_common_motion_spent)
{
    for (int count = 3; count <= 24; count *= 2) {
        carom_world_def def = carom_world_defaults();
        def.restitution = 0.05;
        carom_world *world = create(def);
        for (int i = 0; i < count; i++) {
            add_ball(world, ball_of(0.5, 1, xy(1.1 * i, 0), xy(i == 0 ? count : 0, 0)));
        }
        advance(world, 10);
        assert_near(measure(world).momentum, xy(count, 0), 1e-9);
        assert_between(measure(world).energy / (0.5 * count), 1 - 1e-9, 1 + 0.05 * 0.05);
        assert_between(carom_max_overlap(world), 0, 0.01);
        carom_destroy_world(world);
    }
}

TEST(a_cooling_gas_clusters_without_hanging_and_keeps_its_momentum)
{
    carom_world_def def = box_def(40);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    def.restitution = 0.1;
    carom_world *world = create(def);
    spawn_gas(world, 500, 4);
    carom_measures before = measure(world);
    advance(world, 10);
    assert_near(measure(world).momentum, before.momentum, 1e-8);
    assert_between(measure(world).energy, 0, 0.05 * before.energy);
    assert_between(carom_max_overlap(world), 0, 0.1);
    carom_destroy_world(world);
}

TEST(a_ball_with_no_room_to_bounce_stays_between_its_walls)
{
    for (int digits = 3; digits <= 18; digits += 3) {
        carom_world_def def = box_def(100);
        def.bounds_max.x = 2 + pow(10, -digits);
        carom_world *world = create(def);
        add_ball(world, ball_at(def.bounds_max.x / 2, 50, 5, 1));
        advance(world, 0.1);
        assert_near(get_ball(world, 0).position, xy(1, 50.1), 0.11);
        assert_between(measure(world).energy, 0, 13 + 1e-9);
        assert_int_equal(count_events(world, CAROM_EVENT_JAM), 0);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cradle_sends_out_as_many_as_came_in),
        cmocka_unit_test(two_balls_hit_at_once_leave_alike),
        cmocka_unit_test(a_straight_break_is_symmetric_whatever_the_ids),
        cmocka_unit_test(a_closing_circle_of_balls_opens_again),
        cmocka_unit_test(a_ball_comes_straight_out_of_a_groove),
        cmocka_unit_test(a_row_against_a_wall_returns_the_striker),
        cmocka_unit_test(inelastic_collapse_ends_with_all_but_the_common_motion_spent),
        cmocka_unit_test(a_cooling_gas_clusters_without_hanging_and_keeps_its_momentum),
        cmocka_unit_test(a_ball_with_no_room_to_bounce_stays_between_its_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
