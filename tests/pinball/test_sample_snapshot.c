/* A snapshot of format 1 in the midst of play, which every later release must open whole. */
#include "support/testing.h"

#include <carom/carom.h>
#include <carom/scene.h>

static carom_world *open_sample(void)
{
    carom_world *world = NULL;
    assert_int_equal(carom_load_scene(SAMPLES "/format-1.carom", NULL, &world, NULL), CAROM_OK);
    return world;
}

static carom_part_def get_part(const carom_world *world, const char *name)
{
    carom_part_def part;
    assert_int_equal(carom_get_part(world, carom_find_wall(world, name), &part), CAROM_OK);
    assert_string_equal(carom_part_type_name(part.type), name);
    return part;
}

TEST(the_sample_holds_its_parts_at_work)
{
    carom_world *world = open_sample();
    carom_part_def flipper = get_part(world, "flipper");
    assert_true(flipper.pressed && flipper.travel > 0.1 && flipper.travel < 0.9 && flipper.travel_rate > 10);
    assert_within(flipper.coil, 25.0 / 30, 1e-9);
    assert_within(get_part(world, "plunger").travel, 0.25, 1e-12);
    assert_int_equal(get_part(world, "kicker").held, carom_find_ball(world, "held"));
    assert_true(get_part(world, "spinner").travel > 2.8 && get_part(world, "gate").travel > 0.1);
    assert_true(get_part(world, "drop_target").down && get_part(world, "bumper").speed == 0.7);
    assert_true(get_part(world, "slingshot").to.x == 0.2 && get_part(world, "rollover").center.y == 0.4);

    carom_playfield_def field;
    carom_vec2 offset;
    assert_int_equal(carom_get_playfield(world, &field), CAROM_OK);
    assert_int_equal(carom_get_cabinet_offset(world, &offset), CAROM_OK);
    assert_true(field.tilt_limit == 3 && !field.tilted && offset.x > 0 && offset.y == 0);
    assert_within(field.sway, 0.99, 1e-12);
    carom_destroy_world(world);
}

TEST(the_sample_goes_on_and_fires_its_actions)
{
    carom_world *world = open_sample();
    assert_int_equal(carom_action_count(world), 2);
    assert_int_equal(carom_advance_to(world, 0.69), CAROM_OK);
    assert_exactly(get_part(world, "flipper").travel, 1);
    assert_int_equal(carom_advance_to(world, 20), CAROM_OK);
    assert_true(get_part(world, "flipper").travel == 0 && get_part(world, "plunger").travel == 1);
    assert_true(get_part(world, "spinner").travel_rate == 0 && !get_part(world, "drop_target").down);
    assert_int_equal(get_part(world, "kicker").held, CAROM_NO_ID);
    assert_int_equal(carom_find_ball(world, "held"), CAROM_NO_ID);
    assert_int_equal(carom_find_ball(world, "striker"), CAROM_NO_ID);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_holds_its_parts_at_work),
        cmocka_unit_test(the_sample_goes_on_and_fires_its_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
