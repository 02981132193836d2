/* What reading and saving a wall's shape agree on. */
#ifndef CAROM_SCENE_WALL_SHAPE_H
#define CAROM_SCENE_WALL_SHAPE_H

#include <carom/wall.h>

/* A shape's `type` in a scene. A ring is an arc with no angles. */
static inline const char *crs_wall_type(carom_wall_shape shape)
{
    static const char *const words[] = {
        [CAROM_WALL_SEGMENT] = "segment", [CAROM_WALL_CHAIN] = "chain", [CAROM_WALL_CIRCLE] = "circle",
        [CAROM_WALL_ARC] = "arc",         [CAROM_WALL_RING] = "arc",    [CAROM_WALL_CAPSULE] = "capsule",
    };
    return words[shape];
}

#endif
