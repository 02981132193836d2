/* Choosing the part of the plane to show. */
#ifndef CAROM_DRAW_FRAMING_H
#define CAROM_DRAW_FRAMING_H

#include "draw/geometry.h"

/* The box round all balls and walls as they are now, with room for the walls to turn; no_rect() if there are none. */
rect occupied_area(const carom_world *world);

/* The bounds; or in an open plane `occupied`, with some space round it. It is never empty. */
rect subject_of(const carom_world *world, rect occupied);

#endif
