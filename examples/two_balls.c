/* Two balls collide. The first part of docs/tutorial.md works the same hit out by hand. */
#include <carom/carom.h>

#include <stdio.h>

int main(void)
{
    carom_ball_def balls[2] = {carom_ball_defaults(), carom_ball_defaults()};
    balls[0].velocity = (carom_vec2){5, 0};
    balls[0].radius = 2;
    balls[1].position = (carom_vec2){14, 3};
    balls[1].radius = 3;
    balls[1].mass = 3;

    carom_world *world = NULL;
    if (carom_create_world(NULL, &world) != CAROM_OK || carom_add_balls(world, balls, 2, NULL) != CAROM_OK ||
        carom_advance_to(world, 3) != CAROM_OK) {
        fprintf(stderr, "%s\n", carom_error_message());
        carom_destroy_world(world);
        return 1;
    }

    carom_event hit;
    while (carom_next_event(world, &hit)) {
        printf("hit at %g s, normal (%g, %g), impulse %g\n", hit.time, hit.normal.x, hit.normal.y, hit.impulse);
    }
    for (carom_ball_id id = 0; id < 2; id++) {
        carom_get_ball(world, id, &balls[id]);
        printf("ball %d leaves at (%g, %g)\n", (int)id, balls[id].velocity.x, balls[id].velocity.y);
    }
    carom_destroy_world(world);
    return 0;
}
