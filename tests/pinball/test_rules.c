/* The language of the rules, through the public calls, on a level board where a ball is thrown at one part at a time.
 */
#include "games/demo.h"
#include "games/pinball/auto_player.h"
#include "games/pinball/rulebook.h"
#include "support/testing.h"

#include <carom/carom.h>
#include <carom/machine.h>
#include <carom/scene.h>

#include <stdio.h>
#include <string.h>

#define THROW_TIME 0.125 /* seconds */

static const char TABLE[] =
    "{'balls': [{'position': [0, -1], 'radius': 0.0135, 'mass': 0.08}], 'parts': ["
    "{'name': 'a', 'type': 'rollover', 'center': [1, 0]}, {'name': 'b', 'type': 'rollover', 'center': [2, 0]},"
    "{'name': 'c', 'type': 'rollover', 'center': [3, 0]}, {'name': 'pen', 'type': 'lock', 'center': [4, 0]},"
    "{'name': 'left', 'type': 'drop_target', 'from': [4.99, 0], 'to': [5.01, 0]},"
    "{'name': 'right', 'type': 'drop_target', 'from': [5.99, 0], 'to': [6.01, 0]},"
    "{'name': 'back', 'type': 'kickback', 'center': [7, 0]},"
    "{'name': 'out', 'type': 'drain', 'from': [7.9, 0], 'to': [8.1, 0]}]}";

static carom_world *world;
static carom_machine *machine;

static const char *quoted(const char *text)
{
    static char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

static int close_machine(void **unused)
{
    (void)unused;
    carom_destroy_machine(machine);
    carom_destroy_world(world);
    machine = NULL;
    world = NULL;
    return 0;
}

static void start_machine(const char *text, carom_machine_def def)
{
    carom_rules *rules = NULL;
    if (carom_read_rules(text, world, &rules) != CAROM_OK) {
        fail_msg("%s", carom_error_message());
    }
    assert_int_equal(carom_create_machine(world, rules, &def, &machine), CAROM_OK);
    carom_destroy_rules(rules);
}

static void open_for(int players, const char *rules)
{
    carom_machine_def def = carom_machine_defaults();
    def.players = players;
    close_machine(NULL);
    assert_int_equal(carom_parse_scene(quoted(TABLE), strlen(TABLE), NULL, NULL, &world, NULL), CAROM_OK);
    start_machine(quoted(rules), def);
}

static carom_game_state game(void)
{
    carom_game_state now;
    assert_int_equal(carom_get_game(machine, &now), CAROM_OK);
    return now;
}

static carom_thing thing(const char *name)
{
    carom_thing found = {0};
    for (size_t i = 0; i < carom_thing_count(machine); i++) {
        if (carom_get_thing(machine, i, &found) == CAROM_OK && strcmp(found.name, name) == 0) {
            return found;
        }
    }
    fail_msg("there is no %s", name);
    return found;
}

static carom_part_def part(const char *name)
{
    carom_part_def found;
    assert_int_equal(carom_get_part(world, carom_find_wall(world, name), &found), CAROM_OK);
    return found;
}

static void pass_time(double seconds)
{
    assert_int_equal(carom_advance_machine(machine, carom_time(world) + seconds), CAROM_OK);
}

static void put(carom_ball_id id, carom_vec2 place, double speed)
{
    carom_ball_def ball = carom_ball_defaults();
    ball.position = place;
    ball.velocity.y = speed;
    assert_int_equal(carom_set_ball(world, id, &ball, CAROM_BALL_POSITION | CAROM_BALL_VELOCITY), CAROM_OK);
}

/* Throws a ball up or down the board, and then puts it aside unless a lock or the drain has it. Returns the points. */
static int64_t throw_ball(carom_ball_id id, const char *name, double speed)
{
    carom_part_def aim = part(name);
    carom_ball_def ball;
    uint64_t before = game().score;
    put(id, (carom_vec2){aim.radius > 0 ? aim.center.x : (aim.from.x + aim.to.x) / 2, -0.1 * speed}, speed);
    pass_time(THROW_TIME);
    if (aim.type != CAROM_PART_LOCK && carom_get_ball(world, id, &ball) == CAROM_OK) {
        put(id, (carom_vec2){(double)id, 5}, 0);
    }
    return (int64_t)(game().score - before);
}

static carom_ball_id newest(void)
{
    return carom_next_ball_id(world) - 1;
}

static int64_t hit(const char *name)
{
    return throw_ball(newest(), name, 1);
}

static void lose_ball(void)
{
    hit("out");
    pass_time(3);
}

TEST(formulas_follow_the_usual_order)
{
    static const struct {
        const char *formula;
        int64_t value;
    } CASES[] = {{"2 + 3 * 4", 14},
                 {"(2 + 3) * 4", 20},
                 {"20 - 5 - 3", 12},
                 {"100 / 8 / 2.5", 5},
                 {"-7 % 3", 2},
                 {"5 / 0 + 5 % 0 + 1", 1},
                 {"2.9", 2},
                 {"-5", 0},
                 {"1 or 0 and 0", 1},
                 {"not 1 == 2", 1},
                 {"not 0 and 0", 0},
                 {"(1 < 2) + (2 <= 2) + (3 > 3) + (3 >= 3) + (1 != 1)", 3},
                 {"order of notes*ball+in play", 8},
                 {"1000000000 * 1000000000 * 1000000000 * 1000000000", 1000000000000}};
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        char rules[256];
        snprintf(rules, sizeof rules,
                 "{'counters': [{'name': 'order of notes', 'start': 7}], 'switches': [{'name': 'a', 'points': '%s'}]}",
                 CASES[i].formula);
        open_for(1, rules);
        assert_int_equal(hit("a"), CASES[i].value);
    }
}

