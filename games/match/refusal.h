/* Failing as the core does: with a status, and a message for carom_error_message(). */
#ifndef CAROM_GAMES_MATCH_REFUSAL_H
#define CAROM_GAMES_MATCH_REFUSAL_H

#include <carom/types.h>

__attribute__((format(printf, 1, 2))) void crm_explain(const char *format, ...);

#define REFUSE(status, ...) (crm_explain(__VA_ARGS__), (status))

#define REQUIRE(pointer)                                                   \
    do {                                                                   \
        if (!(pointer)) {                                                  \
            return REFUSE(CAROM_INVALID, "%s must not be NULL", #pointer); \
        }                                                                  \
    } while (0)

/* Passes a failure on. */
#define TRY(call)                    \
    do {                             \
        carom_status tried = (call); \
        if (tried != CAROM_OK) {     \
            return tried;            \
        }                            \
    } while (0)

#endif
