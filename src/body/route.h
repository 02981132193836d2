/* The legs of a wall that follows a route. */
#ifndef CAROM_BODY_ROUTE_H
#define CAROM_BODY_ROUTE_H

#include "math/roots.h"
#include <carom/wall.h>

typedef struct route_leg {
    path motion; /* of the wall's offset */
    double duration;
} route_leg;

/* The rest of the leg that a valid route is in at a time of the caller's. `offset` is the wall's present one, and
 * `instant` the least time that the clock can tell. */
route_leg crm_route_leg(const carom_route *route, vec2 offset, double time, double instant);

#endif
