/* Every allocation of the core goes through here, so that the allocator can be replaced and its use counted. */
#ifndef CAROM_BASE_MEMORY_H
#define CAROM_BASE_MEMORY_H

#include <carom/world.h>

typedef struct memory {
    carom_allocator allocator; /* NULL: the C library's */
    void *context;
    size_t used;
} memory;

/* Room for `count` elements, not cleared, on a cache line of its own. NULL on failure. */
void *crm_allocate(memory *heap, size_t count, size_t element_size);

void *crm_allocate_zeroed(memory *heap, size_t count, size_t element_size);

/* Resizes a block, which may be NULL. NULL on failure, and the block is then as it was. */
void *crm_reallocate(memory *heap, void *block, size_t count, size_t element_size);

/* NULL is allowed. */
void crm_free(memory *heap, void *block);

char *crm_copy_text(memory *heap, const char *text);

/* A growing array. All zero is an empty one. */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* `items` is the address of an array's pointer. */
bool crm_grow(memory *heap, void *items, size_t *capacity, size_t wanted, size_t element_size);

/* These are false when memory runs out, and the array is then as it was. */
#define ARRAY_RESERVE(heap, array, wanted) \
    ((wanted) <= (array).capacity || crm_grow(heap, &(array).items, &(array).capacity, wanted, sizeof *(array).items))
#define ARRAY_PUSH(heap, array, ...) \
    (ARRAY_RESERVE(heap, array, (array).count + 1) ? ((array).items[(array).count++] = (__VA_ARGS__), true) : false)

/* As ARRAY_RESERVE() for working space, whose contents may be lost. Copying them would touch pages that are otherwise
 * never used, which shows as one slow frame. */
bool crm_grow_blank(memory *heap, void *items, size_t *capacity, size_t wanted, size_t element_size);
#define ARRAY_RESERVE_BLANK(heap, array, wanted) \
    ((wanted) <= (array).capacity ||             \
     crm_grow_blank(heap, &(array).items, &(array).capacity, wanted, sizeof *(array).items))

#define ARRAY_FREE(heap, array) \
    (crm_free(heap, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* Makes `copy`, whose contents are lost, hold what `array` does. False when memory runs out. */
#define ARRAY_COPY(heap, copy, array)             \
    ((array).count == 0 ||                        \
     (ARRAY_RESERVE(heap, copy, (array).count) && \
      memcpy((copy).items, (array).items, ((copy).count = (array).count) * sizeof *(array).items)))

#endif
