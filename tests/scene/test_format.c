/* Format 1, key by key. The sample must never be edited to make these pass. */
#include "fixture.h"

#include <string.h>

static const double HALF_TURN = 3.14159265358979323846;

typedef struct sample {
    carom_world *world;
    carom_scene_info *info;
} sample;

static int open_sample(void **state)
{
    static sample scene;
    assert_ok(carom_load_scene(SAMPLES "/version-1.json", NULL, &scene.world, &scene.info));
    *state = &scene;
    return 0;
}

static int close_sample(void **state)
{
    sample *scene = *state;
    carom_destroy_world(scene->world);
    carom_destroy_scene_info(scene->info);
    return 0;
}

TEST(settings_and_info)
{
    const sample *scene = *state;
    assert_string_equal(scene->info->title, "Every key");
    assert_string_equal(scene->info->game, "skittles");
    assert_mentions(scene->info->description, "A scene of format 1");
    assert_true(scene->info->has_view);
    assert_vector(scene->info->view_min, -5, -6);
    assert_vector(scene->info->view_max, 105, 86);
    assert_exactly(scene->info->duration, 4);
    assert_int_equal(scene->info->warning_count, 0);

    carom_world_def def;
    assert_ok(carom_get_world(scene->world, &def));
    assert_exactly(def.time, 1.5);
    assert_int_equal(def.bounds, CAROM_BOUNDS_BOX);
    assert_vector(def.bounds_max, 100, 80);
    assert_exactly(def.bounds_restitution, 0.9);
    assert_exactly(def.bounds_friction, 0.05);
    assert_exactly(def.bounds_rolling_resistance, 0.02);
    assert_vector(def.gravity, 0.5, -10);
    assert_exactly(def.restitution, 0.8);
    assert_exactly(def.friction, 0.1);
    assert_exactly(def.rolling_resistance, 0.01);
    assert_exactly(def.tick, 1.0 / 128);
    assert_exactly(def.speed_limit, 90);
    assert_int_equal(def.on_overlap, CAROM_OVERLAP_ERROR);
}

TEST(balls)
{
    const carom_world *world = ((sample *)*state)->world;
    carom_ball_def big = ball_of(world, 0);
    assert_string_equal(big.name, "big");
    assert_vector(big.position, 20, 45);
    assert_vector(big.velocity, 3, -4);
    assert_vector(big.spin, 0.5, -1);
    assert_exactly(big.spin.z, 2);
    assert_exactly(big.radius, 3);
    assert_exactly(big.mass, 4);
    assert_exactly(big.angle, 1);
    assert_exactly(big.inertia, 0.5);
    assert_exactly(big.restitution, 0.7);
    assert_exactly(big.friction, 0.2);
    assert_exactly(big.rolling_resistance, 0.04);
    assert_int_equal(big.layers, 2);
    assert_int_equal(big.collides_with, CAROM_ALL_LAYERS);
    assert_int_equal(big.color, 0xffffa500);
    assert_true(big.user_data == UINT64_MAX);

    carom_ball_def plain = ball_of(world, 1);
    assert_null(plain.name);
    assert_exactly(plain.spin.z, -3);
    assert_exactly(plain.mass, 1);
    assert_exactly(plain.inertia, 0.4);
    assert_exactly(plain.restitution, CAROM_INHERIT);
    assert_int_equal(plain.color, 0xffff8800);
}

TEST(spawned_balls)
{
    const carom_world *world = ((sample *)*state)->world;
    assert_int_equal(carom_ball_count(world), 14);
    for (carom_ball_id id = 2; id < 14; id++) {
        carom_ball_def ball = ball_of(world, id);
        assert_true(ball.radius >= 0.5 && ball.radius <= 1 && ball.position.y > 55 && ball.position.y < 75);
        assert_exactly(ball.mass, 2);
        assert_exactly(ball.spin.z, 1);
        assert_exactly(ball.restitution, 0.6);
        assert_int_equal(ball.layers, 5);
        assert_int_equal(ball.color, 0xff102030);
        assert_int_equal(ball.user_data, 3);
    }
}

