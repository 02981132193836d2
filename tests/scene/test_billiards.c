/* Tables, racks and strikes in scenes. The sample must never be edited to make these pass. */
#include "fixture.h"

#include <string.h>

#define POOL "'table': {'preset': 'pool-9ft'}"

static carom_table_def table_of(const carom_world *world)
{
    carom_table_def table;
    assert_ok(carom_get_table(world, &table));
    return table;
}

static void check_table(const carom_world *world)
{
    const carom_table_def table = table_of(world);
    assert_true(table.preset == CAROM_TABLE_POOL_7FT && table.cushion_model == CAROM_CUSHION_HAN);
    assert_true(table.gravity == 9.8 && table.slide_friction == 0.21 && table.roll_friction == 0.011);
    assert_true(table.spin_decay == 10 && table.ball_restitution == 0.93);
    assert_true(table.ball_friction[0] == 0.016 && table.ball_friction[1] == 0.219 && table.ball_friction[2] == 0.691);
    assert_true(table.cushion_height == 0.037 && table.cushion_restitution == 0.8 && table.cushion_friction == 0.18);
    assert_true(table.cue_mass == 0.54 && table.tip_restitution == 0.75 && table.cue_end_mass == 0.006);
    assert_exactly(table.max_tip_offset, 0.6);

    assert_true(wall_of(world, 0).pocket);
    const carom_wall_def capsule = wall_of(world, 1);
    assert_true(capsule.shape == CAROM_WALL_CAPSULE && capsule.radius == 0.02 && capsule.tip_radius == 0.01);
    assert_vector(capsule.to, 0.85, 1);
    assert_true(carom_find_wall(world, "bottom left pocket") > 1);
}

static void check_balls(const carom_world *world)
{
    carom_world *model = load("{'table': {'preset': 'pool-7ft'}}");
    carom_rack_def rack = carom_rack_defaults();
    rack.game = CAROM_GAME_NINE_BALL;
    rack.seed = 5;
    rack.gap = 0.01;
    assert_ok(carom_rack(model, &rack, NULL));
    for (carom_ball_id id = 0; id < 10; id++) {
        assert_vector(ball_of(world, id).position, ball_of(model, id).position.x, ball_of(model, id).position.y);
        assert_string_equal(ball_of(world, id).name, ball_of(model, id).name);
    }
    carom_destroy_world(model);

    const carom_ball_def extra = ball_of(world, 10);
    assert_true(extra.radius == 0.028575 && extra.mass == 0.170097 && !extra.puck);
    assert_true(extra.spin.x == -3 && extra.spin.y == 1 && extra.spin.z == 2);
    assert_true(extra.orientation.w == 0.5 && extra.orientation.x == -0.5 && extra.orientation.z == 0.5);
    assert_true(ball_of(world, 11).puck && ball_of(world, 11).radius == 0.04 && ball_of(world, 11).mass == 0.05);
    assert_true(ball_of(world, 13).puck && ball_of(world, 13).radius == 0.028575 &&
                ball_of(world, 13).mass == 0.170097);
}

static void check_actions(carom_world *world)
{
    const carom_strike *strike = action_of(world, 0).strike;
    assert_string_equal(action_of(world, 0).name, "cue");
    assert_true(strike->speed == 3 && strike->side == -0.2 && strike->top == 0.3);
    assert_degrees(strike->aim, 89.9);
    assert_degrees(strike->elevation, 5);
    strike = action_of(world, 1).strike;
    assert_true(action_of(world, 1).id == 11 && strike->aim == 1 && strike->elevation == 0.125);

    /* The first "extra" has dropped into the hole by the time that the second takes its name. */
    assert_ok(carom_advance_to(world, 1.01));
    assert_int_equal(carom_find_ball(world, "extra"), 14);
    assert_exactly(ball_of(world, 14).radius, 0.028575);
    assert_true(ball_of(world, 0).velocity.y > 1 && !ball_of(world, 11).puck && !wall_of(world, 0).pocket);
    assert_ok(carom_advance_to(world, 30));
}

