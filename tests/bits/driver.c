/* same_bits SOURCE TIME OUT SIMD THREADS: advances a world of worlds.h, or a snapshot, by TIME, and writes its snapshot
 * to OUT. It prints its hash, and on a billiard table a digest of a batch of shots from where the balls then lie. */
#include "bits/worlds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BYTES = 1 << 24,
    SHOTS = 12,
    MOST_BALLS = 32,
};

static unsigned char bytes[MOST_BYTES];

static FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static carom_world *read_world(const char *path, const carom_world_def *host)
{
    FILE *file = open_file(path, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    carom_world *world = NULL;
    must(carom_create_world_from_snapshot(bytes, size, host, &world));
    return world;
}

static bool write_world(const char *path, const carom_world *world)
{
    size_t size = 0;
    must(carom_write_snapshot(world, bytes, sizeof bytes, &size));
    FILE *file = open_file(path, "wb");
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

/* FNV-1a of the final positions. */
static uint64_t digest_shots(const carom_world *world, int32_t threads)
{
    static carom_vec2 positions[SHOTS * MOST_BALLS];
    carom_strike strikes[SHOTS];
    for (int i = 0; i < SHOTS; i++) {
        strikes[i] = carom_strike_defaults();
        strikes[i].speed = 4;
        strikes[i].aim = i / 2.0;
        strikes[i].side = 0.25;
    }
    carom_shots_def batch = carom_shots_defaults();
    batch.strikes = strikes;
    batch.count = SHOTS;
    batch.threads = threads;
    batch.positions = positions;
    must(carom_play_shots(world, &batch));

    uint64_t digest = 0xcbf29ce484222325U;
    for (size_t i = 0; i < sizeof positions; i++) {
        digest = (digest ^ ((const unsigned char *)positions)[i]) * 0x100000001b3U;
    }
    return digest;
}

int main(int count, char **arguments)
{
    if (count != 6) {
        fputs("usage: same_bits SOURCE TIME OUT SIMD THREADS\n", stderr);
        return 2;
    }
    carom_world_def host = carom_world_defaults();
    host.simd = strtol(arguments[4], NULL, 10) != 0;
    host.threads = (int32_t)strtol(arguments[5], NULL, 10);
    carom_world *world = make_world(arguments[1], &host);
    world = world ? world : read_world(arguments[1], &host);
    must(carom_advance_by(world, strtod(arguments[2], NULL)));

    carom_stats stats;
    carom_table_def table;
    must(carom_get_stats(world, &stats));
    printf("{\"hash\": \"%016" PRIx64 "\", \"hits\": %" PRIu64 ", \"ticks\": %" PRIu64, carom_hash(world),
           stats.ball_hits + stats.wall_hits, stats.ticks);
    printf(", \"supported\": %lu", (unsigned long)stats.supported);
    if (carom_get_table(world, &table) == CAROM_OK && carom_find_ball(world, "cue") != CAROM_NO_ID &&
        carom_ball_count(world) <= MOST_BALLS) {
        printf(", \"shots\": \"%016" PRIx64 "\"", digest_shots(world, host.threads));
    }
    puts("}");
    bool written = write_world(arguments[3], world);
    carom_destroy_world(world);
    return written ? 0 : 1;
}
