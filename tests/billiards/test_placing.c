/* Putting a ball of one's own on a table. */
#include "hall.h"

static bool is_on_table(const carom_world *world, carom_vec2 place)
{
    return carom_check_on_table(world, &place, 1) == CAROM_OK;
}

TEST(a_ball_takes_the_size_of_a_preset_and_of_no_other_table)
{
    carom_ball_def ball = carom_ball_defaults();
    carom_world *custom = open_cloth(carom_table_defaults(CAROM_TABLE_CUSTOM));
    assert_false(carom_fit_ball_to_table(custom, &ball) || carom_fit_ball_to_table(NULL, &ball));
    assert_true(ball.radius == 1 && ball.mass == 1);
    carom_world *pool = open_cloth(pool_def());
    assert_true(carom_fit_ball_to_table(pool, &ball) && ball.radius == RADIUS && ball.mass == MASS);
    carom_destroy_world(custom);
    carom_destroy_world(pool);
}

TEST(the_rubber_and_all_beyond_it_are_off_the_table_while_it_has_its_rails)
{
    for (int preset = CAROM_TABLE_POOL_7FT; preset <= CAROM_TABLE_THREE_CUSHION; preset++) {
        carom_table_def table = carom_table_defaults((carom_table_preset)preset);
        carom_vec2 area = layout_of(table.preset).play_area;
        const carom_vec2 outside[] = {
            {5, 5}, {-0.01, 0.5}, {0, 0.5}, {0.5, area.y + 0.01}, {-0.2, -0.2}, {-0.04, area.y / 2 + 0.1}};
        carom_world *railed = railed_table(table);
        carom_world *open = open_cloth(table);
        for (size_t i = 0; i < LENGTH(outside); i++) {
            assert_fails(carom_check_on_table(railed, &outside[i], 1), CAROM_INVALID, "is off the table");
        }
        assert_ok(carom_check_on_table(open, outside, LENGTH(outside)));
        assert_ok(carom_remove_wall(railed, 0));
        assert_ok(carom_check_on_table(railed, outside, LENGTH(outside)));
        carom_destroy_world(railed);
        carom_destroy_world(open);
    }
}

TEST(every_place_that_a_ball_reaches_on_its_way_into_a_pocket_is_on_the_table)
{
    uint64_t seed = 1;
    int past_the_noses = 0;
    for (int shot = 0; shot < 600; shot++) {
        carom_table_def table = carom_table_defaults((carom_table_preset)(CAROM_TABLE_POOL_7FT + shot % 3));
        carom_world *world = railed_table(table);
        carom_vec2 area = layout_of(table.preset).play_area;
        carom_vec2 pocket = xy(area.x * (double)pick(&seed, 2), area.y * (double)pick(&seed, 3) / 2);
        carom_ball_def ball = carom_ball_defaults();
        carom_fit_ball_to_table(world, &ball);
        ball.position.x = draw(&seed, 0.1, area.x - 0.1);
        ball.position.y = draw(&seed, 0.1, area.y - 0.1);
        ball.velocity = minus(minus(pocket, draw_vector(&seed, 0, 0.06)), ball.position);
        ball = with_roll(ball, 1);
        assert_ok(carom_add_ball(world, &ball, NULL));
        for (int step = 1; step <= 600 && carom_get_ball(world, 0, &ball) == CAROM_OK; step++) {
            past_the_noses += ball.position.x < 0 || ball.position.x > area.x;
            assert_true(is_on_table(world, ball.position));
            assert_ok(carom_advance_to(world, step * 0.004));
        }
        if (carom_ball_count(world) == 0) {
            assert_ok(carom_get_pocketed_ball(world, 0, &ball));
            assert_true(is_on_table(world, ball.position));
        }
        carom_destroy_world(world);
    }
    assert_true(past_the_noses > 100);
}

static uint64_t separations(const carom_world *world)
{
    carom_stats stats;
    assert_ok(carom_get_stats(world, &stats));
    return stats.separations;
}

TEST(a_ball_put_on_another_or_into_a_cushion_is_counted)
{
    carom_world *world = racked_pool(0);
    assert_ok(carom_set_ball_position(world, 0, 0.3, 0.3));
    assert_int_equal(separations(world), 0);
    carom_vec2 apex = get_ball(world, 1).position;
    assert_ok(carom_set_ball_position(world, 0, apex.x, apex.y - RADIUS));
    assert_int_equal(separations(world), 1);
    assert_ok(carom_set_ball_position(world, 0, RADIUS / 2, 0.5));
    assert_int_equal(separations(world), 2);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_takes_the_size_of_a_preset_and_of_no_other_table),
        cmocka_unit_test(the_rubber_and_all_beyond_it_are_off_the_table_while_it_has_its_rails),
        cmocka_unit_test(every_place_that_a_ball_reaches_on_its_way_into_a_pocket_is_on_the_table),
        cmocka_unit_test(a_ball_put_on_another_or_into_a_cushion_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
