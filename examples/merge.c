/* A merging game: balls drop into a jar, and two of one rank that touch become one of the next, with twice the area. */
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

/* The rank is kept in the ball's user data. */
static void add_ball(carom_world *world, uint64_t rank, carom_vec2 position, carom_vec2 velocity)
{
    carom_ball_def ball = carom_ball_defaults();
    ball.position = position;
    ball.velocity = velocity;
    ball.mass = ldexp(1, (int)rank);
    ball.radius = 0.4 * sqrt(ball.mass);
    ball.user_data = rank;
    check(carom_add_ball(world, &ball, NULL)); /* the pile makes room for it */
}

static carom_vec2 mean(carom_vec2 a, carom_vec2 b)
{
    return (carom_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static void merge_if_equal(carom_world *world, const carom_event *touch)
{
    /* One of the two may be a wall, or be gone in an earlier merge: an id never comes to mean another ball. */
    carom_ball_def a, b;
    if (carom_get_ball(world, touch->ball, &a) == CAROM_OK && carom_get_ball(world, touch->other, &b) == CAROM_OK &&
        a.user_data == b.user_data) {
        check(carom_remove_ball(world, touch->ball));
        check(carom_remove_ball(world, touch->other));
        add_ball(world, a.user_data + 1, mean(a.position, b.position), mean(a.velocity, b.velocity));
    }
}

static void play_until(carom_world *world, double time)
{
    carom_stop_def at_touches = carom_stop_defaults();
    at_touches.events = CAROM_EVENT_TOUCH;
    carom_stop_reason reason = CAROM_STOPPED_AT_EVENT;
    while (reason == CAROM_STOPPED_AT_EVENT) {
        check(carom_advance_until(world, time, &at_touches, &reason));
        carom_event touch;
        while (carom_next_event(world, &touch)) {
            merge_if_equal(world, &touch);
        }
    }
}

int main(void)
{
    carom_world_def jar = carom_world_defaults();
    jar.bounds = CAROM_BOUNDS_BOX;
    jar.bounds_max = (carom_vec2){10, 20};
    jar.gravity.y = -20;
    jar.restitution = 0.2;
    jar.friction = 0.3;
    jar.rolling_resistance = 0.02;
    jar.event_mask = CAROM_EVENT_TOUCH;
    carom_world *world = NULL;
    check(carom_create_world(&jar, &world));

    for (int drop = 0; drop < 60; drop++) {
        add_ball(world, (uint64_t)drop % 3, (carom_vec2){1 + fmod(drop * 4.944, 8), 18}, (carom_vec2){0, 0});
        play_until(world, 0.5 * (drop + 1));
    }
    play_until(world, 60);

    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        carom_ball_def ball;
        if (carom_get_ball(world, id, &ball) == CAROM_OK) {
            printf("rank %d at (%.4f, %.4f)\n", (int)ball.user_data, ball.position.x, ball.position.y);
        }
    }
    printf("%zu balls, %s\n", carom_ball_count(world), carom_at_rest(world) ? "at rest" : "still moving");
    carom_destroy_world(world);
    return 0;
}