TEST(rules_are_judged_together_and_steps_in_turn)
{
    open_for(1, "{'lamps': [{'name': 'on'}], 'on': ["
                "{'when': 'a', 'if': 'not on', 'do': [{'light': 'on'}, {'score': 1, 'if': 'on'}]},"
                "{'when': 'a', 'if': 'on', 'do': [{'unlight': 'on'}, {'score': 10}]}]}");
    assert_int_equal(hit("a"), 1);
    assert_int_equal(hit("a"), 10);
    assert_int_equal(hit("a"), 1);
}

TEST(a_shot_takes_one_ball_in_order_and_in_time)
{
    open_for(1, "{'switches': [{'name': 'up a', 'parts': 'a', 'heading': 'up'}],"
                "'shots': [{'name': 'ramp', 'switches': ['up a', 'b'], 'within': 2, 'unless': 'c', 'points': 5}],"
                "'on': [{'when': 'left', 'do': {'multiball': 2}}]}");
    assert_int_equal(hit("b") + hit("a"), 0);
    assert_int_equal(hit("b"), 5);
    assert_int_equal(hit("b") + throw_ball(newest(), "a", -1) + hit("b"), 0);
    assert_int_equal(hit("a") + hit("c") + hit("b") + hit("a"), 0);
    pass_time(2);
    assert_int_equal(hit("b"), 0);

    carom_ball_id first = newest();
    hit("left");
    pass_time(1);
    assert_int_equal(throw_ball(first, "a", 1) + hit("b") + hit("a"), 0);
    assert_int_equal(throw_ball(first, "b", 1) + hit("b"), 10);
}

TEST(a_mode_has_rules_a_clock_and_words_of_its_own)
{
    open_for(1,
             "{'ball_save': 0, 'on': [{'when': 'a', 'do': {'start': 'rush'}}],"
             "'lamps': [{'for': 'b', 'flash': 'rush'}], 'advice': [{'text': 'Shoot a'}],"
             "'modes': [{'name': 'rush', 'seconds': 10, 'until': 'c', 'title': 'RUSH', 'advice': 'Worth {1000 * rush}',"
             "'on': [{'when': 'b', 'do': {'score': '1000 * rush'}}, {'when': 'rush ends', 'do': {'score': 1}},"
             "{'when': 'rush expires', 'do': {'score': 20}}]}]}");
    assert_true(hit("b") == 0 && !thing("b").lit && thing("b").worth == 0);
    hit("a");
    pass_time(3.5);
    assert_string_equal(game().headline, "RUSH 7");
    assert_string_equal(game().advice, "Worth 7,000");
    assert_true(thing("b").lit && thing("b").worth == 7000 && game().score == 0);
    assert_int_equal(hit("b"), 7000);
    pass_time(7);
    assert_int_equal(game().score, 7021);
    assert_string_equal(game().advice, "Shoot a");
    assert_int_equal(hit("a") + hit("c") + hit("c"), 1);
    hit("a");
    lose_ball();
    assert_true(game().score == 7023 && thing("rush").value == 0 && thing("rush").count == 3);
}

