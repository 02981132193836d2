/* The facts of shots that are really played, and matches on worlds and as bytes. */
#include "match/umpire.h"

#include <carom/carom.h>

#define RADIUS 0.028575

static carom_match placed(point cue, point one, point nine)
{
    carom_match match = under_way(CAROM_GAME_NINE_BALL, only(1) | only(9));
    match.positions[0] = cue;
    match.positions[1] = one;
    match.positions[9] = nine;
    return match;
}

static carom_strike stroke_of(double speed, double aim_degrees, double top)
{
    return (carom_strike){.speed = speed, .aim = aim_degrees * DEGREE, .top = top};
}

TEST(a_pot_names_the_pocket_as_the_world_does)
{
    for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
        carom_match match = racked(CAROM_GAME_NINE_BALL);
        point mouth = carom_pocket_position(&match, pocket);
        point inwards = direction_of(towards(mouth, (point){0.635, 1.27}));
        match = placed(along(mouth, inwards, 0.5), along(mouth, inwards, 0.3), (point){0.635, 1.905});
        carom_shot_facts facts = watched(&match, stroke_of(1.2, atan2(-inwards.y, -inwards.x) / DEGREE, -0.3));
        assert_true(facts.pocketed == only(1) && facts.pockets[1] == pocket && facts.first_hit == only(1));
        carom_world *world = NULL;
        carom_wall_def hole;
        assert_ok(carom_create_match_world(&match, &world));
        assert_ok(carom_get_wall(world, carom_find_wall(world, carom_pocket_name(pocket)), &hole));
        assert_between(distance(hole.center, mouth), 0, 0.15);
        carom_destroy_world(world);
    }
}

TEST(a_rail_counts_only_after_the_hit)
{
    carom_match match = placed((point){0.15, 0.9}, (point){0.3, 0.9}, (point){1, 2});
    carom_shot_facts facts = watched(&match, stroke_of(0.45, 180, 0));
    assert_true(facts.first_hit == only(1) && facts.cushions_before_first == 1 && facts.railed == 0);
}

TEST(a_frozen_ball_counts_only_if_it_leaves_its_rail_and_reaches_one)
{
    carom_match match = placed((point){0.2, 0.9}, (point){RADIUS, 0.9}, (point){1, 2});
    carom_shot_facts facts = watched(&match, stroke_of(0.25, 180, 0));
    assert_true(facts.first_hit == only(1) && facts.railed == 0);
    match.positions[1].x += 0.002;
    assert_int_equal(watched(&match, stroke_of(0.25, 180, 0)).railed, only(1));
}

TEST(two_balls_can_be_hit_together)
{
    carom_match match = placed((point){0.6, 1}, (point){0.6 - 1.2 * RADIUS, 1.5}, (point){0.6 + 1.2 * RADIUS, 1.5});
    assert_int_equal(watched(&match, stroke_of(1, 90, 0)).first_hit, only(1) | only(9));
    match.positions[1].y += 0.002;
    assert_int_equal(watched(&match, stroke_of(1, 90, 0)).first_hit, only(9));
}

TEST(a_ball_that_comes_back_has_still_crossed_the_head_string)
{
    carom_match match = placed((point){0.3, 1.2}, (point){0.3, 1}, (point){1, 2});
    carom_shot_facts facts = watched(&match, stroke_of(1.1, -90, -0.2));
    assert_int_equal(facts.crossed, only(1));
    match = placed((point){0.3, 0.2}, (point){0.3, 0.5}, (point){1, 2});
    assert_false(watched(&match, stroke_of(2, 90, 0.3)).left_head_area);
    match.positions[1].y = 0.8;
    assert_true(watched(&match, stroke_of(2, 90, 0.3)).left_head_area);
}

