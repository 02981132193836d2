/* Breakout that plays itself: a paddle steered each frame, and bricks removed at the instant of the hit. */
#include <carom/carom.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void check(carom_status status)
{
    if (status != CAROM_OK) {
        fprintf(stderr, "%s\n", carom_error_message());
        exit(1);
    }
}

/* A level bar with round ends. */
static carom_wall_id add_bar(carom_world *world, carom_vec2 middle, double length)
{
    carom_wall_def bar = carom_wall_defaults();
    bar.from.x = -length / 2;
    bar.to.x = length / 2;
    bar.offset = middle;
    bar.thickness = 14;
    carom_wall_id id = CAROM_NO_ID;
    check(carom_add_wall(world, &bar, &id));
    return id;
}

static void follow_ball(carom_world *world, carom_wall_id paddle_id, carom_ball_id ball_id)
{
    carom_ball_def ball;
    carom_wall_def paddle;
    check(carom_get_ball(world, ball_id, &ball));
    check(carom_get_wall(world, paddle_id, &paddle));
    double target = fmin(fmax(ball.position.x, 47), 353);
    check(carom_steer_wall(world, paddle_id, 30 * (target - paddle.offset.x), 0, 0));
}

int main(void)
{
    carom_world_def settings = carom_world_defaults();
    settings.bounds = CAROM_BOUNDS_BOX;
    settings.bounds_max = (carom_vec2){400, 300};
    carom_world *world = NULL;
    check(carom_create_world(&settings, &world));

    carom_wall_id paddle = add_bar(world, (carom_vec2){200, 30}, 80);
    int bricks = 0, returns = 0, misses = 0;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 8; column++, bricks++) {
            add_bar(world, (carom_vec2){25 + 50 * column, 210 + 20 * row}, 30);
        }
    }
    carom_ball_def serve = carom_ball_defaults();
    serve.position = (carom_vec2){200, 60};
    serve.velocity = (carom_vec2){170, 290};
    serve.radius = 6;
    carom_ball_id ball = CAROM_NO_ID;
    check(carom_add_ball(world, &serve, &ball));

    carom_stop_def at_hits = carom_stop_defaults();
    at_hits.events = CAROM_EVENT_WALL;
    for (int frame = 1; bricks > 0 && frame <= 60 * 600; frame++) {
        follow_ball(world, paddle, ball);
        carom_stop_reason reason = CAROM_STOPPED_AT_EVENT;
        while (reason == CAROM_STOPPED_AT_EVENT) {
            check(carom_advance_until(world, frame / 60.0, &at_hits, &reason));
            carom_event hit;
            while (carom_next_event(world, &hit)) {
                returns += hit.wall == paddle;
                misses += hit.wall == CAROM_BOUNDS_BOTTOM;
                if (hit.wall > paddle && carom_remove_wall(world, hit.wall) == CAROM_OK) {
                    printf("brick %d at %.4f s\n", (int)hit.wall, hit.time);
                    bricks--;
                }
            }
        }
    }
    printf("%d bricks left, %d returns, %d misses\n", bricks, returns, misses);
    carom_destroy_world(world);
    return 0;
}
