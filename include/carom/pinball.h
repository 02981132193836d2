/* Pinball: the playfield, its parts, nudge and tilt. docs/pinball.md has the model. Defaults are in SI units. */
#ifndef CAROM_PINBALL_H
#define CAROM_PINBALL_H

#include <carom/wall.h>

CAROM_BEGIN_DECLS

typedef struct carom_playfield_def {
    double slope;         /* it falls towards -y by this angle, below pi/2; default 6 degrees */
    double gravity;       /* default 9.81 */
    double friction;      /* of sliding; default 0.075 */
    double roll_friction; /* default 0 */
    double spin_decay;    /* of the spin about z, in radians per unit of time squared; default 0 */
    double tilt_limit;    /* the sway past which the machine tilts; default 2.5. 0: it never does */
    double sway;          /* each nudge adds its strength to this, and it falls by 1 in a unit of time */
    bool tilted;          /* flippers, diverters, bumpers, slingshots, kickbacks and magnets are dead */
    double restitution;   /* of a ball that lands on it or on an upper floor; default 0.25 */
} carom_playfield_def;

CAROM_API carom_playfield_def carom_playfield_defaults(void);

/* From now on the plane is a sloping board seen from above, on which balls slide and roll. Balls and walls keep their
 * materials. It replaces any other playfield or table. NULL takes the playfield away. */
CAROM_API carom_status carom_set_playfield(carom_world *world, const carom_playfield_def *def);

/* The playfield with its present sway. Fails with CAROM_NOT_FOUND if the world has none. */
CAROM_API carom_status carom_get_playfield(const carom_world *world, carom_playfield_def *def);

/* Shoves the cabinet, which then rings for a moment. A vector of length 1 is a firm nudge, and 4 is the most. */
CAROM_API carom_status carom_nudge(carom_world *world, double x, double y);

/* Brings the coils back to life after a tilt, and stills the sway. */
CAROM_API carom_status carom_clear_tilt(carom_world *world);

/* How far nudges have moved the cabinet from its place, for drawing. Positions in the world are on the cabinet. */
CAROM_API carom_status carom_get_cabinet_offset(const carom_world *world, carom_vec2 *offset);

#define CAROM_MAX_LOCK_CAPACITY 6

/* A part is a wall with a mechanism. It has a wall's id, events name it as `wall`, and carom_get_wall() gives its
 * outline where it is now. carom_remove_wall() removes it; carom_set_wall() may change its restitution, friction,
 * colour, user data and name, or else move one that holds no ball by an offset, which its points take up. Parts need no
 * playfield. Each field lists the types that use it; a diverter uses those of a flipper. */
