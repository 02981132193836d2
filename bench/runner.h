/* What each engine gives to runner.c, which reads a scene, times the run and prints the result for run.py. */
#ifndef CAROM_BENCH_RUNNER_H
#define CAROM_BENCH_RUNNER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    STEPS_PER_SECOND = 60
};

typedef struct bench_ball {
    double x, y, vx, vy, radius, mass;
} bench_ball;

/* A ball in a frame, which is the balls after one step. */
typedef struct bench_disc {
    double x, y, radius;
} bench_disc;

/* The points within `radius` of a segment: a peg if its ends are the same. */
typedef struct bench_wall {
    double from_x, from_y, to_x, to_y, radius;
} bench_wall;

/* A rod from a ball to a fixed point. */
typedef struct bench_rod {
    size_t ball;
    double x, y;
} bench_rod;

typedef struct bench_scene {
    double width, height; /* of a closed box with a corner at the origin */
    double gravity, restitution, friction;
    bool simd;
    size_t ball_count, wall_count;
    bench_ball *balls;
    bench_wall *walls;

    /* Only carom and Box2D 3 are given scenes with these. */
    double drag;
    size_t rod_count;
    bench_rod *rods;
} bench_scene;

/* Side 0 to 3 of the box, for an engine that has no bounds: a slab, too thick to be pushed through. */
typedef struct bench_slab {
    double x, y, half_width, half_height;
} bench_slab;

bench_slab box_side(const bench_scene *scene, int side);

/* A process runs one world, which lasts until it exits. Every engine lets its balls sleep. */
void engine_create(const bench_scene *scene);

/* Advances to the end of step number `step`, counting from 1. */
void engine_step(long step);

/* Writes the position and velocity of a ball. */
void engine_read(size_t index, bench_ball *ball);

/* Prints the engine's own members of the result, each as "key": value followed by a comma. All have
 * "version" and "asleep". */
void engine_report(void);

#ifdef __cplusplus
}
#endif

#endif
