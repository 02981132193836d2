/* A snapshot of each format, which every later release must open whole. A sample is never written again. */
#include "stage.h"

#include <stdio.h>

static carom_world *open_sample(const char *path)
{
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    carom_world *world = NULL;
    assert_ok(carom_create_world_from_snapshot(bytes, size, NULL, &world));
    return world;
}

TEST(the_sample_holds_its_settings_and_balls)
{
    carom_world *world = open_sample(SAMPLES "/format-1.carom");
    carom_world_def def;
    assert_ok(carom_get_world(world, &def));
    assert_true(def.time == 19.5 && def.bounds == CAROM_BOUNDS_BOX && def.bounds_max.y == 30);
    assert_true(def.gravity.y == -10 && def.friction == 0.4 && def.speed_limit == 500);
    assert_int_equal(carom_ball_count(world), 31);
    assert_int_equal(carom_next_ball_id(world), 32);
    assert_int_equal(get_stats(world).asleep, 29);
    assert_int_equal(get_ball(world, carom_find_ball(world, "égal")).state, CAROM_BALL_SUPPORTED);
    carom_ball_def cue = get_ball(world, carom_find_ball(world, "cue"));
    assert_near(cue.position, xy(3.1, 27.95), 1e-12);
    assert_near(cue.velocity, xy(1, -1), 1e-12);
    assert_true(cue.radius == 0.75 && cue.mass == 3 && cue.spin.y == 2 && cue.layers == 5 && cue.user_data == 42);
    carom_destroy_world(world);
}

TEST(the_sample_holds_its_walls)
{
    carom_world *world = open_sample(SAMPLES "/format-1.carom");
    assert_int_equal(carom_wall_count(world), 5);
    carom_wall_def cup = get_wall(world, carom_find_wall(world, "cup"));
    assert_true(cup.point_count == 3 && cup.points[1].y == 10 && cup.thickness == 0.2 && cup.friction == 0.7);
    carom_wall_def paddle = get_wall(world, carom_find_wall(world, "paddle"));
    assert_within(remainder(paddle.angle - 1.5 * 19.5, 2 * PI), 0, 1e-12);
    assert_true(get_wall(world, 2).kick == 3 && get_wall(world, 2).color == 0xff336699);
    assert_true(get_wall(world, 3).one_way && get_wall(world, 3).to_angle == 2);
    assert_true(get_wall(world, 4).sensor && get_wall(world, 4).shape == CAROM_WALL_RING);
    carom_destroy_world(world);
}

TEST(the_sample_goes_on_and_fires_its_actions)
{
    carom_world *world = open_sample(SAMPLES "/format-1.carom");
    assert_int_equal(carom_action_count(world), 2);
    advance(world, 24);
    assert_int_equal(carom_find_wall(world, "cup"), CAROM_NO_ID);
    assert_int_equal(carom_find_ball(world, "late"), 32);
    assert_between(get_ball(world, carom_find_ball(world, "égal")).position.y, 0.45, 5);
    carom_destroy_world(world);
}

/* Balls 0 and 1 are known to touch. Ball 2 has just been put on a sensor, and ball 3 into ball 2. */
TEST(the_sample_of_format_2_holds_its_touches_and_what_its_edits_did)
{
    carom_world *world = open_sample(SAMPLES "/format-2.carom");
    assert_int_equal(count_events(world, CAROM_EVENT_ENTER), 2);
    carom_event touch = await(world, CAROM_EVENT_TOUCH, 3);
    assert_true(touch.time == 2 && touch.ball == 2 && touch.other == 3);
    assert_ok(carom_set_ball_velocity(world, 0, -1, 0));
    carom_event end = await(world, CAROM_EVENT_CONTACT_END, 3);
    assert_true(end.ball == 0 && end.other == 1);
    carom_destroy_world(world);
}

/* Ball 4 swings in a smooth bowl, and a press has jammed on ball 5. */
TEST(the_sample_of_format_2_holds_a_ride_and_a_jam)
{
    carom_world *world = open_sample(SAMPLES "/format-2.carom");
    carom_wall_id press = carom_find_wall(world, "press");
    assert_true(get_wall(world, press).jammed);
    assert_ok(carom_remove_ball(world, 5));
    advance(world, 2.5);
    assert_false(get_wall(world, press).jammed);
    assert_exactly(get_wall(world, press).velocity.x, 2);
    carom_ball_def rider = get_ball(world, 4);
    assert_within(norm(minus(rider.position, xy(0, 20))), 4, 1e-4);
    assert_within(dot(rider.velocity, rider.velocity) / 2 + GRAVITY * rider.position.y, GRAVITY * 17.6, 1e-9);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_holds_its_settings_and_balls),
        cmocka_unit_test(the_sample_holds_its_walls),
        cmocka_unit_test(the_sample_goes_on_and_fires_its_actions),
        cmocka_unit_test(the_sample_of_format_2_holds_its_touches_and_what_its_edits_did),
        cmocka_unit_test(the_sample_of_format_2_holds_a_ride_and_a_jam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