TEST(every_key_is_read_and_saved)
{
    carom_world *worlds[2] = {0};
    assert_ok(carom_load_scene(SAMPLES "/billiards-1.json", NULL, &worlds[0], NULL));
    worlds[1] = reload(worlds[0]);
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        check_table(worlds[i]);
        check_balls(worlds[i]);
        check_actions(worlds[i]);
    }
    assert_true(carom_hash(worlds[0]) == carom_hash(worlds[1]));
    carom_destroy_world(worlds[0]);
    carom_destroy_world(worlds[1]);
}

TEST(a_rack_suits_its_table_by_default)
{
    static const struct {
        const char *scene;
        size_t balls;
    } cases[] = {
        {"{" POOL ", 'rack': {}}", 16},
        {"{'table': {'preset': 'snooker'}, 'rack': {}}", 22},
        {"{'table': {'preset': 'three-cushion'}, 'rack': {}}", 3},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_world *world = load(cases[i].scene);
        assert_int_equal(carom_ball_count(world), cases[i].balls);
        assert_true(saves_with(world, "\"preset\"") && !saves_with(world, "\"walls\""));
        carom_destroy_world(world);
    }
}

TEST(only_a_ball_without_a_radius_takes_the_presets_size)
{
    static const char table[] = "x,y\n0.5,1.5\n";
    write_file("places.csv", table, strlen(table));
    carom_world *world = NULL;
    assert_ok(try_scene("{" POOL ", 'balls': [{'position': [0.2, 1], 'mass': 2}, {'position': [1, 1], 'radius': 0.1}]}",
                        "places.csv", &world, NULL));
    assert_true(ball_of(world, 0).radius == 0.028575 && ball_of(world, 0).mass == 2);
    assert_true(ball_of(world, 1).radius == 0.1 && ball_of(world, 1).mass == 1);
    assert_true(ball_of(world, 2).radius == 0.028575 && ball_of(world, 2).mass == 0.170097);
    carom_destroy_world(world);
}

TEST(rails_are_written_out_once_they_are_not_the_presets)
{
    for (int change = 0; change < 3; change++) {
        carom_world *world = load("{" POOL "}");
        carom_wall_def wall = carom_wall_defaults();
        wall.to = (carom_vec2){1, 1};
        wall.restitution = 0.5;
        assert_ok(change == 0   ? carom_set_wall(world, 2, &wall, CAROM_WALL_RESTITUTION)
                  : change == 1 ? carom_remove_wall(world, 2)
                                : carom_add_wall(world, &wall, NULL));
        assert_true(saves_with(world, "\"rails\": false"));
        carom_world *copy = reload(world);
        assert_int_equal(carom_wall_count(copy), carom_wall_count(world));
        assert_exactly(wall_of(copy, 2).restitution, change == 0 ? 0.5 : CAROM_INHERIT);
        assert_true(table_of(copy).preset == CAROM_TABLE_POOL_9FT);
        carom_destroy_world(copy);
        carom_destroy_world(world);
    }
}

TEST(a_break_can_be_saved_at_any_moment)
{
    carom_world *world = load("{" POOL ", 'on_overlap': 'error', 'rack': {'gap': 0},"
                              "'actions': [{'time': 0, 'strike': 'cue', 'speed': 8, 'aim_deg': 90.2}]}");
    for (int step = 1; step <= 100; step++) {
        assert_ok(carom_advance_to(world, step * 0.07));
        carom_world *copy = reload(world);
        assert_true(carom_hash(copy) == carom_hash(world));
        carom_destroy_world(copy);
    }
    carom_destroy_world(world);
}

TEST(one_number_is_a_constant_ball_friction)
{
    carom_world *world = load("{'table': {'ball_friction': 0.05}}");
    const carom_table_def table = table_of(world);
    assert_true(table.ball_friction[0] == 0.05 && table.ball_friction[1] == 0 && table.preset == CAROM_TABLE_CUSTOM);
    assert_int_equal(carom_wall_count(world), 0);
    carom_destroy_world(world);
}

