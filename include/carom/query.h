/* What is at a point, in a region, along a line or against a ball now. Queries never change the world. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

/* The ball whose surface is nearest to the point, if the point is inside it or within `reach` of it; else
 * CAROM_NO_ID, which is also the answer to arguments that are not finite. */
CAROM_API carom_ball_id carom_ball_at(const carom_world *world, double x, double y, double reach);

/* The same for walls, sensors included. */
CAROM_API carom_wall_id carom_wall_at(const carom_world *world, double x, double y, double reach);

/* A box with rounded corners: the points within `radius` of the box from `min` to `max`. */
typedef struct carom_region {
    carom_vec2 min, max;
    double radius;
} carom_region;

CAROM_API carom_region carom_box_region(carom_vec2 min, carom_vec2 max);

CAROM_API carom_region carom_circle_region(carom_vec2 center, double radius);

/* Finds the balls that touch a region. `count` gets their number, and `ids` the lowest `capacity` of them, in order. */
CAROM_API carom_status carom_query_balls(const carom_world *world, const carom_region *region, carom_ball_id *ids,
                                         size_t capacity, size_t *count);

/* The same for walls, sensors included. */
CAROM_API carom_status carom_query_walls(const carom_world *world, const carom_region *region, carom_wall_id *ids,
                                         size_t capacity, size_t *count);

/* A ray or a ball that is sent in a straight line through the world as it stands now. */
typedef struct carom_cast_def {
    carom_vec2 from;
    carom_vec2 direction;           /* of any length; with none, nothing is hit */
    double max_distance;            /* default INFINITY, which in periodic bounds is the limit of 64 periods */
    double radius;                  /* 0 (default) for a ray */
    uint32_t layers, collides_with; /* as for a ball, but both default to all. The bounds stop every cast */
    carom_ball_id ignore;           /* CAROM_NO_ID (default), or a ball to pass through, such as the one that looks */
    bool sensors;                   /* they are hit too; default false */
} carom_cast_def;

/* An endless ray from the origin, whose direction is yet to be given. */
CAROM_API carom_cast_def carom_cast_defaults(void);

/* The defaults, with the `from`, `direction` and `max_distance` that lead from one point to another. */
CAROM_API carom_cast_def carom_cast_between(double from_x, double from_y, double to_x, double to_y);

typedef struct carom_cast_hit {
    bool found;         /* if not, both ids are CAROM_NO_ID and all else is zero */
    carom_ball_id ball; /* one of these two is CAROM_NO_ID */
    carom_wall_id wall; /* or a side of the bounds */
    double distance;    /* that the cast has gone */
    double fraction;    /* that distance over `max_distance` */
    carom_vec2 point;   /* on the surface that is hit */
    carom_vec2 normal;  /* unit, out of that surface */
    carom_vec2 center;  /* of the cast ball then. It and `point` are wrapped, in a periodic box */
} carom_cast_hit;

/* Finds the first thing that a cast hits. What it touches or overlaps at its start is hit only if it heads further in,
 * and a graze is no hit. It allocates nothing. */
CAROM_API carom_status carom_cast(const carom_world *world, const carom_cast_def *def, carom_cast_hit *hit);

/* Something that a ball touches. The signs are those of a carom_event. */
typedef struct carom_contact {
    carom_ball_id other; /* one of these two is CAROM_NO_ID */
    carom_wall_id wall;  /* or a side of the bounds */
    carom_vec2 point;
    carom_vec2 normal;     /* unit, from the ball towards what it touches */
    double speed;          /* of approach along the normal; negative if they are parting */
    double normal_force;   /* the ball receives -normal_force * normal; 0 for a mere touch */
    double friction_force; /* and -friction_force times the normal turned a quarter turn anticlockwise */
    carom_vec2 force;      /* the sum of those two */
} carom_contact;

/* Finds what a ball touches, sensors left out. `count` gets the number of contacts, and `contacts` the first `capacity`
 * of them, by `wall` and then by `other`. Forces are exact on a ball that rides a wall, and otherwise those of the
 * solver's last step. It allocates nothing. */
CAROM_API carom_status carom_query_contacts(const carom_world *world, carom_ball_id id, carom_contact *contacts,
                                            size_t capacity, size_t *count);

typedef struct carom_ground_def {
    carom_vec2 up;    /* of any length; zero (default): against gravity, and with no gravity nothing is ground */
    double max_slope; /* the steepest ground, from 0 to pi; default pi / 4 */
} carom_ground_def;

CAROM_API carom_ground_def carom_ground_defaults(void);

/* Whether a ball touches ground that it is not leaving: a wall, or a ball that is not itself falling freely. `def` may
 * be NULL for the defaults. */
CAROM_API carom_status carom_is_grounded(const carom_world *world, carom_ball_id id, const carom_ground_def *def,
                                         bool *grounded);

CAROM_END_DECLS

#endif
