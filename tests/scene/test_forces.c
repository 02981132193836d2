/* Forces, zones, attractors, tethers, routes and hinges: their keys, their mistakes, and how they are saved. */
#include "fixture.h"

#include <string.h>

#define BAR "'type': 'segment', 'from': [-1, 50], 'to': [1, 50]"
#define DISC "'center': [5, 0], 'radius': 1"
#define PAIR "'balls': [{'name': 'a', 'position': [0, 0], 'radius': 0.1}, {'position': [3, 4], 'radius': 0.1}]"
#define SWING "'oscillate': {'amplitude': [2, 0], 'frequency': 0.25, 'delay': 1}"
#define ROPE PAIR ", 'tethers': [{'name': 'r', 'ball': 0, 'other': 1}]"

static carom_tether_def tether_of(const carom_world *world, carom_tether_id id)
{
    carom_tether_def tether;
    assert_ok(carom_get_tether(world, id, &tether));
    return tether;
}

/* Destroys `world`. */
static carom_world *saved(carom_world *world)
{
    carom_world *copy = reload(world);
    carom_destroy_world(world);
    return copy;
}

TEST(the_sample_is_saved_whole_and_runs_alike)
{
    carom_world *world = NULL;
    assert_ok(carom_load_scene(SAMPLES "/../../release/samples/forces-1.json", NULL, &world, NULL));
    carom_world *copy = reload(world);
    assert_int_equal(carom_action_count(copy), 11);
    assert_ok(carom_advance_to(world, 3));
    assert_ok(carom_advance_to(copy, 3));
    char *ours = NULL;
    char *theirs = NULL;
    assert_ok(carom_format_scene(world, NULL, &ours, NULL));
    assert_ok(carom_format_scene(copy, NULL, &theirs, NULL));
    assert_string_equal(ours, theirs);
    carom_free_text(ours);
    carom_free_text(theirs);
    carom_destroy_world(world);
    carom_destroy_world(copy);
}

TEST(a_growing_ball_keeps_its_density)
{
    carom_world *world =
        load("{'balls': [{'position': [0, 0], 'radius': 1, 'density': 2, 'growth': 1, 'max_radius': 3}]}");
    assert_ok(carom_advance_to(world, 1));
    assert_false(saves_with(world, "\"mass\""));
    world = saved(world);
    assert_within(ball_of(world, 0).radius, 2, 1e-9);
    assert_ok(carom_advance_to(world, 5));
    assert_within(ball_of(world, 0).mass, 2 * 4 * atan(1) * 9, 1e-9);
    carom_destroy_world(world);
}

TEST(routes_and_hinges_go_on_after_saving)
{
    carom_world *world =
        load("{'walls': [{" BAR ", 'offset': [10, 1], " SWING "},"
             "{" BAR ", 'offset': [20, 0], 'path': {'points': [[0, 0], [0, 3]], 'speed': 2, 'delay': -0.5}},"
             "{" BAR ", 'offset': [30, 0], 'target': {'offset': [38, 0], 'time': 4}},"
             "{" BAR ", 'offset': [40, 0], 'target': {'offset': [48, 0], 'time': 1, 'max_speed': 3}},"
             "{" BAR ", 'spin': 0.5, 'inertia': 2, 'min_deg': -10, 'max_deg': 45}]}");
    assert_ok(carom_advance_to(world, 0.7));
    world = saved(world);
    assert_ok(carom_advance_to(world, 2));
    assert_within(wall_of(world, 0).offset.x, 12, 1e-9);
    assert_within(wall_of(world, 1).offset.y, 1, 1e-9);
    assert_within(wall_of(world, 2).offset.x, 34, 1e-9);
    assert_within(wall_of(world, 3).offset.x, 46, 1e-9);
    assert_within(wall_of(world, 4).angle, atan(1), 1e-9);
    carom_destroy_world(world);
}

TEST(a_zone_keeps_what_an_action_leaves_out)
{
    carom_world *world = saved(load("{'zones': [{'name': 'z', " DISC ", 'drag': 2, 'portal': 'later'}],"
                                    "'attractors': [{'center': [9, 9], 'strength': 5}], 'actions': ["
                                    "{'time': 1, 'set_zone': 'z', 'acceleration': [0, 3]},"
                                    "{'time': 2, 'set': 'z', 'radius': 4, 'portal': null},"
                                    "{'time': 2, 'add_zone': {'name': 'later', " DISC "}},"
                                    "{'time': 1, 'set_zone': 1, 'center': [8, 8]},"
                                    "{'time': 2, 'set_zone': 1, 'range': 7}]}"));
    assert_ok(carom_advance_to(world, 1.5));
    assert_string_equal(wall_of(world, 0).zone->portal, "later");
    assert_true(wall_of(world, 1).zone->endless);
    assert_ok(carom_advance_to(world, 3));
    const carom_wall_def zone = wall_of(world, 0);
    assert_vector(zone.center, 5, 0);
    assert_vector(zone.zone->acceleration, 0, 3);
    assert_true(zone.radius == 4 && zone.zone->drag == 2 && !zone.zone->portal);
    const carom_wall_def attractor = wall_of(world, 1);
    assert_vector(attractor.center, 8, 8);
    assert_true(attractor.radius == 7 && attractor.zone->strength == 5 && !attractor.zone->endless);
    carom_destroy_world(world);
}

