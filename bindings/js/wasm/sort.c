/* Shell's sort, which is a tenth of the size of the C library's smoothsort. Most lists here are a ball's neighbours. */
#include <stdlib.h>

static void swap_bytes(char *first, char *second, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char held = first[i];
        first[i] = second[i];
        second[i] = held;
    }
}

/* The gaps shrink by 2.2 times, as Gonnet found to be best, and end with 1. */
static size_t next_gap(size_t gap)
{
    return gap < 5 ? 1 : (size_t)((5ULL * gap - 1) / 11);
}

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    char *first = items;
    for (size_t gap = count; gap > 1;) {
        gap = next_gap(gap);
        size_t stride = gap * size;
        for (size_t end = stride; end < count * size; end += size) {
            for (size_t at = end; at >= stride && compare(first + at - stride, first + at) > 0; at -= stride) {
                swap_bytes(first + at - stride, first + at, size);
            }
        }
    }
}
