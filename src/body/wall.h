/* A wall, and the pieces that balls meet. */
#ifndef CAROM_BODY_WALL_H
#define CAROM_BODY_WALL_H

#include "body/behaviour.h"
#include "body/material.h"
#include "body/mechanism.h"
#include "math/roots.h"

#include <carom/wall.h>

typedef enum piece_shape {
    PIECE_SIDE, /* of the bounds: the endless line through `from`, which keeps balls on the left of `along` */
    PIECE_STRAIGHT,
    PIECE_DISC,
    PIECE_ARC,
    PIECE_RING,
} piece_shape;

/* What a piece does to a ball. */
typedef enum piece_role {
    ROLE_SOLID,
    ROLE_SENSOR,
    ROLE_POCKET, /* takes a ball whose centre reaches it */
    ROLE_TRAP,   /* likewise, unless the ball is on its way out */
    ROLE_EDGE,   /* of a zone. A ball that is inside counts as sensing the zone's first piece */
    ROLE_NONE,
} piece_role;

/* Geometry in the world's coordinates, as of its wall's `time`. */
typedef struct wall_piece {
    vec2 from, to; /* the ends of a segment or an arc */
    vec2 along;    /* unit, from `from` to `to` on a segment */
    vec2 center;
    double length;  /* of a segment */
    double radius;  /* of an arc or a ring */
    double padding; /* half the thickness, and a disc's radius */
    double girth;   /* all of it stays within this distance of the line from `from` to `to`; INFINITY if it travels */
    uint32_t wall;
    uint32_t leaf; /* in the wall index; 0 if it is not there */
    piece_shape shape;
    piece_role role;
    bool reflex; /* an arc of more than half a turn */
} wall_piece;

/* While a jam holds, a wall stands still, and this keeps the motion that it is steered at. */
typedef struct wall_jam {
    vec2 velocity;
    double spin;
    bool holds;
    bool is_suspected; /* it moves, and is to be judged at once */
} wall_jam;

/* A moving wall goes in legs. At the start of each its pose is stored afresh, and the balls near its way are told. */
typedef struct wall {
    carom_wall_def def; /* owns all that it points to; the pose is as of `time` */
    carom_wall_id id;
    mechanism *mechanism; /* owned; NULL unless it is a part */
    struct ramp *ramp;    /* owned; NULL unless it is a ramp */
    double time, leg_end;
    wall_jam jam;
    vec2 hub;      /* the pivot at `time` */
    double extent; /* the greatest length that goes into finding where it is, which rounding makes uncertain */
    uint32_t first_piece, piece_count;
    uint32_t stamp; /* changes whenever predictions about it become stale */
    bool turns;     /* its spin moves its outline, and not just its surface */
    bool accelerates;
    bool removed;
    bool is_listed; /* among the world's moving walls, under this time */
    double listed_due;
    vec2 acceleration;   /* in this leg of a route */
    bool is_paused;      /* its route has waited for a jam to end, */
    double paused_at;    /* at this time of its own */
    double spin_surplus; /* of a hinge: the spin that the solver has planned for the tick's end, less that of the leg */
    double span;         /* of a zone: all of it lies this near its hub */
    uint32_t next_zone, next_attractor, next_raised; /* in the world's lists of them, which 0 ends */
} wall;

/* The first wall and its four pieces are the bounds, in the order of CAROM_BOUNDS_LEFT and on. */
enum {
    BOUNDS_WALL = 0,
    SIDE_COUNT = 4
};

static inline bool wall_travels(const wall *subject)
{
    return subject->turns || subject->accelerates || !vec2_is_zero(subject->def.velocity);
}

static inline bool wall_moves(const wall *subject)
{
    return subject->def.spin != 0 || subject->accelerates || !vec2_is_zero(subject->def.velocity);
}

/* It moves, or is a conveyor. */
static inline bool surface_moves(const wall *subject)
{
    return wall_moves(subject) || subject->def.surface_speed != 0;
}

/* How far a wall's hub has gone since its stored time, and how it moves then. */
static inline path hub_motion(const wall *subject, double time)
{
    return path_after((path){{0, 0}, subject->def.velocity, subject->acceleration}, time - subject->time);
}

/* The angle through which a hinged wall can turn before it meets a stop, anticlockwise if `way` is positive. */
static inline double room_to_turn(const carom_wall_def *def, double way)
{
    const carom_hinge *hinge = def->hinge;
    return hinge->has_stops ? greater(way > 0 ? hinge->max_angle - def->angle : def->angle - hinge->min_angle, 0)
                            : INFINITY;
}

