/* A snapshot of format 1 with a table, which every later release must open whole. With a path as its argument the
 * program writes the world of the sample there. */
#include "hall.h"

#include <stdio.h>

/* A nine-ball rack 0.3 s into its break, with a ball that spins against a cushion, and a puck yet to be struck. */
static carom_world *make_sample(void)
{
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_7FT);
    table.cushion_model = CAROM_CUSHION_HAN;
    table.cue_end_mass = 0.007;
    table.spin_decay = 10.9; /* as the preset had it then */
    carom_world *world = railed_table(table);
    strike(world, add_rack(world, CAROM_GAME_NINE_BALL, 5, 0.01), stroke(1, PI / 2, 0.2, -0.3));
    carom_ball_def ball = pool_ball(xy(0.2, 0.3), xy(0, 0));
    ball.name = "puck";
    ball.puck = true;
    add_ball(world, ball);
    ball = pool_ball(xy(0.7, RADIUS), xy(0, 0));
    ball.spin.x = 100;
    add_ball(world, ball);
    carom_strike cue = {.speed = 2, .aim = -2.16, .elevation = 0.1, .side = 0.01, .top = 0.25};
    carom_action action = {.time = 1, .type = CAROM_ACTION_STRIKE, .name = "puck", .strike = &cue};
    assert_ok(carom_schedule(world, &action));
    advance(world, 0.3);
    return world;
}

static carom_world *open_sample(void)
{
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(SAMPLES "/table-1.carom", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    carom_world *world = NULL;
    assert_ok(carom_create_world_from_snapshot(bytes, size, NULL, &world));
    return world;
}

TEST(the_sample_holds_its_table_its_spins_and_its_strike)
{
    carom_world *world = open_sample();
    carom_table_def table;
    assert_ok(carom_get_table(world, &table));
    assert_true(table.preset == CAROM_TABLE_POOL_7FT && table.cushion_model == CAROM_CUSHION_HAN);
    assert_true(table.cue_end_mass == 0.007 && table.ball_friction[2] == 1.088 && table.max_tip_offset == 0.5);
    assert_true(table.roll_friction_rise == 0 && table.cushion_restitution_falloff == 0);
    assert_true(get_wall(world, carom_find_wall(world, "left side pocket")).pocket);
    assert_true(carom_ball_count(world) == 12 && get_ball(world, 10).puck);
    assert_int_equal(get_ball(world, 11).state, CAROM_BALL_SUPPORTED);

    carom_world *fresh = make_sample();
    carom_ball_def cue_ball = get_ball(world, 0);
    carom_ball_def expected = get_ball(fresh, 0);
    assert_near(cue_ball.position, expected.position, 1e-12);
    assert_near(xy(cue_ball.spin.x, cue_ball.spin.z), xy(expected.spin.x, expected.spin.z), 1e-10);
    assert_within(cue_ball.orientation.x, expected.orientation.x, 1e-3);
    carom_destroy_world(fresh);

    carom_action action;
    assert_ok(carom_get_action(world, 0, &action));
    assert_true(action.type == CAROM_ACTION_STRIKE && action.time == 1 && strcmp(action.name, "puck") == 0);
    assert_true(action.strike->speed == 2 && action.strike->aim == -2.16 && action.strike->elevation == 0.1);
    assert_true(action.strike->side == 0.01 && action.strike->top == 0.25);
    carom_destroy_world(world);
}

TEST(the_sample_goes_on_and_pots_its_puck)
{
    carom_world *world = open_sample();
    carom_event event = await(world, CAROM_EVENT_POCKET, 2);
    assert_true(event.ball == 10 && event.wall == carom_find_wall(world, "bottom left pocket"));
    settle(world, 30);
    assert_true(get_stats(world).ball_hits > 0);
    carom_destroy_world(world);
}

static int write_sample(const char *path)
{
    carom_world *world = make_sample();
    saved_world saved = save(world);
    carom_destroy_world(world);
    FILE *file = fopen(path, "wb");
    bool written = file != NULL && fwrite(saved.bytes, 1, saved.size, file) == saved.size;
    free(saved.bytes);
    return file != NULL && fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_holds_its_table_its_spins_and_its_strike),
        cmocka_unit_test(the_sample_goes_on_and_pots_its_puck),
    };
    return count > 1 ? write_sample(arguments[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
