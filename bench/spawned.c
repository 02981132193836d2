/* bench-spawned COUNT FRACTION STEPS [THREADS CALLS]: a gas of spawned balls in a periodic box, timed and weighed as a
 * whole process. It goes by frames, or covers their time in so many calls. */
#include "frame_loop.h"
#include "usage.h"

#include <inttypes.h>
#include <math.h>

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 6) {
        fputs("usage: bench-spawned COUNT FRACTION STEPS [THREADS CALLS]\n", stderr);
        return 2;
    }
    carom_spawn_def gas = carom_spawn_defaults();
    gas.count = strtoul(argv[1], NULL, 10);
    gas.radius = (carom_range){0.5, 0.5};
    gas.speed = (carom_range){0, 10};
    double side = sqrt((double)gas.count * atan(1) / strtod(argv[2], NULL));
    long steps = strtol(argv[3], NULL, 10);

    carom_world_def settings = carom_world_defaults();
    settings.bounds = CAROM_BOUNDS_PERIODIC;
    settings.bounds_max = (carom_vec2){side, side};
    settings.threads = argc == 6 ? (int32_t)strtol(argv[4], NULL, 10) : 1;
    long calls = argc == 6 ? strtol(argv[5], NULL, 10) : steps;
    carom_world *world = NULL;
    require(carom_create_world(&settings, &world));
    require(carom_spawn(world, &gas, NULL));
    double spawned = cpu_seconds();
    carom_measures first, last;
    require(carom_measure(world, &first));

    double start = cpu_seconds();
    double clock_at_start = clock_seconds();
    for (long call = 1; call <= calls; call++) {
        run_frame(world, call * steps / calls);
    }
    double waited = clock_seconds() - clock_at_start;
    double spent = cpu_seconds() - start;

    carom_stats stats;
    require(carom_get_stats(world, &stats));
    require(carom_measure(world, &last));
    printf("{\"spawn_seconds\": %.6f, \"cpu_seconds\": %.6f, \"hits\": %" PRIu64 ", \"drift\": %g, ", spawned, spent,
           stats.ball_hits, last.energy / first.energy - 1);
    printf("\"wall_seconds\": %.6f, \"hash\": \"%016" PRIx64 "\", \"virial\": %.17g, ", waited, carom_hash(world),
           stats.virial);
    printf("\"world_bytes\": %zu, \"peak_bytes\": %.0f}\n", stats.memory, resident_bytes("VmHWM:"));
    carom_destroy_world(world);
    return 0;
}
