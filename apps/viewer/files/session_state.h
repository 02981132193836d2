/* All that a session remembers. */
#ifndef CAROM_VIEWER_FILES_SESSION_STATE_H
#define CAROM_VIEWER_FILES_SESSION_STATE_H

#include "viewer/files/best_score.h"
#include "viewer/files/document.h"
#include "viewer/files/parking.h"

#include <sys/stat.h>

/* One of the scenes that the player can switch between. */
typedef struct scene_slot {
    const char *name;             /* a path, or that of a built-in scene */
    VECTOR(scene_source) sources; /* one for each time that it was read; a label's `source` is an index */
    parked_scene parked;
    bool is_unsaved; /* while it is parked */
} scene_slot;

typedef struct session {
    viewer view;
    const char *source;             /* the scene that the user named */
    const char *encoding;           /* of that scene; NULL: UTF-8 */
    const char *save_path;          /* NULL: a new file in the present folder each time */
    const char *record_path;        /* NULL: no recording */
    void (*tell)(const char *news); /* of each file written */

    VECTOR(scene_slot) slots; /* the user's scene, and then the built-in ones */
    scene_slot *showing;
    const scene_slot *recorded; /* the one whose game is in the recording, or NULL */
    unsigned saved_changes;     /* the viewer's `changes` when there was last nothing to save */
    best_score best;
    bool is_file;
    struct stat stamp; /* of the file, when it was last read */
    double next_check;
} session;

#endif
