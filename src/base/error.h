/* The message behind carom_error_message(). */
#ifndef CAROM_BASE_ERROR_H
#define CAROM_BASE_ERROR_H

#include <carom/types.h>

enum {
    MESSAGE_CAPACITY = 1024
};

#ifdef __MINGW32__ /* where "printf" means Microsoft's, though a C17 program is given a standard one */
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

/* Sets this thread's message and returns `status`. The old message may be among the arguments. */
__attribute__((format(PRINTF_STYLE, 2, 3))) carom_status crm_fail(carom_status status, const char *format, ...);

static inline carom_status crm_out_of_memory(void)
{
    crm_fail(CAROM_NO_MEMORY, "out of memory");
    return CAROM_NO_MEMORY;
}

/* Returns from the calling function if `call` fails. */
#define TRY(call)                           \
    do {                                    \
        carom_status tried_status = (call); \
        if (tried_status != CAROM_OK) {     \
            return tried_status;            \
        }                                   \
    } while (0)

/* Returns CAROM_NO_MEMORY from the calling function unless `has_room`, the outcome of some allocation, holds. */
#define TRY_MEMORY(has_room) TRY((has_room) ? CAROM_OK : crm_out_of_memory())

/* Gives a result to the caller, who passes NULL for one that is not wanted. */
#define SET_OUTPUT(output, value) ((output) != NULL ? (void)(*(output) = (value)) : (void)0)

#endif
