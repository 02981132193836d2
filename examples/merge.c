/* A merging game: balls drop into a jar, and two of one rank that touch become one that grows to twice the area. */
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

static double radius_of(uint64_t rank)
{
    return 0.4 * sqrt(ldexp(1, (int)rank));
}

/* The ball starts with `radius`, and grows to that of its rank, which is kept in its user data. */
static void add_ball(carom_world *world, uint64_t rank, double radius, carom_vec2 position, carom_vec2 velocity)
{
    carom_ball_def ball = carom_ball_defaults();
    ball.position = position;
    ball.velocity = velocity;
    ball.radius = radius;
    ball.max_radius = radius_of(rank);
    ball.growth = (ball.max_radius - radius) / 0.2; /* in a fifth of a second it pushes its neighbours aside */
    ball.density = 1;                               /* so its mass grows too */
    ball.user_data = rank;
    check(carom_add_ball(world, &ball, NULL));
}

static void merge_if_equal(carom_world *world, const carom_event *touch)
{
    /* One of the two may be a wall, or be gone in an earlier merge: an id never comes to mean another ball. */
    carom_ball_def a, b;
    if (carom_get_ball(world, touch->ball, &a) == CAROM_OK && carom_get_ball(world, touch->other, &b) == CAROM_OK &&
        a.user_data == b.user_data) {
        check(carom_remove_ball(world, touch->ball));
        check(carom_remove_ball(world, touch->other));
        const carom_ball_def *lower = a.position.y < b.position.y ? &a : &b; /* in its place there is room */
        add_ball(world, a.user_data + 1, lower->radius, lower->position, lower->velocity);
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
        uint64_t rank = (uint64_t)drop % 3;
        add_ball(world, rank, radius_of(rank), (carom_vec2){1 + fmod(drop * 4.944, 8), 18}, (carom_vec2){0, 0});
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
