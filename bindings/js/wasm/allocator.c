/* malloc() and its kin, in a tenth of the C library's code.
 *
 * Blocks lie end to end from the start of the heap to an empty block at the end of the memory. Each knows the size of
 * the one before it, so a freed block merges with both neighbours. Free blocks wait in lists, by size.
 * The parameters are named as in the C library's declarations. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct block {
    size_t size_before;
    size_t size;         /* with this header; IN_USE is added to it */
    struct block *next;  /* in its list. In a block that is in use, the caller's bytes start here */
    struct block **link; /* what points to it there */
} block;

enum {
    IN_USE = 1,
    ALIGNMENT = 16, /* also the size of the smallest block */
    HEADER = 2 * sizeof(size_t),
    PAGE = 65536,
    LISTS = 4 * 28 /* four for each doubling, from the smallest block to 4 GB */
};

extern char heap_start __asm__("__heap_base"); /* from the linker */

static block *lists[LISTS];
static block *end;

static block *block_at(void *place, size_t offset)
{
    return (block *)((uintptr_t)place + offset);
}

static block *block_of(void *bytes)
{
    return block_at(bytes, -(size_t)HEADER);
}

static size_t size_of(const block *subject)
{
    return subject->size & ~(size_t)IN_USE;
}

static block **list_for(size_t size)
{
    size_t doublings = (size_t)(__builtin_clzl(ALIGNMENT) - __builtin_clzl(size));
    return &lists[4 * doublings + (size >> (doublings + 2)) % 4];
}

static void set_size(block *subject, size_t size, size_t use)
{
    subject->size = size + use;
    block_at(subject, size)->size_before = size;
}

/* If a block is free, takes it off its list and returns its size. Otherwise returns 0. */
static size_t claim(block *subject)
{
    if (subject->size & IN_USE) {
        return 0;
    }
    *subject->link = subject->next;
    if (subject->next != NULL) {
        subject->next->link = subject->link;
    }
    return subject->size;
}

static void release(block *subject)
{
    size_t size = size_of(subject);
    size_t before = claim(block_at(subject, -subject->size_before));
    size += before + claim(block_at(subject, size));
    subject = block_at(subject, -before);
    set_size(subject, size, 0);
    subject->link = list_for(size);
    subject->next = *subject->link;
    *subject->link = subject;
    if (subject->next != NULL) {
        subject->next->link = &subject->next;
    }
}

/* Hands out the first `size` bytes of the `room` that starts at a block, and frees the rest. */
static void *hand_out(block *subject, size_t room, size_t size)
{
    set_size(subject, size, IN_USE);
    if (room > size) {
        set_size(block_at(subject, size), room - size, IN_USE);
        release(block_at(subject, size));
    }
    return &subject->next;
}

/* Grows the memory until the heap ends in a free block of this size. */
static bool grow(size_t size)
{
    if (end == NULL) { /* The first block is its own neighbour, and so is never merged with what is before it. */
        end = block_at(&heap_start, -(uintptr_t)&heap_start % ALIGNMENT + ALIGNMENT - HEADER);
    }
    size_t top = __builtin_wasm_memory_size(0) * PAGE;
    size_t pages = size / PAGE + 1;
    if ((uintptr_t)end + HEADER == top) {
        const block *last = block_at(end, -end->size_before);
        pages = (size - (last->size & IN_USE ? 0 : last->size) + PAGE - 1) / PAGE;
    }
    if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) {
        return false;
    }
    block *fresh = end;
    end = block_of((void *)(top + pages * PAGE));
    end->size = IN_USE;
    set_size(fresh, (uintptr_t)end - (uintptr_t)fresh, IN_USE);
    release(fresh);
    return true;
}

/* The size of a block for so many bytes. For too many, it is one that no memory can hold. */
static size_t size_for(size_t bytes)
{
    size_t most = SIZE_MAX - PAGE - ALIGNMENT - HEADER;
    return ((bytes < most ? bytes : most) + HEADER + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void *malloc(size_t size)
{
    size_t wanted = size_for(size);
    do {
        for (block **list = list_for(wanted); list < lists + LISTS; list++) {
            for (block *found = *list; found != NULL; found = found->next) {
                if (found->size >= wanted) {
                    return hand_out(found, claim(found), wanted);
                }
            }
        }
    } while (grow(wanted));
    return NULL;
}

void *calloc(size_t nmemb, size_t size)
{
    size_t total = 0;
    void *bytes = __builtin_mul_overflow(nmemb, size, &total) ? NULL : malloc(total);
    return bytes != NULL ? memset(bytes, 0, total) : NULL;
}

void *realloc(void *ptr, size_t size)
{
    if (ptr == NULL) {
        return malloc(size);
    }
    block *subject = block_of(ptr);
    size_t held = size_of(subject);
    size_t wanted = size_for(size);
    block *after = block_at(subject, held);
    if (wanted <= held + (after->size & IN_USE ? 0 : after->size)) {
        return hand_out(subject, held + claim(after), wanted);
    }
    void *moved = malloc(size);
    if (moved != NULL) {
        memcpy(moved, ptr, held - HEADER);
        release(subject);
    }
    return moved;
}

void free(void *ptr)
{
    if (ptr != NULL) {
        release(block_of(ptr));
    }
}
