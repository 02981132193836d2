/* What the game makes of a table: its parts, each with a role that follows from its type and its name. */
#ifndef CAROM_VIEWER_PINBALL_LAYOUT_H
#define CAROM_VIEWER_PINBALL_LAYOUT_H

#include "draw/geometry.h"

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
    ROLE_COUNT, /* as a role: none */
} role;

typedef struct fixture {
    carom_wall_id id;
    role kind;
    point place;  /* its middle; a flipper's pivot */
    point facing; /* of a straight part, its left; of a flipper, the way to its tip at rest */
    double size;  /* the length of a straight part or a flipper; the radius of a round one */
    char letter;  /* with which its name ends, after a space; or 0 */
} fixture;

typedef struct table_layout {
    fixture fixtures[MOST_FIXTURES];
    int count;
    int counts[ROLE_COUNT];
    rect area;           /* the bounds, or else all that the walls take up */
    point home;          /* amid the flippers */
    carom_ball_def ball; /* as it is served */
} table_layout;

void read_layout(table_layout *table, const carom_world *world);

/* The index of the fixture with this id, or -1. */
int fixture_index(const table_layout *table, carom_wall_id id);

/* The index of the fixture with this role that follows `skipped` others, or -1. */
int nth_fixture(const table_layout *table, role kind, int skipped);

#endif
