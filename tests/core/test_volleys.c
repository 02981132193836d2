/* A gas that goes by volleys ends with the same bits, totals and events as one that goes an event at a time. */
#include "engine/random_scene.h"
#include "fast/volley.h"
#include "support/allocator.h"

enum {
    BALLS = BALLS_WORTH_VOLLEYS + 500
};

static bool one_in(uint64_t *random, double odds)
{
    return draw(random, 0, odds) < 1;
}

/* Touching rows, or rows a radius apart, with round velocities. */
static void add_lattice(carom_world *world, uint64_t *random)
{
    double spacing = one_in(random, 2) ? 1 : 1.5;
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        carom_vec2 velocity = {floor(draw(random, -2, 3)), floor(draw(random, -2, 3))};
        add_ball(world, ball_of(0.5, 1, xy(5 + spacing * (i % 10), 5 + 1.5 * row), velocity));
    }
}

static void add_obstacles(carom_world *world, uint64_t *random, double side)
{
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(0.8 * side, 0.6 * side), 1));
    carom_wall_def bar = segment(0.6 * side, 0.8 * side, 0.8 * side, 0.85 * side);
    bar.sensor = one_in(random, 3);
    bar.spin = one_in(random, 3) ? 0.05 : 0;
    add_wall(world, bar);
}

/* With `is_plain`, nothing but hits and crossings ever happens in it. */
static carom_world *random_gas(uint64_t seed, bool is_plain, const carom_world_def *host)
{
    uint64_t random = scramble(seed);
    double side = sqrt(BALLS * PI / 4 / draw(&random, 0.1, 0.6));
    carom_world_def def = *host;
    def.bounds_max = xy(side, side);
    def.bounds = seed % 3 == 0 ? CAROM_BOUNDS_PERIODIC : seed % 12 == 1 ? CAROM_BOUNDS_OPEN : CAROM_BOUNDS_BOX;
    def.gravity = one_in(&random, 3) ? xy(one_in(&random, 2) ? 0 : 0.02, -0.05) : xy(0, 0);
    def.restitution = is_plain || one_in(&random, 2) ? 1 : one_in(&random, 6) ? 0 : draw(&random, 0.8, 1);
    def.friction = !is_plain && one_in(&random, 3) ? 0.2 : 0;
    def.speed_limit = !is_plain && one_in(&random, 8) ? 4 : 0;
    def.event_capacity = 1000000;
    carom_world *world = create(def);
    if (!is_plain && one_in(&random, 3)) {
        add_lattice(world, &random);
    }
    if (!is_plain && one_in(&random, 3)) {
        add_obstacles(world, &random, side);
    }
    if (one_in(&random, 3)) {
        add_ball(world, ball_of(draw(&random, 1.5, 4), 20, xy(0.2 * side, 0.8 * side), xy(1, 0)));
    }
    carom_ball_def like = carom_ball_defaults();
    like.restitution = !is_plain && one_in(&random, 4) ? 0.95 : CAROM_INHERIT;
    carom_spawn_def gas = carom_spawn_defaults();
    gas.count = BALLS;
    gas.radius = (carom_range){one_in(&random, 2) ? 0.5 : 0.3, 0.5};
    gas.mass = (carom_range){1, one_in(&random, 2) ? 1 : 10};
    gas.speed = (carom_range){0, 3};
    gas.region_max = xy(side, side);
    gas.like = &like;
    gas.seed = seed;
    assert_ok(carom_spawn(world, &gas, NULL));
    assert_ok(carom_remove_ball(world, 200));
    if (one_in(&random, 3)) {
        assert_ok(carom_start_measuring(world));
    }
    return world;
}

/* A world that follows touches has no volleys. */
static carom_world *plain_gas(uint64_t seed, bool is_plain)
{
    carom_world_def host = carom_world_defaults();
    host.event_mask |= CAROM_EVENT_TOUCH;
    return random_gas(seed, is_plain, &host);
}

static bool next_impact(carom_world *world, carom_event *event)
{
    while (carom_next_event(world, event)) {
        if ((event->type & (CAROM_EVENT_BALL | CAROM_EVENT_WALL)) != 0) {
            return true;
        }
    }
    return false;
}

static void assert_same_course(carom_world *fast, carom_world *plain)
{
    carom_event ours;
    carom_event theirs;
    while (next_impact(plain, &theirs)) {
        assert_true(next_impact(fast, &ours));
        assert_true(ours.type == theirs.type && ours.ball == theirs.ball && ours.other == theirs.other &&
                    ours.time == theirs.time && ours.impulse == theirs.impulse &&
                    ours.friction_impulse == theirs.friction_impulse);
        assert_near(ours.point, theirs.point, 0);
    }
    assert_false(next_impact(fast, &ours));
    assert_true(carom_hash(fast) == carom_hash(plain));
    assert_exactly(carom_time(fast), carom_time(plain));
    assert_exactly(get_stats(fast).virial, get_stats(plain).virial);
    assert_memory_equal(fast->totals.contact_flux, plain->totals.contact_flux, sizeof fast->totals.contact_flux);
    assert_int_equal(fast->clock.window, plain->clock.window);
    for (uint32_t slot = 1; slot < fast->census.slots; slot++) {
        assert_int_equal(fast->details[slot].strain, plain->details[slot].strain);
    }
}

