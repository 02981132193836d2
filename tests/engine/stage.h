/* Parts from which the tests of the physics build their scenes, and ways to watch them. */
#ifndef CAROM_TESTS_ENGINE_STAGE_H
#define CAROM_TESTS_ENGINE_STAGE_H

#include "api/fixture.h"
#include "geometry.h"

#define GRAVITY 10.0

#define assert_near(vector, expected, tolerance) check_near(vector, expected, tolerance, __FILE__, __LINE__)

void check_near(carom_vec2 vector, carom_vec2 expected, double tolerance, const char *file, int line);

/* An open plane with gravity. */
carom_world_def falling_def(double restitution, double friction);

/* A box with gravity, from (-half_width, 0) to (half_width, height). */
carom_world_def pit_def(double half_width, double height, double restitution, double friction);

carom_ball_def ball_of(double radius, double mass, carom_vec2 position, carom_vec2 velocity);

/* A peg or a ring, or an arc whose angles are yet to be given. */
carom_wall_def round_wall(carom_wall_shape shape, carom_vec2 center, double radius);

/* A chain through the caller's points. */
carom_wall_def chain(const carom_vec2 *points, size_t count);

/* A regular polygon, whose corners go into the caller's array. */
carom_wall_def polygon(carom_vec2 *corners, size_t count, carom_vec2 center, double radius);

/* Adds a zone with the shape of a wall, which is a closed chain or a circle. */
carom_wall_id add_zone(carom_world *world, carom_wall_def shape, carom_zone zone);

/* A rectangle, whose corners go into the caller's array. */
carom_wall_def rectangle(carom_vec2 corners[4], carom_vec2 min, carom_vec2 max);

/* Ties a ball to another, or with CAROM_NO_ID to the anchor. A length of 0 is their distance. */
carom_tether_id tie(carom_world *world, carom_ball_id ball, carom_ball_id other, carom_vec2 anchor, double length,
                    bool rigid);

/* The period of a pendulum under GRAVITY. */
double pendulum_period(double length, double amplitude);

/* Adds `count` balls of radius 0.4 to 0.6, at rest between two corners. */
void pour(carom_world *world, size_t count, carom_vec2 min, carom_vec2 max, uint64_t seed);

/* 150 balls asleep in a pit 16 wide and 40 high. */
carom_world *settled_pile(void);

carom_wall_def get_wall(const carom_world *world, carom_wall_id id);

carom_measures measure(const carom_world *world);

void advance(carom_world *world, double time);

/* Advances until nothing moves, which must be before `deadline`. */
void settle(carom_world *world, double deadline);

/* Advances to the next event of these types, which must be before `deadline`. Earlier unread events are lost. */
carom_event await(carom_world *world, uint32_t types, double deadline);

/* Takes every unread event, and counts those of these types. */
size_t count_events(carom_world *world, uint32_t types);

/* Runs a check on the seeds from 0 to `usual` - 1, and names the seed that fails. The variable CAROM_TEST_SEEDS asks
 * for others: "500" for more, or "317-317" for one alone. */
void for_each_seed(uint64_t usual, void (*check)(uint64_t seed));

/* A cmocka teardown for the tests that use it. */
int report_seed(void **state);

#endif