TEST(a_jump_over_a_ball_and_a_ball_off_the_table_are_seen)
{
    carom_match match = placed((point){0.6, 0.6}, (point){0.6, 1.8}, (point){0.6, 0.9});
    carom_shot_facts facts =
        watched(&match, (carom_strike){.speed = 3.2, .aim = 90 * DEGREE, .elevation = 40 * DEGREE});
    assert_true(facts.jumped && !has(facts.first_hit, 9));
    assert_false(watched(&match, (carom_strike){.speed = 2, .aim = 60 * DEGREE, .elevation = 20 * DEGREE}).jumped);
    facts = watched(&match, (carom_strike){.speed = 6, .elevation = 40 * DEGREE});
    assert_true(facts.off_table == only(0) && facts.pocketed == 0);
}

TEST(tiny_hops_on_a_cushion_are_one_contact)
{
    const carom_match match = under_way(CAROM_GAME_THREE_CUSHION, 7);
    carom_world *world = NULL;
    carom_watch watch;
    assert_ok(carom_create_match_world(&match, &world));
    assert_ok(carom_begin_watch(&watch, &match, world));
    /* Hops of 0.25 mm and less, which halve in time and speed; only the first is a return to the cushion. */
    const double times[] = {1, 1.05, 1.075, 1.0875, 1.09375};
    const double speeds[] = {0.5, 0.02, 0.01, 0.005, 0.0025};
    for (size_t i = 0; i < LENGTH(times); i++) {
        carom_event hit = {.type = CAROM_EVENT_WALL, .time = times[i], .ball = watch.ids[0], .other = CAROM_NO_ID};
        hit.point = (point){0, 1};
        hit.normal = (point){-1, 0};
        hit.speed = speeds[i];
        carom_watch_event(&watch, &hit);
        assert_int_equal(watch.facts.cushions_before_second, i == 0 ? 1 : 2);
    }
    carom_destroy_world(world);
}

static carom_move wild_move(const carom_match *match, int number)
{
    carom_move move = carom_move_defaults();
    uint32_t choices = options(match);
    move.choice = choices ? (carom_choice)only(number % 2 ? lowest_of(choices) : highest_of(choices)) : 0;
    move.strike = stroke_of(2 + number % 3, 90 + 47 * number, 0);
    return move;
}

static void assert_same(const carom_match *first, const carom_match *second)
{
    uint8_t bytes[2][1024] = {0};
    assert_ok(carom_save_match(first, NULL, 0, bytes[0], sizeof bytes[0], NULL));
    assert_ok(carom_save_match(second, NULL, 0, bytes[1], sizeof bytes[1], NULL));
    assert_memory_equal(bytes[0], bytes[1], sizeof bytes[0]);
    assert_true(first->on_table == second->on_table && first->positions[0].x == second->positions[0].x);
}

TEST(a_saved_match_goes_on_as_the_original_and_its_moves_replay)
{
    for (carom_game game = 0; game <= CAROM_GAME_THREE_CUSHION; game++) {
        const carom_match start = racked(game);
        carom_match match = start;
        carom_match loaded;
        carom_move moves[40];
        uint8_t bytes[4096];
        size_t count = 0;
        size_t size = 0;
        for (; count < LENGTH(moves) && match.phase != CAROM_PHASE_OVER; count++) {
            moves[count] = wild_move(&match, (int)count);
            assert_ok(carom_save_match(&match, NULL, 0, bytes, sizeof bytes, &size));
            assert_ok(carom_load_match(bytes, size, &loaded, NULL, 0, NULL));
            assert_ok(carom_play_move(&match, NULL, &moves[count], NULL));
            assert_ok(carom_play_move(&loaded, NULL, &moves[count], NULL));
            assert_same(&match, &loaded);
        }
        assert_ok(carom_save_match(&start, moves, count, bytes, sizeof bytes, &size));
        memset(moves, 0, sizeof moves);
        assert_ok(carom_load_match(bytes, size, &loaded, moves, LENGTH(moves), &count));
        for (size_t i = 0; i < count; i++) {
            assert_ok(carom_play_move(&loaded, NULL, &moves[i], NULL));
        }
        assert_same(&match, &loaded);
    }
}

