/* Playfields and parts in scenes. The sample must never be edited to make these pass. */
#include "fixture.h"

#define FLIPPER "{'name': 'left', 'pivot': [0, 0], 'rest_deg': -31, 'up_deg': 20}"
#define BUMPER "{'name': 'pop', 'type': 'bumper', 'center': [1, 1]}"

static carom_part_def part_of(const carom_world *world, const char *name, carom_part_type type)
{
    carom_part_def part;
    assert_ok(carom_get_part(world, carom_find_wall(world, name), &part));
    assert_int_equal(part.type, type);
    return part;
}

static carom_playfield_def playfield_of(const carom_world *world)
{
    carom_playfield_def playfield;
    assert_ok(carom_get_playfield(world, &playfield));
    return playfield;
}

static void check_flippers(const carom_world *world)
{
    const carom_part_def left = part_of(world, "left", CAROM_PART_FLIPPER);
    assert_vector(left.center, 0.15, 0.1);
    assert_degrees(left.rest_angle, -30);
    assert_degrees(left.up_angle, 21);
    assert_degrees(left.fade_angle, 5);
    assert_true(left.length == 0.071 && left.radius == 0.012 && left.tip_radius == 0.006 && left.inertia == 0.00014);
    assert_true(left.coil_torque == 0.6 && left.coil_rise == 0.02 && left.hold_share == 0.7);
    assert_true(left.spring_torque == 0.05 && left.stop_restitution == 0.25);
    assert_true(left.restitution == 0.85 && left.restitution_falloff == 0.4 && left.friction == 0.65);
    assert_true(left.layers == 3 && left.collides_with == 1 && left.color == 0xffffeedd && left.user_data == 4);
    assert_true(left.pressed && left.travel == 0.5 && left.travel_rate == 8 && left.coil == 0.25);

    const carom_part_def right = part_of(world, "right", CAROM_PART_FLIPPER);
    assert_true(right.rest_angle == 3.625 && right.up_angle == 2.75 && right.fade_angle == 0.125);
    assert_exactly(right.friction, CAROM_INHERIT);
    assert_exactly(right.restitution, carom_part_defaults(CAROM_PART_FLIPPER).restitution);
}

static void check_parts(const carom_world *world)
{
    carom_part_def part = part_of(world, "plunger", CAROM_PART_PLUNGER);
    assert_vector(part.from, 0.465, 0.12);
    assert_vector(part.to, 0.495, 0.12);
    assert_true(part.thickness == 0.004 && part.speed == 3 && part.delay == 0.75 && part.stroke == 0.04);
    assert_true(part.mass == 2 && part.pressed && part.travel == 0.25);
    part = part_of(world, "bumper", CAROM_PART_BUMPER);
    assert_true(part.center.y == 0.75 && part.radius == 0.025 && part.speed == 0.9 && part.threshold == 0.06);
    part = part_of(world, "sling", CAROM_PART_SLINGSHOT);
    assert_true(part.thickness == 0.008 && part.speed == 2);
    part = part_of(world, "gate", CAROM_PART_GATE);
    assert_true(!part.one_way && part.mass == 0.003 && part.vane_length == 0.02 && part.damping == 2);
    part = part_of(world, "spinner", CAROM_PART_SPINNER);
    assert_true(part.travel == 1 && part.travel_rate == 20);
    part = part_of(world, "target", CAROM_PART_DROP_TARGET);
    assert_true(part.threshold == 0.1 && part.down);
    part = part_of(world, "hole", CAROM_PART_KICKER);
    assert_true(part.speed == 1.5 && part.delay == 2);
    assert_degrees(part.direction, -45);
    assert_ok(carom_get_part(world, 11, &part));
    assert_exactly(part.direction, -2);
    assert_exactly(part_of(world, "lane", CAROM_PART_ROLLOVER).radius, 0.01);
    assert_exactly(part_of(world, "drain", CAROM_PART_DRAIN).to.x, 0.46);
    assert_true(carom_find_wall(world, "lane") == 0 && carom_find_wall(world, "left") == 2);
}

