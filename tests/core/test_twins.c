/* Each fast copy of a law gives what its plain twin gives, on seeded inputs. */
#include "detect/kernels.h"
#include "engine/random_scene.h"
#include "fast/plain_impact.h"
#include "motion/planner.h"

static world_kind kind_of(const carom_world *world)
{
    return (world_kind){.periodic = world->derived.periodic, .falling = world->motion.falling};
}

/* A gas in a box, a periodic box or a field of gravity, or a pile that is landing. Some start on a touching lattice. */
static carom_world *crowd(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = box_def(SCENE_SIDE);
    def.simd = seed % 2 == 0;
    def.bounds = seed / 2 % 4 == 1 ? CAROM_BOUNDS_PERIODIC : CAROM_BOUNDS_BOX;
    def.gravity.y = seed / 2 % 4 >= 2 ? -GRAVITY : 0;
    def.restitution = seed / 2 % 4 == 3 ? 0.3 : 1;
    carom_world *world = create(def);
    if (seed % 5 == 0) {
        for (int i = 0; i < 100; i++) {
            carom_vec2 place = {10 + i % 10, 10 + floor(i / 10.0) * 2};
            add_ball(world, ball_of(0.5, 1, place, (carom_vec2){i % 3 - 1, i % 2}));
        }
    } else {
        add_random_balls(world, &random, 120, 12, 10, 8);
    }
    advance(world, seed % 5 == 0 ? 1 : draw(&random, 0.1, 4));
    assert_true(crm_need_calendar(world));
    return world;
}

/* By detect/predict.c alone. */
static forecast plain_forecast(carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    path motion = ball_path(world, subject, world->clock.now);
    vec2 center = cell_center(world, subject, motion.position);
    forecast next = forecast_path_crossing(world, subject, motion, center);
    if (ball_is_supported(subject) && next.time > world->clock.tick_end) {
        next = (forecast){world->clock.tick_end, PARTNER_NONE, false};
    }
    crm_forecast_balls(world, slot, world->scratch.nearby, gather_balls(world, subject, center), 0, &next);
    return next;
}

static size_t meetings_compared;

static void assert_same_forecast(forecast fast, forecast plain)
{
    assert_exactly(fast.time, plain.time);
    assert_int_equal(fast.partner, plain.partner);
    meetings_compared += plain.partner < PARTNER_WALL;
}

static void check_wide_forecasts(uint64_t seed)
{
    carom_world *world = crowd(seed);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_rides(&world->balls[slot])) { /* which has no fast copy */
            forecast fast = kernels_of(world)->begin_prediction(world, slot, world->scratch.nearby).next;
            assert_same_forecast(fast, plain_forecast(world, slot));
        }
    }
    carom_destroy_world(world);
}

TEST(the_wide_prediction_and_the_sift_find_the_plain_one_to_the_bit)
{
    meetings_compared = 0;
    for_each_seed(80, check_wide_forecasts);
    assert_true(meetings_compared > 1000);
}

static void check_open_forecasts(uint64_t seed)
{
    carom_world *world = crowd(seed);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        ball *subject = &world->balls[slot];
        world_kind kind = kind_of(world);
        kind.just_hit = slot % 2 == 0 && ball_is_free(subject);
        if (kind.just_hit) {
            bring_up_to_date(world, subject);
        }
        uint32_t room[OPEN_ROOM];
        open_search search;
        if (begin_in_the_open(world, subject, kind, room, &search) &&
            wide_forecast_balls(world, subject, room, search.count, 0, kind, &search.next)) {
            forecast plain = plain_forecast(world, slot);
            assert_same_forecast(search.next, plain);
            assert_true(!kind.just_hit || search.next.crowded == plain.crowded);
        }
    }
    carom_destroy_world(world);
}

TEST(the_prediction_in_the_open_finds_the_plain_one_to_the_bit)
{
    meetings_compared = 0;
    for_each_seed(80, check_open_forecasts);
    assert_true(meetings_compared > 500);
}

