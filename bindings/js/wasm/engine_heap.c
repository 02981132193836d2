/* The scene library's module lives in the engine's memory, and so takes its blocks from the engine's allocator. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

FROM_HOST(env, realloc) void *engine_realloc(void *block, size_t size);
FROM_HOST(env, free) void engine_free(void *block);

void *malloc(size_t size)
{
    return engine_realloc(NULL, size);
}

void *calloc(size_t count, size_t size)
{
    size_t total = 0;
    void *block = __builtin_mul_overflow(count, size, &total) ? NULL : engine_realloc(NULL, total);
    return block ? memset(block, 0, total) : NULL;
}

void *realloc(void *block, size_t size)
{
    return engine_realloc(block, size);
}

void free(void *block)
{
    engine_free(block);
}
