/* What players do with flippers. Each test sweeps the button's timing a millisecond at a time, and prints the longest
 * unbroken window in which the trick works. */
#include "rig.h"

#define MILLISECOND 1e-3
#define VISIBLE_BOUNCE 0.02 /* m/s: a slower hit lifts the ball less than 0.1 mm */

typedef bool (*trick)(carom_world *world, double delay);

/* Tries a trick on copies of `start`, and returns the window's length in milliseconds. */
static int sweep(const char *name, const carom_world *start, trick works, int first, int last)
{
    int longest = 0;
    int end = 0;
    for (int timing = first, run = 0; timing <= last; timing++) {
        carom_world *world = NULL;
        assert_ok(carom_clone_world(start, &world));
        run = works(world, timing * MILLISECOND) ? run + 1 : 0;
        carom_destroy_world(world);
        if (run > longest) {
            longest = run;
            end = timing;
        }
    }
    print_message("%s: from %d to %d ms\n", name, end - longest + 1, end);
    assert_true(longest < last - first); /* or the timing would not matter */
    return longest;
}

static bool is_cradled(carom_world *world, double side)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    assert_ok(carom_advance_until(world, carom_time(world) + 10, &stop, NULL));
    return carom_at_rest(world) && norm(minus(get_ball(world, 0).position, xy(side * 0.0835, 0.0274))) < 0.001;
}

/* A ball lies still on the left flipper. */
static carom_world *cradle(void)
{
    carom_world *world = flipper_rig(NULL);
    assert_ok(carom_press(world, LEFT));
    add_ball(world, pinball(xy(-0.06, 0.04), xy(0, 0)));
    assert_true(is_cradled(world, -1));
    count_events(world, CAROM_EVENTS_ALL);
    return world;
}

static bool traps_from_inlane(carom_world *world, double delay)
{
    button(world, LEFT, true, delay);
    bool has_stopped = is_cradled(world, -1);
    int bounces = 0;
    int kicks = 0;
    for (carom_event event; carom_next_event(world, &event);) {
        bounces += event.type == CAROM_EVENT_WALL && event.speed > VISIBLE_BOUNCE;
        kicks += event.type == CAROM_EVENT_KICK;
    }
    return has_stopped && bounces < 22 && kicks == 0;
}

TEST(a_flipper_raised_in_time_cradles_a_ball_from_the_inlane)
{
    carom_world *world = flipper_rig(NULL);
    add_ball(world, pinball(xy(-0.12, 0.056), xy(0, 0)));
    assert_true(sweep("cradle, pressing after the ball starts down the inlane", world, traps_from_inlane, 0, 600) >=
                300);
    carom_destroy_world(world);
}

/* The angle from straight up towards the other side. */
static double aim_after(const carom_world *start, double delay, double *speed)
{
    carom_world *world = NULL;
    assert_ok(carom_clone_world(start, &world));
    assert_ok(carom_release(world, LEFT));
    button(world, LEFT, true, carom_time(start) + delay);
    advance(world, carom_time(start) + delay + 0.045);
    carom_vec2 velocity = get_ball(world, 0).velocity;
    carom_destroy_world(world);
    *speed = norm(velocity);
    return atan2(velocity.x, velocity.y) / DEGREES;
}

TEST(a_later_flip_from_a_cradle_goes_steadily_further_across)
{
    enum {
        FIRST = 290,
        LAST = 700,
        STRIDE = 10
    };
    carom_world *world = cradle();
    double aims[LAST + 1];
    for (int timing = FIRST; timing <= LAST; timing++) {
        double speed = 0;
        aims[timing] = aim_after(world, timing * MILLISECOND, &speed);
        assert_between(speed, 1.5, 2.6);
        assert_true(timing == FIRST || fabs(aims[timing] - aims[timing - 1]) < 0.6);
        assert_true(timing < FIRST + STRIDE || aims[timing] > aims[timing - STRIDE]);
    }
    print_message("aim: from %.1f degrees at %d ms to %.1f at %d ms\n", aims[FIRST], FIRST, aims[LAST], LAST);
    assert_true(aims[LAST] - aims[FIRST] > 30);
    carom_destroy_world(world);
}

static bool bounces_to_the_other_flipper(carom_world *world, double delay)
{
    button(world, RIGHT, true, delay);
    if (await(world, CAROM_EVENT_WALL, 1).wall != LEFT) {
        return false;
    }
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENT_WALL;
    assert_ok(carom_advance_until(world, 1, &stop, NULL));
    carom_event event;
    while (carom_next_event(world, &event)) {
        if (event.type == CAROM_EVENT_WALL) {
            advance(world, event.time + 0.03);
            return event.wall == RIGHT && get_ball(world, 0).velocity.y > 1;
        }
    }
    return false;
}

