#include <carom/carom.h>
#include <carom/scene.h>

int main(void)
{
    carom_world *world = NULL;
    carom_status status = carom_load_scene("stage", NULL, &world, NULL);
    printf("%zu balls\n", carom_ball_count(world));
    carom_destroy_world(world);
    return status != CAROM_OK;
}
