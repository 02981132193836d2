/* Copying and filling memory. WebAssembly has instructions for these, which the C library was built without. But hosts
 * carry them out by a slow call, so a short run such as a struct is moved in vectors.
 * The parameters are named as in the C library's declarations. */
#include <string.h>

typedef char chunk __attribute__((vector_size(16), aligned(1), may_alias));

enum {
    LONGEST_SHORT_RUN = 256 /* bytes */
};

void *memmove(void *dst, const void *src, size_t n)
{
    return __builtin_memmove(dst, src, n);
}

/* In this and the next, the last chunk may overlap the one before it. */
void *memcpy(void *restrict dst, const void *restrict src, size_t n)
{
    if (n < sizeof(chunk) || n > LONGEST_SHORT_RUN) {
        return __builtin_memmove(dst, src, n);
    }
    size_t last = n - sizeof(chunk);
    for (size_t place = 0; place < last; place += sizeof(chunk)) {
        *(chunk *)((char *)dst + place) = *(const chunk *)((const char *)src + place);
    }
    *(chunk *)((char *)dst + last) = *(const chunk *)((const char *)src + last);
    return dst;
}

void *memset(void *dst, int c, size_t n)
{
    if (n < sizeof(chunk) || n > LONGEST_SHORT_RUN) {
        return __builtin_memset(dst, c, n);
    }
    chunk filling = (chunk){0} + (char)c;
    size_t last = n - sizeof(chunk);
    for (size_t place = 0; place < last; place += sizeof(chunk)) {
        *(chunk *)((char *)dst + place) = filling;
    }
    *(chunk *)((char *)dst + last) = filling;
    return dst;
}
