/* How a ball slides, rolls and spins on a cloth or a playfield, in phases of constant acceleration. docs/billiards.md
 * has the derivations. */
#ifndef CAROM_SURFACE_LAW_H
#define CAROM_SURFACE_LAW_H

#include "math/vec2.h"

typedef struct surface_law {
    bool present;
    double slide, roll; /* the decelerations that the two frictions give */
    double spin_decay;
    double gravity; /* onto the surface */
} surface_law;

typedef enum phase_kind {
    PHASE_NONE, /* there is no surface, or the solver has the ball */
    PHASE_SLIDING,
    PHASE_ROLLING,
    PHASE_GLIDING, /* a puck's */
    PHASE_STANDING,
} phase_kind;

typedef struct phase {
    vec2 acceleration;
    double end; /* a time, or a duration where it is planned; may be INFINITY */
    vec2 tumble_rate;
    phase_kind kind;
    bool closes; /* at its end the slip, the speed or the spin is zero. If not, it is one step along a curve */
} phase;

#define NO_PHASE ((phase){.end = INFINITY})

/* What decides a ball's next phase. */
typedef struct roller {
    vec2 velocity;
    vec2 tumble; /* the spin about x and y */
    double spin; /* about z */
    double radius, inertia;
    bool puck;
} roller;

/* The velocity at which a ball with this tumble would roll. */
static inline vec2 rolling_velocity(vec2 tumble, double radius)
{
    return (vec2){tumble.y * radius, -tumble.x * radius};
}

static inline vec2 tumble_to_roll_at(vec2 velocity, double radius)
{
    return (vec2){-velocity.y / radius, velocity.x / radius};
}

static inline double decayed_spin(double spin, double decay, double elapsed)
{
    double left = fabs(spin) - decay * elapsed;
    return left > 0 ? copysign(left, spin) : 0;
}

/* The phase that starts now, with its duration. `pull` is gravity along the surface. */
phase crm_plan_phase(const surface_law *law, vec2 pull, const roller *subject);

#endif
