/* What is at the pointer. */
#ifndef CAROM_VIEWER_POINTING_H
#define CAROM_VIEWER_POINTING_H

#include "viewer/state.h"

point pointer_in_world(const viewer *self);

/* True if the pointer is over the world, and the help does not cover that. */
bool is_on_stage(const viewer *self);

/* CAROM_NO_ID if there is none. */
carom_ball_id pointed_ball(const viewer *self);

/* A ball comes before an anchor, that before a wall, a wall before a rope, and a zone last. An eraser that is dragged
 * takes a zone only by its edge, so that it can sweep up what lies in one. */
thing pointed_thing(const viewer *self);

#endif
