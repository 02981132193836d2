/* Tables, balls and strokes from which the tests of billiards build their shots. */
#ifndef CAROM_TESTS_BILLIARDS_HALL_H
#define CAROM_TESTS_BILLIARDS_HALL_H

#include "engine/stage.h"

/* A pool ball, and the decelerations of a pool cloth. */
#define RADIUS 0.028575
#define MASS 0.170097
#define SLIDING (0.2 * 9.81)
#define ROLLING (0.01 * 9.81)
#define SPIN_DECAY 10.0

#define DEGREE (PI / 180)

/* The values of a 9 ft pool table, on which balls do not jump. */
carom_table_def pool_def(void);

carom_world *with_table(carom_world_def def, carom_table_def table);

/* An endless cloth. */
carom_world *open_cloth(carom_table_def table);

/* A cloth whose cushions are the bounds, from the origin to `corner`. */
carom_world *boxed_cloth(carom_table_def table, carom_vec2 corner);

/* A table with the cushions and pockets of its preset. */
carom_world *railed_table(carom_table_def table);

carom_table_layout layout_of(carom_table_preset preset);

carom_ball_id add_rack(carom_world *world, carom_game game, uint64_t seed, double gap);

/* A 9 ft table with an eight-ball rack. Ball 0 is the cue ball. */
carom_world *racked_pool(double gap);

/* A pool ball with no spin. */
carom_ball_def pool_ball(carom_vec2 position, carom_vec2 velocity);

/* The ball with `share` times the spin at which it would roll. */
carom_ball_def with_roll(carom_ball_def ball, double share);

/* The ball with a random spin, whose rim speed about each axis is up to `most`. */
carom_ball_def with_any_spin(carom_ball_def ball, uint64_t *seed, double most);

carom_strike stroke(double speed, double aim, double side, double top);

void strike(carom_world *world, carom_ball_id ball, carom_strike cue);

/* In any direction. */
carom_vec2 draw_vector(uint64_t *seed, double shortest, double longest);

static inline double bearing(carom_vec2 vector)
{
    return atan2(vector.y, vector.x);
}

/* A whole number from 0 to `count` - 1. */
static inline size_t pick(uint64_t *seed, size_t count)
{
    return (size_t)draw(seed, 0, (double)count);
}

/* Even in its logarithm. */
static inline double draw_scale(uint64_t *seed, double low, double high)
{
    return exp(draw(seed, log(low), log(high)));
}

/* Sequences from neighbouring seeds start alike unless the seeds are stirred. */
static inline uint64_t stirred(uint64_t seed)
{
    seed = (seed + 1) * 0x9e3779b97f4a7c15U;
    seed = (seed ^ (seed >> 31)) * 0xbf58476d1ce4e5b9U;
    return seed ^ (seed >> 29);
}

#endif
