/* A soak of ordinary scenes, judged by the tests' own geometry. CAROM_TEST_SEEDS=5000 runs more of them. */
#include "ordinary_scene.h"

#define FALLS 8 /* the length of a run, in the time of a fall across the scene */
#define LOOKS 160
#define MOST_OVERLAP 0.1 /* radii */
#define RESTING_OVERLAP 0.06
#define ENERGY_ERROR 0.01 /* of that at the start */

static double deepest_overlap(const carom_world *world, double side)
{
    scene_state now;
    read_state(world, &now);
    double deepest = 0;
    for (size_t i = 0; i < now.ball_count; i++) {
        const carom_ball_def *ball = &now.balls[i];
        carom_vec2 place = ball->position;
        double room = fmin(fmin(place.x, place.y), side - fmax(place.x, place.y));
        for (size_t k = 0; k < now.wall_count; k++) {
            room = fmin(room, distance_to_wall(&now.walls[k], seen_by_wall(&now.walls[k], place, 0)));
        }
        deepest = fmax(deepest, 1 - room / ball->radius);
        for (size_t k = 0; k < i; k++) {
            const carom_ball_def *other = &now.balls[k];
            double depth = ball->radius + other->radius - norm(minus(place, other->position));
            deepest = fmax(deepest, depth / fmin(ball->radius, other->radius));
        }
    }
    return deepest;
}

static void soak(uint64_t seed)
{
    ordinary_scene scene = make_ordinary_scene(seed);
    carom_world *world = scene.world;
    carom_world *in_one_step = NULL;
    assert_ok(carom_clone_world(world, &in_one_step));
    double first = measure(world).energy;
    double least = first;
    for (int look = 1; look <= LOOKS; look++) {
        advance(world, FALLS * scene.fall_time * look / LOOKS);
        assert_between(deepest_overlap(world, scene.side), 0, MOST_OVERLAP);
        double energy = measure(world).energy;
        least = fmin(least, energy);
        if (!scene.walls_move) {
            assert_between(energy, scene.mood == MOOD_ELASTIC ? (1 - ENERGY_ERROR) * first : 0,
                           least + ENERGY_ERROR * first);
        }
    }
    assert_int_equal(get_stats(world).jams, 0);
    advance(in_one_step, carom_time(world));
    assert_int_equal(carom_hash(in_one_step), carom_hash(world));
    if (scene.mood == MOOD_DAMPED && !scene.walls_move) {
        settle(world, 500 * scene.fall_time);
        assert_between(deepest_overlap(world, scene.side), 0, RESTING_OVERLAP);
    }
    carom_destroy_world(in_one_step);
    carom_destroy_world(world);
}

TEST(ordinary_scenes_stay_apart_keep_their_energy_and_come_to_rest)
{
    for_each_seed(CASES(120, 40), soak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(ordinary_scenes_stay_apart_keep_their_energy_and_come_to_rest, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
