/* Adding, reading, changing and removing balls, one at a time or in bulk. */
#ifndef CAROM_BALL_H
#define CAROM_BALL_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

typedef enum carom_ball_state {
    CAROM_BALL_FREE,      /* in flight: exact */
    CAROM_BALL_SUPPORTED, /* it rides a wall, or is in the solver, where it may overlap what it lies on a little */
    CAROM_BALL_ASLEEP,    /* at rest in lasting contact, at no cost */
} carom_ball_state;

typedef struct carom_ball_def {
    carom_vec2 position, velocity;
    carom_vec3 spin; /* z is the spin in the plane. x and y count as energy, and change only on a table or playfield */
    double angle;    /* how far the ball has turned about z, for drawing; read back between -pi and pi */
    double radius;   /* default 1 */
    double mass;     /* default 1 */
    double inertia;  /* I / (mass radius^2): 0.4 (default) for a sphere, 0.5 for a disc */
    double restitution, friction, rolling_resistance; /* default CAROM_INHERIT */
    uint32_t layers;                                  /* a bit for each layer that the ball is on; default 1 */
    uint32_t collides_with; /* two things meet if each is on a layer that the other collides with; default all.
                               The bounds stop every ball */
    uint32_t color;         /* 0xAARRGGBB, for drawing; 0 (default) leaves it to the renderer */
    carom_ball_state state; /* add a ball as supported or asleep to say that its overlaps are those of a pile */
    uint64_t user_data;     /* yours; clones and snapshots keep it */
    const char *name;       /* NULL (default), or UTF-8 that no other ball or wall has; copied */
    carom_quat orientation; /* turns the ball's own axes into the world's, for drawing; default (1, 0, 0, 0). It follows
                               the spin only on a table or a playfield */
    bool puck;              /* on a table or a playfield it slides and never rolls, and has no spin about x and y */
    carom_combine restitution_combine, friction_combine;
    double density;        /* if positive, the mass is density pi radius^2 whatever the radius becomes; default 0 */
    double drag, air_drag; /* as the world's, and in their place; default CAROM_INHERIT */
    double gravity_scale;  /* multiplies gravity; default 1 */
    carom_vec2 force;      /* steady, on its centre */
    double growth;     /* of the radius in a unit of time, while there is room. The surface's speed counts in a hit */
    double max_radius; /* at which it stops growing; 0 (default): none */
    double height, vertical_speed; /* of its lowest point over the cloth, and upwards; 0 but on a table with `jumps` */
} carom_ball_def;

/* A ball of radius 1 and mass 1, at rest at the origin. */
CAROM_API carom_ball_def carom_ball_defaults(void);

/* Adds a ball, whose centre must be inside a closed box. Overlaps are settled by the world's on_overlap; it fails with
 * CAROM_NO_ROOM if they cannot be. */
CAROM_API carom_status carom_add_ball(carom_world *world, const carom_ball_def *def, carom_ball_id *id);

/* Adds all of `defs` or none, with consecutive ids, and settles their overlaps together. A message about one of them
 * starts with its index, as in "balls[3].radius must be positive, not -1". */
CAROM_API carom_status carom_add_balls(carom_world *world, const carom_ball_def *defs, size_t count,
                                       carom_ball_id *first_id);

/* Removes a ball and its tethers, and wakes whatever lay on it. */
CAROM_API carom_status carom_remove_ball(carom_world *world, carom_ball_id id);

CAROM_API size_t carom_ball_count(const carom_world *world);

/* The id that the next ball added will get. */
CAROM_API carom_ball_id carom_next_ball_id(const carom_world *world);

/* The id of the ball with this name, or CAROM_NO_ID. */
CAROM_API carom_ball_id carom_find_ball(const carom_world *world, const char *name);

/* The ball as it is now. The world owns `name`, which is valid until the ball is renamed or removed. */
CAROM_API carom_status carom_get_ball(const carom_world *world, carom_ball_id id, carom_ball_def *def);

/* A ball as it was when a pocket took it or it left the table, to name it by or to add again. Like `name`, it is kept
 * for as long as that event is: until the world advances with no unread events. */
CAROM_API carom_status carom_get_pocketed_ball(const carom_world *world, carom_ball_id id, carom_ball_def *def);

