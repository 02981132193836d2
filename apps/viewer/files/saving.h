/* The files that a session writes. Each is announced, and a failure leaves its message for carom_error_message(). */
#ifndef CAROM_VIEWER_FILES_SAVING_H
#define CAROM_VIEWER_FILES_SAVING_H

#include "viewer/files/session_state.h"

/* Saves the present moment, as the player has asked. */
bool session_save(session *play);

/* Writes the recording, if one was asked for. An earlier one is not replaced by one in which the player did nothing. */
bool session_record(session *play);

/* Saves the present moment in the state folder. */
bool session_keep(session *play);

#endif
