/* Picking a ball, a wall, a zone or a tether of the set-up, and dragging it or one of its handles. */
#ifndef CAROM_VIEWER_PICKING_H
#define CAROM_VIEWER_PICKING_H

#include "viewer/state.h"

/* True while the set-up stands still at its start, where things are built. */
bool is_building(const viewer *self);

/* Goes there. */
void begin_building(viewer *self);

/* Where a handle is on the screen. False if the picked thing has no such handle now. */
bool find_handle(const viewer *self, handle which, point *place);

/* Takes hold of the handle at the pointer, if there is one. */
bool grip_handle(viewer *self);

/* Picks what is at the pointer, and takes hold of it. Where there is nothing it starts to pan. */
void pick_at_pointer(viewer *self);

/* What the drag would do if it ended now. The edit's def is the whole thing as it then is, but for a route. */
edit move_edit(const viewer *self);

#endif