TEST(a_timer_that_starts_itself_keeps_exact_time)
{
    open_for(1, "{'timers': [{'name': 'tick', 'seconds': 0.03125}],"
                "'on': [{'when': ['ball starts', 'tick ends'], 'do': [{'start': 'tick'}, {'score': 1}]}]}");
    pass_time(10);
    assert_int_equal(game().score, 1 + 320);
}

TEST(groups_counters_and_banks_are_complete_once)
{
    open_for(1,
             "{'switches': [{'name': 'bank', 'type': 'drop_target', 'reset': 2}],"
             "'counters': [{'name': 'n', 'max': 2}],"
             "'lamps': [{'name': 'x', 'group': 'all'}, {'name': 'y', 'group': 'all'}, {'name': 'z', 'group': 'all'}],"
             "'on': [{'when': 'a', 'do': {'light': 'x'}}, {'when': 'b', 'do': {'rotate': 'all', 'by': -1}},"
             "{'when': 'c', 'do': {'add': 'n'}}, {'when': 'all complete', 'do': {'score': 1}},"
             "{'when': 'n complete', 'do': {'score': 10}}, {'when': 'bank complete', 'do': {'score': 100}}]}");
    assert_int_equal(hit("a") + hit("b"), 0);
    assert_true(thing("z").lit && thing("all").value == 1);
    assert_int_equal(hit("a") + hit("b") + hit("a") + hit("a"), 1);
    assert_int_equal(hit("c") + hit("c") + hit("c"), 10);
    assert_exactly(thing("n").value, 2);
    assert_true(thing("bank").worth == 0 && hit("right") == 0 && thing("bank").worth == 100);
    assert_int_equal(hit("left"), 100);
    pass_time(1.75);
    assert_true(part("left").down && part("right").down);
    pass_time(0.5);
    assert_false(part("left").down || part("right").down);
}

TEST(a_coil_is_worked_at_the_instant_and_falls_with_the_ball)
{
    open_for(1, "{'ball_save': 0, 'on': [{'when': 'a', 'do': {'press': 'back', 'for': 0.3}},"
                "{'when': 'b', 'do': {'press': 'back'}}, {'when': 'c', 'do': {'release': 'back'}}]}");
    double closed = 0.1 - 0.0135 - part("a").radius;
    put(newest(), (carom_vec2){1, -0.1}, 1);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(carom_advance_machine(machine, closed + (i < 2 ? 0 : 0.3) + (i % 2 ? 1e-6 : -1e-6)), CAROM_OK);
        assert_int_equal(part("back").pressed, i == 1 || i == 2);
    }
    hit("b");
    pass_time(5);
    assert_true(part("back").pressed);
    hit("c");
    assert_false(part("back").pressed);
    hit("b");
    lose_ball();
    assert_false(part("back").pressed);
}

#define LOCK_RULES                                                                                               \
    "{'ball_save': 0, 'counters': [{'name': 'locks'}], 'on': [{'when': 'a', 'do': {'multiball': 4}},"            \
    "{'when': 'pen', 'if': 'locks < 3', 'do': [{'lock': 'pen'}, {'add': 'locks'}]}, {'when': 'multiball ends', " \
    "'do': {'score': 1}}]}"

