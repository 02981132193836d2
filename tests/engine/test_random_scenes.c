/* Whatever a scene does: no ball escapes or crosses anything, no number is lost, and every call returns. */
#include "random_scene.h"

#define DURATION 6.0
#define MOST_WORK 50000000

static void check_ball(const scene_state *before, const scene_state *now, size_t index)
{
    const carom_ball_def *ball = &now->balls[index];
    assert_true(isfinite(norm(ball->velocity)) && isfinite(ball->spin.z) && isfinite(ball->angle));
    if (now->world.bounds == CAROM_BOUNDS_BOX) {
        assert_between(ball->position.x, 0, SCENE_SIDE);
        assert_between(ball->position.y, 0, SCENE_SIDE);
    }
    for (size_t i = 0; i < now->wall_count; i++) {
        carom_vec2 from = seen_by_wall(&before->walls[i], before->balls[index].position, 0);
        carom_vec2 to = seen_by_wall(&now->walls[i], ball->position, 0);
        if (crosses_wall(&now->walls[i], from, to) || !(distance_to_wall(&now->walls[i], to) > 0)) {
            fail_msg("ball %zu crossed wall %zu at %.17g", index, i, now->world.time);
        }
    }
}

static void check_pairs(const scene_state *before, const scene_state *now, size_t index, double least_distance)
{
    const carom_ball_def *ball = &now->balls[index];
    for (size_t i = 0; i < index; i++) {
        carom_vec2 from = minus(before->balls[i].position, before->balls[index].position);
        carom_vec2 to = minus(now->balls[i].position, ball->position);
        carom_vec2 step = minus(to, from);
        double share = -dot(from, step) > 0 ? fmin(1, -dot(from, step) / dot(step, step)) : 0;
        if (norm(along(from, step, share)) < least_distance * (ball->radius + now->balls[i].radius)) {
            fail_msg("ball %zu went into the core of ball %zu at %.17g", index, i, now->world.time);
        }
    }
}

/* The path of a supported ball bends at each tick, with no event to say so. */
static double time_to_next_look(const scene_state *now)
{
    double interval = 1.0 / 120;
    for (size_t i = 0; i < now->ball_count; i++) {
        if (now->balls[i].state == CAROM_BALL_SUPPORTED) {
            interval = fmin(interval, now->balls[i].radius / norm(now->balls[i].velocity));
        }
    }
    return interval;
}

/* Looks after every event and often between them, so that each path between two looks is all but straight. A
 * meddler may put balls inside each other's cores. */
static void watch(carom_world *world, uint64_t *meddler)
{
    scene_state states[2];
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS | CAROM_EVENT_ACTION | CAROM_EVENT_STALL | CAROM_EVENT_JAM;
    stop.max_work = MOST_WORK;
    double next_change = 1;
    read_state(world, &states[0]);
    for (size_t look = 1; carom_time(world) < DURATION; look++) {
        const scene_state *before = &states[(look - 1) % 2];
        assert_ok(carom_advance_until(world, carom_time(world) + time_to_next_look(before), &stop, NULL));
        assert_true(get_stats(world).work < MOST_WORK);
        count_events(world, 0);
        scene_state *now = &states[look % 2];
        read_state(world, now);
        for (size_t i = 0; i < now->ball_count; i++) {
            check_ball(before, now, i);
            check_pairs(before, now, i, meddler == NULL ? 0.45 : 0);
        }
        if (meddler != NULL && now->world.time > next_change) {
            next_change += draw(meddler, 0, 0.3);
            meddle(world, meddler);
            read_state(world, now);
        }
    }
    carom_destroy_world(world);
}

static void watch_still_walls(uint64_t seed)
{
    watch(rough_scene(seed, CAROM_BOUNDS_BOX, false), NULL);
}

static void watch_moving_walls(uint64_t seed)
{
    watch(rough_scene(seed, seed % 4 == 3 ? CAROM_BOUNDS_OPEN : CAROM_BOUNDS_BOX, true), NULL);
}

static void watch_meddling(uint64_t seed)
{
    uint64_t random = scramble(seed);
    watch(rough_scene(seed, CAROM_BOUNDS_BOX, seed % 2 == 1), &random);
}

/* The energy stays under what the scene or its last bullet put in. Lasting contact is approximate, so it may pass that
 * by a little: by 0.5% of the motion, and by lifting every ball a twentieth of its radius. */
static void check_energy(uint64_t seed)
{
    carom_world *world = rough_scene(seed, CAROM_BOUNDS_BOX, false);
    scene_state start;
    read_state(world, &start);
    double allowance = 0;
    for (size_t i = 0; i < start.ball_count; i++) {
        allowance += 0.05 * start.balls[i].radius * start.balls[i].mass * norm(start.world.gravity);
    }
    for (size_t i = 0; i < start.wall_count; i++) {
        start.walls[i].kick = 0;
        assert_ok(carom_set_wall(world, (carom_wall_id)i, &start.walls[i], CAROM_WALL_KICK));
    }
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENT_ACTION;
    double given = measure(world).energy;
    for (int step = 0; step <= 200; step++) {
        carom_stop_reason reason = CAROM_STOPPED_AT_EVENT;
        while (reason == CAROM_STOPPED_AT_EVENT) {
            assert_ok(carom_advance_until(world, step * DURATION / 200, &stop, &reason));
            given = reason == CAROM_STOPPED_AT_EVENT ? measure(world).energy : given;
        }
        carom_measures now = measure(world);
        assert_between(now.energy - given, -INFINITY, allowance + 0.005 * now.kinetic_energy);
    }
    carom_destroy_world(world);
}

TEST(nothing_escapes_still_walls)
{
    for_each_seed(CASES(14, 7), watch_still_walls);
}

TEST(nothing_escapes_moving_walls)
{
    for_each_seed(CASES(14, 7), watch_moving_walls);
}

TEST(nothing_escapes_while_the_world_is_changed)
{
    for_each_seed(7, watch_meddling);
}

TEST(still_walls_make_no_energy)
{
    for_each_seed(CASES(14, 7), check_energy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(nothing_escapes_still_walls, report_seed),
        cmocka_unit_test_teardown(nothing_escapes_moving_walls, report_seed),
        cmocka_unit_test_teardown(nothing_escapes_while_the_world_is_changed, report_seed),
        cmocka_unit_test_teardown(still_walls_make_no_energy, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