TEST(zones_keep_their_place_among_the_walls)
{
    carom_world *world = load("{'table': {'preset': 'pool-7ft'}, 'attractors': [{'center': [0, 0], 'strength': 1}],"
                              "'zones': [{" DISC "}], 'actions': [{'time': 1, 'add_wall': {" BAR "}}]}");
    const carom_wall_id count = (carom_wall_id)carom_wall_count(world);
    assert_false(saves_with(world, "\"walls\"") || saves_with(world, "\"range\""));
    assert_ok(carom_advance_to(world, 2));
    world = saved(world);
    assert_false(wall_of(world, count - 2).zone->endless);
    assert_true(wall_of(world, count - 1).zone->endless);
    assert_null(wall_of(world, count).zone);
    carom_destroy_world(world);
}

TEST(what_loading_would_refuse_of_a_zone_is_not_saved)
{
    carom_world *world = load("{}");
    carom_zone zone = carom_zone_defaults();
    zone.portal = "gone";
    zone.roll_friction = 0.5;
    zone.max_speed = 2;
    carom_wall_def def = carom_wall_defaults();
    def.shape = CAROM_WALL_CIRCLE;
    def.radius = 1;
    def.zone = &zone;
    assert_ok(carom_add_wall(world, &def, NULL));
    world = saved(world);
    assert_true(!wall_of(world, 0).zone->portal && wall_of(world, 0).zone->max_speed == 2);
    carom_destroy_world(world);
}

TEST(tethers_follow_the_new_numbers)
{
    carom_world *world =
        load("{" PAIR ", 'spawn': [{'count': 1, 'radius': 0.1, 'region': {'min': [7, 7], 'max': [8, 8]}}],"
             "'tethers': [{'ball': 'a', 'other': 1}, {'name': 'a', 'ball': 2, 'other': 1}], 'actions': ["
             "{'time': 1, 'set_tether': 0, 'length': 6}, {'time': 1, 'set_tether': 1, 'length': 9},"
             "{'time': 1, 'add_tether': {'ball': 0, 'other': 2}},"
             "{'time': 1, 'add_tether': {'ball': 1, 'anchor': [3, 6]}}]}");
    assert_exactly(tether_of(world, 0).length, 5);
    assert_true(saves_with(world, "{\"ball\": \"a\", \"other\": 1, \"length\": 5}"));
    assert_ok(carom_remove_ball(world, 0));
    world = saved(world);
    assert_int_equal(carom_action_count(world), 2);
    assert_ok(carom_advance_to(world, 2));
    assert_true(tether_of(world, 0).ball == 1 && tether_of(world, 0).other == 0 && tether_of(world, 0).length == 9);
    assert_true(tether_of(world, 1).ball == 0 && tether_of(world, 1).length == 2);
    carom_destroy_world(world);
}

TEST(a_polygon_may_repeat_its_first_point_and_touch_itself)
{
    carom_world *world = load("{'zones': [{'points': [[0, 0], [1, 0], [0, 1], [0, 0]]},"
                              "{'points': [[0, 0], [9, 0], [0, 9], [0, 0], [1, 1], [1, 3], [3, 1], [1, 1]]}]}");
    assert_int_equal(wall_of(world, 0).point_count, 3);
    assert_int_equal(wall_of(world, 1).point_count, 8);
    carom_destroy_world(world);
}

TEST(a_table_of_balls_has_the_new_columns)
{
    static const char table[] =
        "x (cm),y (cm),r (cm),Density,drag,Air drag,gravity_scale (%),growth (mm/s),max_radius (mm)\n"
        "0,0,2,3,0.5,0.25,50,10,40\n";
    write_file("forces.csv", table, strlen(table));
    carom_world *world = NULL;
    assert_ok(try_scene("{}", "forces.csv", &world, NULL));
    const carom_ball_def ball = ball_of(world, 0);
    assert_within(ball.mass, 3 * 4 * atan(1) * 4, 1e-12);
    assert_true(ball.drag == 0.5 && ball.air_drag == 0.25 && ball.gravity_scale == 0.5);
    assert_true(ball.growth == 1 && ball.max_radius == 4);
    carom_destroy_world(world);
    remove("forces.csv");
}