TEST(locked_balls_are_not_in_play_until_a_multiball_frees_them)
{
    open_for(1, LOCK_RULES);
    for (int locked = 1; locked <= 2; locked++) {
        hit("pen");
        pass_time(3);
        assert_true(game().locked == locked && game().in_play == 1 && game().ball == 1);
        assert_int_equal(part("pen").count, locked);
    }
    lose_ball();
    assert_true(game().ball == 2 && game().locked == 2 && carom_ball_count(world) == 3);
    hit("a");
    pass_time(4);
    assert_true(game().multiball && game().locked == 0 && game().in_play == 4 && part("pen").count == 0);
    carom_ball_id ids[4];
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = LENGTH(ids);
    arrays.ids = ids;
    assert_int_equal(carom_read_balls(world, &arrays, NULL), CAROM_OK);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(throw_ball(ids[i], "out", 1), i == 2);
    }
    assert_true(!game().multiball && game().ball == 2);

    throw_ball(ids[3], "pen", 1);
    assert_int_equal(carom_new_game(machine), CAROM_OK);
    pass_time(3);
    assert_true(game().locked == 0 && game().in_play == 1 && carom_ball_count(world) == 1);
}

TEST(with_several_players_a_lock_keeps_a_place_free)
{
    open_for(2, LOCK_RULES);
    for (int i = 0; i < 3; i++) {
        hit("pen");
        pass_time(2);
    }
    assert_true(game().locked == 2 && part("pen").count == 2 && game().in_play == 1 && thing("locks").value == 3);
}

TEST(players_take_turns_with_things_of_their_own)
{
    open_for(3, "{'balls': 2, 'ball_save': 0, 'switches': [{'name': 'a', 'points': 'player * kept', 'bonus': 100}],"
                "'counters': [{'name': 'kept', 'start': 1}, {'name': 'brief', 'lasts': 'ball'}],"
                "'on': [{'when': 'a', 'do': [{'add': 'kept'}, {'add': 'brief'}, {'add': 'multiplier', 'by': 2}]},"
                "{'when': 'b', 'do': {'add': 'extra balls'}}, {'when': 'game starts', 'do': {'score': 10000}}]}");
    for (int turn = 0; turn < 6; turn++) {
        assert_true(game().player == 1 + turn % 3 && game().ball == 1 + turn / 3 && !game().over);
        assert_true(thing("brief").value == 0 && !part("left").down);
        assert_int_equal(hit("a"), (1 + turn % 3) * (1 + turn / 3));
        hit("left");
        if (turn % 5 == 0) {
            hit("b");
            lose_ball();
            assert_string_equal(game().headline, "SHOOT AGAIN");
        }
        lose_ball();
    }
    assert_true(game().over && carom_ball_count(world) == 0);
    for (int player = 0; player < 3; player++) {
        assert_int_equal(game().scores[player], 10000 + 3 * (player + 1) + 2 * 300);
    }
}

TEST(rules_that_never_end_are_cut_short)
{
    open_for(1, "{'awards': [{'name': 'again', 'points': 1}],"
                "'on': [{'when': ['a', 'again'], 'do': [{'award': 'again'}, {'award': 'again'}]}]}");
    assert_int_equal(hit("a"), 2 * 256);
    assert_true(game().overruns == 1 && strcmp(game().headline, "RULES LOOP") == 0);
}

/* Adds up the scores of the games that the automatic player finishes on the built-in table. */
static uint64_t play_builtin(double step, uint64_t *hash)
{
    carom_scene_info *info = NULL;
    carom_machine_def def = carom_machine_defaults();
    def.control = CAROM_CONTROL_AUTOMATIC;
    def.players = 2;
    close_machine(NULL);
    assert_int_equal(carom_load_scene("pinball", NULL, &world, &info), CAROM_OK);
    start_machine(info->rules, def);
    carom_destroy_scene_info(info);
    uint64_t total = 0;
    for (int games = 0; games < 2; games++) {
        while (!game().over) {
            pass_time(step);
        }
        total += game().scores[0] + game().scores[1];
        assert_int_equal(carom_new_game(machine), CAROM_OK);
    }
    *hash = carom_hash(world);
    return total;
}

TEST(games_are_the_same_however_the_time_is_cut)
{
    uint64_t hashes[2];
    uint64_t total = play_builtin(1e4, &hashes[0]);
    assert_true(total > 0);
    assert_int_equal(play_builtin(0.37, &hashes[1]), total);
    assert_int_equal(hashes[0], hashes[1]);
}