TEST(walls)
{
    const carom_world *world = ((sample *)*state)->world;
    carom_wall_def paddle = wall_of(world, carom_find_wall(world, "paddle"));
    assert_int_equal(paddle.shape, CAROM_WALL_SEGMENT);
    assert_vector(paddle.from, 10, 5);
    assert_vector(paddle.to, 30, 5);
    assert_vector(paddle.pivot, 12, 5);
    assert_vector(paddle.velocity, 1, 0);
    assert_exactly(paddle.spin, 0.125);
    assert_exactly(paddle.thickness, 1);
    assert_exactly(paddle.restitution, 0.5);
    assert_exactly(paddle.friction, 0.25);
    assert_exactly(paddle.rolling_resistance, 0.03);
    assert_exactly(paddle.kick, 2);
    assert_true(paddle.one_way && !paddle.sensor);
    assert_int_equal(paddle.layers, 9);
    assert_int_equal(paddle.collides_with, 0x80000003);
    assert_int_equal(paddle.color, 0x44112233);
    assert_int_equal(paddle.user_data, 7);

    carom_wall_def chain = wall_of(world, 1);
    assert_true(chain.shape == CAROM_WALL_CHAIN && chain.closed && chain.point_count == 3);
    assert_vector(chain.points[2], 55, 12);
    assert_vector(chain.offset, 1, 2);
    assert_exactly(chain.angle, 0.25);
    assert_int_equal(wall_of(world, 2).shape, CAROM_WALL_CIRCLE);
    assert_int_equal(wall_of(world, 3).shape, CAROM_WALL_ARC);
    assert_exactly(wall_of(world, 3).from_angle, HALF_TURN);
    assert_exactly(wall_of(world, 4).to_angle, 2);
    assert_true(wall_of(world, 5).shape == CAROM_WALL_RING && wall_of(world, 5).sensor);
}

TEST(actions_fire_in_the_order_of_time)
{
    carom_world *world = ((sample *)*state)->world;
    assert_int_equal(carom_action_count(world), 10);
    assert_ok(carom_advance_to(world, 3.125));
    assert_int_equal(carom_find_ball(world, "later"), 14);
    assert_exactly(wall_of(world, 0).spin, 0);
    assert_int_equal(wall_of(world, 6).shape, CAROM_WALL_CIRCLE);
    carom_world_def def;
    assert_ok(carom_get_world(world, &def));
    assert_vector(def.gravity, 0, -5);

    assert_ok(carom_advance_to(world, 5));
    assert_int_equal(carom_ball_count(world), 13);
    assert_int_equal(carom_wall_count(world), 5);
    assert_int_equal(carom_find_wall(world, "peg"), CAROM_NO_ID);
}

TEST(saving_is_stable_and_keeps_the_info)
{
    const sample *scene = *state;
    char *first = NULL;
    char *second = NULL;
    sample again;
    assert_ok(carom_format_scene(scene->world, scene->info, &first, NULL));
    assert_ok(carom_parse_scene(first, strlen(first), NULL, NULL, &again.world, &again.info));
    assert_ok(carom_format_scene(again.world, again.info, &second, NULL));
    assert_string_equal(first, second);
    assert_mentions(first, "\"from_deg\": 180, \"to_deg\": 337.3}");

    void *reloaded = &again;
    settings_and_info(&reloaded);
    balls(&reloaded);
    spawned_balls(&reloaded);
    actions_fire_in_the_order_of_time(&reloaded);
    close_sample(&reloaded);
    carom_free_text(first);
    carom_free_text(second);
}

#define WITH_SAMPLE(test) cmocka_unit_test_setup_teardown(test, open_sample, close_sample)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SAMPLE(settings_and_info),
        WITH_SAMPLE(balls),
        WITH_SAMPLE(spawned_balls),
        WITH_SAMPLE(walls),
        WITH_SAMPLE(actions_fire_in_the_order_of_time),
        WITH_SAMPLE(saving_is_stable_and_keeps_the_info),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
