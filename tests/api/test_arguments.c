/* Every argument is checked: a status, a message that names the field, and the world as it was. */
#include "fixture.h"

/* A number in a def, and a finite value that it must not take (or NAN where there is none). */
typedef struct field {
    const char *name;
    size_t offset;
    double out_of_range;
    uint32_t flag;
} field;

enum {
    BAD_VALUES = 4
};

static void spoil(void *def, field target, int which)
{
    const double values[BAD_VALUES] = {NAN, INFINITY, -INFINITY, target.out_of_range};
    memcpy((char *)def + target.offset, &values[which], sizeof(double));
}

#define WORLD(member) offsetof(carom_world_def, member)
#define BALL(member) offsetof(carom_ball_def, member)
#define WALL(member) offsetof(carom_wall_def, member)
#define SPAWN(member) offsetof(carom_spawn_def, member)

TEST(the_numbers_of_a_world)
{
    const field fields[] = {
        {"bounds", WORLD(bounds_min.x), 31, 0},
        {"bounds", WORLD(bounds_max.y), 0, 0},
        {"gravity", WORLD(gravity.y), 1e31, 0},
        {"restitution", WORLD(restitution), 1.01, 0},
        {"restitution", WORLD(restitution), CAROM_INHERIT, 0},
        {"friction", WORLD(friction), -0.5, 0},
        {"rolling_resistance", WORLD(rolling_resistance), -0.5, 0},
        {"restitution", WORLD(bounds_restitution), 2, 0},
        {"friction", WORLD(bounds_friction), -2, 0},
        {"rolling_resistance", WORLD(bounds_rolling_resistance), -2, 0},
        {"tick", WORLD(tick), -1, 0},
        {"tick", WORLD(tick), 1e-31, 0},
        {"speed_limit", WORLD(speed_limit), -1, 0},
    };
    carom_world *world = busy_world(NULL);
    for (size_t i = 0; i < BAD_VALUES * LENGTH(fields); i++) {
        carom_world *made = NULL;
        carom_world_def def = box_def(30);
        spoil(&def, fields[i / BAD_VALUES], (int)(i % BAD_VALUES));
        assert_fails(carom_create_world(&def, &made), CAROM_INVALID, fields[i / BAD_VALUES].name);
        assert_null(made);
        assert_refused(world, carom_set_world(world, &def), CAROM_INVALID, fields[i / BAD_VALUES].name);
    }
    carom_destroy_world(world);
}

TEST(the_choices_of_a_world)
{
    carom_world *world = busy_world(NULL);
    carom_world_def defs[] = {box_def(30), box_def(30), box_def(30), box_def(30)};
    const char *words[] = {"bounds", "on_overlap", "threads", "threads"};
    defs[0].bounds = (carom_bounds)99;
    defs[1].on_overlap = (carom_overlap_policy)99;
    defs[2].threads = 0;
    defs[3].threads = 1025;
    for (size_t i = 0; i < LENGTH(defs); i++) {
        assert_refused(world, carom_set_world(world, &defs[i]), CAROM_INVALID, words[i]);
    }
    defs[0] = box_def(5);
    assert_refused(world, carom_set_world(world, &defs[0]), CAROM_NO_ROOM, "bounds");
    assert_refused(world, carom_set_gravity(world, NAN, 0), CAROM_INVALID, "gravity");
    carom_destroy_world(world);
}

