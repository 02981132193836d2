/* Where the parts of the window are, and which part of the world the stage shows. */
#ifndef CAROM_VIEWER_LAYOUT_H
#define CAROM_VIEWER_LAYOUT_H

#include "viewer/state.h"

#define TOOLBAR_HEIGHT 54

rect viewer_plots_area(const viewer *self);
rect viewer_panel_area(const viewer *self); /* the game's */

/* Its viewport is the stage: the part of the window that shows the world. */
camera viewer_camera(const viewer *self);

/* Keeps the place under `pivot`, on the screen, where it is. */
void viewer_zoom(viewer *self, point pivot, double factor);

void viewer_fit(viewer *self);

#endif