static void check_play(carom_world *world)
{
    const carom_playfield_def field = playfield_of(world);
    assert_degrees(field.slope, 6.5);
    assert_true(field.gravity == 9.8 && field.friction == 0.08 && field.roll_friction == 0.002);
    assert_true(field.spin_decay == 3 && field.tilt_limit == 3 && field.sway == 1 && field.tilted);
    assert_vector(action_of(world, 4).nudge, 0.5, -0.25);

    assert_ok(carom_advance_to(world, 1.1));
    assert_true(!playfield_of(world).tilted && playfield_of(world).sway > 0);
    assert_true(!part_of(world, "left", CAROM_PART_FLIPPER).pressed);
    assert_true(part_of(world, "right", CAROM_PART_FLIPPER).pressed);
    assert_true(!part_of(world, "target", CAROM_PART_DROP_TARGET).down);
    assert_true(part_of(world, "bumper", CAROM_PART_BUMPER).color == 0xffff0000);
    assert_ok(carom_advance_to(world, 4));
}

TEST(every_key_is_read_and_saved)
{
    carom_world *worlds[2] = {0};
    assert_ok(carom_load_scene(SAMPLES "/pinball-1.json", NULL, &worlds[0], NULL));
    worlds[1] = reload(worlds[0]);
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        check_flippers(worlds[i]);
        check_parts(worlds[i]);
        check_play(worlds[i]);
    }
    assert_true(carom_hash(worlds[0]) == carom_hash(worlds[1]));
    carom_destroy_world(worlds[0]);
    carom_destroy_world(worlds[1]);
}

TEST(a_game_can_be_saved_at_any_moment)
{
    carom_world *world = NULL;
    assert_ok(carom_load_scene(SAMPLES "/pinball-1.json", NULL, &world, NULL));
    for (int step = 1; step <= 150; step++) {
        assert_ok(carom_advance_to(world, step * 0.017));
        carom_world *copy = reload(world);
        assert_int_equal(carom_action_count(copy), carom_action_count(world));
        for (carom_wall_id id = 2; id < (carom_wall_id)carom_wall_count(world); id++) {
            carom_part_def ours;
            carom_part_def theirs;
            assert_ok(carom_get_part(world, id, &ours));
            assert_ok(carom_get_part(copy, id, &theirs));
            assert_within(theirs.travel, ours.travel, 1e-12);
            assert_within(theirs.travel_rate, ours.travel_rate, 1e-9);
            assert_true(theirs.pressed == ours.pressed && theirs.down == ours.down);
        }
        carom_destroy_world(copy);
    }
    carom_destroy_world(world);
}

