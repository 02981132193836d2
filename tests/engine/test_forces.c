/* Drag, steady forces, attractors and the rules for materials, against closed forms. */
#include "stage.h"

#define RADIUS 0.5
#define PATH_ERROR (1e-3 * RADIUS)

static carom_world_def dragging(double gravity, double drag, double air_drag)
{
    carom_world_def def = carom_world_defaults();
    def.gravity = xy(0, -gravity);
    def.drag = drag;
    def.air_drag = air_drag;
    return def;
}

TEST(linear_drag_follows_its_closed_form_at_any_rate)
{
    static const double drags[] = {1e-6, 0.01, 0.5, 40, 1e5};
    for (size_t i = 0; i < LENGTH(drags); i++) {
        double drag = drags[i];
        carom_world *world = create(dragging(GRAVITY, drag, 0));
        add_ball(world, ball_of(RADIUS, 3, xy(0, 0), xy(300, 40)));
        for (int step = 1; step <= 20; step++) {
            double time = 0.37 * step;
            double spent = -expm1(-drag * time) / drag;
            double fall = drag * time < 1e-4 ? time * time * (0.5 - drag * time / 6) : (time - spent) / drag;
            advance(world, time);
            assert_near(get_ball(world, 0).position, xy(300 * spent, 40 * spent - GRAVITY * fall), 0.1 * PATH_ERROR);
        }
        carom_destroy_world(world);
    }
}

TEST(drag_brings_a_spinning_ball_to_rest_where_it_should)
{
    carom_world *world = create(dragging(0, 0.5, 0));
    carom_ball_def ball = ball_of(RADIUS, 1, xy(0, 0), xy(6, 8));
    ball.spin.z = 3;
    add_ball(world, ball);
    advance(world, 100);
    assert_true(carom_at_rest(world));
    assert_near(get_ball(world, 0).position, xy(12, 16), PATH_ERROR);
    assert_exactly(get_ball(world, 0).spin.z, 3);
    carom_destroy_world(world);
}

TEST(air_drag_takes_a_ball_up_and_down_to_its_terminal_speed)
{
    const double terminal = 10;
    const double rise = terminal / GRAVITY * atan(30 / terminal);
    const double top = terminal * terminal / (2 * GRAVITY) * log(1 + 900 / (terminal * terminal));
    carom_world *world = create(dragging(GRAVITY, 0, GRAVITY / (terminal * terminal)));
    add_ball(world, ball_of(RADIUS, 1, xy(0, 0), xy(0, 30)));
    advance(world, rise);
    assert_near(get_ball(world, 0).position, xy(0, top), 0.1 * PATH_ERROR);
    advance(world, rise + 100);
    assert_near(get_ball(world, 0).position,
                xy(0, top - terminal * terminal / GRAVITY * log(cosh(100 * GRAVITY / terminal))), 0.1 * PATH_ERROR);
    uint64_t work = get_stats(world).work;
    advance(world, 1e4);
    assert_between((double)(get_stats(world).work - work), 0, 200);
    carom_destroy_world(world);
}

TEST(balls_with_their_own_drag_meet_on_time)
{
    carom_world *world = create(dragging(0, 0.2, 0));
    carom_ball_def slow = ball_of(RADIUS, 1, xy(11, 0), xy(-4, 0));
    slow.drag = 0;
    add_ball(world, ball_of(RADIUS, 1, xy(0, 0), xy(5, 0)));
    add_ball(world, slow);
    carom_event hit = await(world, CAROM_EVENT_BALL, 10);
    assert_within(25 * -expm1(-0.2 * hit.time) + 4 * hit.time, 10, 1e-4 * RADIUS);
    assert_within(hit.speed, 5 * exp(-0.2 * hit.time) + 4, 1e-7);
    carom_destroy_world(world);
}

/* Under one linear drag, balls go where they would with none by the time (1 - exp(-drag t)) / drag. */
TEST(a_gas_under_drag_is_a_free_gas_on_a_slower_clock)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        carom_world_def def = box_def(30);
        carom_world *free_gas = create(def);
        def.drag = 0.1 * (double)seed;
        carom_world *dragged = create(def);
        carom_spawn_def gas = carom_spawn_defaults();
        gas.count = 60;
        gas.seed = seed;
        gas.speed = (carom_range){0, 6};
        assert_ok(carom_spawn(free_gas, &gas, NULL));
        assert_ok(carom_spawn(dragged, &gas, NULL));
        advance(dragged, 4);
        advance(free_gas, -expm1(-4 * def.drag) / def.drag);
        assert_true(get_stats(dragged).ball_hits > 5);
        for (carom_ball_id id = 0; id < 60; id++) {
            assert_near(get_ball(dragged, id).position, get_ball(free_gas, id).position, 0.01 * PATH_ERROR);
        }
        carom_destroy_world(free_gas);
        carom_destroy_world(dragged);
    }
}