typedef struct carom_part_def {
    carom_part_type type;
    const char *name; /* NULL (default), or UTF-8 that no other ball or wall has; copied */
    uint64_t user_data;
    uint32_t color;
    uint32_t layers, collides_with;
    double restitution, friction; /* of its surface, or CAROM_INHERIT */
    double elevation;             /* of its foot over the playfield; default 0 */

    carom_vec2 center; /* bumper, rollover, kicker, kickback, magnet; a lock's first seat; a flipper's pivot */
    double radius;     /* of those, and of a captive ball */
    /* Slingshot, gate, spinner, target, drop target, drain; a plunger's face at rest; a captive ball's centre at rest
     * and at its far end. Plungers and slingshots shoot to the left, looking along them, and one-way gates let balls
     * pass that way. */
    carom_vec2 from, to;
    double thickness; /* slingshot, target, drop target, plunger */
    bool one_way;     /* gate; default true */

    double speed;     /* that a bumper or the middle of a slingshot adds; at which a kicker, a lock or a kickback
                         sends a ball off; of a plunger at the end of a full stroke */
    double threshold; /* bumper, slingshot, target, drop target, captive: a slower hit does not set it off */
    double direction; /* in which a kicker, a lock or a kickback sends a ball; a lock's row of seats runs that way */
    double lift;      /* the upward speed of a kicker's ejection */
    double strength;  /* magnet: its greatest pull, as an acceleration */
    double delay;     /* for which a kicker holds a ball (0: until it is pressed); that a plunger takes to draw back */
    double stroke;    /* plunger */
    double mass;      /* plunger, captive; the vane of a gate or a spinner, as the ball feels it */
    double vane_length; /* gate, spinner: from the axle to where the ball strikes */
    double damping;     /* gate, spinner: the rate at which its swing dies away; magnet: a ball's speed */
    uint32_t capacity;  /* lock: its seats, which touch each other; up to CAROM_MAX_LOCK_CAPACITY */

    double length, tip_radius;     /* flipper: from the pivot to the centre of the tip, and the radius there */
    double rest_angle, up_angle;   /* flipper: the directions from pivot to tip at its stops; it turns the short way */
    double inertia;                /* flipper: about the pivot */
    double coil_torque, coil_rise; /* flipper: the torque, and the time that the coil takes to reach it */
    double hold_share, fade_angle; /* flipper: over this last angle of the stroke the torque fades to this share */
    double spring_torque;          /* flipper: returns it while the coil is off */
    double stop_restitution;       /* flipper, captive */
    double restitution_falloff;    /* flipper: its restitution is divided by 1 + this times the approach speed */

    /* The state. */
    bool pressed;       /* flipper, plunger, kickback, magnet; a drop target that is waiting to rise */
    bool down;          /* drop target; a kicker has a ball. Added so, it takes the one that lies in it as caught */
    double travel;      /* a flipper's from rest (0) to up (1); a plunger's to fully drawn, and a captive's to
                           its far end; the angle of a gate's or a spinner's vane, positive where balls that pass to the
                           left push it; the share of a kicker's delay that has passed */
    double travel_rate; /* of that, in a unit of time */
    double coil;        /* flipper: the share of its torque that the coil has reached */
    uint32_t count;     /* of the balls in a lock. Added so, it takes as many that lie in its seats as caught */
    carom_ball_id held; /* the ball in a kicker, the next to leave a lock, or CAROM_NO_ID. Only read */
} carom_part_def;

/* A part of the usual size and strength for a 27 mm ball, whose place is yet to be given. A flipper is a left one. */
CAROM_API carom_part_def carom_part_defaults(carom_part_type type);

CAROM_API carom_status carom_add_part(carom_world *world, const carom_part_def *def, carom_wall_id *id);

/* The part as it is now. The world owns `name`. Fails with CAROM_NOT_FOUND for a wall that is no part. */
CAROM_API carom_status carom_get_part(const carom_world *world, carom_wall_id id, carom_part_def *def);

/* The end of the type's name in lower case, as in "flipper" or "drop_target"; NULL for any other value. */
CAROM_API const char *carom_part_type_name(carom_part_type type);

typedef enum carom_field_use {
    CAROM_FIELD_UNUSED,
    CAROM_FIELD_OPTIONAL,
    CAROM_FIELD_REQUIRED, /* its default means nothing */
} carom_field_use;

/* Whether a type of part uses the field of carom_part_def with this name, as "tip_radius". Every type also takes a
 * name, a colour, layers and user data. A type that uses "pressed" can be pressed. */
CAROM_API carom_field_use carom_part_field_use(carom_part_type type, const char *name);

/* From this instant a flipper or a diverter goes up, a plunger is drawn back, a kickback is armed, a magnet pulls, a
 * kicker or a lock ejects one ball, and a drop target rises, or does so once no ball is in its way. Other parts cannot
 * be pressed. */
CAROM_API carom_status carom_press(carom_world *world, carom_wall_id id);

/* Lets a flipper or a diverter fall or a plunger fly, and turns a kickback or a magnet off. It does nothing to a
 * kicker, a lock or a drop target. */
CAROM_API carom_status carom_release(carom_world *world, carom_wall_id id);

CAROM_END_DECLS

#endif
