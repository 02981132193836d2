/* What holds for many balls at once: conservation laws and statistical mechanics. */
#include "stage.h"

static carom_world_def periodic_def(double side)
{
    carom_world_def def = box_def(side);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    def.event_mask = 0;
    return def;
}

static void expect_exact_run(carom_world *world, double duration, uint64_t least_hits)
{
    double energy = measure(world).energy;
    advance(world, carom_time(world) + duration);
    assert_within(measure(world).energy / energy, 1, 1e-12);
    assert_between(carom_max_overlap(world), 0, 1e-9);
    assert_true(get_stats(world).ball_hits > least_hits);
    assert_int_equal(get_stats(world).ticks, 0);
}

TEST(a_periodic_gas_keeps_its_energy_and_momentum)
{
    carom_world_def def = periodic_def(60);
    def.time = 1e9;
    carom_world *world = create(def);
    add_ball(world, ball_of(9, 200, xy(1, 59), xy(1, 0)));
    spawn_gas(world, 800, 1);
    carom_vec2 momentum = measure(world).momentum;
    expect_exact_run(world, 20, 50000);
    assert_near(measure(world).momentum, momentum, 1e-10);
    carom_destroy_world(world);
}

TEST(an_elastic_gas_under_gravity_stays_exact)
{
    carom_world *world = create(pit_def(20, 60, 1, 0));
    for (int i = -1; i <= 1; i++) {
        add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(10 * i, 8), 2));
    }
    spawn_gas(world, 200, 2);
    expect_exact_run(world, 30, 20000);
    carom_destroy_world(world);
}

TEST(a_smooth_ring_keeps_the_angular_momentum_of_rough_balls)
{
    carom_world_def def = carom_world_defaults();
    def.friction = 0.5;
    def.restitution = 0.98;
    carom_world *world = create(def);
    carom_wall_def ring = round_wall(CAROM_WALL_RING, xy(0, 0), 15);
    ring.friction = 0;
    add_wall(world, ring);
    pour(world, 60, xy(-10, -10), xy(10, 10), 3);
    assert_ok(carom_set_ball_velocity(world, 0, 300, 100));
    carom_measures before = measure(world);
    for (int i = 1; i <= 20; i++) {
        double energy = measure(world).energy;
        advance(world, 0.1 * i);
        assert_within(measure(world).angular_momentum, before.angular_momentum, 1e-9);
        assert_between(measure(world).energy, 0, energy * (1 + 1e-14));
    }
    assert_true(measure(world).spin_energy > 0);
    carom_destroy_world(world);
}

static carom_world *equal_discs(carom_world_def def, size_t count)
{
    carom_world *world = create(def);
    carom_spawn_def discs = carom_spawn_defaults();
    discs.count = count;
    discs.speed = (carom_range){1, 1};
    assert_ok(carom_spawn(world, &discs, NULL));
    advance(world, 50);
    return world;
}

/* Henderson's equation, Z = (1 + phi^2 / 8) / (1 - phi)^2, is good to under 1% in the fluid. */
TEST(the_pressure_follows_the_hard_disc_equation_of_state)
{
    for (int tenths = 1; tenths <= 5; tenths += 2) {
        double fraction = 0.1 * tenths;
        double duration = 300 / (tenths * tenths * 0.3 + 0.7);
        carom_world *world = equal_discs(periodic_def(sqrt(1000 * PI / fraction)), 1000);
        double virial = get_stats(world).virial;
        advance(world, 50 + duration);
        double factor = 1 + (get_stats(world).virial - virial) / (2 * duration * measure(world).kinetic_energy);
        assert_within(factor * pow(1 - fraction, 2) / (1 + fraction * fraction / 8), 1, 0.015);
        carom_destroy_world(world);
    }
}

/* The virial theorem: what the centres' box feels is the kinetic pressure plus that of the impacts. */
TEST(the_bounds_feel_the_virial_pressure)
{
    carom_world *world = equal_discs(box_def(62), 300);
    carom_stats before = get_stats(world);
    advance(world, 1050);
    carom_stats after = get_stats(world);
    double on_bounds = (after.bounds_impulse - before.bounds_impulse) / (4 * 60 * 1000);
    double inside = (measure(world).kinetic_energy + (after.virial - before.virial) / 2000) / (60 * 60);
    assert_within(on_bounds / inside, 1, 0.01);
    carom_destroy_world(world);
}

/* In two dimensions the energies come to be exponential, so a share 1/e lies above the mean. */
TEST(equal_speeds_relax_to_maxwell_and_boltzmann)
{
    carom_world *world = equal_discs(periodic_def(200), 4000);
    int above = 0;
    for (carom_ball_id id = 0; id < 4000; id++) {
        above += norm(get_ball(world, id).velocity) > 1;
    }
    assert_within(above / 4000.0, exp(-1), 0.025);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_periodic_gas_keeps_its_energy_and_momentum),
        cmocka_unit_test(an_elastic_gas_under_gravity_stays_exact),
        cmocka_unit_test(a_smooth_ring_keeps_the_angular_momentum_of_rough_balls),
        cmocka_unit_test(the_pressure_follows_the_hard_disc_equation_of_state),
        cmocka_unit_test(the_bounds_feel_the_virial_pressure),
        cmocka_unit_test(equal_speeds_relax_to_maxwell_and_boltzmann),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
