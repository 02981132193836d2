/* Each thread's last error message. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[MESSAGE_CAPACITY];

carom_status crm_fail(carom_status status, const char *format, ...)
{
    char text[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, sizeof message);
    return status;
}

const char *carom_error_message(void)
{
    return message;
}

void carom_set_error_message(const char *text)
{
    crm_fail(CAROM_OK, "%s", text ? text : "");
}
