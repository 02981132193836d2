/* bench-clone SCENE: times the copying of a billiard table that is in use. Prints one JSON object, in microseconds. */
#include "frame_loop.h"
#include "usage.h"

#include <carom/scene.h>

enum {
    CLONES = 20000
};

/* A clone builds some of what it needs only when it first advances, so that is timed too. */
static double time_clones(const carom_world *world, const carom_strike *strike)
{
    double start = cpu_seconds();
    for (int i = 0; i < CLONES; i++) {
        carom_world *clone = NULL;
        require(carom_clone_world(world, &clone));
        if (strike) {
            require(carom_strike_ball(clone, carom_find_ball(clone, "cue"), strike));
            require(carom_advance_by(clone, 1e-3));
        }
        carom_destroy_world(clone);
    }
    return 1e6 * (cpu_seconds() - start) / CLONES;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: bench-clone SCENE\n", stderr);
        return 2;
    }
    carom_world *world = NULL;
    require(carom_load_scene(arguments[1], NULL, &world, NULL));
    require(carom_advance_by(world, 1));
    carom_stats stats;
    require(carom_get_stats(world, &stats));
    carom_strike strike = carom_strike_defaults();
    strike.speed = 1;
    printf("{\"bytes\": %zu, \"clone\": %g", stats.memory, time_clones(world, NULL));
    printf(", \"clone_and_start\": %g}\n", time_clones(world, &strike));
    carom_destroy_world(world);
    return 0;
}
