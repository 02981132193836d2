/* A segment: a stretch of a ball's motion with constant acceleration. */
#ifndef CAROM_BODY_SEGMENT_H
#define CAROM_BODY_SEGMENT_H

#include "math/vec2.h"

typedef enum segment_kind {
    SEGMENT_NONE, /* in flight, or the solver has the ball */
    SEGMENT_SLIDING,
    SEGMENT_ROLLING,
    SEGMENT_GLIDING, /* its spin about x and y plays no part, as for a puck */
    SEGMENT_STANDING,
} segment_kind;

typedef struct motion_segment {
    vec2 acceleration;
    double end; /* a time, or a duration where it is planned; may be INFINITY */
    vec2 tumble_rate;
    uint8_t kind;      /* a segment_kind */
    bool closes;       /* at its end the slip, the speed or the spin is zero. If not, it is one step along a curve */
    bool is_curved;    /* the ball's true path is the curve in its traits, or it coasts */
    bool is_unplanned; /* the ball is to get its next segment before any time passes */
    float blur; /* radii by which a coarse step may be off that curve. Anything within that ends it. 0 for a fine one */
    double drag; /* if the ball coasts, as motion/coast.h describes; else 0 */
} motion_segment;

#define NO_SEGMENT ((motion_segment){.end = INFINITY})

#define NO_TURN ((carom_quat){1, 0, 0, 0})

static inline motion_segment unplanned_segment(vec2 acceleration, double now)
{
    return (motion_segment){acceleration, now, .kind = SEGMENT_GLIDING, .is_unplanned = true};
}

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

#endif
