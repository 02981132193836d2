#include "viewer/messages.h"

#include <stdarg.h>
#include <stdio.h>

#define MESSAGE_SECONDS 3.0
#define FAILURE_SECONDS 6.0

void viewer_say(viewer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message, sizeof self->message, format, arguments);
    va_end(arguments);
    self->message_seconds = MESSAGE_SECONDS;
    self->message_is_error = false;
}

void viewer_complain(viewer *self, double seconds)
{
    viewer_say(self, "%s", carom_error_message());
    self->message_seconds = seconds;
    self->message_is_error = true;
}

bool viewer_check(viewer *self, carom_status status)
{
    if (status != CAROM_OK) {
        viewer_complain(self, FAILURE_SECONDS);
    }
    return status == CAROM_OK;
}
