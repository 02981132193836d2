/* Whole games of air hockey and of merging, played by the computer. */
#include "games/base/beat.h"
#include "games/catalog.h"
#include "games/demo.h"
#include "games/hockey/opponent.h"
#include "games/hockey/rulebook.h"
#include "games/merge/moves.h"
#include "support/testing.h"

#include <carom/scene.h>

#include <stdlib.h>
#include <string.h>

#define LONGEST_GAME 900 /* seconds */
#define SEEDS 2

/* Of a radius: how far the engine lets a ball that is squeezed sink into a wall. */
#define DEEPEST 0.5

/* The players' luck depends on where the ball with the id 0 starts. */
static demo begin(const char *name, const rulebook *rules, double shift)
{
    const char *text = carom_builtin_scene_text(name);
    carom_world *world = NULL;
    carom_ball_def ball;
    demo show;
    assert_int_equal(carom_parse_scene(text, strlen(text), NULL, NULL, &world, NULL), CAROM_OK);
    assert_int_equal(carom_get_ball(world, 0, &ball), CAROM_OK);
    assert_int_equal(carom_set_ball_position(world, 0, ball.position.x + shift, ball.position.y), CAROM_OK);
    assert_int_equal(demo_begin(&show, rules ? rules : rulebook_named(name), NULL, world), CAROM_OK);
    return show;
}

static void finish(demo *show)
{
    carom_destroy_world(show->world);
    demo_free(show);
}

static void play_to(demo *show, double time)
{
    while (carom_time(show->world) < time) {
        assert_int_equal(demo_step(show, time, 0), CAROM_OK);
        show->referee.events.count = 0;
    }
}

/* Plays the same game again in one stride, with a change to a snapshot's world halfway. */
static void assert_repeats(const char *name, double shift, const demo *first)
{
    double end = carom_time(first->world);
    demo again = begin(name, NULL, shift);
    play_to(&again, end / 2);
    size_t size = carom_snapshot_size(again.world);
    void *bytes = malloc(size);
    assert_int_equal(carom_write_snapshot(again.world, bytes, size, &size), CAROM_OK);
    carom_destroy_world(again.world);
    assert_int_equal(carom_create_world_from_snapshot(bytes, size, NULL, &again.world), CAROM_OK);
    free(bytes);
    play_to(&again, end);
    assert_int_equal(carom_hash(again.world), carom_hash(first->world));
    finish(&again);
}

static void assert_table_is_in_order(const demo *show)
{
    const hockey_tally *tally = show->tally;
    const hockey_table *table = &tally->table;
    carom_ball_def puck;
    bool has_puck = carom_get_ball(show->world, tally->puck, &puck) == CAROM_OK;
    assert_int_equal(carom_ball_count(show->world), has_puck);
    assert_true(carom_time(show->world) < tally->since + POSSESSION_SECONDS + 0.1);
    for (hockey_side side = 0; side < SIDE_COUNT; side++) {
        point mallet = mallet_place(table, show->world, side);
        assert_true(distance(mallet, within_reach(table, side, mallet)) < 1);
        assert_true(!has_puck ||
                    distance(mallet, puck.position) > table->ends[side].radius + (1 - DEEPEST) * puck.radius);
    }
    if (has_puck) {
        assert_true(fabs(puck.position.x) < 120 - (1 - DEEPEST) * puck.radius && fabs(puck.position.y) <= 204);
        assert_true(puck.position.y * (tally->holder == SIDE_PLAYER ? -1 : 1) >= -0.1 * puck.radius);
    }
}

static hockey_tally play_hockey(demo *show)
{
    const hockey_tally *tally = show->tally;
    for (int frame = 1; !hockey_is_over(tally); frame++) {
        assert_true(frame < 60 * LONGEST_GAME);
        play_to(show, frame / 60.0);
        assert_table_is_in_order(show);
    }
    return *tally;
}