TEST(the_numbers_of_a_ball)
{
    const field fields[] = {
        {"position", BALL(position.x), -1, CAROM_BALL_POSITION},
        {"position", BALL(position.y), 31, CAROM_BALL_POSITION},
        {"velocity", BALL(velocity.y), 1e31, CAROM_BALL_VELOCITY},
        {"spin", BALL(spin.x), 1e31, CAROM_BALL_SPIN},
        {"spin", BALL(spin.z), 1e31, CAROM_BALL_SPIN},
        {"angle", BALL(angle), NAN, CAROM_BALL_ANGLE},
        {"radius", BALL(radius), 0, CAROM_BALL_RADIUS},
        {"radius", BALL(radius), 1e-31, CAROM_BALL_RADIUS},
        {"mass", BALL(mass), -1, CAROM_BALL_MASS},
        {"mass", BALL(mass), 1e31, CAROM_BALL_MASS},
        {"inertia", BALL(inertia), -1, CAROM_BALL_INERTIA},
        {"restitution", BALL(restitution), 1.5, CAROM_BALL_RESTITUTION},
        {"friction", BALL(friction), -0.5, CAROM_BALL_FRICTION},
        {"rolling_resistance", BALL(rolling_resistance), -0.5, CAROM_BALL_ROLLING_RESISTANCE},
    };
    carom_world *world = busy_world(NULL);
    for (size_t i = 0; i < BAD_VALUES * LENGTH(fields); i++) {
        field target = fields[i / BAD_VALUES];
        carom_ball_def defs[] = {ball_at(5, 5, 0, 0), ball_at(9, 5, 0, 0)};
        spoil(&defs[1], target, (int)(i % BAD_VALUES));
        assert_refused(world, carom_add_ball(world, &defs[1], NULL), CAROM_INVALID, target.name);
        assert_memory_equal(carom_error_message(), target.name, strlen(target.name));
        assert_refused(world, carom_add_balls(world, defs, 2, NULL), CAROM_INVALID, "balls[1].");
        assert_refused(world, carom_set_ball(world, 0, &defs[1], target.flag), CAROM_INVALID, target.name);
        assert_ok(carom_set_ball(world, 0, &defs[1], CAROM_BALL_COLOR)); /* fields not chosen are not read */
    }
    carom_ball_def def = ball_at(5, 5, 0, 0);
    assert_refused(world, carom_set_ball(world, 0, &def, 1U << 31), CAROM_INVALID, "fields");
    def.state = (carom_ball_state)9;
    assert_refused(world, carom_add_ball(world, &def, NULL), CAROM_INVALID, "state");
    assert_refused(world, carom_set_ball_position(world, 0, NAN, 1), CAROM_INVALID, "position");
    assert_refused(world, carom_set_ball_velocity(world, 0, 1, INFINITY), CAROM_INVALID, "velocity");
    assert_refused(world, carom_apply_impulse(world, 0, NAN, 0), CAROM_INVALID, "");
    carom_destroy_world(world);
}

TEST(the_numbers_of_a_wall)
{
    const field fields[] = {
        {"from", WALL(from.x), 1e31, CAROM_WALL_SHAPE},
        {"to", WALL(to.y), -1e31, CAROM_WALL_SHAPE},
        {"thickness", WALL(thickness), -1, CAROM_WALL_SHAPE},
        {"pivot", WALL(pivot.x), 1e31, CAROM_WALL_PIVOT},
        {"offset", WALL(offset.y), 1e31, CAROM_WALL_OFFSET},
        {"angle", WALL(angle), NAN, CAROM_WALL_ANGLE},
        {"velocity", WALL(velocity.x), 1e31, CAROM_WALL_VELOCITY},
        {"spin", WALL(spin), 1e31, CAROM_WALL_SPIN},
        {"restitution", WALL(restitution), 1.5, CAROM_WALL_RESTITUTION},
        {"friction", WALL(friction), -2, CAROM_WALL_FRICTION},
        {"rolling_resistance", WALL(rolling_resistance), -2, CAROM_WALL_ROLLING_RESISTANCE},
        {"kick", WALL(kick), -1, CAROM_WALL_KICK},
    };
    carom_world *world = busy_world(NULL);
    for (size_t i = 0; i < BAD_VALUES * LENGTH(fields); i++) {
        field target = fields[i / BAD_VALUES];
        carom_wall_def def = segment(1, 1, 2, 2);
        def.has_pivot = true;
        spoil(&def, target, (int)(i % BAD_VALUES));
        assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, target.name);
        assert_refused(world, carom_set_wall(world, 0, &def, target.flag), CAROM_INVALID, target.name);
    }
    assert_refused(world, carom_steer_wall(world, 0, 0, 0, NAN), CAROM_INVALID, "spin");
    carom_destroy_world(world);
}

TEST(the_shape_of_a_wall)
{
    carom_world *world = busy_world(NULL);
    carom_vec2 points[] = {{1, 1}, {2, NAN}};
    carom_wall_def def = carom_wall_defaults();
    def.shape = (carom_wall_shape)99;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "shape");
    def.shape = CAROM_WALL_CHAIN;
    def.point_count = 2;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "point");
    def.points = points;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "points[1]");
    def.point_count = 1;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "point");
    def.point_count = SIZE_MAX;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_LIMIT, "");
    def.shape = CAROM_WALL_ARC;
    def.radius = -1;
    def.to_angle = 1;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "radius");
    def.radius = 1;
    def.to_angle = NAN;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "to_angle");
    carom_destroy_world(world);
}

