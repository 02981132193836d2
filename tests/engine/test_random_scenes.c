/* Whatever a scene does: no ball escapes or crosses anything, no number is lost, and every call returns. */
#include "random_scene.h"

#define DURATION 6.0
#define MOST_WORK 50000000

static void check_ball(const scene_state *before, const scene_state *now, size_t index)
{
    const carom_ball_def *ball = &now->balls[index];
    assert_true(isfinite(norm(ball->velocity)) && isfinite(ball->spin.z) && isfinite(ball->angle));
    assert_between(ball->position.x, 0, SCENE_SIDE);
    assert_between(ball->position.y, 0, SCENE_SIDE);
    for (size_t i = 0; i < now->wall_count; i++) {
        carom_vec2 from = seen_by_wall(&before->walls[i], before->balls[index].position, 0);
        carom_vec2 to = seen_by_wall(&now->walls[i], ball->position, 0);
        if (crosses_wall(&now->walls[i], from, to) || !(distance_to_wall(&now->walls[i], to) > 0)) {
            fail_msg("ball %zu crossed wall %zu at %.17g", index, i, now->world.time);
        }
    }
    for (size_t i = 0; i < index; i++) {
        carom_vec2 from = minus(before->balls[i].position, before->balls[index].position);
        carom_vec2 to = minus(now->balls[i].position, ball->position);
        carom_vec2 step = minus(to, from);
        double share = -dot(from, step) > 0 ? fmin(1, -dot(from, step) / dot(step, step)) : 0;
        if (norm(along(from, step, share)) < 0.45 * (ball->radius + now->balls[i].radius)) {
            fail_msg("ball %zu went into the core of ball %zu at %.17g", index, i, now->world.time);
        }
    }
}

/* Looks after every event and 120 times a second, so that each path between two looks is all but straight. */
static void watch(carom_world *world)
{
    scene_state states[2];
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS | CAROM_EVENT_ACTION | CAROM_EVENT_STALL | CAROM_EVENT_JAM;
    stop.max_work = MOST_WORK;
    read_state(world, &states[0]);
    for (size_t look = 1; carom_time(world) < DURATION; look++) {
        assert_ok(carom_advance_until(world, carom_time(world) + 1.0 / 120, &stop, NULL));
        assert_true(get_stats(world).work < MOST_WORK);
        count_events(world, 0);
        scene_state *now = &states[look % 2];
        read_state(world, now);
        for (size_t i = 0; i < now->ball_count; i++) {
            check_ball(&states[(look - 1) % 2], now, i);
        }
    }
    carom_destroy_world(world);
}

static void watch_still_walls(uint64_t seed)
{
    watch(rough_scene(seed, false));
}

static void watch_moving_walls(uint64_t seed)
{
    watch(rough_scene(seed, true));
}

TEST(nothing_escapes_still_walls)
{
    for_each_seed(14, watch_still_walls);
}

TEST(nothing_escapes_moving_walls)
{
    for_each_seed(14, watch_moving_walls);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(nothing_escapes_still_walls, report_seed),
        cmocka_unit_test_teardown(nothing_escapes_moving_walls, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
