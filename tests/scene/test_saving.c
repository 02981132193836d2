/* A saved scene goes on as its world does. */
#include "fixture.h"

#include <math.h>

#define CROWD                                                            \
    "'bounds': {'min': [0, 0], 'max': [50, 40]}, 'gravity': [0, -9.81]," \
    "'spawn': [{'count': 40, 'radius': [0.5, 1.5], 'mass': [1, 9], 'speed': [5, 30], 'seed': 4}]"

static void assert_same_future(carom_world *world, double time)
{
    carom_world *copy = reload(world);
    assert_ok(carom_advance_to(world, time));
    assert_ok(carom_advance_to(copy, time));
    assert_true(carom_hash(world) == carom_hash(copy));
    carom_destroy_world(copy);
}

static carom_action action_at(double time, carom_action_type type, int64_t id)
{
    carom_action action = carom_action_defaults();
    action.time = time;
    action.type = type;
    action.id = id;
    return action;
}

TEST(a_fresh_world_replays_bit_for_bit)
{
    static const char *const scenes[] = {
        "{" CROWD "}",
        "{" CROWD ", 'speed_limit': 11.1, 'time': 0.1}",
        "{" CROWD ", 'material': {'restitution': 0.3, 'friction': 0.3}, 'walls': [{'type': 'arc', 'center': [25, 20],"
        "'radius': 9, 'from_deg': 17.1, 'to_deg': 200.0000001, 'spin': 0.7}]}",
    };
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        carom_world *world = load(scenes[i]);
        assert_same_future(world, 5);
        carom_destroy_world(world);
    }
}

