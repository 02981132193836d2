/* Failures that any part of a game or a viewer may meet. */
#ifndef CAROM_GAMES_BASE_FAILURE_H
#define CAROM_GAMES_BASE_FAILURE_H

#include <carom/carom.h>

/* Sets the message for carom_error_message(), and returns the status to pass on. */
static inline carom_status out_of_memory(void)
{
    carom_set_error_message("out of memory");
    return CAROM_NO_MEMORY;
}

#endif
