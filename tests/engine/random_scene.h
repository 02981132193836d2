/* Seeded scenes with every kind of wall, in a square from (0, 0) to (SCENE_SIDE, SCENE_SIDE). */
#ifndef CAROM_TESTS_ENGINE_RANDOM_SCENE_H
#define CAROM_TESTS_ENGINE_RANDOM_SCENE_H

#include "stage.h"

#define SCENE_SIDE 40.0

enum {
    MOST_BALLS = 128,
    MOST_WALLS = 8
};

/* The balls and walls of a world in which none was removed, by their ids. */
typedef struct scene_state {
    carom_world_def world;
    size_t ball_count, wall_count;
    carom_ball_def balls[MOST_BALLS];
    carom_wall_def walls[MOST_WALLS];
} scene_state;

void read_state(const carom_world *world, scene_state *now);

/* A state for draw(), unlike that of the next seed. */
uint64_t scramble(uint64_t seed);

bool chance(uint64_t *random, double probability);

/* Adds a wall of this shape, some 8 across. `pace` is the most that it slides or turns in a second. */
void add_random_wall(carom_world *world, uint64_t *random, carom_wall_shape shape, double pace);

/* Adds balls of radius 0.3 to 0.9, sometimes with a giant, and of mass 1 to `heaviest`, within `reach` of the middle
 * along each axis. */
void add_random_balls(carom_world *world, uint64_t *random, size_t count, double reach, double heaviest, double speed);

/* A scene in which anything goes: piles, bullets, bumpers, and walls that sweep and crush. */
carom_world *rough_scene(uint64_t seed, carom_bounds bounds, bool walls_move);

/* Makes one change, as a game might: it adds, moves, enlarges or strikes a ball, steers a wall, or tilts gravity. */
void meddle(carom_world *world, uint64_t *random);

#endif
