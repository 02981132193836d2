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
} carom_part_type;

typedef struct carom_wall_def {
    carom_wall_shape shape;
    bool closed;    /* a chain's last point joins its first */
    bool sensor;    /* never deflects; reports when a ball's edge first and last touches it */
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
    carom_vec2 velocity; /* the rate of `offset`. A wall has infinite mass */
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
} carom_wall_def;

/* A still, two-sided segment with no thickness, whose ends are yet to be given. */
CAROM_API carom_wall_def carom_wall_defaults(void);

/* Adds a wall. Balls in its way are dealt with by the world's on_overlap. */
CAROM_API carom_status carom_add_wall(carom_world *world, const carom_wall_def *def, carom_wall_id *id);

/* Removes a wall, and wakes whatever lay on it. */
CAROM_API carom_status carom_remove_wall(carom_world *world, carom_wall_id id);

CAROM_API size_t carom_wall_count(const carom_world *world);

/* The id that the next wall added will get. */
CAROM_API carom_wall_id carom_next_wall_id(const carom_world *world);

/* Writes the ids of all walls in rising order. The capacity must be at least carom_wall_count(). */
CAROM_API carom_status carom_list_walls(const carom_world *world, carom_wall_id *ids, size_t capacity, size_t *count);

/* The id of the wall with this name, or CAROM_NO_ID. */
CAROM_API carom_wall_id carom_find_wall(const carom_world *world, const char *name);

/* The wall's shape as it was given, with its present pose and motion; `pivot` is filled in. The world owns `points`
 * and `name`, which are valid until the wall is changed or removed. */
CAROM_API carom_status carom_get_wall(const carom_world *world, carom_wall_id id, carom_wall_def *def);

/* Replaces points of a wall's shape, in place, by where its pose puts them. */
CAROM_API carom_status carom_pose_points(const carom_wall_def *def, carom_vec2 *points, size_t count);

/* The fields that carom_set_wall() takes from its def. */
enum {
    CAROM_WALL_SHAPE = 1 << 0, /* `shape` and all that describes it, thickness included */
    CAROM_WALL_PIVOT = 1 << 1, /* and has_pivot */
    CAROM_WALL_OFFSET = 1 << 2,
    CAROM_WALL_ANGLE = 1 << 3,
    CAROM_WALL_VELOCITY = 1 << 4,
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
};

/* Changes the chosen fields of a wall. A new shape or pose is a jump, which hits nothing on its way: to bat balls, set
 * the velocity or the spin. */
CAROM_API carom_status carom_set_wall(carom_world *world, carom_wall_id id, const carom_wall_def *def, uint32_t fields);

/* Sets a wall's velocity and spin from now on. It may be called every frame. A jammed wall takes them up once it is
 * clear. */
CAROM_API carom_status carom_steer_wall(carom_world *world, carom_wall_id id, double velocity_x, double velocity_y,
                                        double spin);

CAROM_END_DECLS

#endif
