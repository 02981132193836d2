/* The same scenes in units of length from 1e-9 to 1e9, with the clock at 0 and at 1e9 s. */
#include "caps.h"

typedef struct setting {
    double length;
    double start; /* of the clock */
    double idle;  /* for which the world has run, empty, before the scene begins */
} setting;

static const setting SETTINGS[] = {{1e-9, 0, 0}, {1e-4, 0, 0},   {1e4, 0, 0},  {1e9, 0, 0},
                                   {1, 1e9, 0},  {1e-9, 0, 1e9}, {1e9, 0, 1e9}};
static const setting USUAL = {1, 0, 0};

static carom_world *world_in(setting units, carom_world_def def)
{
    def.bounds_min = times(def.bounds_min, units.length);
    def.bounds_max = times(def.bounds_max, units.length);
    def.gravity = times(def.gravity, units.length);
    def.time = units.start;
    carom_world *world = capped_world(def);
    run_within(world, units.idle, 100);
    return world;
}

static void spawn_in(setting units, carom_world *world, size_t count, double speed)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = count;
    def.radius = (carom_range){0.4 * units.length, 0.6 * units.length};
    def.speed.high = speed * units.length;
    assert_ok(carom_spawn(world, &def, NULL));
}

static carom_vec2 place_in(setting units, const carom_world *world, carom_ball_id id)
{
    return times(get_ball(world, id).position, 1 / units.length);
}

TEST(a_gas_stays_exact)
{
    for (size_t i = 0; i < 2 * LENGTH(SETTINGS); i++) {
        carom_world_def def = box_def(25);
        def.bounds = i % 2 == 0 ? CAROM_BOUNDS_BOX : CAROM_BOUNDS_PERIODIC;
        carom_world *world = world_in(SETTINGS[i / 2], def);
        spawn_in(SETTINGS[i / 2], world, 200, 10);
        double energy = measure(world).energy;
        run_within(world, 2, 100000);
        assert_within(measure(world).energy / energy, 1, 1e-12);
        assert_between(carom_max_overlap(world), 0, 1e-9);
        assert_in_range(get_stats(world).ball_hits, 1000, 2000);
        assert_int_equal(get_stats(world).ticks, 0);
        carom_destroy_world(world);
    }
}

TEST(a_pile_falls_asleep)
{
    for (size_t i = 0; i < LENGTH(SETTINGS); i++) {
        carom_world_def def = pit_def(4, 12, 0.2, 0.4);
        def.rolling_resistance = 0.05;
        carom_world *world = world_in(SETTINGS[i], def);
        spawn_in(SETTINGS[i], world, 40, 0);
        rest_within(world, 30, 2000000);
        assert_between(carom_max_overlap(world), 0, 0.03);
        for (carom_ball_id id = 0; id < 40; id++) {
            assert_between(place_in(SETTINGS[i], world, id).y, 0.38, 7);
        }
        assert_reloads(world);
        carom_destroy_world(world);
    }
}

/* A cut with side spin, after which both balls visit cushions. */
static carom_world *play_shot(setting units, carom_cushion_model model)
{
    carom_world_def def = box_def(1.27);
    def.bounds_max.y = 2.54;
    carom_world *world = world_in(units, def);
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    table.cushion_model = model;
    table.gravity *= units.length;
    table.ball_friction[2] /= units.length;
    assert_ok(carom_set_table(world, &table));
    add_ball(world, ball_of(0.028575 * units.length, 0.17, times(xy(0.6, 0.5), units.length), xy(0, 0)));
    add_ball(world, ball_of(0.028575 * units.length, 0.17, times(xy(0.63, 1.5), units.length), xy(0, 0)));
    carom_strike strike = carom_strike_defaults();
    strike.speed = 2 * units.length;
    strike.aim = PI / 2;
    strike.side = 0.2;
    assert_ok(carom_strike_ball(world, 0, &strike));
    rest_within(world, 60, 10000);
    return world;
}

TEST(a_pool_shot_ends_in_the_same_places)
{
    for (carom_cushion_model model = CAROM_CUSHION_MATHAVAN; model <= CAROM_CUSHION_HAN; model++) {
        /* Mathavan's impact is followed in steps that are good to 2e-5, and rounding may change their number. */
        double tolerance = model == CAROM_CUSHION_HAN ? 1e-12 : 1e-6;
        carom_world *usual = play_shot(USUAL, model);
        assert_in_range(get_stats(usual).wall_hits, 3, 20);
        for (size_t i = 0; i < LENGTH(SETTINGS); i++) {
            carom_world *world = play_shot(SETTINGS[i], model);
            assert_near(place_in(SETTINGS[i], world, 0), place_in(USUAL, usual, 0), tolerance);
            assert_near(place_in(SETTINGS[i], world, 1), place_in(USUAL, usual, 1), tolerance);
            carom_destroy_world(world);
        }
        carom_destroy_world(usual);
    }
}

/* The velocity of a ball that has rolled onto a flipper and been flipped. */
static carom_vec2 flip(setting units)
{
    double length = units.length;
    carom_world *world = world_in(units, carom_world_defaults());
    carom_playfield_def field = carom_playfield_defaults();
    field.gravity *= length;
    assert_ok(carom_set_playfield(world, &field));
    carom_part_def def = carom_part_defaults(CAROM_PART_FLIPPER);
    def.radius *= length;
    def.length *= length;
    def.tip_radius *= length;
    def.inertia *= length * length;
    def.coil_torque *= length * length;
    def.spring_torque *= length * length;
    def.restitution_falloff /= length;
    carom_wall_id flipper = add_part(world, def);
    add_ball(world, ball_of(BALL_RADIUS * length, BALL_MASS, times(xy(0.04, 0.005), length), xy(0, 0)));
    run_within(world, 0.125, 10000);
    assert_ok(carom_press(world, flipper));
    run_within(world, 0.25, 100000);
    assert_exactly(get_part(world, flipper).travel, 1);
    carom_vec2 velocity = times(get_ball(world, 0).velocity, 1 / length);
    carom_destroy_world(world);
    return velocity;
}

TEST(a_flipper_shoots_the_same_way)
{
    carom_vec2 usual = flip(USUAL);
    assert_between(usual.y, 0.5, 5);
    for (size_t i = 0; i < LENGTH(SETTINGS); i++) {
        assert_near(flip(SETTINGS[i]), usual, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gas_stays_exact),
        cmocka_unit_test(a_pile_falls_asleep),
        cmocka_unit_test(a_pool_shot_ends_in_the_same_places),
        cmocka_unit_test(a_flipper_shoots_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
