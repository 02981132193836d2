/* Walls: segments, chains, pegs, arcs and rings, which may slide, turn, kick, sense or swallow. */
#ifndef CAROM_WALL_H
#define CAROM_WALL_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

/* The sides of a closed box, as events name them. They cannot be read, changed or removed as walls. */
#define CAROM_BOUNDS_LEFT (-2)
#define CAROM_BOUNDS_RIGHT (-3)
#define CAROM_BOUNDS_BOTTOM (-4)
#define CAROM_BOUNDS_TOP (-5)

typedef enum carom_wall_shape {
    CAROM_WALL_SEGMENT, /* from, to */
    CAROM_WALL_CHAIN,   /* points, point_count (at least 2), closed */
    CAROM_WALL_CIRCLE,  /* center, radius: a solid peg */
    CAROM_WALL_ARC,     /* center, radius, from_angle anticlockwise to to_angle */
    CAROM_WALL_RING,    /* center, radius: hollow */
    CAROM_WALL_CAPSULE, /* from, radius, to, tip_radius: two pegs and the tangents that join them */
} carom_wall_shape;

/* See pinball.h. */
typedef enum carom_part_type {
    CAROM_PART_NONE,
    CAROM_PART_FLIPPER,
    CAROM_PART_PLUNGER,
    CAROM_PART_BUMPER,
    CAROM_PART_SLINGSHOT,
    CAROM_PART_GATE,
    CAROM_PART_SPINNER,
    CAROM_PART_ROLLOVER,
    CAROM_PART_DROP_TARGET,
    CAROM_PART_KICKER,
    CAROM_PART_DRAIN,
    CAROM_PART_DIVERTER,
    CAROM_PART_LOCK,
    CAROM_PART_CAPTIVE,
    CAROM_PART_TARGET,
    CAROM_PART_KICKBACK,
    CAROM_PART_MAGNET,
} carom_part_type;

typedef enum carom_route_type {
    CAROM_ROUTE_OSCILLATE, /* the offset is origin + amplitude sin(2 pi frequency (time - delay)) */
    CAROM_ROUTE_LOOP,      /* the offset goes round origin + points at `speed`, and is at the first at time `delay` */
    CAROM_ROUTE_TARGET,    /* the offset goes straight to `target`, to be there at time `arrival`, and stays */
} carom_route_type;

/* A way that a wall follows by itself. It sets the wall's offset and velocity. */
typedef struct carom_route {
    carom_route_type type;
    carom_vec2 origin;
    carom_vec2 amplitude;
    double frequency;
    const carom_vec2 *points; /* at least 2; copied. The last joins the first, so two make it go to and fro */
    size_t point_count;
    double speed; /* towards a target it is the top speed, or 0 for none; read back, the speed that it has taken */
    double delay; /* grows while the wall is jammed */
    carom_vec2 target;
    double arrival;
} carom_route;

/* Lets a wall turn freely about its pivot, on which it is balanced. Balls then change its spin. */
typedef struct carom_hinge {
    double inertia; /* its moment about the pivot */
    double damping; /* the spin falls at this rate, as a velocity does under drag */
    bool
        has_stops; /* its angle stays between the next two, which lie within half a turn of zero. It does not rebound */
    double min_angle, max_angle;
} carom_hinge;

/* Makes a circle or a closed chain a filled area, which deflects nothing and acts on each ball whose centre is inside
 * it. Accelerations of zones that overlap add up; for the other values the latest zone that sets one counts. */
