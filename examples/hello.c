#include <carom/carom.h>
#include <stdio.h>

int main(void)
{
    carom_world *world = NULL;
    carom_ball_def heavy = carom_ball_defaults(), light = carom_ball_defaults();
    heavy.mass = 3;
    heavy.velocity = (carom_vec2){4, 0};
    light.position = (carom_vec2){5, 0};

    if (carom_create_world(NULL, &world) != CAROM_OK || carom_add_ball(world, &heavy, NULL) != CAROM_OK ||
        carom_add_ball(world, &light, NULL) != CAROM_OK || carom_advance_to(world, 2.0) != CAROM_OK) {
        fprintf(stderr, "%s\n", carom_error_message());
        carom_destroy_world(world);
        return 1;
    }
    carom_event hit;
    while (carom_next_event(world, &hit)) {
        printf("hit at %g s, at (%g, %g), with impulse %g\n", hit.time, hit.point.x, hit.point.y, hit.impulse);
    }
    carom_destroy_world(world);
    return 0;
}
