#include "scene/common/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void crs_set_message(const char *format, ...)
{
    char message[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    carom_set_error_message(message);
}

void crs_append(char *message, const char *format, ...)
{
    size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, MESSAGE_CAPACITY - used, format, arguments);
    va_end(arguments);
}

excerpt crs_excerpt(const char *text)
{
    excerpt result;
    size_t length = 0;
    while (text[length] && length < sizeof result.text - sizeof "...") {
        length++;
    }
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80) {
        length--;
    }
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, text, text[length] ? "..." : "");
    return result;
}
