/* A carom_allocator that counts its bytes and fails on demand. */
#ifndef CAROM_TESTS_ALLOCATOR_H
#define CAROM_TESTS_ALLOCATOR_H

#include <stdlib.h>

typedef struct failing_heap {
    size_t allowed; /* allocations that will succeed before all fail */
    size_t refused;
    size_t bytes;
} failing_heap;

static inline void *failing_allocator(void *context, void *block, size_t old_size, size_t new_size)
{
    failing_heap *heap = context;
    if (new_size == 0) {
        heap->bytes -= old_size;
        free(block);
        return NULL;
    }
    if (heap->allowed == 0) {
        heap->refused++;
        return NULL;
    }
    heap->allowed--;
    void *resized = realloc(block, new_size);
    heap->bytes += resized != NULL ? new_size - old_size : 0;
    return resized;
}

#endif
