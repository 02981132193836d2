/* Ids, names, reading back, bulk access and the overlap policies. */
#include "fixture.h"

TEST(a_stale_id_is_an_error_and_never_another_object)
{
    carom_world *world = create(box_def(30));
    for (int64_t id = 0; id < 100; id++) {
        assert_int_equal(carom_next_ball_id(world), id);
        assert_int_equal(add_ball(world, ball_at(5, 5, 0, 0)), id);
        assert_int_equal(add_wall(world, segment(9, 1, 9, 9)), id);
        assert_ok(carom_remove_ball(world, id));
        assert_ok(carom_remove_wall(world, id));
    }
    carom_ball_def ball = ball_at(5, 5, 0, 0);
    carom_wall_def wall = segment(9, 1, 9, 9);
    add_ball(world, ball);
    add_wall(world, wall);
    const int64_t ids[] = {0, 99, 101, CAROM_NO_ID, CAROM_BOUNDS_LEFT, 100 + ((int64_t)1 << 32), INT64_MIN, INT64_MAX};
    saved_world before = save(world);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        assert_fails(carom_get_ball(world, ids[i], &ball), CAROM_NOT_FOUND, "");
        assert_fails(carom_set_ball(world, ids[i], &ball, CAROM_BALL_MASS), CAROM_NOT_FOUND, "");
        assert_fails(carom_apply_impulse(world, ids[i], 1, 1), CAROM_NOT_FOUND, "");
        assert_fails(carom_remove_ball(world, ids[i]), CAROM_NOT_FOUND, "");
        assert_fails(carom_get_wall(world, ids[i], &wall), CAROM_NOT_FOUND, "");
        assert_fails(carom_steer_wall(world, ids[i], 1, 1, 1), CAROM_NOT_FOUND, "");
        assert_fails(carom_remove_wall(world, ids[i]), CAROM_NOT_FOUND, "");
    }
    assert_true(is_still(world, before));
    carom_destroy_world(world);
}

TEST(a_ball_reads_back_as_it_was_given)
{
    carom_world *world = create(box_def(30));
    carom_ball_def given = {.position = {3, 4},
                            .velocity = {5, 6},
                            .spin = {7, 8, 9},
                            .angle = 1,
                            .radius = 2,
                            .mass = 10,
                            .inertia = 0.5,
                            .restitution = 0.25,
                            .friction = CAROM_INHERIT,
                            .rolling_resistance = 0.125,
                            .layers = 6,
                            .collides_with = 3,
                            .color = 0xff102030,
                            .user_data = UINT64_MAX,
                            .orientation = {0.5, 0.5, -0.5, 0.5}};
    carom_ball_def found = get_ball(world, add_ball(world, given));
    assert_memory_equal(&found, &given, offsetof(carom_ball_def, name));
    assert_null(found.name);
    assert_memory_equal(&found.orientation, &given.orientation, sizeof given.orientation);
    assert_ok(carom_apply_impulse(world, 0, 10, -20));
    assert_ok(carom_advance_to(world, 0.5));
    found = get_ball(world, 0);
    assert_exactly(found.position.x, 3 + 6 * 0.5);
    assert_exactly(found.position.y, 4 + 4 * 0.5);
    assert_within(found.angle, 5.5 - 8 * atan(1), 1e-14);
    carom_destroy_world(world);
}

TEST(a_wall_keeps_its_own_copy_of_its_shape_and_reports_its_pose)
{
    carom_world *world = create(carom_world_defaults());
    carom_vec2 points[] = {{0, 0}, {4, 0}, {2, 3}};
    carom_wall_def def = carom_wall_defaults();
    def.shape = CAROM_WALL_CHAIN;
    def.points = points;
    def.point_count = LENGTH(points);
    def.velocity.x = 10;
    def.spin = 2 * atan(1);
    carom_wall_id id = add_wall(world, def);
    points[1].x = 99;
    assert_ok(carom_advance_to(world, 1));
    assert_ok(carom_get_wall(world, id, &def));
    assert_exactly(def.pivot.x, 2);
    assert_exactly(def.pivot.y, 1);
    carom_vec2 corner = def.points[1];
    assert_ok(carom_pose_points(&def, &corner, 1));
    assert_within(corner.x, 13, 1e-12);
    assert_within(corner.y, 3, 1e-12);
    assert_ok(carom_set_wall(world, id, &def, CAROM_WALL_SHAPE)); /* from the points that the world itself owns */
    assert_ok(carom_get_wall(world, id, &def));
    assert_exactly(def.points[1].x, 4);
    carom_destroy_world(world);
}