TEST(the_numbers_of_a_spawn)
{
    const field fields[] = {
        {"radius", SPAWN(radius.low), 0, 0},   {"radius", SPAWN(radius.high), 0.5, 0},
        {"mass", SPAWN(mass.low), -1, 0},      {"speed", SPAWN(speed.low), -1, 0},
        {"speed", SPAWN(speed.high), 1e31, 0}, {"region", SPAWN(region_max.x), -5, 0},
    };
    carom_world *world = busy_world(NULL);
    carom_spawn_def def;
    for (size_t i = 0; i < BAD_VALUES * LENGTH(fields); i++) {
        def = carom_spawn_defaults();
        def.count = 1;
        spoil(&def, fields[i / BAD_VALUES], (int)(i % BAD_VALUES));
        assert_refused(world, carom_spawn(world, &def, NULL), CAROM_INVALID, fields[i / BAD_VALUES].name);
    }
    def = carom_spawn_defaults();
    def.count = 400;
    assert_refused(world, carom_spawn(world, &def, NULL), CAROM_NO_ROOM, "");
    def.count = SIZE_MAX;
    assert_refused(world, carom_spawn(world, &def, NULL), CAROM_LIMIT, "");
    carom_destroy_world(world);

    world = create(carom_world_defaults());
    def.count = 1;
    assert_refused(world, carom_spawn(world, &def, NULL), CAROM_INVALID, "region");
    carom_destroy_world(world);
}

TEST(time_is_finite_and_moves_forward)
{
    carom_world *world = busy_world(NULL);
    assert_ok(carom_advance_to(world, 1));
    const double times[] = {NAN, INFINITY, 0.5, 1e31};
    carom_action action = carom_action_defaults();
    action.type = CAROM_ACTION_SET_GRAVITY;
    for (size_t i = 0; i < LENGTH(times); i++) {
        action.time = times[i];
        assert_refused(world, carom_advance_to(world, times[i]), CAROM_INVALID, "time");
        assert_refused(world, carom_schedule(world, &action), CAROM_INVALID, "time");
    }
    assert_refused(world, carom_advance_to(world, 1), CAROM_OK, "");
    carom_destroy_world(world);
}

/* Each call that takes a world and a pointer that it needs, with one of the two missing. */
static void check_missing(carom_world *world, bool given)
{
    carom_world_def settings = box_def(30);
    carom_ball_def ball = ball_at(5, 5, 0, 0);
    carom_wall_def wall = segment(1, 1, 2, 2);
    carom_spawn_def spawn = carom_spawn_defaults();
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    carom_action action = carom_action_defaults();
    carom_region region = carom_circle_region((carom_vec2){0, 0}, 1);
    carom_stats stats;
    carom_measures measures;
    carom_world *clone = NULL;
    int64_t ids[64];
#define MAYBE(pointer) (given ? (pointer) : NULL)
    const carom_status statuses[] = {
        carom_clone_world(world, MAYBE(&clone)),
        carom_set_world(world, MAYBE(&settings)),
        carom_get_world(world, MAYBE(&settings)),
        carom_get_stats(world, MAYBE(&stats)),
        carom_measure(world, MAYBE(&measures)),
        carom_add_ball(world, MAYBE(&ball), NULL),
        carom_add_balls(world, MAYBE(&ball), 1, NULL),
        carom_set_ball(world, 0, MAYBE(&ball), CAROM_BALL_MASS),
        carom_get_ball(world, 0, MAYBE(&ball)),
        carom_read_balls(world, MAYBE(&arrays), NULL),
        carom_write_balls(world, MAYBE(&arrays), 0),
        carom_spawn(world, MAYBE(&spawn), NULL),
        carom_add_wall(world, MAYBE(&wall), NULL),
        carom_set_wall(world, 0, MAYBE(&wall), CAROM_WALL_KICK),
        carom_get_wall(world, 0, MAYBE(&wall)),
        carom_list_walls(world, MAYBE(ids), LENGTH(ids), NULL),
        carom_apply_action(world, MAYBE(&action), NULL),
        carom_schedule(world, MAYBE(&action)),
        carom_get_action(world, 0, MAYBE(&action)),
        carom_query_balls(world, MAYBE(&region), ids, LENGTH(ids), NULL),
        carom_query_walls(world, &region, MAYBE(ids), LENGTH(ids), NULL),
        carom_write_snapshot(world, MAYBE(ids), given ? sizeof ids : SIZE_MAX, NULL),
        carom_restore_snapshot(world, MAYBE(ids), sizeof ids),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        if (statuses[i] != CAROM_INVALID) {
            fail_msg("call %zu gave status %d", i, statuses[i]);
        }
    }
}

