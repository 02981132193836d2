/* Numbers to and from text, through ../src/text_host.ts. The host does this exactly already, and the C library's own
 * code for it would be a tenth of the module. */
#include "host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FROM_HOST(text, format) int host_format(char *text, size_t capacity, const char *format, va_list arguments);
FROM_HOST(text, parse) double host_parse_number(const char *text, char **end);

int vsnprintf(char *restrict text, size_t capacity, const char *restrict format, va_list arguments)
{
    return host_format(text, capacity, format, arguments);
}

int snprintf(char *restrict text, size_t capacity, const char *restrict format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = host_format(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}

double strtod(const char *restrict text, char **restrict end)
{
    return host_parse_number(text, end);
}

/* Only a failed write asks. */
char *strerror(int cause)
{
    static char text[] = "there are no files in WebAssembly";
    (void)cause;
    return text;
}