TEST(every_double_of_a_running_world_is_kept)
{
    carom_world *world = load("{" CROWD ", 'material': {'friction': 0.2}}");
    assert_ok(carom_advance_to(world, 1.0 / 3));
    carom_world *copy = reload(world);
    assert_true(carom_hash(world) == carom_hash(copy));
    for (carom_ball_id id = 0; id < 40; id++) {
        assert_exactly(ball_of(copy, id).angle, ball_of(world, id).angle);
    }
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(arcs_keep_their_exact_angles)
{
    carom_world *world = load("{}");
    carom_wall_def arc = carom_wall_defaults();
    arc.shape = CAROM_WALL_ARC;
    arc.radius = 1;
    for (int i = 0; i < 200; i++) {
        arc.from_angle = sqrt(i) / 7;
        arc.to_angle = arc.from_angle + 1;
        assert_ok(carom_add_wall(world, &arc, NULL));
    }
    carom_world *copy = reload(world);
    for (carom_wall_id id = 0; id < 200; id++) {
        assert_exactly(wall_of(copy, id).from_angle, wall_of(world, id).from_angle);
        assert_exactly(wall_of(copy, id).to_angle, wall_of(world, id).to_angle);
    }
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(actions_follow_their_targets_past_holes)
{
    carom_world *world =
        load("{'balls': [{'position': [0, 0], 'radius': 1}, {'position': [5, 0], 'radius': 1},"
             "{'position': [10, 0], 'radius': 1}], 'walls': ["
             "{'type': 'circle', 'center': [0, 9], 'radius': 1}, {'type': 'circle', 'center': [9, 9], 'radius': 2}],"
             "'actions': [{'time': 1, 'set': 2, 'mass': 7}, {'time': 1, 'set': 0, 'mass': 8},"
             "{'time': 2, 'add': {'position': [20, 0], 'radius': 1}}, {'time': 3, 'set': 3, 'mass': 9},"
             "{'time': 3, 'set_wall': 1, 'kick': 4}]}");
    assert_ok(carom_remove_ball(world, 0));
    assert_ok(carom_remove_wall(world, 0));
    carom_world *copy = reload(world);
    assert_int_equal(carom_action_count(copy), 4);
    assert_ok(carom_advance_to(copy, 4));
    assert_exactly(ball_of(copy, 0).mass, 1);
    assert_exactly(ball_of(copy, 1).mass, 7);
    assert_exactly(ball_of(copy, 2).mass, 9);
    assert_exactly(wall_of(copy, 0).kick, 4);
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(a_recording_replays_bit_for_bit)
{
    carom_world *world = load("{" CROWD "}");
    carom_ball_def ball = carom_ball_defaults();
    ball.position = (carom_vec2){100.0 / 3, 110.0 / 3};
    ball.velocity = (carom_vec2){-0.0, -sqrt(200)};
    ball.name = "a \"name\"\\\n\x1b\xc2\x9b";
    carom_wall_def wall = carom_wall_defaults();
    wall.to = (carom_vec2){sqrt(90), 0.1};
    wall.offset = (carom_vec2){0.3, 38};
    wall.angle = -0.1;
    carom_action actions[] = {
        action_at(0.1, CAROM_ACTION_ADD_BALL, CAROM_NO_ID), action_at(0.7, CAROM_ACTION_SET_BALL, 40),
        action_at(0.7, CAROM_ACTION_REMOVE_BALL, 3),        action_at(1.1, CAROM_ACTION_ADD_WALL, CAROM_NO_ID),
        action_at(1.3, CAROM_ACTION_SET_WALL, 0),           action_at(1.9, CAROM_ACTION_SET_GRAVITY, CAROM_NO_ID),
    };
    actions[1].fields = CAROM_BALL_VELOCITY | CAROM_BALL_FRICTION | CAROM_BALL_NAME | CAROM_BALL_COLOR;
    actions[4].fields = CAROM_WALL_ANGLE | CAROM_WALL_PIVOT | CAROM_WALL_SPIN;
    for (size_t i = 0; i < LENGTH(actions); i++) {
        actions[i].ball = &ball;
        actions[i].wall = &wall;
        assert_ok(carom_schedule(world, &actions[i]));
    }
    carom_world *copy = reload(world);
    assert_ok(carom_advance_to(copy, 1));
    assert_int_equal(carom_find_ball(copy, ball.name), 40);
    assert_same_future(world, 4);
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

static void assert_near(carom_vec2 got, double x, double y)
{
    assert_true(hypot(got.x - x, got.y - y) < 1e-12);
}

TEST(a_moved_wall_is_saved_where_it_is)
{
    carom_world *world = load("{'walls': [{'type': 'segment', 'from': [0, 0], 'to': [2, 0], 'pivot': [0, 0],"
                              "'velocity': [3, 0], 'spin': 1.5707963267948966},"
                              "{'type': 'arc', 'center': [0, 9], 'radius': 1, 'from_deg': 0, 'to_deg': 90, 'spin': 1},"
                              "{'type': 'segment', 'from': [0, 20], 'to': [2, 20], 'velocity': [1, 0]}],"
                              "'actions': [{'time': 2, 'set_wall': 2, 'offset': [0, 0], 'velocity': [0, 0]}]}");
    assert_ok(carom_advance_to(world, 1));
    carom_world *copy = reload(world);
    assert_near(wall_of(copy, 0).from, 3, 0);
    assert_near(wall_of(copy, 0).to, 3, 2);
    assert_near(wall_of(copy, 0).pivot, 3, 0);
    assert_exactly(wall_of(copy, 0).angle, 0);
    assert_true(fabs(wall_of(copy, 1).from_angle - 1) < 1e-12);

    /* The action that sends the third wall home must still find its home. */
    assert_near(wall_of(copy, 2).offset, 1, 0);
    assert_ok(carom_advance_to(copy, 3));
    assert_near(wall_of(copy, 2).from, 0, 20);
    assert_near(wall_of(copy, 2).offset, 0, 0);
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(a_pile_reloads_untouched)
{
    carom_world *world = load("{'bounds': {'min': [0, 0], 'max': [8, 30]}, 'gravity': [0, -10], 'on_overlap': 'error',"
                              "'walls': [{'type': 'circle', 'center': [4, 6], 'radius': 1}],"
                              "'material': {'restitution': 0.2, 'friction': 0.3, 'rolling_resistance': 0.05},"
                              "'spawn': [{'count': 60, 'radius': [0.4, 0.6]}]}");
    for (int step = 1; step <= 200; step++) {
        assert_ok(carom_advance_to(world, step * 0.031));
        carom_world *copy = reload(world);
        for (carom_ball_id id = 0; id < 60; id++) {
            assert_vector(ball_of(copy, id).position, ball_of(world, id).position.x, ball_of(world, id).position.y);
        }
        carom_destroy_world(copy);
    }
    assert_true(carom_max_overlap(world) > 1e-6);

    /* Balls that are added asleep first show that they are held up. */
    assert_ok(carom_advance_to(world, 30));
    assert_true(carom_at_rest(world));
    carom_world *copy = reload(world);
    assert_ok(carom_advance_to(copy, 35));
    assert_true(carom_at_rest(copy));
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fresh_world_replays_bit_for_bit), cmocka_unit_test(every_double_of_a_running_world_is_kept),
        cmocka_unit_test(arcs_keep_their_exact_angles),      cmocka_unit_test(actions_follow_their_targets_past_holes),
        cmocka_unit_test(a_recording_replays_bit_for_bit),   cmocka_unit_test(a_moved_wall_is_saved_where_it_is),
        cmocka_unit_test(a_pile_reloads_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