/* A player who does not aim plays alike whatever is lit. */
static double points_of_unaimed_play(bool has_own_rules)
{
    carom_world *table = NULL;
    carom_scene_info *info = NULL;
    demo show;
    assert_int_equal(carom_load_scene("pinball", NULL, &table, &info), CAROM_OK);
    assert_int_equal(demo_begin(&show, &PINBALL_RULEBOOK, has_own_rules ? info->rules : NULL, table), CAROM_OK);
    ((auto_player *)show.player)->never_aims = true;
    const pinball_tally *tally = show.tally;
    double points = 0;
    while (tally->news_counts[NEWS_MULTIBALL] < 2 && carom_time(table) < 1e4) {
        double before = (double)tally->game.score;
        assert_int_equal(demo_step(&show, 1e4, 0), CAROM_OK);
        show.referee.events.count = 0;
        points += fmax((double)tally->game.score - before, 0);
    }
    assert_int_equal(tally->news_counts[NEWS_MULTIBALL], 2);
    demo_free(&show);
    carom_destroy_scene_info(info);
    carom_destroy_world(table);
    return points;
}

TEST(the_builtin_rules_score_as_the_default_ones)
{
    assert_exactly(points_of_unaimed_play(true), points_of_unaimed_play(false));
}

TEST(a_crowded_table_gets_default_rules)
{
    static const carom_part_type TYPES[] = {CAROM_PART_ROLLOVER, CAROM_PART_DROP_TARGET, CAROM_PART_KICKER};
    for (size_t kind = 0; kind <= LENGTH(TYPES); kind++) {
        close_machine(NULL);
        assert_int_equal(carom_create_world(NULL, &world), CAROM_OK);
        for (int i = 0; i < 200; i++) {
            char name[32];
            carom_part_def def = carom_part_defaults(TYPES[kind % LENGTH(TYPES)]);
            snprintf(name, sizeof name, "%s \"%d' %c", kind == LENGTH(TYPES) ? "orbit" : "%s", i, 'a' + i % 26);
            def.name = name;
            def.center = def.from = (carom_vec2){i, 0};
            def.to = (carom_vec2){i + 0.02, 0};
            assert_int_equal(carom_add_part(world, &def, NULL), CAROM_OK);
        }
        start_machine(NULL, carom_machine_defaults());
        assert_true(carom_thing_count(machine) > 128);
    }
}

TEST(wrong_calls_are_refused)
{
    carom_machine_def def = carom_machine_defaults();
    carom_machine *other = NULL;
    carom_rules *rules = NULL;
    carom_thing found;
    open_for(1, "{}");
    assert_int_equal(carom_read_rules("{", world, &rules), CAROM_BAD_DATA);
    assert_int_equal(carom_read_rules(NULL, world, &rules), CAROM_OK);
    def.players = CAROM_MAX_PLAYERS + 1;
    assert_int_equal(carom_create_machine(world, rules, &def, &other), CAROM_INVALID);
    assert_int_equal(carom_advance_machine(machine, NAN), CAROM_INVALID);
    assert_int_equal(carom_advance_machine(machine, -1), CAROM_INVALID);
    assert_int_equal(carom_hold_button(machine, (carom_button)3, true), CAROM_INVALID);
    assert_int_equal(carom_get_thing(machine, 0, &found), CAROM_NOT_FOUND);
    carom_destroy_rules(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_usual_order),
        cmocka_unit_test(rules_are_judged_together_and_steps_in_turn),
        cmocka_unit_test(a_shot_takes_one_ball_in_order_and_in_time),
        cmocka_unit_test(a_mode_has_rules_a_clock_and_words_of_its_own),
        cmocka_unit_test(a_timer_that_starts_itself_keeps_exact_time),
        cmocka_unit_test(groups_counters_and_banks_are_complete_once),
        cmocka_unit_test(a_coil_is_worked_at_the_instant_and_falls_with_the_ball),
        cmocka_unit_test(locked_balls_are_not_in_play_until_a_multiball_frees_them),
        cmocka_unit_test(with_several_players_a_lock_keeps_a_place_free),
        cmocka_unit_test(players_take_turns_with_things_of_their_own),
        cmocka_unit_test(rules_that_never_end_are_cut_short),
        cmocka_unit_test(games_are_the_same_however_the_time_is_cut),
        cmocka_unit_test(the_builtin_rules_score_as_the_default_ones),
        cmocka_unit_test(a_crowded_table_gets_default_rules),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_machine);
}
