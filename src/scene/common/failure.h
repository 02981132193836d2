/* Failing with a message, as the core does. */
#ifndef CAROM_SCENE_FAILURE_H
#define CAROM_SCENE_FAILURE_H

#include <carom/types.h>

enum {
    MESSAGE_CAPACITY = 1024
};

/* The old message may be among the arguments. */
__attribute__((format(printf, 1, 2))) void crs_set_message(const char *format, ...);

#define FAIL(status, ...) (crs_set_message(__VA_ARGS__), (carom_status)(status))
#define OUT_OF_MEMORY() FAIL(CAROM_NO_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. */
#define CHECK(call)                    \
    do {                               \
        carom_status checked = (call); \
        if (checked != CAROM_OK) {     \
            return checked;            \
        }                              \
    } while (0)

/* If `status` is a failure, puts "label: " before its message. */
static inline carom_status crs_label(const char *label, carom_status status)
{
    return status == CAROM_OK ? status : FAIL(status, "%s: %s", label, carom_error_message());
}

/* Adds to the text in a buffer of MESSAGE_CAPACITY bytes, as far as it fits. */
__attribute__((format(printf, 2, 3))) void crs_append(char *message, const char *format, ...);

/* A user's text, cut to a length that suits a message. */
typedef struct excerpt {
    char text[68];
} excerpt;

excerpt crs_excerpt(const char *text);

#endif
