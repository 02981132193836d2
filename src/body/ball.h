/* A ball, split into structs by how often each is needed. They stand in parallel arrays, indexed by "slot". Slots are
 * in the order of ids, so ties are broken alike before and after holes are closed up. Slot 0 is no ball. */
#ifndef CAROM_BODY_BALL_H
#define CAROM_BODY_BALL_H

#include "body/material.h"
#include "body/ride.h"
#include "body/segment.h"

#include <carom/ball.h>

enum {
    BALL_SUPPORTED = CAROM_BALL_SUPPORTED,
    BALL_ASLEEP = CAROM_BALL_ASLEEP,
    BALL_STATE = BALL_SUPPORTED | BALL_ASLEEP,
    BALL_REMOVED = 1 << 2,
    BALL_LAYERED = 1 << 3, /* its layers are not the default ones, it has a rod, or the world has levels */
    BALL_OWN_MATERIAL = 1 << 4,
    BALL_PUCK = 1 << 5,
    BALL_HELD = 1 << 6,   /* by a part: it sleeps, and meets only sensors and moving walls */
    BALL_RIDING = 1 << 7, /* along a wall. It counts as free, since it follows segments of its own */
    BALL_IRREGULAR = BALL_STATE | BALL_LAYERED | BALL_RIDING, /* the vector prediction does not cover it */
};

/* All that predicting needs, in one cache line. The motion is stored as of the ball's own last event. */
typedef struct ball {
    vec2 position, velocity;
    double time, radius;
    double mass;
    uint16_t column, row; /* its cell in the grid */
    uint16_t stamp;       /* changes whenever predictions about it become stale */
    uint8_t flags;
    uint8_t level; /* of the grid */
} ball;

_Static_assert(sizeof(ball) == 64, "a ball fills one cache line");

typedef struct ball_details {
    double spin;
    double angle_offset; /* the angle is this + spin * now, until the spin decays */
    double inertia;
    material_values material;
    layering layering;
    uint16_t window;      /* the window in which `strain` was counted */
    uint16_t strain;      /* a weighted count of hits that led nowhere */
    uint32_t strained_at; /* a mark of the time of the last of them */
} ball_details;

/* What physics never reads. A world allocates these once some ball has any. */
typedef struct ball_label {
    char *name;
    uint64_t user_data;
    uint32_t color;
} ball_label;

/* A ball's present segment, and how it is turning as a sphere, as of its last event. A world allocates these once its
 * law of motion has segments, or some ball rides or is given a tumble or an orientation. */
typedef struct ball_course {
    motion_segment segment;
    vec2 tumble; /* the spin about x and y */
    carom_quat orientation;
    double height, vertical_speed; /* of its lowest point over the cloth or the playfield */
    uint32_t props;                /* its hits and least hops since it left the cloth */
    bool is_in_space;              /* on a playfield with levels: it does not just lie on a floor */
} ball_course;

/* What a ball has added up by its last event, in a world that is measuring. Physics never reads it. */
typedef struct ball_journey {
    vec2 shift;     /* its unwrapped position, less the stored one */
    double flux[3]; /* xx, xy and yy of mass v v, integrated over time */
} ball_journey;

/* A partner of a ball is another ball's slot, or a wall's piece with this bit set. */
#define PARTNER_WALL 0x80000000U

/* `value` if the partner is a ball, and otherwise 0. It has no branch, which a gas would often mispredict. */
static inline uint32_t if_ball(uint32_t partner, uint32_t value)
{
    return value & (partner / PARTNER_WALL - 1);
}

/* The partner if it is a ball, and otherwise 0. */
static inline uint32_t partner_ball(uint32_t partner)
{
    return if_ball(partner, partner);
}

/* A lasting contact, kept by its lower slot from one tick to the next. The loads are last tick's impulses, over the
 * reduced mass and in touching distances a tick. */
typedef struct stored_contact {
    uint32_t partner;
    float normal_load, tangent_load, rolling_load;
    bool touching; /* its beginning has been reported */
} stored_contact;

/* The state of lasting contact. A world allocates these once some ball needs one. The `velocity` of a supported ball
 * is its straight path for this tick. */
typedef struct ball_support {
    vec2 surplus;           /* its true velocity at the tick's end, less that of the path */
    vec2 gain;              /* the velocity that it gains over the tick */
    vec2 planned_end;       /* where the solver sent it */
    vec2 imbalance;         /* of the forces on it since it was pinned, over its mass */
    double tick;            /* in which its contacts were stored */
    double substep;         /* the duration that its island last called for, or 0 */
    float calm;             /* for so many natural ticks in a row it has been slow enough to sleep */
    float sink;             /* its deepest overlap with a face of a wall, in radii */
    uint32_t first_contact; /* in the world's awake or resting contacts */
    uint32_t contact_count;
    uint8_t stalled_ticks; /* for so many ticks in a row it has stalled */
    bool listed;           /* among the balls that the next tick looks at */
    bool on_plan;          /* nothing has hit it since the tick */
    bool stalled;
    bool packed;  /* it is in the thick of a pile, where a rebound would come to nothing */
    bool is_lone; /* it leans on one wall and nothing else, and may ride */
    bool pinned;  /* it is at rest, but awake balls lean on it */
    bool borders_pinned;
    bool contacts_rest; /* its contacts are among the resting ones */
} ball_support;

static inline bool ball_is_free(const ball *subject)
{
    return (subject->flags & BALL_STATE) == 0;
}

static inline bool ball_is_supported(const ball *subject)
{
    return (subject->flags & BALL_SUPPORTED) != 0;
}

static inline bool ball_is_asleep(const ball *subject)
{
    return (subject->flags & BALL_ASLEEP) != 0;
}

static inline bool ball_rides(const ball *subject)
{
    return (subject->flags & BALL_RIDING) != 0;
}

static inline bool ball_is_removed(const ball *subject)
{
    return (subject->flags & BALL_REMOVED) != 0;
}

#endif