TEST(names_are_unique_among_balls_and_walls)
{
    carom_world *world = busy_world(NULL);
    carom_ball_def ball = ball_at(5, 5, 0, 0);
    carom_wall_def wall = segment(1, 1, 2, 2);
    const char *refused[] = {"cue", "ramp", ""};
    for (size_t i = 0; i < LENGTH(refused); i++) {
        ball.name = wall.name = refused[i];
        assert_refused(world, carom_add_ball(world, &ball, NULL), CAROM_INVALID, "name");
        assert_refused(world, carom_add_wall(world, &wall, NULL), CAROM_INVALID, "name");
        assert_refused(world, carom_set_ball(world, 1, &ball, CAROM_BALL_NAME), CAROM_INVALID, "name");
    }
    ball.name = "twin";
    assert_refused(world, carom_add_balls(world, (carom_ball_def[]){ball, ball}, 2, NULL), CAROM_INVALID, "name");
    assert_int_equal(carom_find_ball(world, "twin"), CAROM_NO_ID);
    assert_int_equal(carom_find_ball(world, "ramp"), CAROM_NO_ID);
    assert_int_equal(carom_find_wall(world, "cue"), CAROM_NO_ID);
    assert_int_equal(carom_find_ball(world, NULL), CAROM_NO_ID);

    ball = get_ball(world, 0);
    assert_ok(carom_set_ball(world, 0, &ball, CAROM_BALL_NAME)); /* its own name, in the world's own memory */
    assert_int_equal(carom_find_ball(world, "cue"), 0);
    assert_ok(carom_remove_ball(world, 0));
    wall.name = "cue";
    assert_ok(carom_set_wall(world, 0, &wall, CAROM_WALL_NAME));
    assert_int_equal(carom_find_wall(world, "cue"), 0);
    assert_int_equal(carom_find_wall(world, "ramp"), CAROM_NO_ID);
    carom_destroy_world(world);
}

TEST(labels_and_host_settings_never_disturb_the_motion)
{
    carom_world *plain = busy_world(NULL), *fussed = busy_world(NULL);
    for (uint32_t frame = 1; frame <= 30; frame++) {
        assert_ok(carom_advance_to(fussed, frame / 10.0));
        carom_ball_def look = {.angle = 1, .color = frame, .user_data = frame};
        uint32_t fields = CAROM_BALL_ANGLE | CAROM_BALL_COLOR | CAROM_BALL_USER_DATA | CAROM_BALL_NAME;
        assert_ok(carom_set_ball(fussed, frame, &look, fields));
        carom_world_def def;
        assert_ok(carom_get_world(fussed, &def));
        def.simd = !def.simd;
        def.threads = 1 + (int32_t)frame % 2;
        def.event_mask = frame % 3 == 0 ? CAROM_EVENTS_ALL : 0;
        def.event_capacity = frame;
        assert_ok(carom_set_world(fussed, &def));
    }
    assert_ok(carom_advance_to(plain, 3));
    assert_int_equal(carom_hash(plain), carom_hash(fussed));
    carom_destroy_world(plain);
    carom_destroy_world(fussed);
}

TEST(a_bulk_read_agrees_with_single_reads_in_the_order_of_ids)
{
    carom_world *world = busy_world(NULL);
    assert_ok(carom_remove_ball(world, 3));
    assert_ok(carom_remove_ball(world, 17));
    assert_ok(carom_advance_to(world, 2.01));
    carom_ball_id ids[40];
    carom_vec2 positions[40], velocities[40];
    carom_vec3 spins[40];
    double angles[40], radii[40], masses[40];
    uint8_t states[40];
    carom_ball_arrays arrays = {.capacity = 39,
                                .ids = ids,
                                .positions = positions,
                                .velocities = velocities,
                                .spins = spins,
                                .angles = angles,
                                .radii = radii,
                                .masses = masses,
                                .states = states};
    size_t count = 0;
    assert_fails(carom_read_balls(world, &arrays, &count), CAROM_INVALID, "capacity");
    arrays.capacity = 40;
    assert_ok(carom_read_balls(world, &arrays, &count));
    assert_int_equal(count, 40);
    for (size_t i = 0; i < count; i++) {
        carom_ball_def ball = get_ball(world, ids[i]);
        assert_true(i == 0 || ids[i] > ids[i - 1]);
        assert_memory_equal(&positions[i], &ball.position, sizeof ball.position);
        assert_memory_equal(&velocities[i], &ball.velocity, sizeof ball.velocity);
        assert_memory_equal(&spins[i], &ball.spin, sizeof ball.spin);
        assert_true(angles[i] == ball.angle && radii[i] == ball.radius && masses[i] == ball.mass);
        assert_int_equal(states[i], ball.state);
    }
    carom_destroy_world(world);
}

TEST(a_bulk_write_changes_all_or_none)
{
    carom_world *world = create(box_def(30));
    for (int i = 0; i < 4; i++) {
        add_ball(world, ball_at(5.0 + 5 * i, 5, 0, 0));
    }
    assert_ok(carom_remove_ball(world, 0));
    carom_vec2 swapped[] = {{15, 5}, {10, 5}};
    double masses[] = {2, -1};
    carom_ball_id ids[] = {3, 0};
    carom_ball_arrays arrays = {.capacity = 2, .positions = swapped, .masses = masses};
    assert_refused(world, carom_write_balls(world, &arrays, 2), CAROM_INVALID, "mass");
    masses[1] = 3;
    assert_refused(world, carom_write_balls(world, &arrays, 3), CAROM_INVALID, "");
    assert_ok(carom_write_balls(world, &arrays, 2));
    assert_exactly(get_ball(world, 1).position.x, 15);
    assert_exactly(get_ball(world, 2).position.x, 10);
    arrays.positions = NULL;
    arrays.ids = ids;
    assert_refused(world, carom_write_balls(world, &arrays, 2), CAROM_NOT_FOUND, "");
    assert_ok(carom_write_balls(world, &arrays, 1));
    assert_exactly(get_ball(world, 3).mass, 2);
    carom_destroy_world(world);
}