typedef struct carom_zone {
    carom_vec2 acceleration;              /* added to gravity */
    double drag, air_drag;                /* in place of the ball's; default CAROM_INHERIT */
    double slide_friction, roll_friction; /* in place of the table's or the playfield's; default CAROM_INHERIT */
    double max_speed;                     /* as a pocket it takes no faster ball; 0 (default): any */
    const char *portal; /* NULL (default), or the name of the zone at which a ball that enters comes out; copied. The
                           ball's way is turned by that zone's angle less this one's */
    double strength; /* of an attractor, which is a still circle: an acceleration of strength / distance^2 towards its
                        centre. That falls to zero within the ball's own radius */
    bool endless;    /* an attractor reaches every ball, and its radius is only drawn. It does nothing else */
    bool floor;      /* it is an upper playfield at its elevation. It stands still */
    bool hole;       /* it is cut out of the floors at its elevation. It stands still */
} carom_zone;

CAROM_API carom_route carom_route_defaults(void);
CAROM_API carom_hinge carom_hinge_defaults(void);

/* A zone that does nothing. */
CAROM_API carom_zone carom_zone_defaults(void);

typedef struct carom_wall_def {
    carom_wall_shape shape;
    bool closed; /* a chain's last point joins its first */
    bool sensor; /* never deflects; reports when a ball's edge first and last touches it, or its centre crosses a zone's
                    edge */
    bool one_way;   /* blocks only balls whose centre is on its left, looking along it, or inside an arc or a ring */
    bool has_pivot; /* false (default): the pivot is `center`, or the mean of the points */
    carom_vec2 from, to;
    const carom_vec2 *points; /* copied */
    size_t point_count;
    carom_vec2 center;
    double radius;
    double from_angle, to_angle;
    double thickness; /* from face to face, with round ends; default 0 */

    /* The pose: the shape above is turned by `angle` about `pivot`, and then moved by `offset`. */
    carom_vec2 pivot;
    carom_vec2 offset;
    double angle;
    carom_vec2 velocity; /* the rate of `offset`. A wall has infinite mass, but for a hinge */
    double spin;         /* the rate of `angle` */

    double restitution, friction, rolling_resistance; /* default CAROM_INHERIT */
    double kick;                                      /* added to the rebound speed, as by a bumper */
    uint32_t layers, collides_with;                   /* as for a ball */
    uint32_t color;                                   /* 0xAARRGGBB; 0 (default) leaves it to the renderer */
    uint64_t user_data;
    const char *name; /* NULL (default), or UTF-8 that no other ball or wall has; copied */
    double tip_radius;
    bool pocket;          /* never deflects; removes a ball whose centre reaches it, or is put inside it */
    carom_part_type part; /* the mechanism that it has, if carom_add_part() made it. Only read */
    bool jammed; /* it stands still so as not to crush a ball, and goes on with its velocity and spin once the way is
                    clear. Only read */
    carom_combine restitution_combine, friction_combine;
    double surface_speed; /* of a conveyor: its faces move along it, from `from` to `to`, or anticlockwise */

    /* On a playfield. A wall acts on the balls at its own height, and one that is solid has a top and an underside. */
    double elevation; /* of its foot over the playfield; default 0 */
    double height;    /* from its foot to its top; 0 (default): the diameter of the ball that meets it */
    bool ramp;        /* carom_add_ramp() made it. Only read */

    /* Each is NULL (default), or copied. A hinge goes with no route, zone or velocity. */
    const carom_route *route;
    const carom_hinge *hinge;
    const carom_zone *zone;
} carom_wall_def;

/* A still, two-sided segment with no thickness, whose ends are yet to be given. */
CAROM_API carom_wall_def carom_wall_defaults(void);

/* Adds a wall. Balls in its way are dealt with by the world's on_overlap. */
CAROM_API carom_status carom_add_wall(carom_world *world, const carom_wall_def *def, carom_wall_id *id);

/* Adds a zone that is an attractor. It reaches as far as `range`, or with 0 everywhere. */
CAROM_API carom_status carom_add_attractor(carom_world *world, carom_vec2 center, double strength, double range,
                                           carom_wall_id *id);

/* Removes a wall, and wakes whatever lay on it. */
CAROM_API carom_status carom_remove_wall(carom_world *world, carom_wall_id id);

