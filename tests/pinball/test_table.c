/* The built-in table flows: sweeps of the buttons' timing find a window for each shot. docs/pinball.md has them. */
#include "support/testing.h"

#include <carom/carom.h>
#include <carom/scene.h>

#include <stdio.h>
#include <string.h>

#define STEP 2 /* milliseconds */

typedef struct window {
    int first, last;
} window;

/* Keeps the longest run of successes. */
typedef struct sweep {
    window best;
    int run_start;
} sweep;

static void note(sweep *found, int time, bool success)
{
    found->run_start = !success ? 0 : found->run_start ? found->run_start : time;
    if (success && time - found->run_start > found->best.last - found->best.first) {
        found->best = (window){found->run_start, time};
    }
}

static void assert_window(const char *from, const char *what, const sweep *found, int least)
{
    printf("%s, %s: %d to %d ms\n", from, what, found->best.first, found->best.last);
    assert_between(found->best.last - found->best.first, least, 1000);
}

/* The ball lies still there, on the plunger or on the flipper of this name, which is held. */
static carom_world *ready_table(const char *held, double x, double y)
{
    carom_world *world = NULL;
    assert_int_equal(carom_load_scene("pinball", NULL, &world, NULL), CAROM_OK);
    assert_int_equal(held ? carom_press(world, carom_find_wall(world, held)) : CAROM_OK, CAROM_OK);
    assert_int_equal(carom_advance_to(world, 0.2), CAROM_OK);
    carom_ball_def ball = carom_ball_defaults();
    ball.position = (carom_vec2){x, y};
    assert_int_equal(carom_set_ball(world, 0, &ball, CAROM_BALL_POSITION | CAROM_BALL_VELOCITY | CAROM_BALL_SPIN),
                     CAROM_OK);
    assert_int_equal(carom_advance_to(world, 6), CAROM_OK);
    assert_int_equal(carom_get_ball(world, 0, &ball), CAROM_OK);
    assert_int_equal(ball.state, CAROM_BALL_ASLEEP);
    assert_within(ball.position.x, x, 0.01);
    return world;
}

/* Works a part one way and, `wait` later, the other. Writes the names of the first two switches that the ball sets off.
 */
static void play_shot(const carom_world *start, const char *part, bool press_first, int wait, char names[2][32])
{
    carom_world *world = NULL;
    assert_int_equal(carom_clone_world(start, &world), CAROM_OK);
    carom_wall_id id = carom_find_wall(world, part);
    assert_int_equal((press_first ? carom_press : carom_release)(world, id), CAROM_OK);
    assert_int_equal(carom_advance_by(world, wait / 1000.0), CAROM_OK);
    assert_int_equal((press_first ? carom_release : carom_press)(world, id), CAROM_OK);
    assert_int_equal(carom_advance_by(world, press_first ? 3 : 1.8), CAROM_OK);
    names[0][0] = names[1][0] = 0;
    carom_event event;
    for (int found = 0; found < 2 && carom_next_event(world, &event);) {
        carom_wall_def wall;
        if (event.type & (CAROM_EVENT_ENTER | CAROM_EVENT_DROP | CAROM_EVENT_CATCH | CAROM_EVENT_KICK)) {
            assert_int_equal(carom_get_wall(world, event.wall, &wall), CAROM_OK);
            snprintf(names[found++], sizeof names[0], "%s", wall.name);
        }
    }
    carom_destroy_world(world);
}

static void sweep_from_cradle(const char *flipper, double x)
{
    carom_world *start = ready_table(flipper, x, 0.165);
    sweep targets = {0};
    sweep kicker = {0};
    sweep orbit = {0};
    for (int wait = 150; wait < 750; wait += STEP) {
        char names[2][32];
        play_shot(start, flipper, false, wait, names);
        note(&targets, wait, strstr(names[0], "target"));
        note(&kicker, wait, strstr(names[0], "kicker"));
        note(&orbit, wait, strstr(names[0], "orbit") && strstr(names[1], "orbit") && strcmp(names[0], names[1]) != 0);
    }
    assert_window(flipper, "targets", &targets, 50);
    assert_window(flipper, "kicker", &kicker, 20);
    assert_window(flipper, "orbit", &orbit, 12);
    carom_destroy_world(start);
}

TEST(each_flipper_reaches_the_targets_the_kicker_and_the_orbit)
{
    sweep_from_cradle("left", -0.084);
    sweep_from_cradle("right", 0.084);
}

TEST(the_plunger_reaches_each_lane_and_the_orbit)
{
    carom_world *start = ready_table(NULL, 0.259, 0.094);
    const char *goals[] = {"lane 1", "lane 2", "lane 3", "left orbit"};
    sweep found[LENGTH(goals)] = {0};
    for (int pull = 600; pull <= 1000; pull += STEP) {
        char names[2][32];
        play_shot(start, "plunger", true, pull, names);
        for (size_t i = 0; i < LENGTH(goals); i++) {
            note(&found[i], pull, strcmp(names[0], goals[i]) == 0);
        }
    }
    for (size_t i = 0; i < LENGTH(goals); i++) {
        assert_window("plunger", goals[i], &found[i], 4);
    }
    carom_destroy_world(start);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flipper_reaches_the_targets_the_kicker_and_the_orbit),
        cmocka_unit_test(the_plunger_reaches_each_lane_and_the_orbit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
