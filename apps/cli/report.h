/* Messages and exit statuses. Whatever is printed through here cannot send control codes to a terminal. */
#ifndef CAROM_CLI_REPORT_H
#define CAROM_CLI_REPORT_H

#include <stdbool.h>
#include <stdio.h>

enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* bad input or a failed write */
    STATUS_WRONG_CALL = 2,
    STATUS_FAULTS_FOUND = 3, /* by carom check */
    STATUS_INTERRUPTED = 130,
};

/* Prints "carom: error: ..." to standard error, and returns STATUS_FAILED. */
__attribute__((format(printf, 1, 2))) int report_error(const char *format, ...);

/* The same for carom_error_message(). */
int report_last_error(void);

/* Prints the error and where to find the help of `command` (NULL: the program's), and returns STATUS_WRONG_CALL. */
__attribute__((format(printf, 2, 3))) int report_wrong_call(const char *command, const char *format, ...);

__attribute__((format(printf, 1, 2))) void report_warning(const char *format, ...);

/* Prints a user's text, with control characters spelt out. */
void print_text(FILE *stream, const char *text);

/* False, with the error printed, if anything sent to standard output was lost. */
bool flush_stdout(void);

#endif
