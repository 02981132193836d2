/* The ramps and upper floors of a table, and which of them a ball is on. */
#ifndef CAROM_CLI_CHECK_LEVELS_H
#define CAROM_CLI_CHECK_LEVELS_H

#include "games/base/geometry.h"
#include "games/base/vector.h"

#include <carom/carom.h>

typedef struct traced_ramp {
    carom_wall_id id;
    size_t first, count; /* of the points */
    double width, length;
    rect reach;
} traced_ramp;

/* All zero is a flat table. */
typedef struct levels {
    VECTOR(traced_ramp) ramps;
    VECTOR(carom_vec3) points;
} levels;

carom_status read_levels(levels *table, const carom_world *world);

void levels_free(levels *table);

/* The ramp or the upper floor that a ball is on, or CAROM_NO_ID. */
carom_wall_id level_at(const levels *table, const carom_world *world, point place, double height, double radius);

/* One ball's way along the ramps. All zero is a ball that is on none. */
typedef struct ramp_trip {
    const traced_ramp *ramp;
    double entry, latest; /* how far along it the ball was first and last seen */
} ramp_trip;

/* Call it at each look at the ball. Returns the ramp that it has just run from end to end, or CAROM_NO_ID. */
carom_wall_id follow_trip(ramp_trip *trip, const levels *table, point place, double height, double radius);

#endif