TEST(null_is_refused)
{
    carom_world *world = busy_world(NULL);
    saved_world before = save(world);
    check_missing(world, false);
    assert_true(is_still(world, before));
    carom_destroy_world(world);
    check_missing(NULL, true);
    assert_fails(carom_create_world(NULL, NULL), CAROM_INVALID, "world");
    assert_fails(carom_advance_to(NULL, 1), CAROM_INVALID, "world");
    assert_fails(carom_set_gravity(NULL, 0, 0), CAROM_INVALID, "world");
    assert_fails(carom_remove_ball(NULL, 0), CAROM_INVALID, "world");
    assert_fails(carom_apply_impulse(NULL, 0, 0, 0), CAROM_INVALID, "world");
    assert_fails(carom_remove_wall(NULL, 0), CAROM_INVALID, "world");
    assert_fails(carom_steer_wall(NULL, 0, 0, 0, 0), CAROM_INVALID, "world");
    assert_fails(carom_cancel_actions(NULL), CAROM_INVALID, "world");
    assert_fails(carom_pose_points(NULL, NULL, 1), CAROM_INVALID, "");
}

TEST(a_missing_world_reads_as_empty)
{
    carom_event event;
    carom_destroy_world(NULL);
    assert_int_equal(carom_ball_count(NULL) + carom_wall_count(NULL) + carom_action_count(NULL), 0);
    assert_int_equal(carom_event_count(NULL) + carom_snapshot_size(NULL) + carom_hash(NULL), 0);
    assert_exactly(carom_max_overlap(NULL), 0);
    assert_false(carom_next_event(NULL, &event));
    assert_false(carom_is_snapshot(NULL, 100));
    assert_int_equal(carom_find_ball(NULL, "cue"), CAROM_NO_ID);
    assert_int_equal(carom_find_wall(NULL, "ramp"), CAROM_NO_ID);
    assert_int_equal(carom_ball_at(NULL, 0, 0, 1), CAROM_NO_ID);
    assert_int_equal(carom_wall_at(NULL, 0, 0, 1), CAROM_NO_ID);
}

TEST(a_def_that_was_not_started_from_its_defaults_is_refused_by_its_values)
{
    carom_world *world = busy_world(NULL);
    carom_ball_def ball = {.position = {5, 5}, .radius = 1, .mass = 1};
    carom_world_def settings = {.restitution = 1};
    carom_spawn_def spawn = {.count = 1};
    carom_table_def table = {.preset = CAROM_TABLE_POOL_7FT};
    carom_part_def part = {.type = CAROM_PART_BUMPER};
    assert_refused(world, carom_add_ball(world, &ball, NULL), CAROM_INVALID, "orientation");
    assert_refused(world, carom_set_world(world, &settings), CAROM_INVALID, "threads");
    assert_refused(world, carom_spawn(world, &spawn, NULL), CAROM_INVALID, "radius");
    assert_refused(world, carom_set_table(world, &table), CAROM_INVALID, "gravity");
    assert_refused(world, carom_add_part(world, &part, NULL), CAROM_INVALID, "radius");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_of_a_world),
        cmocka_unit_test(the_choices_of_a_world),
        cmocka_unit_test(the_numbers_of_a_ball),
        cmocka_unit_test(the_numbers_of_a_wall),
        cmocka_unit_test(the_shape_of_a_wall),
        cmocka_unit_test(the_numbers_of_a_spawn),
        cmocka_unit_test(time_is_finite_and_moves_forward),
        cmocka_unit_test(null_is_refused),
        cmocka_unit_test(a_missing_world_reads_as_empty),
        cmocka_unit_test(a_def_that_was_not_started_from_its_defaults_is_refused_by_its_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
