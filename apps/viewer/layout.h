/* Where the parts of the window are, and which part of the world the stage shows. */
#ifndef CAROM_VIEWER_LAYOUT_H
#define CAROM_VIEWER_LAYOUT_H

#include "viewer/state.h"

#define TOOLBAR_HEIGHT 54

#define SLOWEST (1.0 / 1024) /* times real time */
#define FASTEST 64.0

rect viewer_plots_area(const viewer *self);
rect viewer_panel_area(const viewer *self); /* the game's */

/* Its viewport is the stage: the part of the window that shows the world. */
camera viewer_camera(const viewer *self);

/* Keeps the place under `pivot`, on the screen, where it is. */
void viewer_zoom(viewer *self, point pivot, double factor);

void viewer_fit(viewer *self);

/* The seek bar of a replay, which is empty at other times. */
rect viewer_seek_area(const viewer *self);

saved_view viewer_saved_view(const viewer *self);

/* Values that make no sense are left out. */
void viewer_take_view(viewer *self, saved_view view);

#endif