CAROM_API size_t carom_wall_count(const carom_world *world);

/* The id that the next wall added will get. */
CAROM_API carom_wall_id carom_next_wall_id(const carom_world *world);

/* Writes the ids of all walls in rising order. The capacity must be at least carom_wall_count(). */
CAROM_API carom_status carom_list_walls(const carom_world *world, carom_wall_id *ids, size_t capacity, size_t *count);

/* The id of the wall with this name, or CAROM_NO_ID. */
CAROM_API carom_wall_id carom_find_wall(const carom_world *world, const char *name);

/* The wall's shape as it was given, with its present pose and motion; `pivot` is filled in. The world owns all
 * that it points to, which is valid until the wall is changed or removed. */
CAROM_API carom_status carom_get_wall(const carom_world *world, carom_wall_id id, carom_wall_def *def);

/* Replaces points of a wall's shape, in place, by where its pose puts them. */
CAROM_API carom_status carom_pose_points(const carom_wall_def *def, carom_vec2 *points, size_t count);

/* The fields that carom_set_wall() takes from its def. */
enum {
    CAROM_WALL_SHAPE = 1 << 0,  /* `shape` and all that describes it, thickness included */
    CAROM_WALL_PIVOT = 1 << 1,  /* and has_pivot */
    CAROM_WALL_OFFSET = 1 << 2, /* moves a route's origin too, and ends the way to a target */
    CAROM_WALL_ANGLE = 1 << 3,
    CAROM_WALL_VELOCITY = 1 << 4, /* without CAROM_WALL_ROUTE, it ends a route */
    CAROM_WALL_SPIN = 1 << 5,
    CAROM_WALL_RESTITUTION = 1 << 6,
    CAROM_WALL_FRICTION = 1 << 7,
    CAROM_WALL_ROLLING_RESISTANCE = 1 << 8,
    CAROM_WALL_KICK = 1 << 9,
    CAROM_WALL_SENSOR = 1 << 10,
    CAROM_WALL_ONE_WAY = 1 << 11,
    CAROM_WALL_LAYERS = 1 << 12,
    CAROM_WALL_COLLIDES_WITH = 1 << 13,
    CAROM_WALL_COLOR = 1 << 14,
    CAROM_WALL_USER_DATA = 1 << 15,
    CAROM_WALL_NAME = 1 << 16,
    CAROM_WALL_POCKET = 1 << 17,
    CAROM_WALL_RESTITUTION_COMBINE = 1 << 18,
    CAROM_WALL_FRICTION_COMBINE = 1 << 19,
    CAROM_WALL_SURFACE_SPEED = 1 << 20,
    CAROM_WALL_ROUTE = 1 << 21, /* a wall whose route is taken away stands still */
    CAROM_WALL_HINGE = 1 << 22,
    CAROM_WALL_ZONE = 1 << 23,
    CAROM_WALL_ELEVATION = 1 << 24,
    CAROM_WALL_HEIGHT = 1 << 25,
};

/* Changes the chosen fields of a wall. A new shape or pose is a jump, which hits nothing on its way: to bat balls, set
 * the velocity or the spin. */
CAROM_API carom_status carom_set_wall(carom_world *world, carom_wall_id id, const carom_wall_def *def, uint32_t fields);

/* Sets a wall's velocity and spin from now on. It may be called every frame. A jammed wall takes them up once it is
 * clear. */
CAROM_API carom_status carom_steer_wall(carom_world *world, carom_wall_id id, double velocity_x, double velocity_y,
                                        double spin);

/* Sends a wall's offset to (x, y), to be there after `duration`, but no faster than `max_speed`; either may be 0. It
 * bats the balls on its way, and jams before it crushes one. Call it every frame for a paddle that follows a pointer.
 */
CAROM_API carom_status carom_move_wall(carom_world *world, carom_wall_id id, double x, double y, double duration,
                                       double max_speed);

CAROM_END_DECLS

#endif
