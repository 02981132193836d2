#include "base/sized.h"

#include "base/error.h"

#include <string.h>

enum {
    LARGEST_STRUCT = 4096
};

static void copy_struct(const void *from, size_t from_size, void *to, size_t to_size)
{
    size_t shared = from_size < to_size ? from_size : to_size;
    memcpy(to, from, shared);
    memset((char *)to + shared, 0, to_size - shared);
    memcpy(to, &to_size, sizeof to_size);
}

carom_status crm_take_struct(const char *type, const void *theirs, void *ours, size_t size)
{
    if (theirs == NULL) {
        crm_fail(CAROM_INVALID, "the %s must not be NULL", type);
        return CAROM_INVALID;
    }
    size_t their_size = *(const size_t *)theirs;
    if (their_size <= sizeof their_size || their_size > LARGEST_STRUCT || their_size % sizeof their_size != 0) {
        crm_fail(CAROM_INVALID, "size is %zu, which no %s has: start from its defaults", their_size, type);
        return CAROM_INVALID;
    }
    for (size_t i = size; i < their_size; i++) {
        if (((const char *)theirs)[i] != 0) {
            crm_fail(CAROM_INVALID, "size: this %s sets fields of a later release than %s", type, CAROM_VERSION);
            return CAROM_INVALID;
        }
    }
    crm_retake_struct(theirs, ours, size);
    return CAROM_OK;
}

void crm_retake_struct(const void *theirs, void *ours, size_t size)
{
    copy_struct(theirs, *(const size_t *)theirs, ours, size);
}

void crm_give_struct(const void *ours, size_t size, void *theirs, size_t their_size)
{
    if (theirs != NULL && their_size >= sizeof their_size) {
        copy_struct(ours, size, theirs, their_size);
    }
}