static hockey_tally play_hockey_as(double (*player)(void *, const game_editor *), double shift)
{
    rulebook rules = HOCKEY_RULEBOOK;
    rules.play_alone = player;
    demo show = begin("air-hockey", &rules, shift);
    hockey_tally tally = play_hockey(&show);
    finish(&show);
    return tally;
}

static double stand_still(void *player, const game_editor *editor)
{
    (void)player;
    return run_hockey(editor);
}

/* The computer's own choices, made on every beat and with a quicker hand. */
static double play_briskly(void *player, const game_editor *editor)
{
    (void)player;
    if (is_on_beat(carom_time(editor->world), HOCKEY_BEAT)) {
        send_mallet(editor, SIDE_PLAYER, choose_place(editor->tally, editor->world, SIDE_PLAYER), (grip){0.04, 3});
    }
    return run_hockey(editor);
}

/* Goes for the puck at full speed, and so drives it into the rails and the corners. */
static double ram(void *player, const game_editor *editor)
{
    (void)player;
    const hockey_tally *tally = editor->tally;
    carom_ball_def puck;
    if (is_on_beat(carom_time(editor->world), HOCKEY_BEAT) &&
        carom_get_ball(editor->world, tally->puck, &puck) == CAROM_OK) {
        send_mallet(editor, SIDE_PLAYER, puck.position, (grip){0.04, 3});
    }
    return run_hockey(editor);
}

TEST(a_game_of_hockey_ends_and_is_the_same_at_any_frame_rate)
{
    for (int shift = 0; shift < SEEDS; shift++) {
        demo show = begin("air-hockey", NULL, shift);
        play_hockey(&show);
        assert_repeats("air-hockey", shift, &show);
        finish(&show);
    }
}

TEST(the_opponent_beats_a_passive_player_and_loses_to_a_brisk_one)
{
    assert_int_equal(play_hockey_as(stand_still, 0).goals[SIDE_OPPONENT], GOALS_TO_WIN);
    int lead = 0;
    for (int shift = 0; shift < 50; shift += 10) {
        hockey_tally tally = play_hockey_as(play_briskly, shift);
        lead += tally.goals[SIDE_PLAYER] - tally.goals[SIDE_OPPONENT];
    }
    assert_true(lead > 0);
}

TEST(a_rammed_puck_is_neither_crushed_nor_lost)
{
    for (int shift = 0; shift < SEEDS; shift++) {
        play_hockey_as(ram, 100 - 7 * shift);
    }
}

TEST(a_puck_that_lies_in_one_half_goes_to_the_other)
{
    rulebook rules = HOCKEY_RULEBOOK;
    rules.play_alone = stand_still;
    demo show = begin("air-hockey", &rules, 0);
    const hockey_tally *tally = show.tally;
    play_to(&show, POSSESSION_SECONDS - 0.1);
    assert_int_equal(tally->puck, 0);
    play_to(&show, POSSESSION_SECONDS + 0.1);
    assert_true(tally->puck == CAROM_NO_ID && tally->call == CALL_TOO_SLOW);
    play_to(&show, POSSESSION_SECONDS + 1.3);
    assert_true(tally->puck == 1 && tally->holder == SIDE_OPPONENT && tally->goals[SIDE_OPPONENT] == 0);
    finish(&show);
}

#define MOST_BALLS 200

/* Two of a rank that touch. A ball that grows into another is reported at the solver's next tick, and so may be seen
 * to touch it once, but not in two frames. */
typedef struct due_merges {
    ball_pair pairs[MOST_BALLS];
    size_t count;
} due_merges;

static void note_due_merge(due_merges *now, const due_merges *before, ball_pair pair)
{
    for (size_t i = 0; i < before->count; i++) {
        assert_false(before->pairs[i].first == pair.first && before->pairs[i].second == pair.second);
    }
    assert_true(now->count < MOST_BALLS);
    now->pairs[now->count++] = pair;
}

/* By brute force: no ball has left the jar, no merge is missed, and the tally knows those on the line. Returns the sum
 * of 2 to the power of the ranks, which a merge keeps. */
