/* The modules above the engine live in its memory, and so take their blocks from its allocator. */
/* The parameters are named as in the C library, whose declarations these must match. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

FROM_HOST(env, realloc) void *engine_realloc(void *block, size_t size);
FROM_HOST(env, free) void engine_free(void *block);

void *malloc(size_t size)
{
    return engine_realloc(NULL, size);
}

void *calloc(size_t nmemb, size_t size)
{
    size_t total = 0;
    void *block = __builtin_mul_overflow(nmemb, size, &total) ? NULL : engine_realloc(NULL, total);
    return block ? memset(block, 0, total) : NULL;
}

void *realloc(void *ptr, size_t size)
{
    return engine_realloc(ptr, size);
}

void free(void *ptr)
{
    engine_free(ptr);
}
