#include "games/match/refusal.h"

#include <stdarg.h>
#include <stdio.h>

void crm_explain(const char *format, ...)
{
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    carom_set_error_message(text);
}
