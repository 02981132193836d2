/* Racks, by the rules of their games. */
#include "hall.h"

static carom_world *racked(carom_table_preset preset, carom_game game, uint64_t seed, double gap)
{
    carom_world_def def = carom_world_defaults();
    def.on_overlap = CAROM_OVERLAP_ERROR;
    carom_world *world = with_table(def, carom_table_defaults(preset));
    assert_ok(carom_add_rails(world, NULL));
    assert_int_equal(add_rack(world, game, seed, gap), 0);
    return world;
}

static carom_vec2 place_of(const carom_world *world, const char *name)
{
    return get_ball(world, carom_find_ball(world, name)).position;
}

/* The number of the pool ball in a row, so many radii to the right of the middle. */
static carom_ball_id number_at(const carom_world *world, int row, int radii)
{
    carom_vec2 place = xy(0.635 + radii * RADIUS, 1.905 + row * sqrt(3) * RADIUS);
    for (carom_ball_id id = 1; id < carom_next_ball_id(world); id++) {
        if (norm(minus(get_ball(world, id).position, place)) < 0.02 * RADIUS) {
            assert_int_equal(strtol(get_ball(world, id).name, NULL, 10), id);
            return id;
        }
    }
    fail_msg("no ball is in row %d at %d radii", row, radii);
    return 0;
}

TEST(eight_ball_has_the_eight_in_the_middle_and_one_of_each_group_in_the_corners)
{
    uint32_t seen_in_corner = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        carom_world *world = racked(CAROM_TABLE_POOL_9FT, CAROM_GAME_EIGHT_BALL, seed, 0.004);
        uint32_t numbers = 0;
        for (int row = 0; row < 5; row++) {
            for (int radii = -row; radii <= row; radii += 2) {
                numbers |= 1U << number_at(world, row, radii);
            }
        }
        assert_true(numbers == 0xfffe && carom_ball_count(world) == 16);
        assert_int_equal(number_at(world, 2, 0), 8);
        assert_true((number_at(world, 4, -4) < 8) != (number_at(world, 4, 4) < 8));
        assert_near(place_of(world, "cue"), xy(0.635, 0.635), 0);
        seen_in_corner |= 1U << number_at(world, 4, 4);
        carom_destroy_world(world);
    }
    assert_int_equal(seen_in_corner, 0xfffe & ~(1U << 1 | 1U << 8));
}

TEST(nine_ball_is_a_diamond_with_the_one_in_front_and_the_nine_in_the_middle)
{
    uint32_t seen_at_back = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        carom_world *world = racked(CAROM_TABLE_POOL_9FT, CAROM_GAME_NINE_BALL, seed, 0.004);
        uint32_t numbers = 0;
        for (int row = 0; row < 5; row++) {
            for (int radii = abs(row - 2) - 2; radii <= 2 - abs(row - 2); radii += 2) {
                numbers |= 1U << number_at(world, row, radii);
            }
        }
        assert_true(numbers == 0x3fe && carom_ball_count(world) == 10);
        assert_true(number_at(world, 0, 0) == 1 && number_at(world, 2, 0) == 9);
        seen_at_back |= 1U << number_at(world, 4, 0);
        carom_destroy_world(world);
    }
    assert_int_equal(seen_at_back, 0x1fc);
}

TEST(snooker_has_its_colours_on_their_spots_and_the_cue_ball_in_the_d)
{
    carom_world *world = racked(CAROM_TABLE_SNOOKER, CAROM_GAME_SNOOKER, 3, 0.004);
    assert_int_equal(carom_ball_count(world), 22);
    assert_near(place_of(world, "green"), xy(0.889 - 0.292, 0.737), 1e-15);
    assert_near(place_of(world, "brown"), xy(0.889, 0.737), 1e-15);
    assert_near(place_of(world, "yellow"), xy(0.889 + 0.292, 0.737), 1e-15);
    assert_near(place_of(world, "blue"), xy(0.889, 3.569 / 2), 1e-15);
    assert_near(place_of(world, "pink"), xy(0.889, 0.75 * 3.569), 1e-15);
    assert_near(place_of(world, "black"), xy(0.889, 3.569 - 0.324), 1e-15);
    assert_near(place_of(world, "cue"), place_of(world, "brown"), 0.292);
    assert_true(place_of(world, "cue").y <= 0.737);
    assert_between(norm(minus(place_of(world, "red 1"), place_of(world, "pink"))) / 0.02625, 2.001, 2.03);
    assert_between(place_of(world, "red 15").y, place_of(world, "red 1").y, place_of(world, "black").y);
    carom_destroy_world(world);
}

