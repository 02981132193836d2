/* The line of text that the viewer shows for a moment. */
#ifndef CAROM_VIEWER_MESSAGES_H
#define CAROM_VIEWER_MESSAGES_H

#include "viewer/state.h"

__attribute__((format(printf, 2, 3))) void viewer_say(viewer *self, const char *format, ...);

/* Shows carom_error_message() for `seconds`. */
void viewer_complain(viewer *self, double seconds);

/* True if the status is CAROM_OK. Otherwise it complains. */
bool viewer_check(viewer *self, carom_status status);

#endif
