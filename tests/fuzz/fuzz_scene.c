/* The input is a scene. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const carom_load_def def = small_load();
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    if (carom_parse_scene(data, size, NULL, &def, &world, &info) == CAROM_OK) {
        exercise(world, true);
    }
    carom_destroy_scene_info(info);
    return 0;
}