static inline bool is_attractor(const carom_wall_def *def)
{
    return def->zone != NULL && def->zone->strength != 0;
}

/* Whether a wall is a zone that changes how balls move, or that must watch their speed. */
static inline bool zone_has_forces(const carom_wall_def *def)
{
    const carom_zone *zone = def->zone;
    return zone != NULL &&
           (def->pocket || zone->strength != 0 || !vec2_is_zero(zone->acceleration) ||
            greater(greater(zone->drag, zone->air_drag), greater(zone->slide_friction, zone->roll_friction)) >= 0);
}

/* A coil or a spring is moving it. It gives way to balls, and they meet it only by impacts. */
static inline bool wall_is_driven(const wall *subject)
{
    return subject->mechanism != NULL && subject->mechanism->leg > 0;
}

/* Nothing moves it or its surface, and nothing may. */
static inline bool wall_is_fixed(const wall *subject)
{
    return !surface_moves(subject) && !wall_is_driven(subject) && subject->def.hinge == NULL;
}

/* Whether a wall is one that only a playfield with levels can have. */
bool crm_is_raised(const carom_wall_def *def);

/* How far the centre of a ball is above a wall's top, or if negative below its foot. 0 at its own height. A line that
 * takes balls has no top, so that none flies over a drain. */
static inline double height_beyond_wall(const carom_wall_def *def, double center, double radius)
{
    double height = def->height > 0                                   ? def->height
                    : def->pocket && def->shape == CAROM_WALL_SEGMENT ? INFINITY
                                                                      : 2 * radius;
    return center - clamp(center, def->elevation, def->elevation + height);
}

/* When its leg ends or its mechanism needs attention. */
static inline double wall_due(const wall *subject)
{
    return subject->mechanism != NULL ? lesser(subject->leg_end, subject->mechanism->due) : subject->leg_end;
}

static inline bool wall_is_busy(const wall *subject)
{
    return !subject->removed && (wall_moves(subject) || wall_due(subject) < INFINITY);
}

static inline material_values wall_material(const wall *subject)
{
    return (material_values){subject->def.restitution, subject->def.friction, subject->def.rolling_resistance};
}

static inline layering wall_layering(const wall *subject)
{
    return (layering){subject->def.layers, subject->def.collides_with};
}

/* Where a piece is nearest to a point. */
typedef struct nearest {
    vec2 normal;      /* unit, from the point towards the piece */
    double distance;  /* to its surface; negative inside */
    double curvature; /* of the point's way round it at this distance: positive where it is hollow */
    bool at_end;      /* it is an end of a segment or an arc */
    bool on_left;     /* the point is on the side that a one-way wall blocks */
} nearest;

/* `point` is in the coordinates of the piece. */
nearest crm_nearest_on_piece(const wall_piece *piece, vec2 point);

/* Whether a direction from the centre of an arc or a ring points at it. */
bool crm_arc_spans(const wall_piece *piece, vec2 direction);

/* The same for a point of the world at any time in the wall's leg. */
nearest crm_nearest_on_wall(const wall *owner, const wall_piece *piece, vec2 point, double time);

/* A path of the world at some time, as an observer who rides on the wall sees it. `turn` gets the rotation from the
 * piece's coordinates to the world's. */
path crm_path_on_wall(const wall *owner, path motion, double time, vec2 *turn);

vec2 crm_wall_velocity_at(const wall *owner, vec2 point, double time);

/* The speed of a conveyor's surface, a quarter turn anticlockwise from `normal`. That points at the piece, and is in
 * its coordinates. */
double crm_belt_speed(const wall *owner, const wall_piece *piece, vec2 normal, vec2 point);

/* How many pieces a valid def has. */
size_t crm_count_pieces(const carom_wall_def *def);

/* Works out the wall's hub and the geometry of its pieces from its def. */
void crm_shape_wall(wall *subject, wall_piece *pieces);

/* The pivot that a def gives or implies. */
vec2 crm_wall_pivot(const carom_wall_def *def);

/* Where a def's pose puts a point of its shape. `turn` is the direction of its angle. */
vec2 crm_pose_point(const carom_wall_def *def, vec2 turn, vec2 point);

box crm_piece_box(const wall_piece *piece);

/* A box round all that a piece covers in its wall's leg. */
box crm_piece_sweep(const wall *owner, const wall_piece *piece);

#endif