TEST(a_force_and_a_gravity_scale_are_exact)
{
    carom_world *world = create(falling_def(1, 0));
    carom_ball_def balloon = ball_of(RADIUS, 4, xy(0, 0), xy(0, 0));
    balloon.gravity_scale = -0.5;
    balloon.force = xy(0, 8);
    add_ball(world, balloon);
    add_ball(world, ball_of(RADIUS, 1, xy(0, 9.5), xy(0, 0)));
    double energy = measure(world).energy;
    carom_event hit = await(world, CAROM_EVENT_BALL, 10);
    assert_within(hit.time, 1, 1e-14);
    assert_within(hit.speed, 17, 1e-13);
    advance(world, 5);
    assert_within(measure(world).energy, energy, 1e-10);
    carom_destroy_world(world);
}

TEST(orbits_close)
{
    static const double eccentricities[] = {0, 0.5, 0.9};
    for (size_t i = 0; i < LENGTH(eccentricities); i++) {
        double axis = 20;
        double far = axis * (1 + eccentricities[i]);
        carom_world *world = create(carom_world_defaults());
        assert_ok(carom_add_attractor(world, xy(3, 4), 100, 0, NULL));
        add_ball(world, ball_of(RADIUS, 2, xy(3 + far, 4), xy(0, sqrt(100 * (2 / far - 1 / axis)))));
        advance(world, 10 * 2 * PI * sqrt(axis * axis * axis / 100));
        assert_near(get_ball(world, 0).position, xy(3 + far, 4), PATH_ERROR);
        assert_within(measure(world).energy, -2 * 100 / (2 * axis), 1e-6);
        carom_destroy_world(world);
    }
}

TEST(a_ball_falls_through_an_attractor_and_keeps_its_energy_across_its_range)
{
    carom_world *world = create(box_def(40));
    assert_ok(carom_add_attractor(world, xy(20, 20), 50, 8, NULL));
    add_ball(world, ball_of(RADIUS, 1, xy(5, 20), xy(2, 0)));
    advance(world, 3);
    assert_near(get_ball(world, 0).position, xy(11, 20), 1e-12);
    advance(world, 200);
    assert_within(measure(world).energy, 2, 1e-3);
    carom_destroy_world(world);
}

TEST(balls_come_to_rest_all_round_a_planet)
{
    carom_world_def def = falling_def(0.4, 0.5);
    def.gravity = xy(0, 0);
    def.rolling_resistance = 0.05;
    carom_world *world = create(def);
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 4));
    assert_ok(carom_add_attractor(world, xy(0, 0), 200, 0, NULL));
    pour(world, 60, xy(-10, -10), xy(10, 10), 3);
    settle(world, 200);
    assert_between(carom_max_overlap(world), 0, 0.05);
    for (carom_ball_id id = 0; id < 60; id++) {
        assert_between(norm(get_ball(world, id).position), 4.38, 9);
    }
    carom_destroy_world(world);
}

TEST(drag_slows_a_ball_that_rolls_down_a_slope_or_on_a_cloth)
{
    carom_world_def def = dragging(GRAVITY, 0.7, 0);
    def.gravity = xy(1, -GRAVITY);
    def.friction = 1;
    carom_world *slope = create(def);
    add_wall(slope, segment(-5, 0, 500, 0));
    add_ball(slope, ball_of(RADIUS, 1, xy(0, RADIUS), xy(0, 0)));
    advance(slope, 6);
    assert_near(get_ball(slope, 0).position, xy((6 + 2 * expm1(-3)) / 0.7, RADIUS), PATH_ERROR);
    assert_int_equal(get_stats(slope).ticks, 0);
    carom_destroy_world(slope);

    /* v' = -0.2 - v / 2 */
    carom_world *cloth = create(dragging(0, 0.7, 0));
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    table.gravity = 10;
    table.roll_friction = 0.02;
    assert_ok(carom_set_table(cloth, &table));
    carom_ball_def ball = ball_of(0.02, 1, xy(0, 0), xy(2, 0));
    ball.spin.y = 100;
    add_ball(cloth, ball);
    settle(cloth, 100);
    assert_near(get_ball(cloth, 0).position, xy(4 - 0.8 * log(6), 0), 1e-3 * 0.02);
    carom_destroy_world(cloth);
}

