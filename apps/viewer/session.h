/* A viewer with files behind it: switching scenes, reloading one that changes, saving, and recording. */
#ifndef CAROM_VIEWER_SESSION_H
#define CAROM_VIEWER_SESSION_H

#include "viewer/viewer.h"

#include <sys/stat.h>

typedef struct session {
    viewer view;
    const char *source;             /* the scene that the user named */
    const char *encoding;           /* of that scene; NULL: UTF-8 */
    const char *save_path;          /* NULL: a new file in the present folder each time */
    const char *record_path;        /* NULL: no recording */
    void (*tell)(const char *news); /* of each file written */

    size_t showing; /* 0 for the user's scene, and then the built-in ones */
    carom_scene_info *info;
    bool is_file;
    struct stat stamp; /* of the file, when it was last read */
    double next_check;
    bool has_recorded;
} session;

/* Takes over the world and the info of `source`. The viewer has begun, and the paths are set. A failure leaves its
 * message for carom_error_message(). Call session_free() either way. */
bool session_begin(session *play, carom_world *world, carom_scene_info *info);

/* Serves and clears the requests that concern files, and looks at the scene's file now and then. True if it changed
 * what the viewer shows. */
bool session_serve(session *play);

/* Writes the recording, if one was asked for. An earlier one is not replaced by one in which the player did nothing. */
bool session_record(session *play);

void session_free(session *play);

#endif
