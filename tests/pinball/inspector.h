/* Watches a table from outside, with geometry of its own: from where the balls are, and the shapes and heights of the
 * walls, ramps and floors alone.
 *
 * It must see the world so often that no ball moves by more than its radius between two looks, and checks that. A ball
 * that passed through a wall would then be seen at least half its radius deep in it. */
#ifndef CAROM_TESTS_PINBALL_INSPECTOR_H
#define CAROM_TESTS_PINBALL_INSPECTOR_H

#include "draw/geometry.h"
#include "draw/text.h"

#include <carom/carom.h>

#define INSPECTION_STEP 0.001 /* seconds */
#define MOST_WATCHED 8

/* A line with round ends, or an arc about `from` if it has a sweep. */
typedef struct piece {
    carom_wall_id wall;
    carom_part_type part;
    point from, to;
    double from_radius, to_radius;
    double arc_radius, start, sweep;
    double foot, height; /* a height of 0 is a ball's diameter */
    rect reach;
} piece;

/* A straight step of a ramp's traced line. */
typedef struct ramp_step {
    carom_wall_id wall;
    carom_ramp_def def;
    carom_vec3 from, to;
    rect reach;
} ramp_step;

typedef struct watched {
    carom_ball_id id;
    double radius;
    point place;
    double height; /* of its centre */
} watched;

typedef struct inspector {
    VECTOR(piece) pieces;
    VECTOR(ramp_step) steps;
    VECTOR(carom_wall_def) floors; /* and holes */
    rect table;
    watched balls[MOST_WATCHED];
    size_t count;
    phrase fault; /* the first; empty if there is none */

    double deepest;      /* overlap, in radii */
    phrase deepest_with; /* what and when */
    double longest_step; /* in radii */
} inspector;

void inspector_begin(inspector *self, const carom_world *world);

/* False from the first fault on. A ball may vanish only at a drain. */
bool inspect(inspector *self, const carom_world *world);

void inspector_free(inspector *self);

#endif