/* The fields that carom_set_ball() takes from its def. */
enum {
    CAROM_BALL_POSITION = 1 << 0,
    CAROM_BALL_VELOCITY = 1 << 1,
    CAROM_BALL_SPIN = 1 << 2,
    CAROM_BALL_ANGLE = 1 << 3,
    CAROM_BALL_RADIUS = 1 << 4,
    CAROM_BALL_MASS = 1 << 5,
    CAROM_BALL_INERTIA = 1 << 6,
    CAROM_BALL_RESTITUTION = 1 << 7,
    CAROM_BALL_FRICTION = 1 << 8,
    CAROM_BALL_ROLLING_RESISTANCE = 1 << 9,
    CAROM_BALL_LAYERS = 1 << 10,
    CAROM_BALL_COLLIDES_WITH = 1 << 11,
    CAROM_BALL_COLOR = 1 << 12,
    CAROM_BALL_USER_DATA = 1 << 13,
    CAROM_BALL_NAME = 1 << 14,
    CAROM_BALL_ORIENTATION = 1 << 15,
    CAROM_BALL_PUCK = 1 << 16,
    CAROM_BALL_RESTITUTION_COMBINE = 1 << 17,
    CAROM_BALL_FRICTION_COMBINE = 1 << 18,
    CAROM_BALL_DENSITY = 1 << 19, /* without it, a new mass makes the density 0 */
    CAROM_BALL_DRAG = 1 << 20,
    CAROM_BALL_AIR_DRAG = 1 << 21,
    CAROM_BALL_GRAVITY_SCALE = 1 << 22,
    CAROM_BALL_FORCE = 1 << 23,
    CAROM_BALL_GROWTH = 1 << 24,
    CAROM_BALL_MAX_RADIUS = 1 << 25,
    CAROM_BALL_HEIGHT = 1 << 26,
    CAROM_BALL_VERTICAL_SPEED = 1 << 27,
};

/* Changes the chosen fields of a ball. Angle, orientation, colour, user data and name never disturb its motion. */
CAROM_API carom_status carom_set_ball(carom_world *world, carom_ball_id id, const carom_ball_def *def, uint32_t fields);

CAROM_API carom_status carom_set_ball_position(carom_world *world, carom_ball_id id, double x, double y);

CAROM_API carom_status carom_set_ball_velocity(carom_world *world, carom_ball_id id, double x, double y);

/* Adds impulse / mass to a ball's velocity. */
CAROM_API carom_status carom_apply_impulse(carom_world *world, carom_ball_id id, double x, double y);

/* Takes away a ball's velocity, upwards too, and all of its spin. Forces go on acting on it. One that is asleep stays
 * so. */
CAROM_API carom_status carom_stop_ball(carom_world *world, carom_ball_id id);

/* The caller's arrays for a bulk read or write. Each is NULL or has `capacity` elements. */
typedef struct carom_ball_arrays {
    size_t capacity;
    carom_ball_id *ids;
    carom_vec2 *positions, *velocities;
    carom_vec3 *spins;
    double *angles, *radii, *masses;
    uint32_t *colors;
    uint8_t *states; /* carom_ball_state */
    uint64_t *user_data;
    carom_quat *orientations;
    double *heights, *vertical_speeds;
    carom_vec2
        *unwrapped_positions; /* as if periodic bounds, which need carom_start_measuring(), had not wrapped them */
} carom_ball_arrays;

/* No arrays, and a capacity of 0. */
CAROM_API carom_ball_arrays carom_ball_arrays_defaults(void);

/* Fills the arrays with every ball, in the order of their ids. The capacity must be at least carom_ball_count(). */
CAROM_API carom_status carom_read_balls(const carom_world *world, const carom_ball_arrays *arrays, size_t *count);

/* Changes `count` balls at once, or none: those in `ids`, or without `ids` the first `count` in the order of their ids.
 * Every array but `states` and `unwrapped_positions` is written where it is given. */
CAROM_API carom_status carom_write_balls(carom_world *world, const carom_ball_arrays *arrays, size_t count);

typedef struct carom_range {
    double low, high;
} carom_range;

typedef struct carom_spawn_def {
    size_t count;
    carom_range radius, mass;          /* drawn evenly; default 1 */
    carom_range speed;                 /* drawn evenly, in a random direction; default 0 */
    carom_vec2 region_min, region_max; /* the balls lie wholly inside; both zero (default): the bounds */
    uint64_t seed;                     /* the same seed in the same world gives the same balls on every machine */
    const carom_ball_def *like;        /* NULL (default), or all that is not drawn, but for the name */
    double temperature; /* if positive, in place of `speed`: Maxwell's velocities, with no net momentum and exactly this
                           kinetic energy a ball. Default 0 */
} carom_spawn_def;

CAROM_API carom_spawn_def carom_spawn_defaults(void);

/* Adds balls, with consecutive ids, at random places where they overlap no ball or wall. Nothing else is moved. Fails
 * with CAROM_NO_ROOM if they do not fit. */
CAROM_API carom_status carom_spawn(carom_world *world, const carom_spawn_def *def, carom_ball_id *first_id);

CAROM_END_DECLS

#endif
