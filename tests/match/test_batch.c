/* What the C call of a batch has beyond its Python binding, whose tests hold it against the world. */
#include "match/umpire.h"

#include <carom/batch.h>
#include <carom/carom.h>

#include <string.h>

enum {
    SHOTS = 3,
    BALLS = 10,
    FEW_EVENTS = 5,
};

typedef struct breaks {
    carom_world *world;
    carom_match matches[SHOTS];
    carom_strike strikes[SHOTS];
    carom_vec2 positions[SHOTS][BALLS];
    carom_batch_def def;
} breaks;

/* The second is a miscue. */
static void set_up(breaks *given)
{
    for (int shot = 0; shot < SHOTS; shot++) {
        given->matches[shot] = racked(CAROM_GAME_NINE_BALL);
        given->strikes[shot] = (carom_strike){.speed = 4 + shot, .aim = 90 * DEGREE, .side = shot == 1 ? 0.9 : 0};
        memcpy(given->positions[shot], given->matches[shot].positions, sizeof given->positions[shot]);
    }
    assert_int_equal(carom_create_match_world(&given->matches[0], &given->world), CAROM_OK);
    given->def = carom_batch_defaults();
    given->def.count = SHOTS;
    given->def.strikes = given->strikes;
    given->def.start_positions = given->positions[0];
}

TEST(events_that_do_not_fit_are_counted_and_not_written)
{
    breaks given = {0};
    set_up(&given);
    carom_event events[FEW_EVENTS];
    uint64_t counts[SHOTS];
    given.def.events = events;
    given.def.event_capacity = FEW_EVENTS;
    given.def.event_counts = counts;
    assert_int_equal(carom_play_batch(given.world, &given.def), CAROM_OK);

    assert_int_equal(carom_strike_ball(given.world, 0, &given.strikes[0]), CAROM_OK);
    assert_int_equal(carom_advance_to(given.world, 600), CAROM_OK);
    assert_true(counts[0] == carom_event_count(given.world) && counts[1] == 0 && counts[2] > FEW_EVENTS);
    carom_event event;
    for (int i = 0; i < FEW_EVENTS; i++) {
        assert_true(carom_next_event(given.world, &event) && event.time == events[i].time);
    }
    carom_destroy_world(given.world);
}

TEST(a_match_moves_on_only_if_its_shot_is_played_on_the_balls_of_its_game)
{
    breaks given = {0};
    set_up(&given);
    given.matches[2] = racked(CAROM_GAME_EIGHT_BALL);
    carom_status statuses[SHOTS];
    char messages[SHOTS][CAROM_MESSAGE_BYTES];
    carom_verdict verdicts[SHOTS];
    given.def.statuses = statuses;
    given.def.messages = messages[0];
    given.def.verdicts = verdicts;
    assert_int_equal(carom_play_batch(given.world, &given.def), CAROM_INVALID);
    given.def.matches = given.matches;
    assert_int_equal(carom_play_batch(given.world, &given.def), CAROM_OK);

    assert_true(statuses[0] == CAROM_OK && statuses[1] == CAROM_INVALID && statuses[2] == CAROM_INVALID);
    assert_true(!messages[0][0] && strstr(messages[1], "miscue") && strstr(messages[2], "lacks balls"));
    assert_true(given.matches[0].shots == 1 && given.matches[1].shots == 0 && given.matches[2].shots == 0);
    assert_true(verdicts[0].player == 0 && verdicts[1].player == CAROM_NONE);
    carom_destroy_world(given.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_that_do_not_fit_are_counted_and_not_written),
        cmocka_unit_test(a_match_moves_on_only_if_its_shot_is_played_on_the_balls_of_its_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
