/* Putting a scene aside while another is shown, with all that the player has done to it. */
#ifndef CAROM_VIEWER_FILES_PARKING_H
#define CAROM_VIEWER_FILES_PARKING_H

#include "viewer/viewer.h"

/* All zero is none. */
typedef struct parked_scene {
    moment present;
    moment_stack undoable, redoable;
    replay_plan replay;
    saved_view view;
} parked_scene;

bool is_parked(const parked_scene *parked);

/* Copies the present, and takes the viewer's Undo, its Redo and its replay. A failure changes nothing. */
carom_status park_scene(viewer *self, parked_scene *parked);

/* Shows the scene again as it was, and leaves `parked` none. A failure changes nothing. */
carom_status unpark_scene(viewer *self, parked_scene *parked);

void parked_free(parked_scene *parked);

#endif
