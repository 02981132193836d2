/* What only some balls have: their own forces, density, growth and tethers, and the state that goes with those. */
#ifndef CAROM_BODY_TRAITS_H
#define CAROM_BODY_TRAITS_H

#include "body/material.h"

/* What acts on a ball where it is, from the world, its own traits and the zones that it is in. */
typedef struct ball_conditions {
    vec2 pull; /* the steady acceleration */
    double drag, air_drag;
    double slide, roll;  /* the decelerations that a bed's two frictions give */
    double pocket_speed; /* a zone takes it once it is this slow; 0 if none does */
    bool zone_sets_roll; /* which then counts whatever the ball's own rolling resistance */
    bool is_attracted;
} ball_conditions;

/* A ball's true path in one step, which the parabola of its segment is only near. At a share s of `span` it has moved
 * by its velocity times the time, plus terms[0] s^2 + ... + terms[3] s^5. */
typedef struct ball_curve {
    vec2 terms[4];
    double span;
    vec2 arm; /* from the anchor to the ball at the start, if it is a plain pendulum; else zero */
} ball_curve;

/* A ball floats on the edge of a zone that pushes it out, while the other side pushes it in. */
typedef struct ball_float {
    bool holds;
    vec2 from, to;         /* the stretch of the edge */
    vec2 pull;             /* along it */
    double drag, air_drag; /* the greater of the two sides' */
} ball_float;

/* A world allocates these once some ball has any, or it has forces. */
typedef struct ball_traits {
    /* As in carom_ball_def. */
    double density, drag, air_drag, gravity_scale;
    vec2 force;
    double growth, max_radius;
    combine_rules rules;

    uint8_t calm_steps; /* so many steps along curves in a row have run to their ends */
    double swelling;    /* the rate at which its radius grows now */
    double next_radius; /* at which it is next entered in the grid, or stops growing */

    /* Derived. */
    ball_conditions conditions;
    uint32_t first_tether; /* 0 if it has none */
    uint32_t rods;

    /* These are seldom read, and so come last. */
    ball_float afloat;
    ball_curve curve;
} ball_traits;

#define PLAIN_TRAITS                                                         \
    {                                                                        \
        .drag = CAROM_INHERIT, .air_drag = CAROM_INHERIT, .gravity_scale = 1 \
    }

static inline bool conditions_vary(const ball_conditions *under)
{
    return under->drag > 0 || under->air_drag > 0 || under->is_attracted;
}

static inline double mass_of_disc(double density, double radius)
{
    return clamp(density * PI * radius * radius, CAROM_MIN_MAGNITUDE, CAROM_MAX_MAGNITUDE);
}

#endif
