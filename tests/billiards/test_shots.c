/* Batches of shots, against playing each on the world itself. */
#include "random_shot.h"

enum {
    SHOTS = 40,
    MOST_BALLS = 22
};

typedef struct answers {
    carom_shot_result results[SHOTS];
    carom_vec2 positions[SHOTS * MOST_BALLS];
    carom_wall_id pockets[SHOTS * MOST_BALLS];
} answers;

static carom_shots_def batch_of(const carom_strike *strikes, size_t count, answers *into)
{
    carom_shots_def def = carom_shots_defaults();
    memset(into, 0, sizeof *into);
    def.strikes = strikes;
    def.count = count;
    def.results = into->results;
    def.positions = into->positions;
    def.pockets = into->pockets;
    return def;
}

static void vary(carom_strike first, carom_strike *strikes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        strikes[i] = first;
        strikes[i].aim += 0.003 * (double)i;
    }
}

static void tally_hit(carom_shot_result *result, const carom_event *event)
{
    bool is_own = event->ball == 0;
    if (event->type == CAROM_EVENT_WALL) {
        result->wall_hits++;
        result->cushions += is_own;
        result->cushions_before_first = result->first_ball < 0 ? result->cushions : result->cushions_before_first;
        result->cushions_before_second = result->second_ball < 0 ? result->cushions : result->cushions_before_second;
        return;
    }
    result->ball_hits++;
    if (is_own && result->second_ball < 0 && event->other != result->first_ball) {
        *(result->first_ball < 0 ? &result->first_ball : &result->second_ball) = event->other;
    }
}

static void assert_same_counts(const carom_shot_result *result, const carom_shot_result *seen)
{
    assert_true(result->first_ball == seen->first_ball && result->second_ball == seen->second_ball);
    assert_true(result->ball_hits == seen->ball_hits && result->wall_hits == seen->wall_hits);
    assert_true(result->cushions == seen->cushions && result->pocketed == seen->pocketed);
    assert_int_equal(result->off_table, seen->off_table);
    assert_int_equal(result->cushions_before_first, seen->cushions_before_first);
    assert_int_equal(result->cushions_before_second, seen->cushions_before_second);
}

/* Plays one shot of a batch on ball 0 of a world whose ids have no gaps, and compares. Destroys the world. */
static void check_answer(carom_world *world, carom_strike cue, const answers *given, size_t index)
{
    size_t row = index * carom_ball_count(world);
    double start = carom_time(world);
    carom_shot_result seen = {.first_ball = CAROM_NO_ID, .second_ball = CAROM_NO_ID};
    strike(world, 0, cue);
    settle(world, start + 600);
    for (carom_event event; carom_next_event(world, &event);) {
        if (event.type == CAROM_EVENT_POCKET) {
            seen.pocketed++;
            assert_int_equal(given->pockets[row + (size_t)event.ball], event.wall);
            assert_near(given->positions[row + (size_t)event.ball], event.point, 0);
        } else if (event.type == CAROM_EVENT_OFF_TABLE) {
            seen.off_table++;
            assert_int_equal(given->pockets[row + (size_t)event.ball], CAROM_OFF_TABLE);
            assert_near(given->positions[row + (size_t)event.ball], event.point, 0);
        } else if (event.type != CAROM_EVENT_LAND) {
            tally_hit(&seen, &event);
        }
    }
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        carom_ball_def ball;
        if (carom_get_ball(world, id, &ball) == CAROM_OK) {
            assert_int_equal(given->pockets[row + (size_t)id], CAROM_NO_ID);
            assert_near(given->positions[row + (size_t)id], ball.position, 0);
        }
    }
    const carom_shot_result *result = &given->results[index];
    assert_same_counts(result, &seen);
    assert_true(result->at_rest);
    assert_exactly(result->duration, carom_time(world) - start);
    carom_destroy_world(world);
}

static void check_batch(uint64_t seed)
{
    static answers given;
    random_shot shot = make_random_shot(seed);
    carom_strike strikes[3];
    vary(shot.strike, strikes, LENGTH(strikes));
    carom_shots_def def = batch_of(strikes, LENGTH(strikes), &given);
    def.ball = 0;
    saved_world before = save(shot.world);
    assert_ok(carom_play_shots(shot.world, &def));
    assert_true(is_still(shot.world, before));
    carom_destroy_world(shot.world);
    for (size_t i = 0; i < LENGTH(strikes); i++) {
        check_answer(make_random_shot(seed).world, strikes[i], &given, i);
    }
}

TEST(a_batch_gives_what_the_world_itself_would_bit_for_bit)
{
    for_each_seed(70, check_batch);
}

TEST(the_number_of_threads_changes_nothing)
{
    static answers alone;
    static answers together;
    carom_world *world = racked_pool(0);
    carom_strike strikes[SHOTS];
    vary(stroke(6, PI / 2 - 0.06, 0.1, 0.2), strikes, SHOTS);
    carom_shots_def def = batch_of(strikes, SHOTS, &alone);
    def.threads = 1;
    assert_ok(carom_play_shots(world, &def));
    assert_true(alone.results[SHOTS / 2].first_ball == 1 && alone.results[SHOTS - 1].at_rest);
    const int32_t counts[] = {0, 2, 3, 1024};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        def = batch_of(strikes, SHOTS, &together);
        def.threads = counts[i];
        assert_ok(carom_play_shots(world, &def));
        assert_memory_equal(alone.positions, together.positions, sizeof alone.positions);
        assert_memory_equal(alone.pockets, together.pockets, sizeof alone.pockets);
        for (size_t shot = 0; shot < SHOTS; shot++) {
            assert_exactly(together.results[shot].duration, alone.results[shot].duration);
            assert_int_equal(together.results[shot].ball_hits, alone.results[shot].ball_hits);
        }
    }
    carom_destroy_world(world);
}

