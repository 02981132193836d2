/* A rig: free balls that taut tethers join to each other or to anchors, which take their steps together.
 * docs/forces.md has the equations. */
#ifndef CAROM_MOTION_RIG_H
#define CAROM_MOTION_RIG_H

#include "motion/curve.h"

/* How a tether lies now. */
typedef struct tether_line {
    vec2 offset, velocity; /* of its second end from its first */
    double distance;
    double slack;   /* negative if it is stretched */
    double parting; /* the rate of the distance */
    double radius;  /* of its smaller ball */
} tether_line;

tether_line crm_line_of(const carom_world *world, const tether *tie);

/* Whether either end is held by a part, which then takes no notice of the tether. */
static inline bool tether_is_idle(const carom_world *world, const tether *tie)
{
    return ((world->balls[tie->ends[0]].flags | world->balls[tie->ends[1]].flags) & BALL_HELD) != 0;
}

static inline bool is_at_length(const tether *tie, const tether_line *line)
{
    return tie->def.rigid || line->slack <= TAUT_SLACK * line->radius + POSITION_ROUNDING * line->distance;
}

/* The speed along a tether that would carry it no further than so many radii against the forces on its ends. */
double crm_least_parting(const carom_world *world, const tether *tie, const tether_line *line, double height);

/* Whether a tether may be pulling: it is a rod, or a rope at its length that is not about to snap or go slack. */
bool crm_may_pull(const carom_world *world, const tether *tie, const tether_line *line);

/* One of a rig's tethers that may be pulling. It has a row of the matrix that gives their tensions. */
typedef struct rig_link {
    tether *tie;
    size_t ends[2]; /* among the balls; the second is the number of balls for an anchor */
    vec2 offset;    /* at the start */
    vec2 normal;    /* from the first end */
    double distance;
    size_t first, row; /* the first link that it shares a ball with, and where its entries are from that one on */
    double inverse_pivot;
    double load; /* the right side of its equation, and then the solution */
    double start_tension;
    bool pulls;
} rig_link;

typedef struct rig_ball {
    uint32_t slot;
    double inverse_mass;
    size_t first_link;
} rig_ball;

/* The working space for planning one. */
typedef struct rig {
    carom_world *world;
    ARRAY(rig_ball) balls;
    ARRAY(rig_link) links;
    ARRAY(double) matrix;
    ARRAY(path) stages;
} rig;

/* ---- The tensions, in tensions.c. Each stage is as in a curve_system. ---- */

/* Lays out the matrix. Returns the multiplications that a solve takes. */
double crm_lay_out_matrix(rig *parts);

/* Moves the balls of the first stage, and changes their velocities, by the least that fits their tethers. */
void crm_fit_rig(rig *parts, path *stage);

/* Sets the accelerations of a stage, and leaves the tensions as the links' loads. */
void crm_accelerate_rig(void *context, path *stage);

/* The same, after choosing which ropes pull. */
void crm_choose_ropes(rig *parts, path *stage);

/* ---- In rig.c ---- */

/* Gives the up-to-date balls of a rig, whose matrix and stages have room, their next segments. */
void crm_plan_rig(rig *parts);

void crm_free_rig(carom_world *world);

#endif
