/* A ball that a slope or its own spin presses onto a cushion. */
#include "hall.h"

static carom_world *sloping_cloth(carom_vec2 slope)
{
    carom_world_def def = carom_world_defaults();
    def.gravity = slope;
    carom_table_def table = pool_def();
    table.cushion_friction = 0;
    return with_table(def, table);
}

TEST(the_cloth_slows_a_ball_however_lightly_it_leans_on_a_cushion)
{
    for (int power = 1; power <= 9; power++) {
        carom_world *world = sloping_cloth(xy(0, -pow(0.1, power)));
        add_wall(world, segment(-1, 0, 9, 0));
        add_ball(world, with_roll(pool_ball(xy(0, RADIUS), xy(0.5, 0)), 1));
        settle(world, 10);
        assert_near(get_ball(world, 0).position, xy(0.5 * 0.5 / (2 * ROLLING), RADIUS), 1e-6 * RADIUS);
        assert_int_equal(get_stats(world).ticks, 0);
        carom_destroy_world(world);
    }
}

TEST(a_ball_comes_to_rest_in_a_cup_that_is_hardly_wider)
{
    for (int run = 0; run < 24; run++) {
        carom_world *world = sloping_cloth(polar(0.2 * (1 + run % 4), run));
        add_wall(world, round_wall(CAROM_WALL_RING, xy(0, 0), RADIUS * (1.005 + 0.002 * run)));
        add_ball(world, pool_ball(xy(0, 0), polar(0.3, 2 * run)));
        settle(world, 10);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cloth_slows_a_ball_however_lightly_it_leans_on_a_cushion),
        cmocka_unit_test(a_ball_comes_to_rest_in_a_cup_that_is_hardly_wider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