TEST(a_material_on_a_table_gets_a_warning)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_ok(try_scene("{'table': {}, 'material': {'restitution': 0.5}}", NULL, &world, &info));
    assert_int_equal(info->warning_count, 1);
    assert_mentions(info->warnings[0], "have no effect on a table");
    carom_destroy_world(reload(world));
    carom_destroy_scene_info(info);
    carom_destroy_world(world);
}

#define STRIKE(keys) "{" POOL ", 'rack': {}, 'actions': [{'time': 0, " keys "}]}"

TEST(mistakes_name_their_place_and_cause)
{
    static const refusal cases[] = {
        {"{'table': {'preset': 'pool'}}", "table.preset must be \"pool-7ft\", \"pool-9ft\", \"snooker\" or"},
        {"{'table': {'roll_fiction': 1}}", "did you mean \"roll_friction\"?"},
        {"{'table': {'slide_friction': -1}}", "table.slide_friction must"},
        {"{'table': {'cue': {'mass': -1}}}", "table.cue.mass must"},
        {"{'table': {'ball_friction': [1, 2]}}", "table.ball_friction must be a number, or [a, b, c]"},
        {"{'table': {'cushion_model': 'soft'}}", "must be \"mathavan\" or \"han\""},
        {"{'table': {'rails': true}}", "table.rails is true, but only a table with a preset"},
        {"{'table': {}, 'playfield': {}}", "has both a table and a playfield"},
        {"{'table': {}, 'rack': {}}", "rack needs a table with a preset"},
        {"{'table': {}, 'balls': [{'position': [0, 0]}]}", "balls[0].radius is missing"},
        {"{" POOL ", 'rack': {'game': '10-ball'}}", "rack.game must be \"8-ball\""},
        {"{" POOL ", 'rack': {'gap': 2}}", "rack.gap must"},
        {"{'balls': [{'position': [0, 0], 'radius': 1, 'orientation': [0, 0, 1]}]}", "[w, x, y, z]"},
        {"{'walls': [{'type': 'capsule', 'from': [0, 0], 'to': [1, 0]}]}", "walls[0].radius is missing"},
        {STRIKE("'strike': 'cue', 'speed': 1"), "actions[0].aim_deg is missing"},
        {STRIKE("'strike': 'cue', 'speed': 1, 'aim_deg': 0, 'aim': 0"), "has both aim_deg and aim"},
        {STRIKE("'strike': 'cue', 'speed': -1, 'aim_deg': 0"), "actions[0].speed must"},
        {STRIKE("'strike': 'cue', 'speed': 1, 'aim_deg': 0, 'elevation_deg': 91"), "from 0 to 90, not 91"},
        {STRIKE("'strike': 'cue', 'speed': 1, 'aim_deg': 0, 'side': 0.7, 'top': 0.7"), "miscue"},
        {STRIKE("'strike': 'white', 'speed': 1, 'aim_deg': 0"), "no ball has that name"},
        {STRIKE("'strike': 'bottom left pocket', 'speed': 1, 'aim_deg': 0"), "no ball has that name"},
        {"{'balls': [{'position': [0, 0], 'radius': 1}], 'actions': [{'time': 0, 'strike': 0, 'speed': 1, 'aim': 0}]}",
         "table"},
    };
    assert_refused(cases, LENGTH(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_and_saved),
        cmocka_unit_test(a_rack_suits_its_table_by_default),
        cmocka_unit_test(only_a_ball_without_a_radius_takes_the_presets_size),
        cmocka_unit_test(rails_are_written_out_once_they_are_not_the_presets),
        cmocka_unit_test(a_break_can_be_saved_at_any_moment),
        cmocka_unit_test(one_number_is_a_constant_ball_friction),
        cmocka_unit_test(a_material_on_a_table_gets_a_warning),
        cmocka_unit_test(mistakes_name_their_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
