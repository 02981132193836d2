/* Blocks aligned to a cache line, over an allocator that need not align them, and growing arrays. */
#define _DEFAULT_SOURCE
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* Stands just before each block that is handed out. */
typedef struct header {
    size_t size;    /* as asked for */
    size_t padding; /* from the start of the allocator's block */
} header;

enum {
    CACHE_LINE = 64,
    SMALL_PAGE = 1 << 12,
    HUGE_PAGE = 1 << 21,
    OVERHEAD = CACHE_LINE + sizeof(header)
};

/* A large gas reads its arrays at random, and with small pages spends much of its time on finding them. */
static void ask_for_huge_pages(char *block, size_t size)
{
#ifdef __linux__
    size_t skipped = (uintptr_t)block % SMALL_PAGE;
    madvise(block - skipped, size + skipped, MADV_HUGEPAGE);
#endif
    (void)block;
    (void)size;
}

static void *resize(memory *heap, void *raw, size_t old_size, size_t new_size)
{
    if (heap->allocator != NULL) {
        return heap->allocator(heap->context, raw, old_size, new_size);
    }
    if (new_size == 0) {
        free(raw);
        return NULL;
    }
    void *block = realloc(raw, new_size);
    if (block != NULL && new_size >= 2 * HUGE_PAGE) {
        ask_for_huge_pages(block, new_size);
    }
    return block;
}

void *crm_reallocate(memory *heap, void *block, size_t count, size_t element_size)
{
    if (element_size != 0 && count > (SIZE_MAX / 2) / element_size) {
        return NULL;
    }
    size_t size = count * element_size;
    header old = block != NULL ? ((header *)block)[-1] : (header){0};
    size_t old_total = block != NULL ? old.size + OVERHEAD : 0;
    char *raw = resize(heap, block != NULL ? (char *)block - old.padding : NULL, old_total, size + OVERHEAD);
    if (raw == NULL) {
        return NULL;
    }
    size_t padding = sizeof(header) + (CACHE_LINE - ((uintptr_t)raw + sizeof(header)) % CACHE_LINE) % CACHE_LINE;
    if (block != NULL && padding != old.padding) { /* the allocator has moved it to another alignment */
        memmove(raw + padding, raw + old.padding, old.size < size ? old.size : size);
    }
    header fresh = {size, padding};
    memcpy(raw + padding - sizeof fresh, &fresh, sizeof fresh);
    heap->used += size + OVERHEAD - old_total;
    return raw + padding;
}

void *crm_allocate(memory *heap, size_t count, size_t element_size)
{
    return crm_reallocate(heap, NULL, count, element_size);
}

void *crm_allocate_zeroed(memory *heap, size_t count, size_t element_size)
{
    void *block = crm_allocate(heap, count, element_size);
    return block != NULL ? memset(block, 0, count * element_size) : NULL;
}

void crm_free(memory *heap, void *block)
{
    if (block != NULL) {
        header old = ((header *)block)[-1];
        heap->used -= old.size + OVERHEAD;
        resize(heap, (char *)block - old.padding, old.size + OVERHEAD, 0);
    }
}

char *crm_copy_text(memory *heap, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = crm_allocate(heap, size, 1);
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

bool crm_grow(memory *heap, void *items, size_t *capacity, size_t wanted, size_t element_size)
{
    size_t grown = *capacity + *capacity / 2 + 8;
    grown = grown > wanted ? grown : wanted;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = crm_reallocate(heap, block, grown, element_size);
    if (block == NULL) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

bool crm_grow_blank(memory *heap, void *items, size_t *capacity, size_t wanted, size_t element_size)
{
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    crm_free(heap, block);
    block = NULL;
    memcpy(items, &block, sizeof block);
    bool has_grown = crm_grow(heap, items, capacity, wanted, element_size);
    *capacity = has_grown ? *capacity : 0;
    return has_grown;
}