TEST(three_cushion_starts_from_its_spots)
{
    carom_world *world = racked(CAROM_TABLE_THREE_CUSHION, CAROM_GAME_THREE_CUSHION, 0, 0);
    assert_true(carom_ball_count(world) == 3 && carom_wall_count(world) == 4);
    assert_near(place_of(world, "red"), xy(0.71, 2.13), 1e-15);
    assert_near(place_of(world, "yellow"), xy(0.71, 0.71), 1e-15);
    assert_near(place_of(world, "cue"), xy(0.71 + 0.1825, 0.71), 1e-15);
    carom_destroy_world(world);
}

TEST(every_game_fits_every_table_with_any_gap)
{
    const double gaps[] = {0, 1e-9, 0.004, 0.1, 0.5};
    for (size_t i = 0; i < 16 * LENGTH(gaps); i++) {
        carom_table_preset preset = (carom_table_preset)(CAROM_TABLE_POOL_7FT + i % 4);
        carom_game game = (carom_game)(i / 4 % 4);
        carom_world *world = racked(preset, game, i, gaps[i / 16]);
        carom_table_layout layout = layout_of(preset);
        size_t neighbours = 0;
        for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
            carom_ball_def ball = get_ball(world, id);
            assert_true(ball.radius == layout.ball_radius && ball.mass == layout.ball_mass && ball.color != 0);
            assert_between(ball.position.y, ball.radius, layout.play_area.y - ball.radius);
            for (carom_ball_id other = 1; other < id && id <= 15; other++) {
                double gap = norm(minus(ball.position, get_ball(world, other).position)) / ball.radius - 2;
                assert_true(gap > -1e-13);
                neighbours += gap < gaps[i / 16] + 1e-13;
            }
        }
        assert_int_equal(neighbours, game == CAROM_GAME_THREE_CUSHION ? 0 : game == CAROM_GAME_NINE_BALL ? 16 : 30);
        assert_true(carom_at_rest(world));
        carom_destroy_world(world);
    }
}

TEST(a_seed_decides_the_rack)
{
    for (int game = CAROM_GAME_EIGHT_BALL; game <= CAROM_GAME_SNOOKER; game++) {
        uint64_t hashes[3];
        for (uint64_t i = 0; i < LENGTH(hashes); i++) {
            carom_world *world = racked(CAROM_TABLE_POOL_9FT, (carom_game)game, 7 + i % 2, 0.004);
            hashes[i] = carom_hash(world);
            carom_destroy_world(world);
        }
        assert_true(hashes[0] == hashes[2] && hashes[0] != hashes[1]);
    }
}

TEST(the_default_game_is_that_of_the_table)
{
    static const size_t counts[] = {[CAROM_TABLE_POOL_7FT] = 16,
                                    [CAROM_TABLE_POOL_9FT] = 16,
                                    [CAROM_TABLE_SNOOKER] = 22,
                                    [CAROM_TABLE_THREE_CUSHION] = 3};
    for (int preset = CAROM_TABLE_POOL_7FT; preset <= CAROM_TABLE_THREE_CUSHION; preset++) {
        carom_world *world = railed_table(carom_table_defaults((carom_table_preset)preset));
        carom_rack_def rack = carom_rack_defaults();
        assert_ok(carom_rack(world, &rack, NULL));
        assert_int_equal(carom_ball_count(world), counts[preset]);
        carom_destroy_world(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_ball_has_the_eight_in_the_middle_and_one_of_each_group_in_the_corners),
        cmocka_unit_test(nine_ball_is_a_diamond_with_the_one_in_front_and_the_nine_in_the_middle),
        cmocka_unit_test(snooker_has_its_colours_on_their_spots_and_the_cue_ball_in_the_d),
        cmocka_unit_test(three_cushion_starts_from_its_spots),
        cmocka_unit_test(every_game_fits_every_table_with_any_gap),
        cmocka_unit_test(a_seed_decides_the_rack),
        cmocka_unit_test(the_default_game_is_that_of_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
