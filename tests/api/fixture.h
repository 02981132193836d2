/* Worlds to test on, and assertions about them. */
#ifndef CAROM_TESTS_API_FIXTURE_H
#define CAROM_TESTS_API_FIXTURE_H

#include "support/testing.h"

#include <carom/carom.h>

#include <stdlib.h>
#include <string.h>

typedef struct saved_world {
    unsigned char *bytes;
    size_t size;
} saved_world;

void check_status(carom_status status, carom_status expected, const char *words, const char *file, int line);

#define assert_ok(call) check_status(call, CAROM_OK, "", __FILE__, __LINE__)

/* The call fails with this status and a message that holds these words. */
#define assert_fails(call, status, words) check_status(call, status, words, __FILE__, __LINE__)

/* And it leaves the world as it was, to the last bit of its snapshot. */
#define assert_refused(world, call, status, words) \
    do {                                           \
        saved_world before_call = save(world);     \
        assert_fails(call, status, words);         \
        assert_true(is_still(world, before_call)); \
    } while (0)

/* The caller frees the bytes. */
saved_world save(const carom_world *world);

/* Frees `before`. */
bool is_still(const carom_world *world, saved_world before);

/* A closed box from the origin to (side, side). */
carom_world_def box_def(double side);

carom_world *create(carom_world_def def);

carom_ball_def ball_at(double x, double y, double vx, double vy);

carom_wall_def segment(double from_x, double from_y, double to_x, double to_y);

carom_ball_id add_ball(carom_world *world, carom_ball_def def);

carom_wall_id add_wall(carom_world *world, carom_wall_def def);

carom_ball_def get_ball(const carom_world *world, carom_ball_id id);

carom_stats get_stats(const carom_world *world);

/* Elastic balls of mixed size in the whole of a world's bounds. */
void spawn_gas(carom_world *world, size_t count, uint64_t seed);

/* A box of side 30 with gravity, in which balls fall into a pile past every kind of wall, with an action at 1.5 s.
 * Ball 0 is named "cue" and wall 0 "ramp". */
carom_world *busy_world(const carom_world_def *host);

/* Even on [low, high), from the same sequence on every machine. */
double draw(uint64_t *seed, double low, double high);

#endif