static uint64_t inspect_jar(const demo *show, due_merges *due)
{
    const merge_tally *tally = show->tally;
    point places[MOST_BALLS];
    double radii[MOST_BALLS];
    uint64_t ranks[MOST_BALLS];
    carom_ball_id ids[MOST_BALLS];
    due_merges before = *due;
    due->count = 0;
    carom_ball_arrays arrays = {
        .capacity = MOST_BALLS, .ids = ids, .positions = places, .radii = radii, .user_data = ranks};
    size_t count = 0;
    uint64_t worth = 0;
    int surely_on_line = 0, nearly_on_line = 0;
    assert_int_equal(carom_read_balls(show->world, &arrays, &count), CAROM_OK);
    for (size_t i = 0; i < count; i++) {
        assert_true(contains(padded(tally->jar.area, (DEEPEST - 1) * radii[i]), places[i]));
        assert_true(radii[i] <= rank_radius(&tally->jar, (int)ranks[i]));
        worth += UINT64_C(1) << ranks[i];
        surely_on_line += fabs(places[i].y - tally->jar.line_height) < 0.95 * radii[i];
        nearly_on_line += fabs(places[i].y - tally->jar.line_height) < 1.05 * radii[i];
        for (size_t j = 0; j < i; j++) {
            if (ranks[i] == ranks[j] && distance(places[i], places[j]) <= radii[i] + radii[j]) {
                note_due_merge(due, &before, (ball_pair){ids[j], ids[i]});
            }
        }
    }
    assert_in_range(tally->visit_count, surely_on_line, nearly_on_line);
    return worth;
}

TEST(a_game_of_merging_misses_no_merge_ends_and_is_the_same_at_any_frame_rate)
{
    for (int shift = 0; shift < SEEDS; shift++) {
        demo show = begin("merge", NULL, 5 * shift);
        const merge_tally *tally = show.tally;
        due_merges due = {0};
        uint64_t worth = inspect_jar(&show, &due);
        for (int frame = 1;; frame++) {
            assert_true(frame < 60 * LONGEST_GAME);
            merge_tally before = *tally;
            play_to(&show, frame / 61.0);
            if (merge_is_over(tally, carom_time(show.world))) {
                break;
            }
            worth += tally->dropped > before.dropped ? UINT64_C(1) << before.held : 0;
            assert_int_equal(inspect_jar(&show, &due), worth);
        }
        assert_true(tally->score > 500 && tally->end == tally->visits[0].since + OVERFLOW_SECONDS);
        assert_repeats("merge", 5 * shift, &show);
        finish(&show);
    }
}

TEST(a_jar_that_starts_full_of_touching_balls_merges_them_all)
{
    demo show = begin("merge", NULL, 0);
    const merge_tally *tally = show.tally;
    for (int i = 0; i < 100; i++) {
        carom_ball_def ball = carom_ball_defaults();
        ball.radius = rank_radius(&tally->jar, 0);
        ball.density = 1;
        ball.position = (point){50 + 2 * ball.radius * (i % 10), 150 + 2 * ball.radius * floor(i / 10.0)};
        assert_int_equal(carom_add_ball(show.world, &ball, NULL), CAROM_OK);
    }
    play_to(&show, 5);
    assert_true(tally->has_lost_pairs && carom_ball_count(show.world) < 30);
    due_merges due = {0};
    inspect_jar(&show, &due);
    play_to(&show, 5.02);
    inspect_jar(&show, &due);
    finish(&show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_of_hockey_ends_and_is_the_same_at_any_frame_rate),
        cmocka_unit_test(the_opponent_beats_a_passive_player_and_loses_to_a_brisk_one),
        cmocka_unit_test(a_rammed_puck_is_neither_crushed_nor_lost),
        cmocka_unit_test(a_puck_that_lies_in_one_half_goes_to_the_other),
        cmocka_unit_test(a_game_of_merging_misses_no_merge_ends_and_is_the_same_at_any_frame_rate),
        cmocka_unit_test(a_jar_that_starts_full_of_touching_balls_merges_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
