/* The means to read and to change a game's world, whether a viewer stands behind it or not. */
#ifndef CAROM_VIEWER_EDITOR_H
#define CAROM_VIEWER_EDITOR_H

#include "viewer/timeline.h"

typedef struct editor {
    const carom_world *world;
    const void *tally; /* it follows each edit at once */
    void (*apply)(void *context, edit change);
    void *context;
} editor;

#endif
