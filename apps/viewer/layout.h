/* Where the parts of the window are, and which part of the world the stage shows. */
#ifndef CAROM_VIEWER_LAYOUT_H
#define CAROM_VIEWER_LAYOUT_H

#include "viewer/state.h"

/* In points. */
#define TOOLBAR_HEIGHT 54 /* with one row */
#define BUTTON_HEIGHT 44

#define SLOWEST (1.0 / 1024) /* times real time */
#define FASTEST 64.0

/* The top of the window. */
typedef struct header {
    rect caption, description;
    font face; /* of the description */
} header;

header viewer_header(const viewer *self);

int viewer_toolbar_rows(const viewer *self); /* 1 or 2 */
rect viewer_toolbar_area(const viewer *self);

/* Beside the stage, or below it in an upright window. */
rect viewer_plots_area(const viewer *self);
rect viewer_panel_area(const viewer *self); /* the game's */

/* Its viewport is the stage: the part of the window that shows the world. */
camera viewer_camera(const viewer *self);

/* Keeps the place under `pivot`, on the screen, where it is. */
void viewer_zoom(viewer *self, point pivot, double factor);

void viewer_fit(viewer *self);

/* Sets `lent`. The place that was last pressed stays in sight, if something is picked. */
void viewer_lend_room(viewer *self, point size);

/* The seek bar of a replay, which is empty at other times. */
rect viewer_seek_area(const viewer *self);

saved_view viewer_saved_view(const viewer *self);

/* Values that make no sense are left out. */
void viewer_take_view(viewer *self, saved_view view);

#endif