TEST(answers_leave_out_balls_that_are_gone_and_actions_do_not_fire)
{
    static answers given;
    carom_world *world = racked_pool(0.004);
    assert_ok(carom_remove_ball(world, 3));
    advance(world, 5);
    carom_action action = {.time = 5.1, .type = CAROM_ACTION_REMOVE_BALL, .id = 4};
    assert_ok(carom_schedule(world, &action));
    carom_strike strikes[] = {stroke(0.1, 0, 0, 0), stroke(0.1, PI, 0, 0)};
    carom_shots_def def = batch_of(strikes, LENGTH(strikes), &given);
    assert_ok(carom_play_shots(world, &def));
    assert_near(given.positions[15 + 3], get_ball(world, 4).position, 0);
    assert_true(given.positions[0].x > 0.635 && given.positions[15].x < 0.635);
    assert_true(given.results[1].first_ball == CAROM_NO_ID && given.results[1].cushions == 0);
    carom_destroy_world(world);
}

TEST(a_shot_is_cut_off_at_its_limit_and_any_array_may_be_left_out)
{
    static answers given;
    carom_world *world = racked_pool(0.004);
    carom_strike cue = stroke(3, 0, 0, 0);
    carom_shots_def def = batch_of(&cue, 1, &given);
    def.max_duration = 0.25;
    def.positions = NULL;
    def.pockets = NULL;
    assert_ok(carom_play_shots(world, &def));
    assert_true(!given.results[0].at_rest && given.results[0].duration == 0.25 && given.results[0].cushions == 1);
    def.results = NULL;
    assert_ok(carom_play_shots(world, &def));
    def.count = 0;
    def.strikes = NULL;
    assert_ok(carom_play_shots(world, &def));
    carom_destroy_world(world);
}

TEST(a_bad_row_is_named_before_any_is_played)
{
    static answers given;
    carom_world *world = racked_pool(0.004);
    carom_strike strikes[5];
    carom_strike bad[] = {stroke(-1, 0, 0, 0), stroke(1, NAN, 0, 0), stroke(1, 0, 0.4, 0.4), stroke(1e30, 0, 0, 0)};
    const char *words[] = {"strikes[3].speed must not be negative", "strikes[3].aim",
                           "strikes[3].side and top would be a miscue", "strikes[3].speed"};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        vary(stroke(1, 0, 0, 0), strikes, LENGTH(strikes));
        strikes[3] = bad[i];
        carom_shots_def def = batch_of(strikes, LENGTH(strikes), &given);
        assert_refused(world, carom_play_shots(world, &def), CAROM_INVALID, words[i]);
        assert_exactly(given.results[0].duration, 0);
    }
    carom_destroy_world(world);
}

static void check_tally(uint64_t seed)
{
    static answers given;
    random_shot shot = make_random_shot(seed);
    carom_shots_def def = batch_of(&shot.strike, 1, &given);
    def.ball = 0;
    assert_ok(carom_play_shots(shot.world, &def));

    carom_shot_result seen;
    carom_begin_shot(&seen);
    strike(shot.world, 0, shot.strike);
    settle(shot.world, carom_time(shot.world) + 600);
    carom_tally_shot(&seen, 0, &(carom_event){.type = CAROM_EVENT_CONTACT_BEGIN, .ball = 0, .other = 1});
    for (carom_event event; carom_next_event(shot.world, &event);) {
        carom_tally_shot(&seen, 0, &event);
    }
    assert_same_counts(&given.results[0], &seen);
    carom_destroy_world(shot.world);
}

TEST(tallying_the_events_of_a_shot_gives_what_a_batch_does_and_passes_over_other_types)
{
    for_each_seed(20, check_tally);
}

TEST(a_batch_follows_a_portal_to_the_zone_that_it_names)
{
    carom_world *world = open_cloth(pool_def());
    for (int i = 0; i < 2; i++) {
        carom_zone zone = carom_zone_defaults();
        zone.portal = i == 0 ? "out" : NULL;
        carom_wall_def def = carom_wall_defaults();
        def.shape = CAROM_WALL_CIRCLE;
        def.center = xy(0.3, 5 * i);
        def.radius = 0.1;
        def.name = i == 0 ? "in" : "out";
        def.zone = &zone;
        assert_ok(carom_add_wall(world, &def, NULL));
    }
    carom_ball_def ball = pool_ball(xy(0, 0), xy(0, 0));
    carom_strike cue = stroke(0.5, 0, 0, 0);
    carom_vec2 end;
    carom_shots_def shots = carom_shots_defaults();
    assert_ok(carom_add_ball(world, &ball, &shots.ball));
    shots.strikes = &cue;
    shots.count = 1;
    shots.positions = &end;
    assert_ok(carom_play_shots(world, &shots));
    assert_within(end.y, 5, 1e-9);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_batch_gives_what_the_world_itself_would_bit_for_bit, report_seed),
        cmocka_unit_test_teardown(tallying_the_events_of_a_shot_gives_what_a_batch_does_and_passes_over_other_types,
                                  report_seed),
        cmocka_unit_test(the_number_of_threads_changes_nothing),
        cmocka_unit_test(answers_leave_out_balls_that_are_gone_and_actions_do_not_fire),
        cmocka_unit_test(a_shot_is_cut_off_at_its_limit_and_any_array_may_be_left_out),
        cmocka_unit_test(a_bad_row_is_named_before_any_is_played),
        cmocka_unit_test(a_batch_follows_a_portal_to_the_zone_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