TEST(a_world_follows_its_match)
{
    for (carom_game game = 0; game <= CAROM_GAME_THREE_CUSHION; game++) {
        carom_match match = racked(game);
        carom_world *world = NULL;
        assert_ok(carom_create_match_world(&match, &world));
        for (int i = 0; i < 40 && match.phase != CAROM_PHASE_OVER; i++) {
            carom_move move = wild_move(&match, i);
            assert_ok(carom_play_move(&match, world, &move, NULL));
            assert_int_equal(carom_ball_count(world), count_of(match.on_table));
            FOR_EACH_BALL (ball, match.on_table) {
                carom_ball_def def;
                assert_ok(carom_get_ball(world, carom_find_ball(world, carom_match_ball_name(game, ball)), &def));
                assert_between(distance(def.position, match.positions[ball]), 0, 1e-4);
            }
        }
        carom_destroy_world(world);
    }
}

TEST(damaged_bytes_are_refused)
{
    const carom_match match = racked(CAROM_GAME_SNOOKER);
    const carom_move move = wild_move(&match, 0);
    carom_match loaded;
    uint8_t bytes[1024];
    size_t size = 0;
    assert_int_equal(carom_save_match(&match, &move, 1, bytes, 10, &size), CAROM_LIMIT);
    assert_ok(carom_save_match(&match, &move, 1, bytes, size, NULL));
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(carom_load_match(bytes, i, &loaded, NULL, 0, NULL), CAROM_BAD_DATA);
        bytes[i] ^= 0x10;
        assert_int_equal(carom_load_match(bytes, size, &loaded, NULL, 0, NULL), CAROM_BAD_DATA);
        bytes[i] ^= 0x10;
    }
    assert_int_equal(carom_load_match(bytes, size, &loaded, &(carom_move){0}, 0, NULL), CAROM_LIMIT);
}

TEST(nonsense_is_refused_by_name_and_changes_nothing)
{
    const carom_match start = racked(CAROM_GAME_NINE_BALL);
    carom_match match = start;
    carom_move move = carom_move_defaults();
    move.strike = stroke_of(1, 90, 0.9);
    move.places = true;
    move.place = (point){0.2, 0.2};
    assert_refused(carom_play_move(&match, NULL, &move, NULL), "miscue");
    assert_same(&match, &start);
    match.player = 2;
    assert_refused(carom_check_match(&match), "player");
    match = start;
    match.free_ball = true;
    assert_refused(carom_check_match(&match), "free_ball is only for snooker");
    match = start;
    match.positions[3] = match.positions[4];
    assert_refused(carom_check_match(&match), "positions[4] overlaps ball 3");
    match.positions[3].x = NAN;
    assert_refused(carom_check_match(&match), "positions[3] is off the table");
    match.on_table = only(0) | only(1);
    assert_refused(carom_check_match(&match), "lacks ball 9");
    carom_match_def def = carom_match_defaults();
    def.preset = CAROM_TABLE_SNOOKER;
    assert_refused(carom_begin_match(&def, &match), "preset");
    def.game = CAROM_GAME_AUTO;
    assert_refused(carom_begin_match(&def, &match), "game");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pot_names_the_pocket_as_the_world_does),
        cmocka_unit_test(a_rail_counts_only_after_the_hit),
        cmocka_unit_test(a_frozen_ball_counts_only_if_it_leaves_its_rail_and_reaches_one),
        cmocka_unit_test(two_balls_can_be_hit_together),
        cmocka_unit_test(a_ball_that_comes_back_has_still_crossed_the_head_string),
        cmocka_unit_test(a_jump_over_a_ball_and_a_ball_off_the_table_are_seen),
        cmocka_unit_test(tiny_hops_on_a_cushion_are_one_contact),
        cmocka_unit_test(a_saved_match_goes_on_as_the_original_and_its_moves_replay),
        cmocka_unit_test(a_world_follows_its_match),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(nonsense_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