static size_t gases_that_gained;

static void check_advances(uint64_t seed)
{
    carom_world_def host = carom_world_defaults();
    host.simd = seed / 3 % 2 == 0;
    carom_world *fast = random_gas(seed, false, &host);
    carom_world *plain = plain_gas(seed, false);
    carom_stop_def stop = carom_stop_defaults();
    for (int call = 1; call <= 6; call++) {
        stop.events = call % 3 == 0 ? CAROM_EVENT_WALL : 0;
        assert_ok(carom_advance_until(fast, 0.3 * call, &stop, NULL));
        assert_ok(carom_advance_until(plain, 0.3 * call, &stop, NULL));
        assert_same_course(fast, plain);
    }
    assert_int_equal(plain->index.load.volley_credit, 0);
    gases_that_gained += fast->index.load.volley_credit > 0;
    carom_destroy_world(fast);
    carom_destroy_world(plain);
}

TEST(gases_of_every_kind_take_the_course_that_they_would_an_event_at_a_time)
{
    gases_that_gained = 0;
    for_each_seed(CASES(60, 12), check_advances);
    assert_true(gases_that_gained >= CASES(20, 4));
}

/* The engine would pick only the widest, so this fires volleys itself. */
static void compare_kernels(uint64_t seed, const volley_kernels *kernels)
{
    const double end = 1;
    carom_world_def host = carom_world_defaults();
    carom_world *fast = random_gas(seed, true, &host);
    carom_world *plain = plain_gas(seed, true);
    advance(fast, 0.01);
    carom_stop_def briefly = {.ball = CAROM_NO_ID, .max_work = 2};
    size_t whole = 0;
    while (fast->clock.now < 0.9 * end && whole < 2000) {
        fast->call.advancing = true;
        if (kernels->fire(fast, end - 0.01, UINT64_MAX) == 0) {
            whole++;
        } else {
            assert_ok(carom_advance_until(fast, end, &briefly, NULL));
        }
    }
    advance(fast, end);
    advance(plain, end);
    assert_same_course(fast, plain);
    assert_true(whole > 50);
    carom_destroy_world(fast);
    carom_destroy_world(plain);
}

static void check_kernels(uint64_t seed)
{
    compare_kernels(seed, &crm_volleys_portable);
#ifdef CAROM_HAVE_AVX2
    if (processor_has_avx2()) {
        compare_kernels(seed, &crm_volleys_avx2);
    }
#endif
}

TEST(so_do_they_with_each_narrower_instruction_set)
{
    for_each_seed(CASES(12, 2), check_kernels);
}

static void check_wrap_and_rebase(uint64_t seed)
{
    carom_world_def host = carom_world_defaults();
    carom_world *worlds[] = {random_gas(seed, true, &host), plain_gas(seed, true)};
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        carom_world *world = worlds[i];
        world->clock.time = world->clock.now = REBASE_HIT_RADII / 5;
        world->clock.hits_since_rebase = REBASE_HITS_PER_BALL * BALLS - BALLS / 2;
        for (uint32_t slot = 1; slot < world->census.slots; slot++) {
            world->balls[slot].time = world->clock.now;
        }
        drop_indexes(world);
        assert_true(crm_need_calendar(world));
        for (uint32_t slot = 1; slot < world->census.slots; slot += 100) {
            world->balls[slot].stamp = (uint16_t)(UINT16_MAX - slot % 3);
            crm_predict(world, slot);
        }
        assert_ok(carom_advance_by(world, 4));
    }
    assert_true(worlds[0]->clock.epoch > 0);
    assert_same_course(worlds[0], worlds[1]);
    carom_destroy_world(worlds[0]);
    carom_destroy_world(worlds[1]);
}

TEST(stamps_wrap_round_and_the_clock_is_rebased_at_the_same_hit)
{
    for_each_seed(CASES(6, 1), check_wrap_and_rebase);
}

static void check_lack_of_memory(uint64_t seed)
{
    failing_heap heap = {.allowed = SIZE_MAX};
    carom_world_def host = carom_world_defaults();
    host.allocator = failing_allocator;
    host.allocator_context = &heap;
    host.event_mask = 0;
    carom_world *fast = random_gas(seed, true, &host);
    carom_world *plain = plain_gas(seed, true);
    size_t failures = 0;
    for (heap.allowed = 0; carom_advance_to(fast, 1) != CAROM_OK; heap.allowed = failures) {
        assert_true(++failures < 1000);
    }
    advance(plain, 1);
    assert_true(failures > 0 && carom_hash(fast) == carom_hash(plain));
    assert_exactly(get_stats(fast).virial, get_stats(plain).virial);
    carom_destroy_world(fast);
    carom_destroy_world(plain);
}

TEST(a_gas_that_runs_out_of_memory_goes_on_as_if_it_had_not)
{
    for_each_seed(CASES(12, 3), check_lack_of_memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(gases_of_every_kind_take_the_course_that_they_would_an_event_at_a_time, report_seed),
        cmocka_unit_test_teardown(so_do_they_with_each_narrower_instruction_set, report_seed),
        cmocka_unit_test_teardown(stamps_wrap_round_and_the_clock_is_rebased_at_the_same_hit, report_seed),
        cmocka_unit_test_teardown(a_gas_that_runs_out_of_memory_goes_on_as_if_it_had_not, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