TEST(a_saved_kicker_still_holds_its_ball)
{
    carom_world *world = load("{'playfield': {}, 'balls': [{'position': [0, 0.1], 'radius': 0.0135}],"
                              "'parts': [{'name': 'hole', 'type': 'kicker', 'center': [0, 0], 'delay': 0}]}");
    assert_ok(carom_advance_to(world, 2));
    assert_int_equal(part_of(world, "hole", CAROM_PART_KICKER).held, 0);
    carom_world *copy = reload(world);
    assert_ok(carom_advance_to(copy, 4));
    assert_int_equal(part_of(copy, "hole", CAROM_PART_KICKER).held, 0);
    assert_vector(ball_of(copy, 0).position, 0, 0);
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(a_saved_kicker_ejects_its_ball_on_time_and_does_not_catch_it_again)
{
    carom_world *world = load("{'playfield': {}, 'balls': [{'position': [0, 0], 'radius': 0.0135}],"
                              "'parts': [{'type': 'kicker', 'center': [0, 0], 'delay': 2}]}");
    assert_ok(carom_advance_to(world, 1.25));
    carom_world *copy = reload(world);
    carom_world *second_copy = reload(copy);
    assert_ok(carom_advance_to(second_copy, 3));
    carom_event event;
    assert_true(carom_next_event(second_copy, &event));
    assert_int_equal(event.type, CAROM_EVENT_KICK);
    assert_within(event.time, 2, 1e-12);
    carom_destroy_world(second_copy);
    carom_destroy_world(copy);
    carom_destroy_world(world);
}

TEST(a_part_is_saved_with_only_what_sets_it_apart)
{
    carom_world *world = load("{'flippers': [" FLIPPER "], 'parts': [" BUMPER "]}");
    assert_true(saves_with(
        world, "\"flippers\": [\n    {\"name\": \"left\", \"pivot\": [0, 0], \"rest_deg\": -31, \"up_deg\": 20}\n"));
    assert_true(saves_with(world, "\"parts\": [\n    {\"name\": \"pop\", \"type\": \"bumper\", \"center\": [1, 1]}\n"));
    carom_destroy_world(world);
}

#define ACTION(keys) "{'flippers': [" FLIPPER "], 'parts': [" BUMPER "], 'actions': [{'time': 0, " keys "}]}"

TEST(mistakes_name_their_place_and_cause)
{
    static const refusal cases[] = {
        {"{'playfield': {'tilt': 6}}", "did you mean \"tilt_deg\"?"},
        {"{'playfield': {'tilt_deg': -6}}", "playfield.tilt_deg must be from 0 to 90, not -6"},
        {"{'playfield': {'friction': -1}}", "playfield.friction must"},
        {"{'flippers': [{'pivot': [0, 0], 'rest_deg': 0}]}", "flippers[0].up_deg is missing"},
        {"{'flippers': [{'pivot': [0, 0], 'rest_deg': 0, 'up_deg': 50, 'lenght': 1}]}", "did you mean \"length\"?"},
        {"{'flippers': [{'pivot': [0, 0], 'rest_deg': 0, 'up_deg': 50, 'inertia': 0}]}", "flippers[0].inertia must"},
        {"{'flippers': [" FLIPPER ", " FLIPPER "]}", "flippers[1].name"},
        {"{'parts': [{'center': [0, 0]}]}", "parts[0].type is missing: give \"flipper\", \"plunger\""},
        {"{'parts': [{'type': 'ramp'}]}", "or \"magnet\", not the text \"ramp\""},
        {"{'parts': [{'type': 'lock', 'center': [0, 0], 'capacity': 7}]}", "parts[0].capacity must"},
        {"{'parts': [{'type': 'lock', 'center': [0, 0], 'count': 1.5}]}", "parts[0].count must"},
        {"{'ramps': [{'points': [[0, 0, 0], [0, 1, 0]]}]}", "ramps[0] needs a playfield"},
        {"{'playfield': {}, 'ramps': [{'width': 1}]}", "ramps[0].points is missing"},
        {"{'playfield': {}, 'ramps': [{'points': [[0, 0, 0], [0, 1]]}]}", "ramps[0].points[1] must be three numbers"},
        {"{'playfield': {}, 'ramps': [{'points': [[0, 0, 0], [0, 1, -1]]}]}", "ramps[0].points[1]"},
        {"{'playfield': {}, 'ramps': [{'points': [[0, 0, 0], [0, 1, 0]], 'width': 0}]}", "ramps[0].width must"},
        {"{'parts': [{'type': 'bumper', 'center': [0, 0], 'stroke': 1}]}", "has an unknown key \"stroke\""},
        {"{'parts': [{'type': 'gate', 'from': [0, 0]}]}", "parts[0].to is missing"},
        {ACTION("'press': 'right'"), "actions[0].press is \"right\", but no part has that name"},
        {ACTION("'press': 'pop'"), "actions[0]: its target is a bumper, but only a flipper"},
        {ACTION("'set': 'left', 'spin': 1"), "its target is a flipper, of which only"},
        {ACTION("'nudge': [1, 0]"), "needs a playfield"},
        {ACTION("'clear_tilt': false"), "actions[0].clear_tilt must be true"},
        {ACTION("'pres': 'left'"), "did you mean \"press\"?"},
        {"{'playfield': {}, 'actions': [{'time': 0, 'nudge': [9, 0]}]}", "actions[0]"},
    };
    assert_refused(cases, LENGTH(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_and_saved),
        cmocka_unit_test(a_game_can_be_saved_at_any_moment),
        cmocka_unit_test(a_saved_kicker_still_holds_its_ball),
        cmocka_unit_test(a_saved_kicker_ejects_its_ball_on_time_and_does_not_catch_it_again),
        cmocka_unit_test(a_part_is_saved_with_only_what_sets_it_apart),
        cmocka_unit_test(mistakes_name_their_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