TEST(mistakes)
{
    static const refusal cases[] = {
        {"{'drag': -1}", "drag must"},
        {"{'material': {'friction_combine': 'mean'}}", "material.friction_combine must be \"average\", \"min\""},
        {"{'balls': [{'position': [0, 0], 'radius': 1, 'mass': 1, 'density': 1}]}",
         "balls[0] has both mass and density"},
        {"{'spawn': [{'count': 1, 'mass': 1, 'density': 1}]}", "spawn[0] has both mass and density"},
        {"{" PAIR ", 'actions': [{'time': 0, 'set': 0, 'mass': 1, 'density': 1}]}", "actions[0] has both mass"},
        {"{'zones': [{'drag': 1}]}", "zones[0] has no shape"},
        {"{'zones': [{'center': [0, 0]}]}", "zones[0].radius is missing"},
        {"{'zones': [{" DISC ", 'points': [[0, 0], [1, 0], [0, 1]]}]}", "zones[0] has both points and center"},
        {"{'zones': [{'points': [[0, 0], [1, 0], [0, 0]]}]}", "zones[0].points must hold three or more corners"},
        {"{'zones': [{'points': [[0, 0], [2, 0], [0, 1], [1, 1]]}]}",
         "itself, on the sides after points[1] and points[3]"},
        {"{'zones': [{'points': [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]]}]}",
         "zones[0].points make a polygon that has no area"},
        {"{'zones': [{" DISC ", 'portal': 'x'}]}", "zones[0].portal is \"x\", but no zone has that name"},
        {"{'walls': [{'name': 'x', " BAR "}], 'zones': [{" DISC ", 'portal': 'x'}]}", "no zone has that name"},
        {"{'zones': [{" DISC ", 'name': 'x', 'portal': 'x'}]}", "the zone's own name"},
        {"{'actions': [{'time': 0, 'add_zone': {" DISC ", 'portal': 'x'}}]}", "actions[0].add_zone.portal is \"x\""},
        {"{'zones': [{" DISC ", 'roll_friction': 0.1}]}", "zones[0].roll_friction needs a table or a playfield"},
        {"{'zones': [{" DISC ", 'max_speed': 1}]}", "zones[0].max_speed is that of the fastest ball"},
        {"{'attractors': [{'center': [0, 0]}]}", "attractors[0].strength is missing"},
        {"{'attractors': [{'center': [0, 0], 'strength': 1, 'range': 0}]}", "attractors[0].range must be positive"},
        {"{'walls': [{" BAR "}], 'actions': [{'time': 0, 'remove_zone': 0}]}", "no zone or attractor has that id"},
        {"{" PAIR ", 'tethers': [{'ball': 'b', 'other': 1}]}", "tethers[0].ball is \"b\", but no ball has that name"},
        {"{" PAIR ", 'tethers': [{'ball': 0, 'other': 2}]}", "tethers[0].other is 2, but no ball has that id"},
        {"{" PAIR ", 'tethers': [{'ball': 0, 'other': 'a'}]}", "tethers[0].other must be another ball"},
        {"{" PAIR ", 'tethers': [{'ball': 0, 'other': 1, 'anchor': [1, 1]}]}", "tethers[0] has both anchor and other"},
        {"{" PAIR ", 'tethers': [{'ball': 0}]}", "tethers[0] is tied to nothing"},
        {"{" ROPE ", 'actions': [{'time': 0, 'remove': 1}, {'time': 1, 'remove_tether': 'r'}]}",
         "actions[1].remove_tether is \"r\", but no tether has that name at time 1"},
        {"{" ROPE ", 'actions': [{'time': 0, 'add_tether': {'name': 'r', 'ball': 0, 'other': 1}}]}",
         "another tether has"},
        {"{'walls': [{" BAR ", 'damping': 1}]}", "walls[0].damping belongs to a hinge"},
        {"{'walls': [{" BAR ", 'inertia': 1, 'min_deg': -5}]}", "walls[0].max_deg is missing"},
        {"{'walls': [{" BAR ", 'inertia': 1, 'min_deg': 5, 'max_deg': -5}]}",
         "walls[0].min_deg and max_deg must be in order"},
        {"{'walls': [{" BAR ", 'inertia': 1, " SWING "}]}", "walls[0] has both inertia and oscillate"},
        {"{'walls': [{" BAR ", 'velocity': [1, 0], " SWING "}]}", "walls[0] has both velocity and oscillate"},
        {"{'walls': [{" BAR ", 'target': {}, " SWING "}]}", "walls[0] has both oscillate and target"},
        {"{'walls': [{" BAR ", 'target': {'offset': [1, 0]}}]}", "walls[0].target needs a time, a max_speed or both"},
        {"{'walls': [{" BAR ", 'path': {'points': [[0, 0]], 'speed': 1}}]}",
         "walls[0].path.points must be a list of two"},
    };
    assert_refused(cases, LENGTH(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_is_saved_whole_and_runs_alike),
        cmocka_unit_test(a_growing_ball_keeps_its_density),
        cmocka_unit_test(routes_and_hinges_go_on_after_saving),
        cmocka_unit_test(a_zone_keeps_what_an_action_leaves_out),
        cmocka_unit_test(zones_keep_their_place_among_the_walls),
        cmocka_unit_test(what_loading_would_refuse_of_a_zone_is_not_saved),
        cmocka_unit_test(tethers_follow_the_new_numbers),
        cmocka_unit_test(a_polygon_may_repeat_its_first_point_and_touch_itself),
        cmocka_unit_test(a_table_of_balls_has_the_new_columns),
        cmocka_unit_test(mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
