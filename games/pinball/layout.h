/* What the game makes of a table: its parts, each with a role that follows from its type and its name. */
#ifndef CAROM_GAMES_PINBALL_LAYOUT_H
#define CAROM_GAMES_PINBALL_LAYOUT_H

#include "games/base/geometry.h"

#include <carom/carom.h>

#define MOST_FIXTURES 128 /* further parts work, but the game knows nothing of them */

typedef enum role {
    ROLE_LEFT_FLIPPER, /* it flips anticlockwise */
    ROLE_RIGHT_FLIPPER,
    ROLE_PLUNGER, /* the first one */
    ROLE_BUMPER,
    ROLE_SLINGSHOT,
    ROLE_SPINNER,
    ROLE_TARGET,
    ROLE_KICKER,
    ROLE_LANE, /* a rollover whose name says nothing else */
    ROLE_INLANE,
    ROLE_OUTLANE,
    ROLE_ORBIT,
    ROLE_LOCK,
    ROLE_STANDING_TARGET,
    ROLE_COIL,  /* a diverter, a magnet or a kickback */
    ROLE_COUNT, /* also stands for no role */
} role;

/* A part that has a role. */
typedef struct fixture {
    carom_wall_id id;
    role kind;
    point place;  /* its middle; a flipper's pivot */
    point facing; /* a unit step: to a straight part's left, or towards a flipper's tip at rest */
    double size;  /* the length of a straight part or a flipper; the radius of a round one */
    char letter;  /* the last word of its name if that is one letter, as in "target C"; or 0 */
    int capacity; /* the balls that a kicker or a lock can hold */
} fixture;

typedef struct pinball_layout {
    fixture fixtures[MOST_FIXTURES];
    int count;
    int counts[ROLE_COUNT];
    rect area;           /* the bounds, or else all that the walls take up */
    point home;          /* the middle of the lowest flippers */
    carom_ball_def ball; /* as it is served */
} pinball_layout;

void read_layout(pinball_layout *table, const carom_world *world);

/* How many a kicker or a lock holds now. */
int balls_in(const carom_part_def *part);

/* The index of the fixture with this id, or -1. */
int fixture_index(const pinball_layout *table, carom_wall_id id);

/* The index of the fixture with this role that comes after `skipped` others with it, or -1. */
int nth_fixture(const pinball_layout *table, role kind, int skipped);

#endif