TEST(density_gives_the_mass_until_a_mass_is_given)
{
    carom_world *world = create(carom_world_defaults());
    carom_ball_def def = ball_of(2, 1, xy(0, 0), xy(0, 0));
    def.density = 3;
    add_ball(world, def);
    assert_within(get_ball(world, 0).mass, 12 * PI, 1e-13);
    def.radius = 1;
    assert_ok(carom_set_ball(world, 0, &def, CAROM_BALL_RADIUS));
    assert_within(get_ball(world, 0).mass, 3 * PI, 1e-13);
    assert_ok(carom_set_ball(world, 0, &def, CAROM_BALL_MASS));
    assert_exactly(get_ball(world, 0).mass, 1);
    assert_exactly(get_ball(world, 0).density, 0);
    carom_destroy_world(world);
}

TEST(materials_combine_by_the_later_rule)
{
    static const struct {
        carom_combine world, ball, wall;
        double restitution;
    } cases[] = {
        {CAROM_COMBINE_DEFAULT, CAROM_COMBINE_DEFAULT, CAROM_COMBINE_DEFAULT, 0.2},
        {CAROM_COMBINE_DEFAULT, CAROM_COMBINE_DEFAULT, CAROM_COMBINE_MAX, 0.9},
        {CAROM_COMBINE_MAX, CAROM_COMBINE_AVERAGE, CAROM_COMBINE_DEFAULT, 0.55},
        {CAROM_COMBINE_DEFAULT, CAROM_COMBINE_MULTIPLY, CAROM_COMBINE_MIN, 0.18},
        {CAROM_COMBINE_AVERAGE, CAROM_COMBINE_DEFAULT, CAROM_COMBINE_DEFAULT, 0.55},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_world_def def = carom_world_defaults();
        def.restitution_combine = cases[i].world;
        carom_world *world = create(def);
        carom_wall_def wall = segment(2, -5, 2, 5);
        wall.restitution = 0.9;
        wall.restitution_combine = cases[i].wall;
        add_wall(world, wall);
        carom_ball_def ball = ball_at(0, 0, 1, 0);
        ball.restitution = 0.2;
        ball.restitution_combine = cases[i].ball;
        add_ball(world, ball);
        advance(world, 2);
        assert_within(get_ball(world, 0).velocity.x, -cases[i].restitution, 1e-15);
        carom_destroy_world(world);
    }
}

TEST(a_rough_ball_slides_on_ice)
{
    carom_world *world = create(falling_def(0, 0.8));
    carom_wall_def ice = segment(-5, 0, 500, 0);
    ice.friction = 0;
    ice.friction_combine = CAROM_COMBINE_MIN;
    add_wall(world, ice);
    carom_ball_def ball = ball_of(RADIUS, 1, xy(0, RADIUS), xy(3, 0));
    ball.friction = 0.9;
    add_ball(world, ball);
    advance(world, 2);
    assert_near(get_ball(world, 0).position, xy(6, RADIUS), 1e-12);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_drag_follows_its_closed_form_at_any_rate),
        cmocka_unit_test(drag_brings_a_spinning_ball_to_rest_where_it_should),
        cmocka_unit_test(air_drag_takes_a_ball_up_and_down_to_its_terminal_speed),
        cmocka_unit_test(balls_with_their_own_drag_meet_on_time),
        cmocka_unit_test(a_gas_under_drag_is_a_free_gas_on_a_slower_clock),
        cmocka_unit_test(a_force_and_a_gravity_scale_are_exact),
        cmocka_unit_test(orbits_close),
        cmocka_unit_test(a_ball_falls_through_an_attractor_and_keeps_its_energy_across_its_range),
        cmocka_unit_test(balls_come_to_rest_all_round_a_planet),
        cmocka_unit_test(drag_slows_a_ball_that_rolls_down_a_slope_or_on_a_cloth),
        cmocka_unit_test(density_gives_the_mass_until_a_mass_is_given),
        cmocka_unit_test(materials_combine_by_the_later_rule),
        cmocka_unit_test(a_rough_ball_slides_on_ice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
