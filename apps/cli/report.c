#include "cli/report.h"

#include <carom/types.h>

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum {
    MESSAGE_CAPACITY = 8192
};

void print_text(FILE *stream, const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t i = 0; bytes[i]; i++) {
        /* U+0080 to U+009F are controls too, and so is such a byte that continues no character. */
        if (bytes[i] == 0xc2 && bytes[i + 1] >= 0x80 && bytes[i + 1] < 0xa0) {
            fprintf(stream, "\\u%04x", bytes[++i]);
        } else if (bytes[i] < 0x20 || bytes[i] == 0x7f ||
                   (bytes[i] >= 0x80 && bytes[i] < 0xa0 && (i == 0 || bytes[i - 1] < 0x80))) {
            fprintf(stream, "\\x%02x", bytes[i]);
        } else {
            putc(bytes[i], stream);
        }
    }
}

__attribute__((format(printf, 2, 0))) static void report(const char *kind, const char *format, va_list arguments)
{
    char message[MESSAGE_CAPACITY] = "";
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "carom: %s: ", kind);
    print_text(stderr, message);
    putc('\n', stderr);
}

int report_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    return STATUS_FAILED;
}

int report_last_error(void)
{
    return report_error("%s", carom_error_message());
}

int report_wrong_call(const char *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'carom %s%s--help'.\n", command ? command : "", command ? " " : "");
    return STATUS_WRONG_CALL;
}

void report_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

bool flush_stdout(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return true;
    }
    report_error("standard output: cannot write: %s", strerror(errno));
    clearerr(stdout);
    return false;
}
