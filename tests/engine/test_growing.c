/* Balls that grow. */
#include "stage.h"

static carom_ball_def growing(double radius, double growth, double max_radius, carom_vec2 position)
{
    carom_ball_def def = ball_of(radius, 1, position, xy(0, 0));
    def.growth = growth;
    def.max_radius = max_radius;
    return def;
}

TEST(growth_meets_every_kind_of_wall_on_time)
{
    carom_wall_def turning = segment(-1, -50, -1, 50);
    turning.spin = 1e-15;
    carom_wall_def walls[] = {segment(-1, -50, -1, 50), segment(-1, 0, -9, 3),
                              round_wall(CAROM_WALL_CIRCLE, xy(-3, 0), 2), round_wall(CAROM_WALL_RING, xy(30, 0), 31),
                              turning};
    for (size_t i = 0; i < LENGTH(walls); i++) {
        carom_world_def def = carom_world_defaults();
        def.restitution = 0.5;
        carom_world *world = create(def);
        add_wall(world, walls[i]);
        add_ball(world, growing(1, 2, 0, xy(3, 0)));
        carom_event hit = await(world, CAROM_EVENT_WALL, 5);
        assert_within(hit.time, 1.5, 1e-11);
        assert_within(hit.speed, 2, 1e-11);
        assert_near(get_ball(world, 0).velocity, xy(3, 0), 1e-11);
        carom_destroy_world(world);
    }
}

TEST(two_growing_balls_meet_on_time_and_stop_at_their_size)
{
    carom_world *world = create(falling_def(1, 0));
    carom_ball_def balloon = growing(0.1, 1, 3, xy(0, 0));
    balloon.density = 2;
    balloon.gravity_scale = 0;
    add_ball(world, balloon);
    add_ball(world, growing(0.4, 0.5, 0, xy(0, 7)));
    carom_event hit = await(world, CAROM_EVENT_BALL, 5);
    assert_within(hit.time, 1, 1e-12);
    assert_within(hit.speed, 11.5, 1e-11);
    assert_within(get_ball(world, 0).mass, 2 * PI * 1.21, 1e-11);
    assert_ok(carom_remove_ball(world, 1));
    advance(world, 10);
    assert_exactly(get_ball(world, 0).radius, 3);
    carom_destroy_world(world);
}

TEST(a_ball_grows_on_a_floor_and_in_a_pile)
{
    carom_world *world = settled_pile();
    carom_ball_def def = growing(1, 4, 2, xy(0, 0));
    carom_ball_id id = carom_ball_at(world, 0, 3, 1);
    assert_ok(carom_set_ball(world, id, &def, CAROM_BALL_GROWTH | CAROM_BALL_MAX_RADIUS));
    double start = carom_time(world);
    for (int frame = 1; frame <= 60; frame++) {
        advance(world, start + frame / 60.0);
        assert_between(carom_max_overlap(world), 0, 0.15);
    }
    assert_exactly(get_ball(world, id).radius, 2);
    settle(world, start + 100);
    carom_destroy_world(world);
}

TEST(a_gas_that_grows_without_end_packs_and_comes_to_rest)
{
    carom_world_def def = box_def(20);
    def.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = create(def);
    carom_ball_def like = growing(1, 0.05, 0, xy(0, 0));
    carom_spawn_def spawn = carom_spawn_defaults();
    spawn.count = 50;
    spawn.radius = (carom_range){0.5, 1};
    spawn.speed = (carom_range){1, 2};
    spawn.like = &like;
    assert_ok(carom_spawn(world, &spawn, NULL));
    advance(world, 30);
    double area = 0;
    for (carom_ball_id id = 0; id < 50; id++) {
        area += PI * pow(get_ball(world, id).radius, 2);
    }
    assert_between(area / 400, 0.8, 0.91);
    assert_between(carom_max_overlap(world), 0, 0.05);
    carom_destroy_world(world);
}

TEST(a_ball_waits_for_room_between_two_walls)
{
    carom_world *world = create(carom_world_defaults());
    add_wall(world, segment(-2, -50, -2, 50));
    carom_wall_id right = add_wall(world, segment(2, -50, 2, 50));
    add_ball(world, growing(1, 1, 5, xy(0, 0)));
    settle(world, 20);
    assert_between(get_ball(world, 0).radius, 2, 2.04);
    assert_ok(carom_remove_wall(world, right));
    advance(world, 30);
    assert_exactly(get_ball(world, 0).radius, 5);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growth_meets_every_kind_of_wall_on_time),
        cmocka_unit_test(two_growing_balls_meet_on_time_and_stop_at_their_size),
        cmocka_unit_test(a_ball_grows_on_a_floor_and_in_a_pile),
        cmocka_unit_test(a_gas_that_grows_without_end_packs_and_comes_to_rest),
        cmocka_unit_test(a_ball_waits_for_room_between_two_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
