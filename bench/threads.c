/* Times each frame of a scene by the clock, on so many threads.
 * Usage: bench-threads SCENE FRAMES THREADS. Prints one JSON object, with times in milliseconds. */
#include "frame_loop.h"
#include "usage.h"

#include <carom/scene.h>

#include <inttypes.h>

int main(int count, char **arguments)
{
    if (count != 4) {
        fputs("usage: bench-threads SCENE FRAMES THREADS\n", stderr);
        return 2;
    }
    carom_world *world = NULL;
    carom_world_def settings;
    require(carom_load_scene(arguments[1], NULL, &world, NULL));
    require(carom_get_world(world, &settings));
    settings.threads = (int32_t)strtol(arguments[3], NULL, 10);
    require(carom_set_world(world, &settings));
    printf("{\"frames\": [");
    for (long step = 1, frames = strtol(arguments[2], NULL, 10); step <= frames; step++) {
        double start = clock_seconds();
        run_frame(world, step);
        printf("%s%.3f", step > 1 ? ", " : "", 1e3 * (clock_seconds() - start));
    }
    printf("], \"hash\": \"%016" PRIx64 "\"}\n", carom_hash(world));
    carom_destroy_world(world);
    return 0;
}