/* Two touching balls that close on each other, head on for some seeds and across the edge of space for others. */
static carom_world *closing_pair(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = box_def(SCENE_SIDE);
    def.bounds = seed % 3 == 0 ? CAROM_BOUNDS_PERIODIC : CAROM_BOUNDS_BOX;
    def.restitution = seed % 4 == 0 ? 1 : draw(&random, 0.2, 1);
    def.friction = seed % 2 == 0 ? 0 : draw(&random, 0, 1);
    def.event_mask = CAROM_EVENT_BALL | (seed % 7 == 0 ? CAROM_EVENT_TOUCH : 0);
    carom_world *world = create(def);
    double angle = seed % 5 == 0 ? 0 : draw(&random, -1.5, 1.5);
    vec2 normal = {cos(angle), sin(angle)};
    vec2 point = {seed % 3 == 0 ? 0 : 20, 20};
    for (int side = -1; side <= 1; side += 2) {
        double radius = draw(&random, 0.2, 2);
        vec2 velocity = {-side * draw(&random, 1, 9), seed % 5 == 0 ? 0 : draw(&random, -9, 9)};
        carom_ball_def one = ball_of(radius, draw(&random, 0.1, 10), vec2_add_scaled(point, normal, side * radius),
                                     vec2_rotate(velocity, normal));
        one.spin.z = draw(&random, -9, 9);
        one.inertia = draw(&random, 0.3, 1);
        add_ball(world, one);
    }
    advance(world, 0);
    count_events(world, 0);
    assert_true(reserve_touches(world, 0) && crm_need_calendar(world));
    world->call.advancing = true;
    return world;
}

static void check_plain_impact(uint64_t seed)
{
    const double rounding = 1e-12;
    carom_world *fast = closing_pair(seed);
    carom_world *plain = closing_pair(seed);
    assert_int_equal(try_plain_impact(fast, 1, 2, false, kind_of(fast)), ATTEMPT_DONE);
    assert_true(crm_impact(plain, 1, 2, false));
    for (carom_ball_id id = 0; id < 2; id++) {
        assert_near(get_ball(fast, id).velocity, get_ball(plain, id).velocity, rounding);
        assert_within(get_ball(fast, id).spin.z, get_ball(plain, id).spin.z, rounding);
    }
    assert_within(get_stats(fast).virial, get_stats(plain).virial, rounding);
    carom_event ours;
    carom_event theirs;
    assert_true(carom_next_event(fast, &ours));
    assert_true(carom_next_event(plain, &theirs));
    assert_true(ours.type == theirs.type && ours.ball == theirs.ball && ours.other == theirs.other);
    assert_true(ours.wall == theirs.wall && ours.time == theirs.time);
    assert_near(shortest_offset(fast, ours.point, theirs.point), ((carom_vec2){0, 0}), rounding);
    assert_near(ours.normal, theirs.normal, rounding);
    assert_within(ours.speed, theirs.speed, rounding);
    assert_within(ours.impulse, theirs.impulse, rounding);
    assert_within(ours.friction_impulse, theirs.friction_impulse, rounding);
    carom_destroy_world(fast);
    carom_destroy_world(plain);
}

TEST(the_plain_impact_and_its_event_are_those_of_a_cluster_of_two)
{
    for_each_seed(500, check_plain_impact);
}

static void check_resistance(uint64_t seed)
{
    enum {
        STEPS = 20000
    };
    uint64_t random = scramble(seed);
    carom_world *world = create(carom_world_defaults());
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_9FT);
    assert_ok(carom_set_table(world, &table));
    carom_ball_def def =
        ball_of(0.03, 0.17, (carom_vec2){0, 0}, (carom_vec2){draw(&random, -2, 2), draw(&random, -2, 2)});
    def.spin = (carom_vec3){draw(&random, -80, 80), draw(&random, -80, 80), 0};
    def.puck = seed % 4 == 0;
    def.rolling_resistance = seed % 3 == 0 ? 0.05 : CAROM_INHERIT;
    add_ball(world, def);
    double duration = draw(&random, 0.05, 1);
    vec2 velocity = def.velocity;
    vec2 roll = rolling_velocity((vec2){def.spin.x, def.spin.y}, def.radius);
    for (int step = 0; step < STEPS; step++) {
        velocity =
            vec2_add(velocity, world->motion.law->resist(world, 1, def.position, velocity, &roll, duration / STEPS));
    }
    advance(world, duration);
    assert_near(velocity, get_ball(world, 0).velocity, world->motion.bed.slide * duration / STEPS);
    carom_destroy_world(world);
}

TEST(the_solvers_steps_on_a_bed_follow_the_closed_form_to_within_one_step)
{
    for_each_seed(40, check_resistance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_wide_prediction_and_the_sift_find_the_plain_one_to_the_bit, report_seed),
        cmocka_unit_test_teardown(the_prediction_in_the_open_finds_the_plain_one_to_the_bit, report_seed),
        cmocka_unit_test_teardown(the_plain_impact_and_its_event_are_those_of_a_cluster_of_two, report_seed),
        cmocka_unit_test_teardown(the_solvers_steps_on_a_bed_follow_the_closed_form_to_within_one_step, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