TEST(a_ball_bounces_from_an_idle_flipper_to_the_other_which_can_shoot_it)
{
    for (int millimetres = 25; millimetres <= 65; millimetres++) {
        carom_world *world = flipper_rig(NULL);
        add_ball(world, pinball(xy(-1e-3 * millimetres, 0.1), xy(0, -0.8)));
        assert_int_equal(await(world, CAROM_EVENT_WALL, 1).wall, LEFT);
        assert_int_equal(await(world, CAROM_EVENT_WALL, 1).wall, RIGHT);
        carom_destroy_world(world);
    }
    carom_world *world = flipper_rig(NULL);
    add_ball(world, pinball(xy(-0.045, 0.1), xy(0, -0.8)));
    assert_true(sweep("dead bounce, flipping after the ball starts", world, bounces_to_the_other_flipper, 100, 400) >=
                20);
    carom_destroy_world(world);
}

#define FALLING_SPEED 2.0

/* A ball comes down at the left flipper. `arrival` gets the time at which it would meet it if it were up. */
static carom_world *falling_ball(double x, double *arrival)
{
    carom_world *world = flipper_rig(NULL);
    carom_world *held = NULL;
    add_ball(world, pinball(xy(x, 0.5), xy(0, -FALLING_SPEED)));
    assert_ok(carom_clone_world(world, &held));
    assert_ok(carom_press(held, LEFT));
    *arrival = await(held, CAROM_EVENT_WALL, 1).time;
    carom_destroy_world(held);
    return world;
}

static double arrival_time;

static bool nearly_stops(carom_world *world, double lead)
{
    button(world, LEFT, true, arrival_time - lead);
    advance(world, await(world, CAROM_EVENT_WALL, 1).time + 0.04);
    return norm(get_ball(world, 0).velocity) < FALLING_SPEED / 4;
}

TEST(a_ball_met_at_the_end_of_the_upstroke_nearly_stops)
{
    carom_world *world = falling_ball(-0.065, &arrival_time);
    assert_true(sweep("live catch, pressing before the ball arrives", world, nearly_stops, 0, 100) >= 4);
    carom_destroy_world(world);
}

static bool stays_on_the_flipper(carom_world *world, double lead)
{
    assert_ok(carom_press(world, LEFT));
    button(world, LEFT, false, arrival_time - lead);
    double met = await(world, CAROM_EVENT_WALL, 1).time;
    advance(world, fmax(met + 0.04, arrival_time - lead + 0.13));
    carom_ball_def ball = get_ball(world, 0);
    carom_vec2 off_the_face = polar(1, 55.2 * DEGREES);
    double height = dot(minus(ball.position, xy(-HALF_SPAN, 0)), off_the_face) - 0.0116 - BALL_RADIUS;
    return fabs(dot(ball.velocity, off_the_face)) < FALLING_SPEED / 5 && height < BALL_RADIUS;
}

TEST(a_falling_flipper_takes_the_bounce_out_of_a_ball)
{
    carom_world *world = falling_ball(-0.065, &arrival_time);
    assert_true(sweep("drop catch, releasing before the ball arrives", world, stays_on_the_flipper, 0, 170) >= 20);
    carom_destroy_world(world);
}

static bool passes_off_the_post(carom_world *world, double delay)
{
    double start = carom_time(world);
    assert_ok(carom_release(world, LEFT));
    button(world, LEFT, true, start + delay);
    button(world, RIGHT, true, start + delay);
    return is_cradled(world, 1) && count_events(world, CAROM_EVENT_KICK) == 0;
}

TEST(a_brief_release_passes_a_cradled_ball_to_the_other_flipper)
{
    carom_world *world = cradle();
    assert_true(sweep("post pass, pressing after the release", world, passes_off_the_post, 100, 280) >= 20);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipper_raised_in_time_cradles_a_ball_from_the_inlane),
        cmocka_unit_test(a_later_flip_from_a_cradle_goes_steadily_further_across),
        cmocka_unit_test(a_ball_bounces_from_an_idle_flipper_to_the_other_which_can_shoot_it),
        cmocka_unit_test(a_ball_met_at_the_end_of_the_upstroke_nearly_stops),
        cmocka_unit_test(a_falling_flipper_takes_the_bounce_out_of_a_ball),
        cmocka_unit_test(a_brief_release_passes_a_cradled_ball_to_the_other_flipper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
