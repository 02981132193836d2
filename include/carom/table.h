/* Billiard tables: cloth, cushions, racks and the cue. docs/billiards.md has the model. Defaults are in SI units. */
#ifndef CAROM_TABLE_H
#define CAROM_TABLE_H

#include <carom/ball.h>

CAROM_BEGIN_DECLS

typedef enum carom_table_preset {
    CAROM_TABLE_CUSTOM, /* a cloth and cushions much like pool's, on whatever bounds and walls the world has */
    CAROM_TABLE_POOL_7FT,
    CAROM_TABLE_POOL_9FT,
    CAROM_TABLE_SNOOKER,
    CAROM_TABLE_THREE_CUSHION,
} carom_table_preset;

typedef enum carom_cushion_model {
    CAROM_CUSHION_MATHAVAN, /* friction at the nose and on the cloth, followed through the impact */
    CAROM_CUSHION_HAN,      /* one impulse at the nose */
} carom_cushion_model;

/* On a table these values take the place of the world's restitution and friction. A ball or a wall may still set its
 * own. The world's gravity, if it has any, is a slope of the cloth. */
typedef struct carom_table_def {
    carom_table_preset preset; /* the layout that carom_add_rails() and carom_rack() follow */
    carom_cushion_model cushion_model;
    double gravity; /* onto the cloth */
    double slide_friction, roll_friction;
    double spin_decay; /* of the spin about z, in radians per unit of time squared */
    double ball_restitution;
    double ball_friction[3]; /* a, b and c of a + b exp(-c slip) */
    double cushion_height;   /* of the nose; 0: 0.64 of each ball's diameter. It counts as 0.5 to 0.85 of that */
    double cushion_restitution, cushion_friction;
    double cue_mass, tip_restitution;
    double cue_end_mass;   /* decides squirt; 0: a thirtieth of the ball's mass */
    double max_tip_offset; /* in radii, below 1. A strike further from the centre is refused as a miscue */
    bool jumps; /* balls may leave the cloth; the default with a preset. Walls are then as high as a cushion's nose */
    double slate_restitution; /* default 0.6 */
    /* At the speed v, roll_friction is 1 + rise v times as great, to the nearest eighth and at most twice. */
    double roll_friction_rise;
    /* At the speed of approach v, cushion_restitution is divided by 1 + falloff v. */
    double cushion_restitution_falloff;
} carom_table_def;

CAROM_API carom_table_def carom_table_defaults(carom_table_preset preset);

/* From now on the plane is a cloth seen from above, and the bounds and walls are cushions. It replaces any other table
 * or playfield. NULL takes the table away. No wall is added or removed. */
CAROM_API carom_status carom_set_table(carom_world *world, const carom_table_def *def);

/* Fails with CAROM_NOT_FOUND if the world has no table. */
CAROM_API carom_status carom_get_table(const carom_world *world, carom_table_def *def);

/* "pool-7ft", "pool-9ft", "snooker" or "three-cushion"; NULL for any other value. */
CAROM_API const char *carom_table_preset_name(carom_table_preset preset);

/* The measures of a preset. The origin is a corner, the long side is along y, and play starts at the low end. */
typedef struct carom_table_layout {
    carom_vec2 play_area; /* between the noses of the cushions */
    double cushion_width;
    double ball_radius, ball_mass;
    double head_string;   /* its y; in snooker the baulk line */
    double d_radius;      /* of the half circle behind that line; 0 if there is none */
    carom_vec2 foot_spot; /* where a rack has its apex; in snooker the pink spot */
} carom_table_layout;

CAROM_API carom_status carom_get_table_layout(carom_table_preset preset, carom_table_layout *layout);

/* On a table with a preset, gives `def` the radius and the mass of the preset's balls, and returns true. */
CAROM_API bool carom_fit_ball_to_table(const carom_world *world, carom_ball_def *def);

/* Adds the cushions, jaws and pockets of the table's preset, as ordinary walls with consecutive ids. Each cushion is a
 * run of walls from jaw to jaw, anticlockwise round the table. The pockets come last, anticlockwise from the origin,
 * and have names such as "bottom left pocket" and "right side pocket". */
CAROM_API carom_status carom_add_rails(carom_world *world, carom_wall_id *first_id);

/* Fails with CAROM_INVALID if the world has the cushions of carom_add_rails() and one of these centres of balls is
 * neither between them nor in a pocket. Cushions are ordinary walls, so the calls that place a ball do not check it. */
CAROM_API carom_status carom_check_on_table(const carom_world *world, const carom_vec2 *positions, size_t count);

typedef enum carom_game {
    CAROM_GAME_EIGHT_BALL,    /* "cue", then "1" to "15" */
    CAROM_GAME_NINE_BALL,     /* "cue", then "1" to "9" */
    CAROM_GAME_SNOOKER,       /* "cue", "red 1" to "red 15", "yellow", "green", "brown", "blue", "pink", "black" */
    CAROM_GAME_THREE_CUSHION, /* "cue", "yellow", "red" */
    CAROM_GAME_AUTO,          /* the table's own: snooker, three-cushion, or eight-ball on a pool table */
} carom_game;

/* "8-ball", "9-ball", "snooker" or "three-cushion"; NULL for any other value. */
CAROM_API const char *carom_game_name(carom_game game);

typedef struct carom_rack_def {
    carom_game game;
    uint64_t seed; /* draws the gaps, and the places that the rules leave free; the same on every machine */
    double gap;    /* neighbours lie up to this many radii apart: 0 (frozen) to 0.5; default 0.004 */
} carom_rack_def;

/* The table's own game, with seed 0. */
CAROM_API carom_rack_def carom_rack_defaults(void);

/* Sets up a game on a table with a preset: adds its balls, named and coloured, with consecutive ids from the cue
 * ball's. */
CAROM_API carom_status carom_rack(carom_world *world, const carom_rack_def *def, carom_ball_id *cue_ball);

typedef struct carom_strike {
    double speed;     /* of the cue */
    double aim;       /* anticlockwise from +x */
    double elevation; /* of the butt, from 0 to pi/2 */
    double side, top; /* where the tip touches, in radii from the centre: to the player's right, and up */
} carom_strike;

/* A level cue through the centre, whose speed and aim are yet to be given. */
CAROM_API carom_strike carom_strike_defaults(void);

/* Fails as carom_strike_ball() would for any ball: without a table, for a value out of range, or for a miscue. */
CAROM_API carom_status carom_check_strike(const carom_world *world, const carom_strike *strike);

/* Gives a ball the velocity and the spin that the cue gives one at rest. */
CAROM_API carom_status carom_strike_ball(carom_world *world, carom_ball_id id, const carom_strike *strike);

/* The least elevation at which a real cue, with the strike's aim, side and top, clears the cloth, the walls and the
 * other balls. The cue is 51.4 radii of the ball long (1.47 m for pool), and a rail's top is 0.14 radii above its nose.
 * Fails with CAROM_NO_ROOM if not even an upright cue fits, and as carom_check_strike() does. It allocates nothing. */
CAROM_API carom_status carom_least_elevation(const carom_world *world, carom_ball_id id, const carom_strike *strike,
                                             double *elevation);

CAROM_END_DECLS

#endif