TEST(overlaps_are_separated_with_no_speed_added)
{
    carom_world *world = create(box_def(8));
    carom_ball_def heap[20];
    for (size_t i = 0; i < LENGTH(heap); i++) {
        heap[i] = ball_at(4, 4, 0, 0);
    }
    assert_refused(world, carom_add_balls(world, heap, 20, NULL), CAROM_NO_ROOM, "");
    assert_ok(carom_add_balls(world, heap, 5, NULL));
    add_ball(world, heap[0]);
    add_wall(world, segment(3, 4, 5, 4));
    assert_between(carom_max_overlap(world), 0, 1e-9);
    assert_true(carom_at_rest(world));
    carom_destroy_world(world);
}

TEST(overlaps_are_refused_on_request_but_touching_is_not)
{
    carom_world_def def = box_def(30);
    def.on_overlap = CAROM_OVERLAP_ERROR;
    carom_world *world = create(def);
    add_ball(world, ball_at(1, 1, 0, 0));
    add_ball(world, ball_at(1 + sqrt(2), 1 + sqrt(2), 0, 0));
    carom_ball_def ball = ball_at(2, 1, 0, 0);
    carom_wall_def wall = segment(0, 1, 9, 1);
    ball.name = "first with a name";
    assert_refused(world, carom_add_ball(world, &ball, NULL), CAROM_OVERLAP, "");
    assert_refused(world, carom_set_ball_position(world, 1, 2, 2), CAROM_OVERLAP, "");
    assert_refused(world, carom_set_ball_position(world, 1, 29.5, 9), CAROM_OVERLAP, "");
    assert_refused(world, carom_add_wall(world, &wall, NULL), CAROM_OVERLAP, "");
    ball.radius = 1.1;
    assert_refused(world, carom_set_ball(world, 1, &ball, CAROM_BALL_RADIUS), CAROM_OVERLAP, "");
    wall.sensor = true;
    add_wall(world, wall);
    ball = ball_at(2, 1, 0, 0);
    ball.collides_with = 2;
    add_ball(world, ball);
    carom_destroy_world(world);
}

TEST(spawning_keeps_to_its_ranges_and_moves_nothing)
{
    carom_world *world = busy_world(NULL);
    carom_ball_def like = carom_ball_defaults();
    like.user_data = 42;
    carom_spawn_def def = {.count = 150,
                           .radius = {0.2, 0.4},
                           .mass = {2, 3},
                           .speed = {4, 5},
                           .region_min = {2, 3},
                           .region_max = {20, 25},
                           .like = &like};
    carom_vec2 cue = get_ball(world, 0).position;
    carom_ball_id first = CAROM_NO_ID;
    assert_ok(carom_spawn(world, &def, &first));
    assert_int_equal(first, 41);
    for (carom_ball_id id = first; id < first + 150; id++) {
        carom_ball_def ball = get_ball(world, id);
        assert_between(ball.radius, 0.2, 0.4);
        assert_between(ball.mass, 2, 3);
        assert_between(hypot(ball.velocity.x, ball.velocity.y), 4, 5);
        assert_between(ball.position.x, 2 + ball.radius, 20 - ball.radius);
        assert_between(ball.position.y, 3 + ball.radius, 25 - ball.radius);
        assert_int_equal(ball.user_data, 42);
        carom_wall_id touched = carom_wall_at(world, ball.position.x, ball.position.y, ball.radius);
        assert_true(touched == CAROM_NO_ID || touched == 1); /* the sensor */
    }
    assert_exactly(get_ball(world, 0).position.x, cue.x);
    assert_exactly(carom_max_overlap(world), 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_is_an_error_and_never_another_object),
        cmocka_unit_test(a_ball_reads_back_as_it_was_given),
        cmocka_unit_test(a_wall_keeps_its_own_copy_of_its_shape_and_reports_its_pose),
        cmocka_unit_test(names_are_unique_among_balls_and_walls),
        cmocka_unit_test(labels_and_host_settings_never_disturb_the_motion),
        cmocka_unit_test(a_bulk_read_agrees_with_single_reads_in_the_order_of_ids),
        cmocka_unit_test(a_bulk_write_changes_all_or_none),
        cmocka_unit_test(overlaps_are_separated_with_no_speed_added),
        cmocka_unit_test(overlaps_are_refused_on_request_but_touching_is_not),
        cmocka_unit_test(spawning_keeps_to_its_ranges_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
