/* What reading and saving a wall's shape agree on. */
#ifndef CAROM_SCENE_WALL_SHAPE_H
#define CAROM_SCENE_WALL_SHAPE_H

#include <carom/wall.h>

#define HALF_TURN 3.14159265358979323846

/* By carom_wall_shape. A ring is an arc with no angles. */
static inline const char *const *crs_wall_types(void)
{
    static const char *const words[] = {[CAROM_WALL_SEGMENT] = "segment",
                                        [CAROM_WALL_CHAIN] = "chain",
                                        [CAROM_WALL_CIRCLE] = "circle",
                                        [CAROM_WALL_ARC] = "arc",
                                        NULL};
    return words;
}

static inline double crs_radians(double degrees)
{
    return degrees / 180 * HALF_TURN;
}

#endif
