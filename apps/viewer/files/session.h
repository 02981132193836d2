/* A viewer with files behind it: switching scenes, and reloading one that changes. saving.h has the rest. */
#ifndef CAROM_VIEWER_FILES_SESSION_H
#define CAROM_VIEWER_FILES_SESSION_H

#include "viewer/files/saving.h"

/* Takes over the document that `source` names. The viewer has begun, and the paths are set. A failure leaves its
 * message for carom_error_message(). Call session_free() either way. */
bool session_begin(session *play, document *first);

/* Serves and clears the requests that concern files, and looks at the scene's file now and then. True if it changed
 * what the viewer shows. */
bool session_serve(session *play);

/* For when the player quits: writes the recording, and keeps in the state folder all else that is not saved. It does
 * what it can even if some of that fails. */
bool session_end(session *play);

void session_free(session *play);

#endif
