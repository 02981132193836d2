/* An edit of one ball costs the same among many as among few. A pass that predicts for every ball shows in the count of
 * work, and one that builds an index in the bytes asked for; `make bench` times the rest. */
#include "caps.h"

#include <stdio.h>

enum {
    FRAMES = 100,
    BALLS = 4000
};

/* Each ball lies alone, on the floor, or with `speed` above it. */
static carom_world *named_row(double gravity, double speed)
{
    carom_world_def def = pit_def(2 * BALLS, 20, 0, 0);
    def.gravity.y = gravity;
    carom_world *world = capped_world(def);
    for (int i = 0; i < BALLS; i++) {
        char name[32];
        snprintf(name, sizeof name, "ball %d", i);
        carom_ball_def ball = ball_at(4 * i + 2 - 2 * BALLS, speed > 0 ? 5 : 1, i % 2 == 0 ? speed : -speed, 0);
        ball.name = name;
        add_ball(world, ball);
    }
    return world;
}

static void check_edits(carom_world *world)
{
    size_t bytes = 0;
    uint64_t work = 0;
    for (int frame = 0; frame <= FRAMES; frame++) {
        carom_ball_def def = ball_at(4 * frame, 15, 1, 0);
        def.name = "visitor";
        carom_ball_id id = add_ball(world, def);
        run_within(world, 1e-6, 10 * BALLS);
        def.position.y = 17;
        def.radius = 0.8;
        assert_ok(carom_set_ball(world, id, &def, CAROM_BALL_POSITION | CAROM_BALL_RADIUS | CAROM_BALL_VELOCITY));
        run_within(world, 1e-6, 10 * BALLS);
        assert_ok(carom_remove_ball(world, id));
        assert_ok(carom_remove_ball(world, 30 * frame));
        run_within(world, 1e-6, 10 * BALLS);
        if (frame == 0) { /* which has built the indexes */
            bytes = bytes_requested();
            work = get_stats(world).work;
        }
    }
    assert_in_range(get_stats(world).work - work, FRAMES, BALLS - 1);
    assert_in_range(bytes_requested() - bytes, 0, 2 * get_stats(world).memory); /* the arrays may grow once */
    carom_destroy_world(world);
}

TEST(among_flying_balls)
{
    check_edits(named_row(0, 1));
}

TEST(among_sleeping_balls)
{
    carom_world *world = named_row(-GRAVITY, 0);
    rest_within(world, 5, 10000000);
    check_edits(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_flying_balls),
        cmocka_unit_test(among_sleeping_balls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
