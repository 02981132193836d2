#include "scene/common/buffer.h"

#include "scene/common/failure.h"

#include <stdlib.h>
#include <string.h>

carom_status crs_reserve(buffer *store, size_t extra)
{
    if (extra < store->capacity - store->length) {
        return CAROM_OK;
    }
    if (store->length > SIZE_MAX / 2 || extra > SIZE_MAX / 2 - store->length) {
        return OUT_OF_MEMORY();
    }
    size_t capacity = store->length + extra + store->length / 2 + 64;
    char *bytes = realloc(store->bytes, capacity);
    if (!bytes) {
        return OUT_OF_MEMORY();
    }
    store->bytes = bytes;
    store->capacity = capacity;
    return CAROM_OK;
}

carom_status crs_push(buffer *store, const void *bytes, size_t length)
{
    CHECK(crs_reserve(store, length));
    if (length > 0) {
        memcpy(store->bytes + store->length, bytes, length);
    }
    store->length += length;
    store->bytes[store->length] = '\0';
    return CAROM_OK;
}

char *crs_copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
