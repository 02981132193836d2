/* Making a world, changing its settings, and reading its totals. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

typedef enum carom_bounds {
    CAROM_BOUNDS_OPEN,     /* an endless plane */
    CAROM_BOUNDS_BOX,      /* a closed box */
    CAROM_BOUNDS_PERIODIC, /* a box that wraps round; each side must be more than two diameters of any ball */
} carom_bounds;

/* What happens to a ball that is added, moved or enlarged into another ball or a wall. Touching to within rounding is
 * no overlap. */
typedef enum carom_overlap_policy {
    CAROM_OVERLAP_SEPARATE, /* moved apart with no speed added: at once, or over the next ticks inside a pile */
    CAROM_OVERLAP_ERROR,    /* the call fails with CAROM_OVERLAP */
} carom_overlap_policy;

/* Resizes `block` from `old_size` to `new_size` bytes, as realloc does. `block` is NULL for a new one, and `new_size`
 * is 0 to free it. Returns NULL on failure, leaving the block as it was. */
typedef void *(*carom_allocator)(void *context, void *block, size_t old_size, size_t new_size);

typedef struct carom_world_def {
    double time; /* the clock at the start */
    carom_bounds bounds;
    carom_overlap_policy on_overlap;
    carom_vec2 bounds_min, bounds_max;
    carom_vec2 gravity;
    double restitution;        /* 0 to 1; default 1. Balls, walls and the bounds inherit these three */
    double friction;           /* Coulomb coefficient; default 0 */
    double rolling_resistance; /* the torque against rolling, over normal force times radius; default 0 */
    double bounds_restitution, bounds_friction, bounds_rolling_resistance; /* default CAROM_INHERIT */
    carom_combine restitution_combine, friction_combine;
    double drag, air_drag;     /* accelerations of -drag v and -air_drag |v| v; default 0. Balls inherit them */
    double tick;               /* the longest step that the solver for lasting contact may choose; 0 (default): any */
    double speed_limit;        /* caps a ball's speed when it is added or set, after each impact and in lasting contact.
     Only a faster wall carries a ball past it. 0 (default): none */
    size_t event_capacity;     /* unread events to keep (default 65536); later ones are dropped and counted */
    uint32_t event_mask;       /* the carom_event_type bits to record; default CAROM_EVENTS_DEFAULT */
    int32_t threads;           /* the most threads to use, from 1 (default) to 1024; never changes the result */
    carom_allocator allocator; /* NULL (default): the C library's */
    void *allocator_context;
    bool simd; /* default true: use the widest instructions that the processor has; never changes the result */
    double thermostat_temperature; /* the kinetic energy of travel a ball, about the centre of mass, to which velocities
                                      are scaled again and again; 0 (default): no thermostat */
    double thermostat_interval;    /* between two scalings; 0 (default): so that each changes the energy by about 1% */
} carom_world_def;

/* An open plane with no gravity, where balls are elastic and smooth. */
CAROM_API carom_world_def carom_world_defaults(void);

/* Makes an empty world, which the caller destroys. `def` may be NULL for the defaults. */
CAROM_API carom_status carom_create_world(const carom_world_def *def, carom_world **world);

/* Frees a world. NULL is allowed. */
CAROM_API void carom_destroy_world(carom_world *world);

/* Makes a copy that goes on bit for bit as the original does, with the same ids. Of the unread events it has those
 * that edits have caused since the world last advanced. */
CAROM_API carom_status carom_clone_world(const carom_world *world, carom_world **clone);

/* The world's settings, with the present time. */
CAROM_API carom_status carom_get_world(const carom_world *world, carom_world_def *def);

/* Changes the settings; `time` and the allocator are ignored. New bounds must hold every ball. A change of the event
 * settings, `threads` or `simd` alone never changes the result. */
CAROM_API carom_status carom_set_world(carom_world *world, const carom_world_def *def);

/* Changes gravity from now on, and wakes every ball. */
CAROM_API carom_status carom_set_gravity(carom_world *world, double x, double y);

/* Running totals since the world was made. Clones and snapshots carry them on, but for `events_dropped`. */
typedef struct carom_stats {
    uint64_t ball_hits, wall_hits; /* impacts; the bounds count as walls */
    uint64_t stalls;               /* times that a ball was held still for the rest of a tick, to bound the work */
    uint64_t jams;                 /* times that a moving wall paused so as not to crush a ball */
    uint64_t ticks;                /* steps of the solver for lasting contact; 0 means that every ball flew or rode */
    uint64_t events_dropped;       /* events lost to a full buffer */
    size_t supported, asleep;      /* the balls in those states now */
    size_t memory;                 /* bytes that the world holds now */
    double virial;                 /* the sum, over contacts of balls, of normal impulse times distance of centres */
    double bounds_impulse;         /* the sum of the normal impulses on the bounds */
    uint64_t work;        /* the steps that carom_stop_def.max_work counts, since this copy of the world was made */
    uint64_t pocketed;    /* balls that pockets and drains took */
    uint64_t off_table;   /* balls that left the table */
    uint64_t separations; /* changes to this copy of the world after which on_overlap moved balls apart. Making room
                             in a pile counts only on a table */
    double tick;          /* the solver's present step; 0 until time first passes */
    bool measuring;       /* carom_start_measuring() has been called */
} carom_stats;

/* Takes constant time. */
CAROM_API carom_status carom_get_stats(const carom_world *world, carom_stats *stats);

/* Sums over the balls as they are now. */
typedef struct carom_measures {
    double kinetic_energy; /* of travel and spin */
    double spin_energy;    /* the part of that which is spin */
    double energy; /* kinetic, of hinged walls too, and potential: of gravity and steady forces, which is zero at the
                      origin, of attractors, and of height over a cloth. A zone's acceleration has none */
    carom_vec2 momentum;
    double angular_momentum; /* about the origin, spin included */
    double max_speed;
} carom_measures;

/* Takes one pass over the balls. */
CAROM_API carom_status carom_measure(const carom_world *world, carom_measures *measures);

/* From now on the world keeps what `unwrapped_positions` and carom_measure_stress() need, as its clones and snapshots
 * do. That takes 40 bytes a ball, and never changes the result. A later call starts only the mean stress afresh. */
CAROM_API carom_status carom_start_measuring(carom_world *world);

/* The mean stress within the bounds, positive in compression, is the sum of two tensors. Each is xx, xy, yx, yy. */
typedef struct carom_stress {
    double duration;   /* of the mean; while it is 0, so are the tensors */
    double kinetic[4]; /* of the sum over the balls of mass v v, over the area */
    double contact[4]; /* of the sum over contacts of balls of (from a's centre to b's) (the force on b), likewise */
} carom_stress;

/* The mean since the last carom_start_measuring(), in a world with bounds. Takes one pass over the balls. */
CAROM_API carom_status carom_measure_stress(const carom_world *world, carom_stress *stress);

/* The deepest overlap of two balls now, as a share of the smaller radius. Takes a neighbour search for every ball. */
CAROM_API double carom_max_overlap(const carom_world *world);

/* True if no ball or wall moves or spins, and none will until the world is changed or an action fires. */
CAROM_API bool carom_at_rest(const carom_world *world);

/* A hash of the exact time, the balls' positions, velocities, spins, radii and masses, and the walls' poses. */
CAROM_API uint64_t carom_hash(const carom_world *world);

CAROM_END_DECLS

#endif
